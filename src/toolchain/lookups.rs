//! Each tool is searched for once, however many programs need it, and each request is noted.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::installation::Toolchain;
use crate::runner::Fault;

/// A request for a tool, in a form that can be stored and made again.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Wanted {
    /// A language's tool, by the first of its names.
    Tool(String),
    Command(String),
    /// Python, with these packages.
    Packages(Vec<String>),
}

type Lookup = Result<Toolchain, Fault>;

/// The tools that have been found, and those that have been asked for.
#[derive(Clone, Debug, Default)]
pub struct Lookups {
    found: Arc<Mutex<BTreeMap<Wanted, Lookup>>>,
    asked: Arc<Mutex<BTreeSet<Wanted>>>,
}

impl Lookups {
    /// Shares what has been found, but not the list of requests.
    pub fn counted_afresh(&self) -> Self {
        Self { found: self.found.clone(), asked: Arc::default() }
    }

    pub fn asked(&self) -> BTreeSet<Wanted> {
        self.asked.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn find(&self, wanted: Wanted, search: impl FnOnce() -> Lookup) -> Lookup {
        self.asked.lock().unwrap_or_else(PoisonError::into_inner).insert(wanted.clone());
        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        found.entry(wanted).or_insert_with(search).clone()
    }
}
