//! Whose grade has moved since the staff last saw it.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::store::Store;
use crate::model::Points;
use crate::stop::Stop;

const ANNOUNCED: &str = "announced.json";

/// A grade, as the staff were told it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub score: Option<Points>,
    pub max_score: Points,
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.score {
            Some(score) => write!(f, "{score} / {}", self.max_score),
            None => f.write_str("no score"),
        }
    }
}

/// Each entry's last complete grade. It is saved only once the moves have been shown, so a run that
/// is cut short loses none of them.
#[derive(Default, Serialize, Deserialize)]
pub struct Announced(BTreeMap<String, Mark>);

impl Announced {
    pub(super) fn load(store: &Store) -> Result<Self, Stop> {
        Ok(store.load(ANNOUNCED)?.unwrap_or_default())
    }

    /// Records a mark. It returns the former one, if there was one and it differs.
    pub(super) fn note(&mut self, key: &str, mark: Mark) -> Option<Mark> {
        let former = self.0.insert(key.to_owned(), mark)?;
        (former != mark && former.score.or(mark.score).is_some()).then_some(former)
    }

    pub fn save(&self, store: &Store) -> Result<(), Stop> {
        store.save(ANNOUNCED, self)
    }
}
