//! One submission's result, as it is stored.

use serde::{Deserialize, Serialize};

use super::fingerprint::Fingerprint;
use crate::gradebook::Work;
use crate::model::{Points, RelPath};
use crate::record::{CaseResult, Record};
use crate::toolchain::Wanted;

/// The tools that some work used, as they were then.
pub type Tools = Vec<(Wanted, Fingerprint)>;

/// One submission's record, and what it came from.
#[derive(Serialize, Deserialize)]
pub struct Graded {
    /// The key of the student's entry in the download.
    pub student: String,
    /// Format 1 has `record` in its place, so neither format is ever read as the other.
    #[serde(rename = "facts")]
    pub record: Record,
    /// What was written to its folder of sources.
    pub sources: Vec<RelPath>,
    /// The version of all its files, by which a mark is known to be about them. It may be empty.
    #[serde(default)]
    pub code: String,
    /// Its other files that a marker may want to read.
    #[serde(default)]
    pub texts: Vec<(RelPath, String)>,
    /// This is `None` if nothing of it may be used again, as for an incomplete grade.
    pub basis: Option<Basis>,
}

impl Graded {
    /// One without any files.
    pub(super) fn of(student: String, record: Record) -> Self {
        Self {
            student,
            record,
            sources: Vec::new(),
            code: String::new(),
            texts: Vec::new(),
            basis: None,
        }
    }

    pub fn work(&self) -> Work {
        let record = &self.record;
        let required = record.cases.iter().filter(|case| !case.bonus);
        let kept: Points = required.filter_map(CaseResult::score).sum();
        let lost = record.max_score().saturating_sub(kept.saturating_sub(record.deducted()));
        Work { earned: record.score(), lost, code: self.code.clone() }
    }
}

/// What a record came from.
#[derive(Serialize, Deserialize)]
pub struct Basis {
    /// The whole suite, with its points.
    pub suite: Fingerprint,
    /// The submission, the machine, and all that every case depends on.
    pub setting: Fingerprint,
    pub tools: Tools,
    /// There is one for each of the record's cases.
    pub cases: Vec<Fingerprint>,
    /// The cases that its conclusions were drawn from.
    #[serde(rename = "diagnosed")]
    pub grounds: Option<Fingerprint>,
}
