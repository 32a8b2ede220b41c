//! Collects the files of a folder on disk.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::archive::{Member, as_text};
use super::collection::{Collection, ReadError, unreadable};
use super::file_kind::{is_archive, is_code, is_source};

pub fn gather(root: &Path, private: &[PathBuf], into: &mut Collection) -> Result<(), ReadError> {
    let private: HashSet<&Path> = private.iter().map(PathBuf::as_path).collect();
    let mut walk = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        let entry = entry.map_err(io::Error::other).map_err(unreadable(root))?;
        let (kind, path) = (entry.file_type(), entry.path());
        // A zip from Windows that was unpacked elsewhere leaves names such as `src\main.c`.
        let name = as_text(entry.relative_path().as_os_str().as_encoded_bytes());
        let name =
            if entry.file_name().to_str().is_some() { name.replace('\\', "/") } else { name };
        // A private folder is left out silently, and a private source with a note.
        if (private.contains(path) && !is_source(path)) || !into.admits(&name)? {
            if kind.is_dir() {
                walk.skip_current_dir();
            }
        } else if private.contains(path) && !kind.is_dir() {
            into.leave_out(&name, "it is part of the suite");
        } else if let Err(error) = into.add(Member::on_disk(&name, path))? {
            // Without some of its code, a right program would look wrong.
            if is_code(path) || is_archive(path) || error.kind() != io::ErrorKind::PermissionDenied
            {
                return Err(unreadable(path)(error).into());
            }
            into.lose(&name, &error.to_string());
        }
    }
    Ok(())
}
