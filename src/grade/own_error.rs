//! Shows a student the compiler's error in their own code, where only hidden cases have met it.

use super::Grading;
use crate::build::{BuildError, Builder};
use crate::intake::Submission;
use crate::lang::{self, Language};
use crate::model::{Note, Verdict};
use crate::record::{Cause, Explanation, Record};
use crate::report::words;
use crate::suite::Target;

/// How many scripts are checked. Each costs a start of its interpreter.
const MOST_SCRIPTS: usize = 16;

impl Grading<'_> {
    /// The error comes from a build with no call and no test, so it holds nothing of theirs. It
    /// changes no verdict.
    pub(super) fn show_own_error(&self, submission: &Submission, record: &mut Record) {
        let all = self.cases.iter().zip(&record.cases);
        let unbuilt = all.filter(|(_, result)| result.verdict == Verdict::BuildFailed);
        let unbuilt = Vec::from_iter(unbuilt.map(|(case, _)| *case));
        if record.blocker.is_some() || unbuilt.is_empty() || unbuilt.iter().any(|it| !it.hidden) {
            return;
        }
        let Some(why) = self.own_error(submission) else { return };
        if unbuilt.len() == self.cases.len() {
            record.blocker = Some(why);
        } else {
            let lines = why.outputs.iter().flat_map(|it| &it.lines);
            let place = lines.map(|it| it.trim()).next().filter(|it| it.starts_with("File "));
            let place = place.map(|it| format!("{it}: ")).unwrap_or_default();
            record.notes.push(Note::Uncompiled(place + &words::brief(&why.cause)));
        }
    }

    fn own_error(&self, submission: &Submission) -> Option<Explanation> {
        let paths = || submission.files.iter().map(|file| &file.path);
        let without_main = |program| Target::Calls { program, are_hidden: false };
        let scripts = paths().filter(|path| lang::of(path).is_some_and(Language::is_interpreted));
        let mut targets =
            Vec::from_iter(scripts.take(MOST_SCRIPTS).map(|it| without_main(Some(it.clone()))));
        let has_calls = paths().filter_map(lang::of).any(|it| it.hooks.caller().is_some());
        targets.push(if has_calls { without_main(None) } else { Target::Main });
        targets.iter().find_map(|target| {
            let builder = Builder::new(&self.suite.tooling, self.site).for_target(target, &[]);
            let Err(BuildError::Program(why)) = builder.submission(submission, &[]) else {
                return None;
            };
            let Cause::DoesNotCompile(Some(error)) = &why.cause else { return None };
            // What it lacks may come with the unit tests.
            let is_sure = self.suite.tests.is_empty() || !error.may_lack_a_file();
            let is_shown = |path: &str| {
                why.outputs.iter().flat_map(|it| &it.lines).any(|it| it.contains(path))
            };
            let is_own = paths().any(|path| is_shown(path.file_name()));
            (is_sure && is_own).then(|| (*why).clone())
        })
    }
}
