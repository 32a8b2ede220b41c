//! One submission's result, as it is stored.

use serde::{Deserialize, Serialize};

use super::fingerprint::Fingerprint;
use crate::model::RelPath;
use crate::record::Record;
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
    /// This is `None` if nothing of it may be used again, as for an incomplete grade.
    pub basis: Option<Basis>,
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
