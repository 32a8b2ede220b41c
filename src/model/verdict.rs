//! How a case ended.

use derive_more::Display;
use serde::{Deserialize, Serialize};

/// How a case ended, as every report names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[display(rename_all = "kebab-case")]
pub enum Verdict {
    Passed,
    WrongOutput,
    WrongExit,
    Crashed,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    BuildFailed,
    /// The output could not be read fairly, so a person must judge it.
    Skipped,
    /// Never the student's fault, never a pass and never a zero.
    GraderError,
}
