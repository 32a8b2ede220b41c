//! Each student's tidied sources, in a folder of their own, for markers and a similarity checker.

use std::collections::HashSet;
use std::fs;

use super::error::cannot;
use super::fingerprint::Digest;
use super::graded::Graded;
use super::layout::source;
use super::store::Store;
use crate::model::{File, RelPath};
use crate::stop::Stop;

/// Puts `files` in place of those that were exported before, and returns their paths.
pub fn export(store: &Store, stem: &str, files: &[File]) -> Result<Vec<RelPath>, Stop> {
    let place = |file: &File| source(stem, file.path.as_str());
    let places: HashSet<String> = files.iter().map(place).collect();
    store.withdraw(&source(stem, ""), |name| places.contains(name))?;
    let mut exported = Vec::new();
    for file in files {
        match store.put(&place(file), &file.bytes) {
            // A student can choose a name that this file system refuses, and must not stop the class.
            Err(error) if is_about_the_name(&error) => {}
            written => {
                written.map_err(cannot("write", &store.path(place(file))))?;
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
        Some(File::new(path.clone(), fs::read(store.path(source(stem, path.as_str()))).ok()?))
    };
    paths.iter().filter_map(file).collect()
}

/// A student's code, and then their other texts.
pub fn for_reading(store: &Store, stem: &str, graded: &Graded) -> Vec<File> {
    let texts = graded.texts.iter().map(|(path, text)| File::new(path.clone(), text.as_bytes()));
    read(store, stem, &graded.sources).into_iter().chain(texts).collect()
}

/// A short name for just these files. It starts with a letter, so that no spreadsheet takes it for a number.
pub fn version(files: &[File]) -> String {
    let mut digest = Digest::default();
    for file in files {
        digest.bytes(file.path.as_str().as_bytes()).bytes(&file.bytes);
    }
    format!("v{}", &digest.finish().as_str()[..10])
}
