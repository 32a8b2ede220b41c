//! A build of a submission with some of its text changed. It decides no grade.

use crate::model::File;
use crate::project::Project;

/// What is changed, once the submission has been resolved as it was for its grade.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    /// These take the place of the student's files with the same paths.
    pub sources: &'a [File],
    /// These are built like the suite's support files.
    pub added: &'a [File],
    /// These follow the suite's flags.
    pub flags: &'a [&'a str],
    /// This is shown what a failed step printed, and says whether to try no further.
    pub gives_up: &'a (dyn Fn(&str) -> bool + Sync),
}

impl<'a> Trial<'a> {
    /// A build that differs only in its sources.
    pub fn of(sources: &'a [File]) -> Self {
        Self { sources, added: &[], flags: &[], gives_up: &|_| false }
    }

    pub(super) fn apply(&self, project: &mut Project) {
        replace(&mut project.sources, self.sources);
        project.support.extend_from_slice(self.added);
        project.further_flags.extend(self.flags.iter().map(|flag| (*flag).to_owned()));
    }
}

/// Puts each of `others` in the place of the one among `files` that has its path.
pub fn replace(files: &mut [File], others: &[File]) {
    for file in files {
        if let Some(other) = others.iter().find(|it| it.path == file.path) {
            file.bytes.clone_from(&other.bytes);
        }
    }
}
