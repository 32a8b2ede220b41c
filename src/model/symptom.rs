//! Tells which failures look like one mistake repeated.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};

/// Equal for failures that look alike, so that a report shows only the first of them. It can be
/// compared and nothing else, and only with symptoms that the same markwell made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Symptom(u64);

impl Symptom {
    /// The symptom of all failures that agree in `features`.
    pub fn of(features: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        features.hash(&mut hasher);
        Self(hasher.finish())
    }
}
