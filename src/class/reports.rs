//! Writes and removes the files of an output folder that are meant for people. What one of them has
//! edited is never lost.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{MutexGuard, PoisonError};
use std::{fs, mem};

use tempfile::NamedTempFile;

use super::error::cannot;
use super::fingerprint::{Digest, Fingerprint};
use super::layout::{EDITED, INDEX, PAGES, RESULTS, SOURCES, SOURCES_LIST, page, source};
use super::ledger::{Entries, Ledger};
use super::manifest::Submitter;
use super::store::{Store, install};
use crate::stop::Stop;

const LEDGER: &str = "ledger.jsonl";
/// A store that has no ledger lists its CSV files here.
const WRITTEN: &str = "written.json";

fn contents(path: &Path) -> Option<Fingerprint> {
    Some(Digest::default().stream(fs::File::open(path).ok()?).ok()?.finish())
}

impl Store {
    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn open_ledger(&self) -> Result<(), Stop> {
        let path = self.own(LEDGER);
        let entries = match Ledger::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => self.adopted()?,
            entries => entries.map_err(cannot("read", &path))?,
        };
        let ledger = Ledger::new(path.clone(), entries);
        self.save_bytes(LEDGER, &ledger.compacted().map_err(cannot("write", &path))?)?;
        *self.ledger() = ledger;
        Ok(())
    }

    /// In a store that has no ledger, only an edit to a CSV file can be told.
    fn adopted(&self) -> Result<Entries, Stop> {
        let mut names = vec![INDEX.into(), RESULTS.into(), format!("{SOURCES}/{SOURCES_LIST}")];
        for stem in self.stems() {
            let exported = self.result_at(&stem)?.map(|it| it.sources).unwrap_or_default();
            names.extend(exported.iter().map(|path| source(&stem, path.as_str())));
            names.push(page(&stem));
        }
        let found = |name: String| Some((name.clone(), vec![contents(&self.path(name))?]));
        let mut entries: Entries = names.into_iter().filter_map(found).collect();
        for (name, own) in self.load::<Entries>(WRITTEN)?.unwrap_or_default() {
            let path = self.path(&name);
            let is_own = fs::read(&path).is_ok_and(|it| own.contains(&Fingerprint::of_bytes(&it)));
            entries.extend((is_own && !name.contains('/')).then(|| found(name)).flatten());
        }
        Ok(entries)
    }

    pub(super) fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Stop> {
        self.put(name, bytes).map_err(cannot("write", &self.path(name)))
    }

    /// Nothing waits for the disk, since the next run mends whatever a power cut has damaged.
    pub(super) fn put(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.replace(name, Digest::default().stream(bytes)?.finish(), || self.staged(bytes))
    }

    /// For what is uploaded, which must be on the disk before the run says that it is.
    pub(super) fn write_durably(&self, name: &str, bytes: &[u8]) -> Result<(), Stop> {
        let write = || {
            let staged = self.staged(bytes)?;
            staged.as_file().sync_data()?;
            self.put_staged(name, staged)
        };
        write().map_err(cannot("write", &self.path(name)))
    }

    /// For a file too large to hold in memory.
    pub(super) fn put_staged(&self, name: &str, staged: NamedTempFile) -> io::Result<()> {
        self.replace(name, Digest::default().stream(staged.reopen()?)?.finish(), || Ok(staged))
    }

    pub(super) fn staged(&self, bytes: &[u8]) -> io::Result<NamedTempFile> {
        let mut staged = self.stage()?;
        staged.as_file_mut().write_all(bytes).map(|()| staged)
    }

    /// Leaves a file alone if it is right already.
    fn replace(
        &self,
        name: &str,
        new: Fingerprint,
        stage: impl FnOnce() -> io::Result<NamedTempFile>,
    ) -> io::Result<()> {
        let path = self.path(name);
        let mut old = contents(&path);
        if old.as_ref() == Some(&new) {
            let mut ledger = self.ledger();
            return if ledger.has(name, &new) { Ok(()) } else { ledger.enter(name, vec![new]) };
        }
        let staged = stage()?;
        // A power cut leaves empty files, and nobody's work is in those.
        let holds_something = fs::metadata(&path).is_ok_and(|it| it.is_file() && it.len() > 0);
        let mut ledger = self.ledger();
        old.take_if(|old| !ledger.has(name, old));
        if holds_something && old.is_none() {
            ledger.set_aside.push(self.set_aside(name)?);
        }
        ledger.enter(name, old.into_iter().chain([new]).collect())?;
        drop(ledger);
        install(staged, &path)
    }

    /// A page or a source leaves its folder, all of which is handed back or searched for copying.
    fn set_aside(&self, name: &str) -> io::Result<PathBuf> {
        let place = if name.contains('/') { self.path(EDITED).join(name) } else { self.path(name) };
        let ending = place.extension().unwrap_or_default().to_string_lossy();
        let mut names = (1_u64..).map(|it| place.with_extension(format!("edited-{it}.{ending}")));
        let free = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
        free.parent().map(fs::create_dir_all).transpose()?;
        fs::rename(self.path(name), &free).map(|()| free)
    }

    /// The new names of the edited files that have been in the way since this was last asked.
    pub(super) fn take_set_aside(&self) -> Vec<PathBuf> {
        let mut paths = mem::take(&mut self.ledger().set_aside);
        paths.sort();
        paths
    }

    /// Removes those of markwell's files whose names start with `prefix` and that are not `wanted`,
    /// and the folders that this leaves empty. One that has been edited stays where it is.
    pub(super) fn withdraw(&self, prefix: &str, wanted: impl Fn(&str) -> bool) -> Result<(), Stop> {
        let mut ledger = self.ledger();
        for name in ledger.names_starting(prefix).iter().filter(|name| !wanted(name)) {
            let path = self.path(name);
            if contents(&path).is_some_and(|found| ledger.has(name, &found)) {
                fs::remove_file(&path).map_err(cannot("remove", &path))?;
            }
            let folders = Path::new(name).ancestors().skip(1).filter(|it| it.iter().count() > 1);
            let _ = folders.into_iter().try_for_each(|folder| fs::remove_dir(self.path(folder)));
            ledger.enter(name, Vec::new()).map_err(cannot("write", &self.own(LEDGER)))?;
        }
        Ok(())
    }

    /// Removes the pages and sources of those who have left the class. Their results stay. Where the
    /// file system ignores case, a former name can be a present one, so this comes before any writing.
    pub(super) fn withdraw_all_but(&self, submitters: &[Submitter<'_>]) -> Result<(), Stop> {
        let pages: HashSet<String> = submitters.iter().map(|each| page(&each.stem)).collect();
        self.withdraw(&format!("{PAGES}/"), |name| pages.contains(name))?;
        let stems = submitters.iter().map(|each| each.stem.as_str());
        let stems: HashSet<&str> = stems.chain([SOURCES_LIST]).collect();
        let is_present = |name: &str| name.split('/').nth(1).is_some_and(|it| stems.contains(it));
        self.withdraw(&format!("{SOURCES}/"), is_present)
    }
}
