//! Brightspace: `12345-67890 - Jane Doe - Mar 4, 2026 926 PM`, as a folder or before a file's name.

use super::attempts::Claim;
use super::entry::{HandedIn, Student};
use super::tree::Item;
use crate::intake::time::Written;

pub fn claim(item: &Item) -> Option<Claim> {
    let (key, rest) = item.name.split_once(" - ")?;
    let (user, assignment) = key.split_once('-')?;
    user.parse::<u64>().and(assignment.parse::<u64>()).ok()?;
    let (id, rest) = student_number(rest).map_or((None, rest), |(id, rest)| (Some(id), rest));
    let (name, date, file_name) = match dated(rest, item.is_folder()) {
        Some(parts) => parts,
        // Some sites give files no date.
        None if item.is_folder() => (rest, "", ""),
        None => rest.split_once(" - ").map_or((rest, "", ""), |(name, file)| (name, "", file)),
    };
    if name.is_empty() {
        return None;
    }
    // The key's numbers are not those of the gradebook, and so identify nobody.
    let student =
        Student { name: Some(name.to_owned()), id: id.map(str::to_owned), ..Student::default() };
    let claim = Claim::new(key, name, student, file_name);
    Some(match date.parse::<Written>() {
        Ok(written) => claim.at(HandedIn::Local(written.clock)),
        Err(_) => Claim { attempt: date.to_owned(), ..claim },
    })
}

fn digits(text: &str) -> usize {
    text.chars().filter(char::is_ascii_digit).count()
}

/// The number that some sites put before the name, and what follows it.
fn student_number(text: &str) -> Option<(&str, &str)> {
    let (word, rest) = text.split_once(' ')?;
    let (least, rest) = rest.strip_prefix("- ").map_or((5, rest), |rest| (3, rest));
    // Where a site shows the number in place of the name, the date comes next.
    let has_name = digits(rest.split("- ").next()?) < 5 && rest.contains(' ');
    (digits(word) >= least && has_name).then_some((word.trim_end_matches('-'), rest))
}

/// The name, the date and the file's name. Some sites leave no space between a name and its dash.
fn dated(text: &str, is_folder: bool) -> Option<(&str, &str, &str)> {
    text.match_indices("- ").find_map(|(at, dash)| {
        let rest = &text[at + dash.len()..];
        let (date, file_name) = rest.split_once(" - ").or(is_folder.then_some((rest, "")))?;
        let is_one_number =
            date.split(|c: char| !c.is_ascii_digit()).any(|it| it.len() == digits(date));
        let is_date = digits(date) > 4 && !is_one_number && !date.contains("- ");
        is_date.then(|| (text[..at].trim_end(), date, file_name))
    })
}
