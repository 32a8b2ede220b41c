//! Files that lie on disk.

use std::collections::HashSet;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use super::collection::{Collection, ReadError, as_text};
use super::file_kind::{is_archive, is_code, is_source};
use super::unreadable;

pub const LINK: &str = "links are never followed";
pub const SPECIAL: &str = "it is not an ordinary file";

fn halt(path: &Path) -> impl Fn(io::Error) -> ReadError {
    move |cause| ReadError::Unreadable(unreadable(path)(cause))
}

pub fn gather(
    root: &Path,
    private: &[PathBuf],
    collection: &mut Collection,
) -> Result<(), ReadError> {
    let private: HashSet<&Path> = private.iter().map(PathBuf::as_path).collect();
    let mut walk = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        let entry = entry.map_err(io::Error::other).map_err(halt(root))?;
        let (kind, path) = (entry.file_type(), entry.path());
        let name = as_text(entry.relative_path().as_os_str().as_encoded_bytes());
        // A private folder is left out whole; a private source gets as far as its note.
        if (private.contains(path) && !is_source(path)) || !collection.admits(&name)? {
            if kind.is_dir() {
                walk.skip_current_dir();
            }
            continue;
        }
        match () {
            () if kind.is_dir() => {}
            () if private.contains(path) => collection.leave_out(&name, "it is part of the suite"),
            () if kind.is_symlink() => collection.leave_out(&name, LINK),
            () if !kind.is_file() => collection.leave_out(&name, SPECIAL),
            () => match gather_file(path, &name, collection) {
                // Without some of its code, a right program would look wrong.
                Err(ReadError::Unreadable(error))
                    if error.cause.kind() == io::ErrorKind::PermissionDenied
                        && !is_code(path)
                        && !is_archive(path) =>
                {
                    collection.leave_out(&name, &error.cause.to_string());
                }
                other => other?,
            },
        }
    }
    Ok(())
}

pub fn gather_file(path: &Path, name: &str, collection: &mut Collection) -> Result<(), ReadError> {
    let file = fs::File::open(path).map_err(halt(path))?;
    let metadata = file.metadata().map_err(halt(path))?;
    let executable = metadata.permissions().mode() & 0o100 != 0;
    collection.add(name, metadata.len(), executable, file)?.map_err(halt(path))
}
