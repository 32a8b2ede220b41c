//! A submission as it is graded, and the other ways in which it could have been read.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::collection::{Collection, Origin, ReadError, Unreadable};
use super::expected::ExpectedNames;
use super::repair::{self, Repaired};
use super::{encoding, file_kind};
use crate::model::{Assumption, File, Unusable};
use crate::text::CodePage;

/// One program's files, in memory and ready to build.
#[derive(Clone, Debug, Default)]
pub struct Submission {
    /// The path that it was read from, without links.
    pub path: PathBuf,
    pub is_folder: bool,
    /// Source files are UTF-8 with LF line ends.
    pub files: Vec<File>,
    /// The names of its folders, including those that hold nothing.
    pub folder_names: BTreeSet<String>,
    /// What was unpacked, renamed or left out.
    pub notes: Vec<String>,
    /// Why nothing in it can be graded.
    pub refusal: Option<Unusable>,
    /// This is `None` if there was only one way to read it.
    pub choices: Option<Arc<Choices>>,
}

/// The choices that were made in reading a submission, and what is needed to read it again.
#[derive(Debug)]
pub struct Choices {
    gathered: Gathered,
    assumptions: Vec<Assumption>,
    /// The code that is not Unicode, and the encoding that was guessed for it.
    guess: Option<(Vec<u8>, CodePage)>,
}

/// A submission's files before any repair.
#[derive(Clone, Debug)]
pub(super) struct Gathered {
    pub path: PathBuf,
    pub is_folder: bool,
    pub origin: Origin,
    pub collection: Collection,
}

impl Gathered {
    /// `outcome` is how gathering ended. Only a student's work has `expected` names.
    pub fn into_submission(
        self,
        outcome: Result<(), ReadError>,
        expected: Option<&ExpectedNames>,
    ) -> Result<Submission, Unreadable> {
        let mut collection = self.collection.clone();
        let repaired = outcome.and_then(|()| match expected {
            Some(expected) => repair::of_student(&mut collection, expected, self.origin),
            None => repair::of_author(&mut collection),
        });
        let (Repaired { has_unpacked, legacy_code }, refusal) = match repaired {
            Ok(repaired) => (repaired, None),
            Err(ReadError::Refused(why)) => (Repaired::default(), Some(Unusable::Refused(why))),
            Err(ReadError::Unopened(why)) => (Repaired::default(), Some(Unusable::Unopened(why))),
            Err(ReadError::Unreadable(error)) => return Err(error),
        };
        let assumptions = std::mem::take(&mut collection.assumptions);
        let folder_names = std::mem::take(&mut collection.folder_names);
        let guess = collection.code_page.map(|page| (legacy_code, page));
        let (mut files, notes) = collection.into_contents();
        if refusal.is_some() {
            files.clear();
        }
        let is_commanded = expected.is_some_and(|it| !it.commanded.is_empty());
        let is_script = |file: &File| file.bytes.starts_with(b"#!") && !is_commanded;
        // An LMS gives each student a folder, even for one file.
        let is_folder = match &files[..] {
            [only] if self.origin != Origin::WorkingFolder || has_unpacked => {
                !file_kind::is_native(only) && (has_unpacked || !is_script(only))
            }
            _ => self.is_folder || has_unpacked,
        };
        let path = self.path.clone();
        let has_choices = !assumptions.is_empty() || guess.is_some();
        let choices = has_choices.then(|| Arc::new(Choices { gathered: self, assumptions, guess }));
        Ok(Submission { path, is_folder, files, folder_names, notes, refusal, choices })
    }
}

impl Choices {
    /// The files as they were handed in.
    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.gathered.collection.files.values()
    }

    /// `letters` gives the characters of the suite's cases that are not ASCII.
    pub fn assumptions(&self, letters: impl FnOnce() -> HashSet<char>) -> Vec<Assumption> {
        let guess = self.guess.as_ref();
        let encodings = guess.map(|(code, page)| encoding::rivals(code, *page, &letters()));
        self.assumptions.iter().cloned().chain(encodings.into_iter().flatten()).collect()
    }

    /// Whether `assumption` was made in reading, and not in a later step.
    pub fn include(&self, assumption: &Assumption) -> bool {
        matches!(assumption, Assumption::Encoding(_)) || self.assumptions.contains(assumption)
    }

    /// The submission as it is read if `assumption` is not made.
    pub fn without(
        &self,
        assumption: &Assumption,
        expected: &ExpectedNames,
    ) -> Result<Submission, Unreadable> {
        let mut gathered = self.gathered.clone();
        gathered.collection.dropped = Some(assumption.clone());
        gathered.into_submission(Ok(()), Some(expected))
    }
}
