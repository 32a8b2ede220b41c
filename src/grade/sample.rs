//! Tries a program that is known to be right, to tell a broken toolchain from a broken submission.

use super::build::{Blocker, Builder};
use super::build_log;
use super::program::Program;
use crate::lang::Language;
use crate::model::{File, Limits, RelPath};
use crate::runner::Fault;

impl<'a> Builder<'a> {
    pub(super) fn build_sample(
        self,
        language: &'static dyn Language,
    ) -> Result<Program<'a>, Fault> {
        let (name, text) = language.facts().sample;
        Self { support: &[], runs: 0, ..self }
            .in_language(&[File::new(RelPath::literal(name), text)], language)
            .map_err(|blocker| match blocker {
                Blocker::Fault(fault) => fault,
                Blocker::Unusable(reason) => cannot_even("built", language, &reason),
                Blocker::BuildFailed(explanation) => {
                    cannot_even("built", language, &explanation.kind)
                }
            })
    }

    /// Builds and runs a right program, to learn whether the language works here.
    pub fn try_sample(self, language: &'static dyn Language) -> Result<(), Fault> {
        let sample = self.build_sample(language)?;
        let execution = sample.sandbox.run(&sample.job(&[], Limits::RUN))?;
        match execution.succeeded() {
            true => Ok(()),
            false => Err(cannot_even("run", language, &build_log::first_error(&execution))),
        }
    }
}

fn cannot_even(done: &str, language: &dyn Language, reason: &str) -> Fault {
    let (title, install) = (language.facts().title, language.facts().tool.install);
    let reason = reason.trim_end_matches('.');
    Fault(format!(
        "even a right {title} program cannot be {done} here: {reason}. Check the suite's flags, or install the toolchain: {install}"
    ))
}
