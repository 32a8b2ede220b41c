//! What markers have decided: one CSV file for each of them, and what those come to for a student.

mod file;
mod mark;
mod marking;
mod seen;

pub use file::{Edit, MarksFile};
pub use mark::{Mark, REVIEW, SCORE};
pub use marking::{Judged, Marking, Remark};
pub(super) use seen::short_hash;
pub use seen::{Seen, Versions};

use super::people::Lookup;
use super::sheet::CsvFile;
use crate::model::Criterion;
use crate::text::folded;

/// Finds whom a row's `student` names. The flag says whether the marking page wrote the row.
pub(super) type Finder<'f, 'a> = &'f mut dyn FnMut(&str, bool) -> Result<Lookup<'a>, String>;

/// All the marks of one class.
#[derive(Default)]
pub struct Marks {
    pub rubric: Vec<Criterion>,
    /// There is one for each marker, in the order of their names.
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
                Ok(file)
                    if self.files.iter().any(|it| folded(&it.marker) == folded(&file.marker)) =>
                {
                    errors.push(format!(
                        "{} is a second file of that marker; rename it",
                        file.name()
                    ));
                }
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

    /// Each marker's rows about the entry with this key, whose work is `now` in these versions.
    pub fn remarks(&self, key: &str, now: &Versions) -> Vec<Remark> {
        let mut remarks = Vec::new();
        for file in &self.files {
            remarks.extend(file.marks(key).map(|mark| {
                let (then, now) = (self.seen.version(&file.marker, key, mark), now.for_mark(mark));
                let is_stale = !then.is_empty() && !now.is_empty() && then != now;
                Remark::of(&file.marker, mark, &self.rubric, is_stale)
            }));
        }
        remarks
    }

    /// What is to be remembered once the entries, by their keys, are in these versions.
    pub fn seen_with(&self, now: Vec<(String, Versions)>) -> Seen {
        self.seen.followed_by(now, &self.files)
    }
}
