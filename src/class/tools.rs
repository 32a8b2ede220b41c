//! Tells whether markwell, or anything on the machine that a result came from, has changed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use walkdir::WalkDir;

use super::error::cannot;
use super::fingerprint::{Digest, Fingerprint};
use crate::lang;
use crate::sandbox::Site;
use crate::stop::Stop;
use crate::toolchain::{Host, Toolchain, Wanted};

/// The fingerprint of this build of markwell, the containment, and what a suite lets programs read.
pub fn machine(markwell: &Path, site: &Site, readable: &[PathBuf]) -> Result<Fingerprint, Stop> {
    let mut digest = Digest::default();
    let binary = fs::File::open(markwell).map_err(cannot("read", markwell))?;
    digest.stream(binary).map_err(cannot("read", markwell))?;
    digest.value((env!("CARGO_PKG_VERSION"), site.enforced(), &site.host.library_path, readable));
    // The output folder may lie in a readable one, and changes with every run.
    let is_private = |path: &Path| site.host.private.iter().any(|private| private == path);
    for folder in readable.iter().filter_map(|folder| folder.canonicalize().ok()) {
        let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
        let seen = walk.filter_entry(|entry| entry.depth() == 0 || !is_private(entry.path()));
        seen.flatten().for_each(|entry| add_file(&mut digest, entry.path()));
    }
    Ok(digest.finish())
}

/// An upgrade changes a file's size or its time, or the file that a link leads to.
fn add_file(digest: &mut Digest, path: &Path) {
    if let Some(file) = fs::metadata(path).ok().filter(fs::Metadata::is_file) {
        digest.value((path.canonicalize().ok(), file.len(), file.modified().ok()));
    }
}

/// The fingerprints of this machine's tools, each taken once.
pub struct Tools<'a> {
    host: &'a Host,
    known: Mutex<BTreeMap<Wanted, Fingerprint>>,
}

impl<'a> Tools<'a> {
    pub fn on(host: &'a Host) -> Self {
        Self { host, known: Mutex::default() }
    }

    /// A tool that is missing has a fingerprint too.
    pub fn fingerprint(&self, wanted: &Wanted) -> Fingerprint {
        let examine = || {
            let mut digest = Digest::default();
            if let Some(Toolchain { paths, core, .. }) = lang::locate(wanted, self.host) {
                paths.iter().chain(&core).for_each(|path| add_file(&mut digest, path));
            }
            digest.finish()
        };
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(wanted.clone()).or_insert_with(examine).clone()
    }
}
