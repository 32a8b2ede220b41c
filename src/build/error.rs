//! Why there is no program to run.

use derive_more::{Display, From};

use crate::model::Unusable;
use crate::record::{Cause, Explanation};
use crate::runner::Fault;
use crate::suite::SuiteError;
use crate::toolchain::MissingTool;

/// Why a project could not be built.
#[derive(From)]
pub enum BuildError {
    /// The fault lies with the program.
    Program(Box<Explanation>),
    /// The fault lies with the machine.
    Fault(Fault),
}

impl From<Unusable> for BuildError {
    fn from(reason: Unusable) -> Self {
        Self::Program(Explanation::of(Cause::Unusable(reason)).into())
    }
}

impl From<MissingTool> for BuildError {
    fn from(missing: MissingTool) -> Self {
        Self::Fault(Fault(missing.to_string()))
    }
}

impl From<BuildError> for Explanation {
    fn from(error: BuildError) -> Self {
        match error {
            BuildError::Program(explanation) => *explanation,
            BuildError::Fault(fault) => fault.into(),
        }
    }
}

/// Why work with one of the suite's own programs could not go on.
#[derive(Clone, Debug, Display, From)]
pub enum Stopped {
    /// Its details may quote the instructor's code, so they are for `bless` and `audit` to show.
    #[display("one of the suite's own programs failed")]
    Suite(SuiteError),
    Fault(Fault),
}
