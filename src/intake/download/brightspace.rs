//! Brightspace: `12345-67890 - Jane Doe - Mar 4, 2026 926 PM`, as a folder or before a file's name.

use super::attempts::Claim;
use super::entry::{HandedIn, Student};
use super::tree::Item;
use crate::intake::time::Written;

pub fn claim(item: &Item) -> Option<Claim> {
    let parts: Vec<&str> = item.name.split(" - ").collect();
    let (user, assignment) = parts[0].split_once('-')?;
    user.parse::<u64>().and(assignment.parse::<u64>()).ok()?;
    let at =
        (2..parts.len()).find(|at| parts[*at].chars().filter(char::is_ascii_digit).count() > 4);
    // Some sites give files no date.
    let (name, date, file_name) = match at {
        Some(at) if item.is_folder() || at + 1 < parts.len() => {
            (&parts[1..at], parts[at], &parts[at + 1..])
        }
        _ if item.is_folder() => (&parts[1..], "", &parts[..0]),
        _ => (parts.get(1..2)?, "", &parts[2..]),
    };
    let name = Some(name.join(" - ")).filter(|name| !name.is_empty())?;
    // The numbers are not those of the gradebook, and so identify nobody.
    let student = Student { name: Some(name.clone()), ..Student::default() };
    let claim = Claim::new(parts[0], &name, student, &file_name.join(" - "));
    Some(match date.parse::<Written>() {
        Ok(written) => claim.at(HandedIn::Local(written.clock)),
        Err(_) => Claim { attempt: date.to_owned(), ..claim },
    })
}
