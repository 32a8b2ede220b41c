//! Tells whether markwell, or anything on the machine that a result came from, has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use walkdir::WalkDir;

use super::contents::Contents;
use super::fingerprint::Fingerprint;
use super::graded::Tools;
use super::store::Store;
use crate::lang;
use crate::runner::os;
use crate::sandbox::Site;
use crate::stop::Stop;
use crate::toolchain::{Host, Wanted};

/// This machine, as one run finds it.
pub struct Machine<'a> {
    host: &'a Host,
    readable: Vec<PathBuf>,
    contents: Contents,
    /// This build of markwell, the containment, and what the suite lets programs read.
    pub fingerprint: Fingerprint,
    /// What shows a write to a readable file, even one that was undone.
    stamps: Fingerprint,
    tools: Mutex<BTreeMap<Wanted, Fingerprint>>,
}

impl<'a> Machine<'a> {
    /// `markwell` is the path of this very binary.
    pub fn examine(
        markwell: &Path,
        site: &'a Site,
        readable: &[PathBuf],
        store: &Store,
    ) -> Result<Self, Stop> {
        let (host, contents) = (&site.host, Contents::remembered(store)?);
        let (paths, stamps) = (paths_in(readable, host), stamps(readable, host));
        let around = readable.iter().flat_map(|folder| folder.ancestors().skip(1));
        let seen = |path: &PathBuf| (path.read_link().ok(), access(path), contents.of(path));
        let fingerprint = Fingerprint::of((
            (env!("CARGO_PKG_VERSION"), contents.of(markwell)),
            (site.enforced(), &host.library_path, readable),
            Vec::from_iter(around.map(access)),
            Vec::from_iter(paths.iter().map(|path| (path, seen(path)))),
        ));
        Ok(Self {
            host,
            readable: readable.to_vec(),
            contents,
            fingerprint,
            stamps,
            tools: Mutex::default(),
        })
    }

    /// Programs read these files for themselves, so they may not have found what was fingerprinted.
    pub fn has_readable_changed(&self) -> bool {
        stamps(&self.readable, self.host) != self.stamps
    }

    pub fn tools(&self, asked: BTreeSet<Wanted>) -> Tools {
        asked.into_iter().map(|wanted| (wanted.clone(), self.tool(&wanted))).collect()
    }

    pub fn still_has(&self, tools: &Tools) -> bool {
        tools.iter().all(|(wanted, then)| self.tool(wanted) == *then)
    }

    /// A tool that is missing has a fingerprint too. Its place counts, as it finds its parts from there.
    fn tool(&self, wanted: &Wanted) -> Fingerprint {
        let examine = || {
            let found = lang::locate(wanted, self.host);
            let paths = found.iter().flat_map(|it| it.paths.iter().chain(&it.core));
            let file = |path: &PathBuf| {
                Some((self.contents.of(path)?, path.canonicalize().ok(), access(path)))
            };
            Fingerprint::of(Vec::from_iter(paths.filter_map(file)))
        };
        let mut known = self.tools.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(wanted.clone()).or_insert_with(examine).clone()
    }

    /// Spares the next run from reading the same files.
    pub fn remember(&self, store: &Store) -> Result<(), Stop> {
        self.contents.remember(store)
    }
}

fn access(path: &Path) -> Option<os::Access> {
    Some(os::access(&fs::metadata(path).ok()?))
}

fn paths_in(readable: &[PathBuf], host: &Host) -> Vec<PathBuf> {
    // The output folder may lie in a readable one, and changes with every run.
    let private: BTreeSet<&Path> = host.private.iter().map(PathBuf::as_path).collect();
    let folders = readable.iter().filter_map(|folder| folder.canonicalize().ok());
    let walks = folders.flat_map(|folder| {
        let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
        walk.filter_entry(|entry| entry.depth() == 0 || !private.contains(entry.path()))
    });
    walks.flatten().map(walkdir::DirEntry::into_path).collect()
}

fn stamps(readable: &[PathBuf], host: &Host) -> Fingerprint {
    let files = paths_in(readable, host).into_iter().filter_map(|path| fs::metadata(path).ok());
    Fingerprint::of(Vec::from_iter(files.filter(fs::Metadata::is_file).map(|it| os::stamp(&it))))
}
