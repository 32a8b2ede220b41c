//! Why a bundle cannot be made.

use std::io;

use crate::suite::SuiteError;

/// The suite is wrong, the request is refused in a sentence, or the machine failed.
#[derive(Debug)]
pub enum BundleError {
    Suite(SuiteError),
    Refused(String),
    Io(io::Error),
}

impl From<SuiteError> for BundleError {
    fn from(error: SuiteError) -> Self {
        Self::Suite(error)
    }
}

impl From<String> for BundleError {
    fn from(reason: String) -> Self {
        Self::Refused(reason)
    }
}

impl From<io::Error> for BundleError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
