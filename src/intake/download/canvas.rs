//! Canvas: files called `doejane_LATE_4821_990317_main-1.c`, with the user's id and the file's.

use super::attempts::Claim;
use super::entry::{Attachment, HandedIn, Student};
use super::tree::{Item, Tree};
use crate::intake::Unreadable;

/// One way to read a file's name. There can be several, as in `team_7_4821_990317_1_main.c`.
struct Reading<'a> {
    name: String,
    is_late: bool,
    user: &'a str,
    /// `None` for a text or a link.
    file_id: Option<u64>,
    file_name: String,
}

pub fn claims(_: &Tree, items: &[Item]) -> Result<Vec<Option<Claim>>, Unreadable> {
    let all: Vec<Vec<Reading>> = items.iter().map(readings).collect();
    // Files uploaded for one assignment have ids close to one another.
    let mut sure: Vec<u64> =
        all.iter().filter(|each| each.len() == 1).filter_map(|each| each[0].file_id).collect();
    sure.sort_unstable();
    let usual = sure.get(sure.len() / 2).copied();
    let oddness = |reading: &Reading| {
        let distance = reading.file_id.zip(usual).map_or(0, |(id, usual)| id.abs_diff(usual));
        (!reading.is_late, distance, reading.user.len() < 3)
    };
    let claim = |readings: &Vec<Reading>| {
        let Reading { name, is_late, user, file_id, file_name } =
            readings.iter().min_by_key(|each| oddness(each))?;
        let mut claim = if name == "anon" {
            let name = format!("anon_{user}");
            Claim::new(&name, &name, Student::default(), file_name)
        } else {
            let (id, known) =
                (Some((*user).to_owned()), Some(name.clone()).filter(|name| !name.is_empty()));
            let shown = known.as_deref().unwrap_or(user).to_owned();
            Claim::new(user, &shown, Student { name: known, id, ..Student::default() }, file_name)
        };
        claim.entry.attachment = file_id.map(|id| Attachment { id, name: file_name.clone() });
        Some(claim.at(if *is_late { HandedIn::MarkedLate } else { HandedIn::MarkedOnTime }))
    };
    let claims: Vec<Option<Claim>> = all.iter().map(claim).collect();
    // Files called `hw_3_20260011_ann.py` are a whole class, not the work of one user 3.
    let users: Vec<&str> = claims.iter().flatten().map(|claim| claim.entry.key.as_str()).collect();
    let is_assignment_number =
        users.len() > 2 && users.iter().all(|user| *user == users[0] && user.len() < 3);
    Ok(if is_assignment_number { vec![None; claims.len()] } else { claims })
}

fn readings(item: &Item) -> Vec<Reading<'_>> {
    let words = if item.is_folder() { Vec::new() } else { Vec::from_iter(item.name.split('_')) };
    let is_number = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    let reading = |at: usize| {
        let (before, user, after) = (&words[..at], words[at], &words[at + 1..]);
        let (name, is_late) = match before {
            ["LATE", "anon"] => (&before[1..], true),
            [name @ .., "LATE" | "late"] if !name.is_empty() => (name, true),
            name => (name, false),
        };
        let (file_id, file_name) = match after {
            ["text.html" | "link.html"] => (None, after),
            [id, rest @ ..] if is_number(id) && !rest.is_empty() => (Some(id.parse().ok()?), rest),
            _ => return None,
        };
        let name = name.join("_");
        let is_canvas_name = !name.contains(|c: char| c.is_ascii_uppercase() || " .-".contains(c));
        let fits = is_canvas_name && (is_number(user) || name == "anon");
        fits.then(|| Reading { name, is_late, user, file_id, file_name: file_name.join("_") })
    };
    (1..words.len()).filter_map(reading).collect()
}
