//! What a finished run was of: enough to write its reports without the suite or the download.

use std::collections::HashMap;
use std::str::FromStr;

use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::fingerprint::Fingerprint;
use super::plan::Plan;
use crate::intake::download::{Download, Entry, Lms};
use crate::model::{Criterion, Points, Reveal};
use crate::suite::LatePolicy;

/// Every `count`-th student, from the `number`-th on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[display("{number}/{count}")]
pub struct Shard {
    pub number: u16,
    pub count: u16,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    pub fn all(count: u16) -> impl Iterator<Item = Self> {
        (1..=count).map(move |number| Self { number, count })
    }

    pub fn holds(self, place: usize) -> bool {
        place.checked_rem(self.count.into()).map(|turn| turn + 1) == Some(self.number.into())
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = |(number, count): (&str, &str)| {
            Some(Self { number: number.trim().parse().ok()?, count: count.trim().parse().ok()? })
        };
        let shard = text.split_once('/').and_then(parse);
        let shard = shard.filter(|shard| (1..=shard.count).contains(&shard.number));
        shard.ok_or_else(|| "write I/N with I from 1 to N, such as 2/4".to_owned())
    }
}

/// What a finished run was of.
#[derive(Clone, Serialize, Deserialize)]
pub struct Manifest {
    /// The version of the markwell that graded it.
    pub version: String,
    pub shard: Shard,
    pub suite: String,
    pub(super) fingerprint: Fingerprint,
    /// What the required cases are worth.
    pub max_score: Points,
    #[serde(default)]
    pub rubric: Vec<Criterion>,
    pub late: Option<LatePolicy>,
    #[serde(default)]
    pub reveal: Reveal,
    pub kind: Lms,
    /// Remarks on the download as a whole.
    pub notes: Vec<String>,
    /// The whole class, whatever the shard.
    pub entries: Vec<Entry>,
    /// The fingerprint of everyone's files, where the class is split. Shards of two downloads must
    /// not be joined.
    pub(super) downloaded: Option<Fingerprint>,
}

/// An entry of the download, with the name that its files have in the output folder.
pub struct Submitter<'a> {
    pub entry: &'a Entry,
    pub stem: String,
}

impl Manifest {
    pub(super) fn of(plan: &Plan<'_>, class: &Download, shard: Shard) -> Self {
        let suite = plan.suite;
        Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            shard,
            suite: suite.name.clone(),
            fingerprint: plan.whole.clone(),
            max_score: suite.max_score(),
            rubric: suite.rubric.clone(),
            late: suite.late.clone(),
            reveal: suite.reveal,
            kind: class.kind,
            notes: class.notes.clone(),
            entries: class.entries.clone(),
            downloaded: None,
        }
    }

    /// The entries that belong to this shard.
    pub fn submitters(&self) -> Vec<Submitter<'_>> {
        let all = submitters(&self.entries).into_iter().enumerate();
        all.filter(|(place, _)| self.shard.holds(*place)).map(|(_, submitter)| submitter).collect()
    }
}

pub(super) fn submitters(entries: &[Entry]) -> Vec<Submitter<'_>> {
    let keys: Vec<&str> = entries.iter().map(|entry| entry.key.as_str()).collect();
    entries.iter().zip(stems(&keys)).map(|(entry, stem)| Submitter { entry, stem }).collect()
}

/// Names that any file system takes and tells apart. A key that is one already stays as it is.
fn stems(keys: &[&str]) -> Vec<String> {
    use unicode_normalization::UnicodeNormalization;
    const MOST_BYTES: usize = 100;
    let folded = |key: &str| key.nfc().collect::<String>().to_lowercase();
    // The list for Dolos lies among the folders of sources.
    let mut uses = HashMap::from([(super::layout::SOURCES_LIST.to_owned(), 1)]);
    keys.iter().for_each(|key| *uses.entry(folded(key)).or_default() += 1);
    let stem = |key: &&str| {
        let tame = |c: char| if c.is_alphanumeric() || " -_.,@+".contains(c) { c } else { '_' };
        let safe: String = key[..key.floor_char_boundary(MOST_BYTES)].chars().map(tame).collect();
        let safe = safe.trim_matches([' ', '.', '-']);
        if safe == *key && !safe.is_empty() && uses[&folded(key)] == 1 {
            return safe.to_owned();
        }
        format!("{safe}={}", &Fingerprint::of_bytes(key.as_bytes()).as_str()[..12])
    };
    keys.iter().map(stem).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_key_gets_a_safe_name_of_its_own() {
        let long = "é".repeat(300);
        let keys = ["ada", "Zoë Ng", "a/b", "a_b", "a?b", "..", "", "Bo", "bo", "info.csv", &long];
        let stems = stems(&keys);
        assert_eq!(stems[..2], ["ada", "Zoë Ng"]);
        let folded: HashSet<String> = stems.iter().map(|stem| stem.to_lowercase()).collect();
        assert_eq!(folded.len(), keys.len());
        assert!(!folded.contains("info.csv"));
        for stem in stems {
            assert!(stem.len() < 200 && !stem.starts_with('.') && !stem.contains('/'));
        }
    }

    #[test]
    fn each_student_is_in_exactly_one_shard() {
        for (count, place) in (1..6).flat_map(|count| (0..20).map(move |place| (count, place))) {
            assert_eq!(Shard::all(count).filter(|shard| shard.holds(place)).count(), 1);
        }
    }
}
