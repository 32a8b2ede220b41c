//! How a case ended.

use serde::{Deserialize, Serialize};

/// How a case ended, as every report names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::WrongOutput => "wrong-output",
            Self::WrongExit => "wrong-exit",
            Self::Crashed => "crashed",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::BuildFailed => "build-failed",
            Self::Skipped => "skipped",
            Self::GraderError => "grader-error",
        }
    }
}
