//! The fingerprints of what the machine's files hold. A toolchain or a library is large, so a file
//! is read again only if the system says that it has been touched.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use super::fingerprint::{Digest, Fingerprint};
use super::store::Store;
use crate::runner::os;
use crate::stop::Stop;

const CONTENTS: &str = "contents.json";
/// A file system's clock may be this coarse, and so give two writes one stamp.
const TICK: Duration = Duration::from_secs(2);

/// The contents of files, by the fingerprints of their stamps.
pub struct Contents(Mutex<BTreeMap<Fingerprint, Fingerprint>>);

impl Contents {
    pub fn remembered(store: &Store) -> Result<Self, Stop> {
        Ok(Self(Mutex::new(store.load(CONTENTS)?.unwrap_or_default())))
    }

    pub fn remember(&self, store: &Store) -> Result<(), Stop> {
        store.save(CONTENTS, &self.0)
    }

    /// This is `None` for anything but a file. One that cannot be read is known by its stamp.
    pub fn of(&self, path: &Path) -> Option<Fingerprint> {
        let stamp = os::stamp(&fs::metadata(path).ok().filter(fs::Metadata::is_file)?);
        let key = Fingerprint::of(&stamp);
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(contents) = known().get(&key) {
            return Some(contents.clone());
        }
        let is_settled = stamp.changed + TICK < SystemTime::now();
        let read = fs::File::open(path).and_then(|it| Ok(Digest::default().stream(it)?.finish()));
        let Ok(contents) = read else { return Some(key) };
        if is_settled {
            known().insert(key, contents.clone());
        }
        Some(contents)
    }
}
