//! Each student's tidied sources, in a folder of their own, for a similarity checker.

use std::fs;
use std::path::{Path, PathBuf};

use super::error::cannot;
use super::layout::SOURCES;
use super::store::Store;
use crate::model::{File, RelPath};
use crate::stop::Stop;

fn place(stem: &str, path: &RelPath) -> PathBuf {
    Path::new(SOURCES).join(stem).join(path)
}

/// Puts `files` in place of those that were exported `before`, and returns their paths.
pub fn export(
    store: &Store,
    stem: &str,
    files: &[File],
    before: &[RelPath],
) -> Result<Vec<RelPath>, Stop> {
    for path in before.iter().filter(|path| files.iter().all(|file| file.path != **path)) {
        store.remove(&place(stem, path));
    }
    let mut exported = Vec::new();
    for file in files {
        match store.put(&place(stem, &file.path), &file.bytes) {
            // A student can choose a name that this file system refuses, and must not stop the class.
            Err(error) if is_about_the_name(&error) => {}
            written => {
                written.map_err(cannot("write", &store.path(place(stem, &file.path))))?;
                exported.push(file.path.clone());
            }
        }
    }
    Ok(exported)
}

fn is_about_the_name(error: &std::io::Error) -> bool {
    use std::io::ErrorKind::*;
    let kinds = [AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory];
    kinds.contains(&error.kind()) || crate::runner::os::is_bad_encoding(error)
}

/// Reads those of a student's exported files that are still there.
pub fn read(store: &Store, stem: &str, paths: &[RelPath]) -> Vec<File> {
    let file = |path: &RelPath| {
        Some(File::new(path.clone(), fs::read(store.path(place(stem, path))).ok()?))
    };
    paths.iter().filter_map(file).collect()
}
