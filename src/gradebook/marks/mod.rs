//! What markers have decided: one CSV file for each of them, and what those come to for a student.

mod file;
mod mark;
mod marking;
mod seen;

use std::collections::BTreeMap;

pub use file::{Edit, MarksFile};
pub use mark::{Mark, REVIEW, SCORE};
pub use marking::{Judged, Marking, Remark};
pub use seen::Seen;

use super::people::Lookup;
use super::sheet::CsvFile;
use crate::model::Criterion;

/// Finds whom a row's `student` names. The flag says whether the marking page wrote the row.
pub(super) type Finder<'f, 'a> = &'f mut dyn FnMut(&str, bool) -> Result<Lookup<'a>, String>;

/// All the marks of one class.
#[derive(Default)]
pub struct Marks {
    pub rubric: Vec<Criterion>,
    /// They are in the order of their markers' names.
    pub files: Vec<MarksFile>,
    pub seen: Seen,
}

impl Marks {
    /// Takes `inputs` in place of its files, and parses only those that have changed. It returns the
    /// error of each that cannot be used.
    pub(super) fn read(&mut self, inputs: Vec<CsvFile>, find: Finder<'_, '_>) -> Vec<String> {
        let (mut known, mut errors) = (std::mem::take(&mut self.files), Vec::new());
        for input in inputs {
            let file = match known.iter().position(|file| file.input == input) {
                Some(at) => Ok(known.swap_remove(at)),
                None => MarksFile::read(input, &self.rubric, find),
            };
            match file {
                Ok(file) => self.files.push(file),
                Err(error) => errors.push(error),
            }
        }
        errors
    }

    /// Whether the class is marked by hand at all.
    pub fn are_in_use(&self) -> bool {
        !self.rubric.is_empty() || self.files.iter().any(|file| file.students().next().is_some())
    }

    /// Each marker's rows about the entry with this key, whose code now has the version `code`.
    pub fn remarks(&self, key: &str, code: &str) -> Vec<Remark> {
        let mut remarks = Vec::new();
        for file in &self.files {
            let assumed = self.seen.code_for(file, key);
            remarks.extend(file.marks(key).map(|mark| {
                let marked = if mark.code.is_empty() { assumed } else { &mark.code };
                let is_stale = !marked.is_empty() && !code.is_empty() && marked != code;
                Remark::of(&file.marker, mark, &self.rubric, is_stale)
            }));
        }
        remarks
    }

    /// What is to be remembered once the entries, by their keys, have these versions of their code.
    pub fn seen_with(&self, codes: BTreeMap<String, String>) -> Seen {
        self.seen.followed_by(codes, &self.files)
    }
}
