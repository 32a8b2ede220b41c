//! A class in which each folder or file is named after its student.

use super::attempts::Claim;
use super::entry::Student;
use super::tree::{Item, Tree};
use crate::intake::file_kind::{is_archive, is_code, is_document};

/// Why an item beside the submissions is not one of them.
pub fn why_nobodys(item: &Item, tree: &Tree) -> Option<&'static str> {
    const LISTS: [&str; 8] = [".csv", ".tsv", ".xls", ".xlsx", ".ods", ".toml", ".yml", ".json"];
    let name = item.name.to_lowercase();
    let is_record = LISTS.iter().any(|ending| name.ends_with(ending))
        || ["readme", "readme.md", "readme.txt", "index.html"].contains(&name.as_str());
    match () {
        () if tree.is_skipped(item) => Some("it is part of the suite, or of this grading"),
        () if name.starts_with('.') => Some("it is hidden"),
        () if is_record && !item.is_folder() => Some("it is no student's work"),
        () => None,
    }
}

pub fn claim(item: &Item) -> Claim {
    // That is how a bare repository is named.
    let mut name = item.name.strip_suffix(".git").unwrap_or(&item.name);
    if !item.is_folder() && (is_code(name) || is_archive(name) || is_document(name)) {
        name = name.rsplit_once('.').map_or(name, |(stem, _)| stem.trim_end_matches(".tar"));
    }
    let student = Student { name: Some(name.to_owned()), ..Student::default() };
    let mut claim = Claim::new(&item.name, name, student, &item.name);
    if item.is_link() {
        claim.entry.doubt = Some("It is a link, and links are never followed.".to_owned());
    }
    claim
}
