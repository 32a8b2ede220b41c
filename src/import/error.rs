//! Why a package cannot be imported.

use std::io;

use thiserror::Error;

use crate::build::Stopped;

/// An import that fails leaves nothing behind.
#[derive(Debug, Error)]
pub enum ImportError {
    /// The package, or the place for the suite, cannot be used.
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Stopped(#[from] Stopped),
    #[error("cannot write the suite: {0}")]
    Unwritable(#[from] io::Error),
}

impl From<String> for ImportError {
    fn from(reason: String) -> Self {
        Self::Refused(reason)
    }
}
