//! The file in which a value stands, which gives it a location and its paths their meaning.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::error::{Document, Location, Result, SuiteError};
use super::storage::Storage;
use super::values::At;
use crate::intake::{self, Submission};
use crate::lang::{self, LANGUAGES, Language};
use crate::model::RelPath;

const MAX_NAME_CHARACTERS: usize = 200;

/// A path, and the place in the suite that names it.
#[derive(Clone, Debug)]
pub struct Named {
    pub path: PathBuf,
    pub location: Location,
    programs: Programs,
}

/// Those of a suite's own programs that have been read, or why they cannot be.
pub type Programs = Arc<Mutex<HashMap<PathBuf, Result<Arc<Submission>, String>>>>;

impl Named {
    /// A path that stands in for one that the suite names at `location`.
    pub fn new(path: PathBuf, location: Location) -> Self {
        Self { path, location, programs: Programs::default() }
    }

    /// The program at this path. It is read only once, however often the suite names it, so every
    /// student meets the same one, even if its files change meanwhile.
    pub fn read_program(&self) -> Result<Arc<Submission>> {
        let read = || intake::read(&self.path, &[]).map(Arc::new).map_err(|it| it.to_string());
        let mut programs = self.programs.lock().unwrap_or_else(PoisonError::into_inner);
        let program = programs.entry(self.path.clone()).or_insert_with(read);
        program.clone().map_err(|reason| self.location.error(reason))
    }
}

/// One TOML file of a suite, which is being checked.
pub struct Scope {
    pub document: Arc<Document>,
    pub storage: Storage,
    pub programs: Programs,
}

impl Scope {
    pub fn at<T>(&self, value: &At<T>) -> Location {
        Location { document: self.document.clone(), span: value.span() }
    }

    /// A mistake in `value`.
    pub fn error<T>(&self, value: &At<T>, message: impl Into<String>) -> SuiteError {
        self.at(value).error(message)
    }

    pub fn start(&self) -> Location {
        Location { document: self.document.clone(), span: 0..0 }
    }

    pub fn path(&self, named: &str) -> PathBuf {
        self.storage.resolve(&self.document.path, named)
    }

    pub fn named(&self, name: &At<String>) -> Named {
        Named { path: self.path(name), location: self.at(name), programs: self.programs.clone() }
    }

    /// `walking.expected` for `walking.toml`, so that two files in one folder never share it.
    pub fn blessed_folder(&self) -> PathBuf {
        self.document.path.with_extension("expected")
    }

    /// A name that can be printed on one line and typed after `--case`.
    pub fn name(&self, name: &At<String>) -> Result<String> {
        let is_too_long = name.chars().count() > MAX_NAME_CHARACTERS;
        if name.trim().is_empty() || name.contains(char::is_control) || is_too_long {
            let message =
                format!("a name must be one line of 1 to {MAX_NAME_CHARACTERS} characters");
            return Err(self.error(name, message));
        }
        Ok(name.to_string())
    }

    pub fn language(&self, id: &At<String>) -> Result<&'static Language> {
        let usual_spelling = id.to_lowercase().replace("++", "pp");
        let known: Vec<&str> = LANGUAGES.iter().map(|language| language.id).collect();
        lang::find(id).ok_or_else(|| {
            self.error(id, format!("unknown language `{}`", **id)).suggest(&usual_spelling, &known)
        })
    }

    /// The path of a file in a submission.
    pub fn in_submission(&self, name: Option<&At<String>>) -> Result<Option<RelPath>> {
        let read = |name: &At<String>| {
            RelPath::new(name.trim_start_matches("./")).map_err(|reason| self.error(name, reason))
        };
        name.map(read).transpose()
    }

    /// Words for a command line, which cannot carry a NUL.
    pub fn words<T>(&self, value: &At<T>, words: &[String]) -> Result<Vec<String>> {
        if words.iter().any(|word| word.contains('\0')) {
            return Err(self.error(value, "a command's arguments cannot hold the NUL character"));
        }
        Ok(words.to_vec())
    }
}
