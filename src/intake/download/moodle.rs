//! Moodle: `Jane Doe_4821_assignsubmission_file`, as a folder or before a file's own name.

use super::attempts::Claim;
use super::entry::Student;
use super::tree::Item;

pub fn claim(item: &Item) -> Option<Claim> {
    let (owner, rest) = item.name.split_once("_assignsubmission_")?;
    let (name, participant) = owner.rsplit_once('_')?;
    participant.parse::<u64>().ok()?;
    // What comes first is the way of handing in: `file` or `onlinetext`.
    let file_name = rest.split_once('_').map_or(rest, |(_, file_name)| file_name);
    let id = Some(participant.to_owned());
    let student = Student { name: Some(name.to_owned()), id, ..Student::default() };
    Some(Claim::new(participant, name, student, file_name))
}
