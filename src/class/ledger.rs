//! What markwell has left in an output folder, so that it can tell its own files from edited ones.
//!
//! A line is added before each file is written, so a run that is killed forgets none.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::fingerprint::Fingerprint;

/// For each path inside the output folder, what it may hold: a run can end between two writes.
pub type Entries = BTreeMap<String, Vec<Fingerprint>>;

/// The entries, and the file that keeps them.
#[derive(Default)]
pub struct Ledger {
    path: PathBuf,
    entries: Entries,
    /// The new names of the edited files that were in the way in this run.
    pub set_aside: Vec<PathBuf>,
}

fn line(name: &str, own: &[Fingerprint]) -> io::Result<Vec<u8>> {
    Ok([serde_json::to_vec(&(name, own))?, b"\n".into()].concat())
}

impl Ledger {
    pub fn new(path: PathBuf, entries: Entries) -> Self {
        Self { path, entries, set_aside: Vec::new() }
    }

    /// The last line about a file counts. One that a full disk has cut short is passed over.
    pub fn read(path: &Path) -> io::Result<Entries> {
        let bytes = fs::read(path)?;
        let lines = bytes.split(|byte| *byte == b'\n');
        let mut entries = Entries::new();
        entries.extend(lines.flat_map(serde_json::from_slice::<(String, Vec<Fingerprint>)>));
        entries.retain(|_, own| !own.is_empty());
        Ok(entries)
    }

    /// The ledger's file, with one line for each entry.
    pub fn compacted(&self) -> io::Result<Vec<u8>> {
        let lines = self.entries.iter().map(|(name, own)| line(name, own));
        Ok(lines.collect::<io::Result<Vec<_>>>()?.concat())
    }

    pub fn has(&self, name: &str, contents: &Fingerprint) -> bool {
        self.entries.get(name).is_some_and(|own| own.contains(contents))
    }

    pub fn names_starting(&self, prefix: &str) -> Vec<String> {
        let names = self.entries.range(prefix.to_owned()..).map(|(name, _)| name);
        names.take_while(|name| name.starts_with(prefix)).cloned().collect()
    }

    /// Notes what a file may hold from now on. With nothing, it is no longer markwell's.
    pub fn enter(&mut self, name: &str, own: Vec<Fingerprint>) -> io::Result<()> {
        File::options().append(true).open(&self.path)?.write_all(&line(name, &own)?)?;
        if own.is_empty() {
            self.entries.remove(name);
        } else {
            self.entries.insert(name.to_owned(), own);
        }
        Ok(())
    }
}
