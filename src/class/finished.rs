//! A finished run, read without locking it, so that the class can be regraded while it is marked.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::graded::Graded;
use super::manifest::{Manifest, Submitter};
use super::sources;
use super::store::{MANIFEST, Store};
use crate::gradebook::marks::Versions;
use crate::gradebook::{Sources, Terms};
use crate::model::File;
use crate::stop::Stop;

const TERMS: &str = "terms.json";
const SEEN: &str = "seen.json";

/// An output folder, as its last run left it.
pub struct Finished {
    store: Store,
    pub manifest: Manifest,
    stamps: [Option<SystemTime>; 3],
}

impl Finished {
    pub fn open(out: &Path) -> Result<Self, Stop> {
        let store = Store::unlocked(out)?;
        let stamps = stamps(&store);
        Ok(Self { manifest: store.required_manifest()?, store, stamps })
    }

    /// The same folder, if another run has finished in it since.
    pub fn successor(&self) -> Option<Self> {
        (stamps(&self.store) != self.stamps).then(|| Self::open(self.store.folder()).ok())?
    }

    /// The terms that the run had, without any marks yet.
    pub fn terms(&self) -> Result<Terms, Stop> {
        let Manifest { kind, entries, max_score, rubric, .. } = &self.manifest;
        let usual = || Sources { rubric: rubric.clone(), ..Sources::default() };
        let sources = self.store.load(TERMS)?.unwrap_or_else(usual);
        let mut terms = Terms::new(sources, *kind, entries, *max_score).map_err(Stop::Usage)?;
        recall(&self.store, &mut terms).map(|()| terms)
    }

    pub fn result(&self, submitter: &Submitter<'_>) -> Result<Graded, Stop> {
        self.store.required_result(submitter)
    }

    pub fn files(&self, submitter: &Submitter<'_>, graded: &Graded) -> Vec<File> {
        sources::for_reading(&self.store, &submitter.stem, graded)
    }
}

/// The folder in which a run in `out` last found marks.
pub fn last_marks_folder(out: &Path) -> Option<PathBuf> {
    Store::unlocked(out).ok()?.load::<Sources>(TERMS).ok()??.marks_folder
}

fn stamps(store: &Store) -> [Option<SystemTime>; 3] {
    [MANIFEST, TERMS, SEEN].map(|name| fs::metadata(store.own(name)).ok()?.modified().ok())
}

/// Tells `terms` which code the marks were about in the last run.
pub(super) fn recall(store: &Store, terms: &mut Terms) -> Result<(), Stop> {
    store.load(SEEN).map(|seen| terms.marks.seen = seen.unwrap_or_default())
}

/// Keeps what a marker needs to see the grades as this run gave them. `versions` are by key.
pub(super) fn remember(
    store: &Store,
    terms: &Terms,
    versions: Vec<(String, Versions)>,
) -> Result<(), Stop> {
    store.save(SEEN, &terms.marks.seen_with(versions))?;
    store.save(TERMS, &terms.sources)
}
