//! Moodle: `Jane Doe_4821_assignsubmission_file`, as a folder or before a file's own name.

use super::attempts::Claim;
use super::entry::Student;
use super::tree::Item;

pub fn claim(item: &Item) -> Option<Claim> {
    let (owner, rest) = item.name.split_once("_assignsubmission_")?;
    // The group of those who are in no other has no number.
    let numbered = owner.rsplit_once('_').filter(|(_, number)| number.parse::<u64>().is_ok());
    let (name, id) = numbered.map_or((owner, None), |(name, number)| (name, Some(number)));
    // What comes first is the way of handing in: `file` or `onlinetext`.
    let file_name = rest.split_once('_').map_or(rest, |(_, file_name)| file_name);
    let student =
        Student { name: Some(name.to_owned()), id: id.map(str::to_owned), ..Student::default() };
    Some(Claim::new(id.unwrap_or(name), name, student, file_name))
}
