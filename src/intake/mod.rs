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
mod repair;
mod subdir;
mod submission;
pub mod time;
mod unpack;
mod wrapper;

use std::path::{Path, PathBuf};
use std::{fs, io};

pub use collection::Unreadable;
pub use encoding::normalise;
pub use expected::{ExpectedNames, file_name};
pub use file_kind::{is_clutter, is_document, is_source, without_clutter};
pub use period::Period;
pub use submission::Submission;

use crate::model::{ByteSize, File, RelPath};
use archive::{Member, as_text};
use collection::{Collection, MAX_BYTES, Origin, ReadError, unreadable};
use submission::Gathered;

/// The student's own code, for a similarity checker. Everybody's copy of a support file would match.
pub fn similarity_files(submission: &Submission, support: &[File]) -> Vec<File> {
    let is_own =
        |file: &&File| file_kind::is_code(&file.path) && file.namesake_in(support).is_none();
    submission.files.iter().filter(is_own).cloned().collect()
}

/// What a marker may want to read beside the code, such as a makefile or a README.
pub fn other_texts(submission: &Submission, support: &[File]) -> Vec<(RelPath, String)> {
    const MOST: usize = 8;
    const MOST_BYTES: usize = 16 << 10;
    let is_text = |file: &&File| {
        let is_own = !file_kind::is_code(&file.path) && file.namesake_in(support).is_none();
        is_own && file.bytes.len() <= MOST_BYTES && file_kind::is_plain_text(file)
    };
    let mut files = Vec::from_iter(submission.files.iter().filter(is_text));
    // The rest is likely to be data.
    files.sort_by_key(|file| !file_kind::holds_code(file) && !is_document(&file.path));
    let text = |file: &&File| (file.path.clone(), crate::text::decode(&file.bytes).0.into_owned());
    files.iter().take(MOST).map(text).collect()
}

/// Reads one of the suite's own programs, which needs few repairs.
pub fn read(path: &Path, private: &[PathBuf]) -> Result<Submission, Unreadable> {
    read_path(path, private, None, None)
}

/// Reads a student's work. Anything in `private` stays out, since a suite can lie in the folder.
pub fn read_expecting(
    path: &Path,
    private: &[PathBuf],
    expected: &ExpectedNames,
    subdir: Option<&RelPath>,
) -> Result<Submission, Unreadable> {
    read_path(path, private, Some(expected), subdir)
}

fn read_path(
    path: &Path,
    private: &[PathBuf],
    expected: Option<&ExpectedNames>,
    subdir: Option<&RelPath>,
) -> Result<Submission, Unreadable> {
    let real = path.canonicalize().map_err(unreadable(path))?;
    let (inner, mut collection) = (subdir::on_disk(&real, subdir), Collection::default());
    collection.subdir = subdir.filter(|_| inner.is_none()).cloned();
    let real = inner.unwrap_or(real);
    let metadata = fs::metadata(&real).map_err(unreadable(path))?;
    let gathered = if metadata.is_dir() {
        folder::gather(&real, private, &mut collection)
    } else if !metadata.is_file() {
        return Err(unreadable(path)(io::Error::other("it is neither a file nor a folder")));
    } else if metadata.len() > MAX_BYTES {
        Err(ReadError::Unopened(format!("The submission is larger than {}.", ByteSize(MAX_BYTES))))
    } else {
        collection.is_one_file = true;
        let name = as_text(path.file_name().unwrap_or_default().as_encoded_bytes());
        let added = collection.add(Member::on_disk(&name, &real));
        added.and_then(|read| Ok(read.map_err(unreadable(path))?))
    };
    let handed_in = Gathered {
        path: real,
        is_folder: metadata.is_dir(),
        origin: Origin::WorkingFolder,
        collection,
    };
    handed_in.into_submission(gathered, expected)
}
