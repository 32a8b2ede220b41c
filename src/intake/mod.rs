//! Reads a submission into memory, leaving out what is not the student's program.

pub mod archive;
mod collection;
pub mod download;
mod encoding;
mod expected;
mod file_kind;
mod folder;
mod nested;
mod period;
mod renaming;
pub mod time;
mod unpack;
mod wrapper;

use std::path::{Path, PathBuf};
use std::{fs, io};

pub use collection::Unreadable;
pub use encoding::normalise;
pub use expected::ExpectedNames;
pub use file_kind::{is_archive, is_clutter, is_source, without_clutter};
pub use period::Period;

use crate::model::{ByteSize, File, Unusable};
use archive::{Member, as_text};
use collection::{Collection, MAX_BYTES, Origin, ReadError, unreadable};

/// One program's files, in memory and ready to build.
#[derive(Clone, Debug)]
pub struct Submission {
    /// The path that it was read from, without links.
    pub path: PathBuf,
    pub is_folder: bool,
    /// Source files are UTF-8 with LF line ends.
    pub files: Vec<File>,
    /// What was unpacked, renamed or left out.
    pub notes: Vec<String>,
    /// Why nothing in it can be graded.
    pub refusal: Option<Unusable>,
}

/// The student's own code, for a similarity checker. Everybody's copy of a support file would match.
pub fn similarity_files(submission: &Submission, support: &[File]) -> Vec<File> {
    let is_own =
        |file: &&File| file_kind::is_code(&file.path) && file.namesake_in(support).is_none();
    submission.files.iter().filter(is_own).cloned().collect()
}

/// Reads one of the suite's own programs, which needs few repairs.
pub fn read(path: &Path, private: &[PathBuf]) -> Result<Submission, Unreadable> {
    read_path(path, private, None)
}

/// Reads a student's work. Anything in `private` stays out, since a suite can lie in the folder.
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
        collection.is_one_file = true;
        let name = as_text(path.file_name().unwrap_or_default().as_encoded_bytes());
        let added = collection.add(Member::on_disk(&name, &real));
        added.and_then(|read| Ok(read.map_err(unreadable(path))?))
    };
    let has_unpacked = gathered.and_then(|()| match expected {
        Some(expected) => repair(&mut collection, expected, Origin::WorkingFolder),
        None => {
            let nothing = ExpectedNames::default();
            let has_unpacked = nested::unpack(&mut collection, &nothing)?;
            renaming::follow_classes(&mut collection, &nothing);
            Ok(has_unpacked)
        }
    });
    finish(real, metadata.is_dir(), collection, has_unpacked)
}

/// Returns whether it unpacked anything.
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
    if origin != Origin::WorkingFolder {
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
        Err(ReadError::Refused(reason)) => Ok(Submission {
            path,
            is_folder,
            files: Vec::new(),
            notes,
            refusal: Some(Unusable::Refused(reason)),
        }),
        Err(ReadError::Unreadable(error)) => Err(error),
    }
}
