//! Finds the lines of a wrong program that are at fault, from its source and the visible cases alone.
//!
//! The best evidence is an edit that mends the program. Without one, a run may still show a line.

mod budget;
mod evidence;
mod patch;
mod ranking;
mod repair;
mod replica;
mod round;
mod search;
mod subject;

pub use subject::Subject;

use crate::model::{File, Note};
use crate::record::{Repair, Suspect};

/// A repair, and the student's files with its edits made.
pub type Mended = (Repair, Vec<File>);

impl Subject<'_> {
    /// At most three lines, best first.
    pub fn suspects(&self) -> (Vec<Suspect>, Option<Mended>) {
        let mut copy = None;
        match search::search(self, &mut copy) {
            Some((patch, mended)) => (patch.suspects(&self.files), Some(mended)),
            None => (evidence::gather(self, copy), None),
        }
    }

    /// For a program that passes: a variable that it reads before setting it.
    pub fn note_on_unset(&self) -> Option<Note> {
        let (name, suspect) = evidence::unset_read(self, &Vec::from_iter(0..self.cases.len()))?;
        Some(Note::Unset { name, place: suspect.place.place() })
    }
}
