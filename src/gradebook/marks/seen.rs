//! Which version of a student's code was marked, for the rows that do not say.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::file::MarksFile;

/// Rows that were typed into a file are taken to be about the code of the run before they appeared.
#[derive(Default, Serialize, Deserialize)]
pub struct Seen {
    /// The version of each entry's code in the last run, by its key.
    codes: BTreeMap<String, String>,
    /// The version that a marker's rows about one student were taken for, by their hash.
    rows: BTreeMap<String, String>,
}

impl Seen {
    /// It is empty if that is not known.
    pub(super) fn code_for(&self, file: &MarksFile, key: &str) -> &str {
        let earlier = hash(file, key).and_then(|hash| self.rows.get(&hash));
        earlier.or(self.codes.get(key)).map_or("", String::as_str)
    }

    pub(super) fn followed_by(&self, codes: BTreeMap<String, String>, files: &[MarksFile]) -> Self {
        let mut next = Self { codes: self.codes.clone(), rows: BTreeMap::new() };
        next.codes.extend(codes.into_iter().filter(|(_, code)| !code.is_empty()));
        for (file, key) in files.iter().flat_map(|file| file.students().map(move |it| (file, it))) {
            let known = Some(self.code_for(file, key)).filter(|code| !code.is_empty());
            let code = known.or(next.codes.get(key).map(String::as_str)).map(str::to_owned);
            next.rows.extend(hash(file, key).zip(code));
        }
        next
    }
}

/// It is `None` if every row names its version.
fn hash(file: &MarksFile, key: &str) -> Option<String> {
    let mut rows: Vec<String> = (file.marks(key).filter(|mark| mark.code.is_empty()))
        .filter_map(|mark| serde_json::to_string(mark).ok())
        .collect();
    // Sorting a sheet changes no mark.
    rows.sort();
    let text = || format!("{}\n{key}\n{}", file.marker, rows.join("\n"));
    (!rows.is_empty()).then(|| blake3::hash(text().as_bytes()).to_hex()[..16].to_owned())
}
