//! What each mark was made on, so that a later change shows.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::file::MarksFile;
use super::mark::{Mark, REVIEW};

/// Short names for the state of one student's work. They are empty if that is not known.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Versions {
    /// This changes with the student's files.
    pub code: String,
    /// This changes with the program's score and its lateness too, since a review lets those stand.
    pub reviewed: String,
}

impl Versions {
    pub(super) fn for_mark(&self, mark: &Mark) -> &str {
        if mark.criterion == REVIEW { &self.reviewed } else { &self.code }
    }
}

/// The page writes the version into each row. A row that was typed has none, and is taken to be
/// about the last run before it appeared.
#[derive(Default, Serialize, Deserialize)]
pub struct Seen {
    /// Those of the last run, by the keys of the entries.
    last: BTreeMap<String, Versions>,
    /// The version that each typed row was taken for, by its hash.
    rows: BTreeMap<String, String>,
}

impl Seen {
    /// It is empty if that is not known.
    pub(super) fn version<'a>(&'a self, marker: &str, key: &str, mark: &'a Mark) -> &'a str {
        if !mark.code.is_empty() {
            return &mark.code;
        }
        let earlier = self.rows.get(&hash(marker, key, mark)).map(String::as_str);
        earlier.or(self.last.get(key).map(|it| it.for_mark(mark))).unwrap_or_default()
    }

    pub(super) fn followed_by(&self, now: Vec<(String, Versions)>, files: &[MarksFile]) -> Self {
        let mut next = Self { last: self.last.clone(), rows: BTreeMap::new() };
        next.last.extend(now.into_iter().filter(|(_, versions)| !versions.code.is_empty()));
        for (file, key) in files.iter().flat_map(|file| file.students().map(move |it| (file, it))) {
            for mark in file.marks(key).filter(|mark| mark.code.is_empty()) {
                let known = [self, &next].map(|seen| seen.version(&file.marker, key, mark));
                let version = known.into_iter().find(|it| !it.is_empty()).map(str::to_owned);
                next.rows.extend(version.map(|it| (hash(&file.marker, key, mark), it)));
            }
        }
        next
    }
}

/// Mending a comment makes no new mark. Only a second review has nothing else to tell it apart.
fn hash(marker: &str, key: &str, mark: &Mark) -> String {
    let Mark { criterion, item, points, file, line, comment, .. } = mark;
    let row = (
        marker,
        key,
        criterion,
        item,
        points,
        file,
        line,
        (criterion == REVIEW).then_some(comment),
    );
    short_hash(&row)
}

/// It starts with a letter, so that no spreadsheet takes it for a number.
pub fn short_hash(value: &impl Serialize) -> String {
    format!(
        "v{:.12}",
        blake3::hash(&serde_json::to_vec(value).unwrap_or_default()).to_hex().as_str()
    )
}
