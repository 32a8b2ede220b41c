//! The instructor's right and wrong solutions, and the names that the wrong ones give to mistakes.

use std::fs;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Deserialize;

use super::error::{Location, Result, SuiteError};
use super::scope::{Named, Scope};
use super::storage::Storage;
use super::values::At;
use crate::games::Mistakes;
use crate::intake::is_clutter;

/// A wrong solution whose behaviour, when a student's program shares it, is told by name.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MistakeTable {
    /// The wrong solution: a source file or a folder. Its name is the mistake's id.
    pub solution: At<String>,
    /// Completes "Your program behaves as if ...".
    pub behaviour: Option<String>,
    /// What the student should look at.
    pub hint: String,
}

/// A mistake that the instructor has named, by a wrong solution that makes it.
pub struct OwnMistake {
    pub id: String,
    pub solution: Named,
    pub behaviour: String,
    pub hint: String,
}

pub fn mistakes(
    scope: &Scope,
    tables: &[MistakeTable],
    has_generator: bool,
) -> Result<Vec<OwnMistake>> {
    let mut mistakes: Vec<OwnMistake> = Vec::new();
    for table in tables {
        let solution = scope.named(&table.solution);
        let id = solution.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let error = |message: &str| solution.location.error(message);
        if !has_generator {
            let help = "name a generator at the top of the suite: generator = \"gen.py\"";
            let error = error("a mistake is named only after fresh inputs have confirmed it");
            return Err(error.help(help));
        }
        if mistakes.len() == Mistakes::MOST_OWN {
            let most = Mistakes::MOST_OWN;
            return Err(error(&format!("a suite can name at most {most} mistakes")));
        }
        if mistakes.iter().any(|earlier| earlier.id == id) {
            return Err(error(&format!("two mistakes are called `{id}`")));
        }
        let behaviour = match &table.behaviour {
            Some(text) => text.trim().trim_end_matches('.').to_owned(),
            None => format!("it had the mistake \"{id}\""),
        };
        mistakes.push(OwnMistake { id, solution, behaviour, hint: table.hint.clone() });
    }
    Ok(mistakes)
}

pub fn folder(scope: &Scope, written: Option<&At<String>>) -> Option<Named> {
    let usual = Named::new(scope.path("solutions"), scope.start());
    let has_usual =
        scope.storage == Storage::Disk && KINDS.iter().any(|kind| usual.path.join(kind).is_dir());
    written.map(|name| scope.named(name)).or(has_usual.then_some(usual))
}

const KINDS: [&str; 2] = ["right", "wrong"];

/// The entries of the folder's `right` and `wrong`, each sorted.
pub fn list(folder: &Path, location: Option<&Location>) -> Result<[Vec<PathBuf>; 2]> {
    let complain = |message: String| {
        location.map_or_else(|| SuiteError::new(&message), |at| at.error(&message))
    };
    if !KINDS.iter().any(|kind| folder.join(kind).is_dir()) {
        let error =
            complain(format!("{} holds no folder called `right` or `wrong`", folder.display()));
        return Err(error.help("put each solution, as a file or a folder, into one of the two"));
    }
    let entries = |kind: &str| {
        let path = folder.join(kind);
        let read = || {
            fs::read_dir(&path)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()
        };
        let mut paths = match path.exists().then(read).transpose() {
            Ok(paths) => paths.unwrap_or_default(),
            Err(error) => return Err(complain(format!("cannot read {}: {error}", path.display()))),
        };
        paths.retain(|path| !is_clutter(path.file_name().unwrap_or_default()));
        paths.sort();
        Ok(paths)
    };
    Ok([entries(KINDS[0])?, entries(KINDS[1])?])
}
