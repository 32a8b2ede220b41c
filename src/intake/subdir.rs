//! Taking only one folder of a submission.

use std::path::{Path, PathBuf};

use super::collection::{Collection, ReadError};
use super::file_kind::holds_code;
use crate::model::{File, RelPath};
use crate::text::folded;

/// The folder itself, if it lies at the top of `root` and no link leads to it. Nothing else is read
/// then, so the size of the rest does not matter.
pub fn on_disk(root: &Path, subdir: Option<&RelPath>) -> Option<PathBuf> {
    let path = root.join(subdir?);
    path.canonicalize().ok().filter(|real| *real == path && real.is_dir())
}

/// Keeps the files of the collection's `subdir`, which an archive may have wrapped in other folders.
pub fn keep_only(collection: &mut Collection) -> Result<(), ReadError> {
    let Some(subdir) = collection.subdir.take() else { return Ok(()) };
    let wanted = folded(&format!("/{subdir}/"));
    let is_it = |folder: &&str| folded(&format!("/{folder}")).ends_with(&wanted);
    // Another folder may hold a copy, as of the starter. Only one around all the code is a wrapper.
    let is_wrapped = |folder: &&str| {
        let parts = Vec::from_iter(folder.split_inclusive('/'));
        let wrapper = parts[..parts.len() - subdir.as_str().split('/').count()].concat();
        collection
            .files
            .values()
            .all(|it| it.path.as_str().starts_with(&wrapper) || !holds_code(it))
    };
    let mut found =
        Vec::from_iter(collection.files.keys().flat_map(RelPath::folders).filter(is_it));
    let depth = |folder: &str| folder.matches('/').count();
    found.sort_by_key(|folder| (depth(folder), *folder));
    found.dedup();
    found.retain(is_wrapped);
    let folder = match found[..] {
        [] => Err(format!("The submission has no folder {subdir}.")),
        [one, other, ..] if depth(one) == depth(other) => {
            Err(format!("Both {one} and {other} could be the folder {subdir}."))
        }
        [highest, ..] => Ok(highest.to_owned()),
    };
    let folder = folder.map_err(ReadError::Unopened)?;
    for file in std::mem::take(&mut collection.files).into_values() {
        if let Some(Ok(path)) = file.path.as_str().strip_prefix(&folder).map(RelPath::new) {
            collection.put(File { path, ..file });
        }
    }
    collection.lost.retain(|path| path.starts_with(&folder));
    collection.notes.push(format!("Only the folder {folder} was graded."));
    Ok(())
}
