//! Reads a submission into memory, leaving out what is not the student's program.

mod archive;
mod collection;
pub mod download;
mod encoding;
mod expected;
mod file_kind;
mod folder;
mod nested;
mod period;
mod renaming;
mod similarity;
pub mod time;
mod wrapper;

use std::path::{Path, PathBuf};
use std::{fs, io};

use thiserror::Error;

pub use encoding::normalise;
pub use expected::ExpectedNames;
pub use file_kind::{is_archive, is_clutter, is_source};
pub use period::Period;
pub use similarity::similarity_files;

use crate::model::{ByteSize, File};
use crate::text::visible;
use collection::{Collection, MAX_BYTES, ReadError};

#[derive(Clone, Debug)]
pub struct Submission {
    /// Where it was read from, without links.
    pub path: PathBuf,
    pub is_folder: bool,
    /// Source files are UTF-8 with LF line ends.
    pub files: Vec<File>,
    /// What was unpacked, renamed or left out.
    pub notes: Vec<String>,
    /// Why nothing in it can be graded.
    pub refusal: Option<String>,
}

/// The path is wrong or unreadable, which says nothing about the student's work.
#[derive(Debug, Error)]
#[error("cannot read {}: {cause}", visible(.path.as_os_str().as_encoded_bytes()))]
pub struct Unreadable {
    path: PathBuf,
    cause: io::Error,
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> Unreadable {
    move |cause| Unreadable { path: path.to_owned(), cause }
}

/// How the files came, which decides how far they are repaired.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    /// Where someone is working, so that reports must name the paths as they are.
    Workplace,
    Archive,
    /// Handed in one by one, so that a numbered copy is a later one.
    Upload,
}

/// One of the suite's own programs, which needs no repairs.
pub fn read(path: &Path, private: &[PathBuf]) -> Result<Submission, Unreadable> {
    read_path(path, private, None)
}

/// A student's work. Anything in `private` stays out, since a suite can lie inside the folder.
pub fn read_expecting(
    path: &Path,
    private: &[PathBuf],
    expected: &ExpectedNames,
) -> Result<Submission, Unreadable> {
    read_path(path, private, Some(expected))
}

fn read_path(
    path: &Path,
    private: &[PathBuf],
    expected: Option<&ExpectedNames>,
) -> Result<Submission, Unreadable> {
    let real = path.canonicalize().map_err(unreadable(path))?;
    let metadata = fs::metadata(&real).map_err(unreadable(path))?;
    let mut collection = Collection::default();
    let gathered = if metadata.is_dir() {
        folder::gather(&real, private, &mut collection)
    } else if !metadata.is_file() {
        return Err(unreadable(path)(io::Error::other("it is neither a file nor a folder")));
    } else if metadata.len() > MAX_BYTES {
        Err(ReadError::Refused(format!("The submission is larger than {}.", ByteSize(MAX_BYTES))))
    } else {
        collection.max_file_bytes = MAX_BYTES;
        let name = collection::as_text(path.file_name().unwrap_or_default().as_encoded_bytes());
        folder::gather_file(path, &name, &mut collection)
    };
    let repair = |collection: &mut Collection| match expected {
        Some(expected) => repair(collection, expected, Origin::Workplace),
        None => nested::unpack(collection, &ExpectedNames::default()),
    };
    let outcome = gathered.and_then(|()| repair(&mut collection));
    finish(real, metadata.is_dir(), collection, outcome)
}

/// Whether it unpacked anything.
fn repair(
    collection: &mut Collection,
    expected: &ExpectedNames,
    origin: Origin,
) -> Result<bool, ReadError> {
    let has_unpacked = nested::unpack(collection, expected)?;
    let origin = if has_unpacked { Origin::Archive } else { origin };
    // The names in a source can be read only once it is UTF-8.
    collection.files.values_mut().for_each(normalise);
    collection.drop_stale_binaries();
    renaming::restore(collection, expected, origin);
    wrapper::remove(collection, expected, origin);
    if origin != Origin::Workplace {
        collection.mention_clutter();
    }
    Ok(has_unpacked)
}

fn finish(
    path: PathBuf,
    is_folder: bool,
    collection: Collection,
    has_unpacked: Result<bool, ReadError>,
) -> Result<Submission, Unreadable> {
    let (mut files, notes) = collection.into_contents();
    match has_unpacked {
        Ok(has_unpacked) => {
            files.iter_mut().for_each(normalise);
            let is_one_program = matches!(&files[..], [only] if file_kind::is_native(only));
            let is_folder = if has_unpacked { !is_one_program } else { is_folder };
            Ok(Submission { path, is_folder, files, notes, refusal: None })
        }
        Err(ReadError::Refused(reason)) => {
            Ok(Submission { path, is_folder, files: Vec::new(), notes, refusal: Some(reason) })
        }
        Err(ReadError::Unreadable(error)) => Err(error),
    }
}
