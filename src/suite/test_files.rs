//! Finds and reads the `files` of `[[tests]]` tables.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;

use super::data::{Reader, cannot_read};
use super::error::Result;
use super::scope::Scope;
use super::storage::MAX_FILE_BYTES;
use super::values::At;
use crate::intake;
use crate::model::{File, RelPath};
use crate::text::matches_pattern;

/// One file of a table.
#[derive(Clone)]
pub struct Found {
    /// Where it lies in the suite.
    pub path: PathBuf,
    pub file: File,
    /// All that the narrowest of the table's names for it stands for.
    pub named_with: Rc<BTreeSet<RelPath>>,
}

/// The files that `names` give, each as a file, a folder, or a pattern with `*`.
pub fn find(scope: &Scope, names: &[At<String>], reader: &mut Reader) -> Result<Vec<Found>> {
    let mut found = BTreeMap::<RelPath, Found>::new();
    for name in names {
        let (location, written) = (scope.at(name), name.replace('\\', "/"));
        let start = match written.split_once('*') {
            Some((before, _)) => before.rsplit_once('/').map_or(".", |(folder, _)| folder),
            None => written.trim_end_matches('/'),
        };
        let place = |text: &str| {
            let parts = text.split('/').filter(|part| !matches!(*part, "" | "."));
            Vec::from_iter(parts.skip_while(|part| *part == "..")).join("/")
        };
        if written.starts_with('/') {
            return Err(location.error("write this path from the suite's folder"));
        }
        let root = scope.path(start);
        let is_folder = root.is_dir();
        let paths = match is_folder {
            true => scope.storage.files(&root).map_err(cannot_read(&root, &location))?,
            false => vec![root.clone()],
        };
        let mut own = Vec::new();
        for path in paths {
            let rest = path.strip_prefix(&root).unwrap_or(&path).to_string_lossy();
            let inside = place(&format!("{start}/{rest}"));
            let is_matched = !written.contains('*') || matches_pattern(&place(&written), &inside);
            if !is_matched || (is_folder && rest.contains("__pycache__/")) {
                continue;
            }
            let bytes =
                reader.read(&path, MAX_FILE_BYTES).map_err(cannot_read(&path, &location))?;
            let inside = RelPath::new(&inside).map_err(|reason| location.error(reason))?;
            let mut file =
                File { executable: bytes.starts_with(b"#!"), ..File::new(inside, bytes) };
            intake::normalise(&mut file);
            own.push((path, file));
        }
        if own.is_empty() {
            return Err(location.error("no file of the suite has such a name"));
        }
        let all = Rc::new(BTreeSet::from_iter(own.iter().map(|(_, file)| file.path.clone())));
        for (path, file) in own {
            if found.get(&file.path).is_none_or(|known| all.len() < known.named_with.len()) {
                found.insert(file.path.clone(), Found { path, file, named_with: all.clone() });
            }
        }
    }
    Ok(found.into_values().collect())
}
