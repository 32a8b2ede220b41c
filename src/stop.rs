//! Why a command ends without its result.

use std::fmt::Display;
use std::io;
use std::path::Path;

use derive_more::From;

use crate::build::Stopped;
use crate::intake::Unreadable;
use crate::runner::Fault;
use crate::suite::SuiteError;

/// What ends a whole command. Nothing about one submission's program does.
#[derive(Debug, From)]
pub enum Stop {
    /// An argument, or a file that it names, cannot be used.
    Usage(String),
    /// The suite has a mistake.
    Suite(SuiteError),
    /// The machine or the grader failed.
    #[from(skip)]
    Fault(String),
}

impl Stop {
    /// A usage error about a file, whose message begins with its path.
    pub fn about(path: &Path, problem: impl Display) -> Self {
        Self::Usage(format!("{} {problem}", path.display()))
    }
}

impl From<Unreadable> for Stop {
    fn from(error: Unreadable) -> Self {
        Self::Usage(error.to_string())
    }
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault.0)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Fault(error.to_string())
    }
}

impl From<Stopped> for Stop {
    fn from(error: Stopped) -> Self {
        match error {
            Stopped::Suite(error) => error.into(),
            Stopped::Fault(fault) => fault.into(),
        }
    }
}
