//! Why work with the suite's own programs could not go on.

use thiserror::Error;

use crate::runner::Fault;
use crate::suite::SuiteError;

#[derive(Clone, Debug, Error)]
pub enum Stopped {
    /// Its details may quote the instructor's code, so they are for `bless` and `audit` to show.
    #[error("one of the suite's own programs failed")]
    Suite(SuiteError),
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl From<SuiteError> for Stopped {
    fn from(error: SuiteError) -> Self {
        Self::Suite(error)
    }
}
