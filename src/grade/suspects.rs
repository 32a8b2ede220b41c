//! Adds the suspect lines to a record, and for staff what the mended program would have scored.

use super::{Grading, Progress};
use crate::build::{Programs, replace};
use crate::explain::Subject;
use crate::intake::Submission;
use crate::judge::{Judge, Judgement};
use crate::model::{Assumption, File, Reveal, Verdict};
use crate::record::Record;
use crate::suite::{Case, Suite};

/// For whom a program's suspect lines are looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    Nobody,
    /// A program that passes is also looked at, for a variable that it does not set.
    Student,
    /// A program that passes costs nothing more.
    Staff,
}

impl Audience {
    /// For a report that only the student reads.
    pub fn of_student(suite: &Suite) -> Self {
        if suite.reveal == Reveal::None { Self::Nobody } else { Self::Student }
    }
}

impl Grading<'_> {
    /// `judged` are the visible cases. Nothing else reaches the search.
    pub(super) fn find_suspects(
        &self,
        (submission, dropped): (&Submission, Option<&Assumption>),
        (judge, programs): (&Judge<'_>, &Programs),
        judged: &[(&Case, &Judgement)],
        record: &mut Record,
    ) -> Option<()> {
        let oracle = self.oracle.filter(|_| self.audience != Audience::Nobody)?;
        let required = Vec::from_iter(judged.iter().copied().filter(|(case, _)| !case.bonus));
        let verdicts =
            Vec::from_iter(required.iter().filter_map(|(_, it)| Some(it.failure()?.verdict())));
        if verdicts.iter().any(|it| matches!(it, Verdict::GraderError | Verdict::Skipped)) {
            return None;
        }
        let subject = || Subject::of((oracle, judge), (submission, dropped), programs, &required);
        if verdicts.is_empty() {
            (self.audience == Audience::Student).then_some(())?;
            record.notes.push(subject()?.note_on_unset()?);
            return Some(());
        }
        (self.on_progress)(Progress::Explaining);
        let (suspects, mended) = subject()?.suspects();
        record.suspects = suspects;
        let (mut repair, files) = mended?;
        if self.audience == Audience::Staff && !record.is_partial {
            record.mended = self.graded_with(submission, &files).map(Box::new);
            repair.score = record.mended.as_ref().and_then(|it| it.score());
        }
        record.repair = Some(repair);
        Some(())
    }

    /// The verdicts on `submission` with `files` in the place of its own, which a notebook's script is not.
    fn graded_with(&self, submission: &Submission, files: &[File]) -> Option<Record> {
        let mut mended = Submission { choices: None, ..submission.clone() };
        replace(&mut mended.files, files);
        let grading = Grading { oracle: None, on_progress: &|_| (), ..*self };
        let mut record =
            grading.grade(Some(&mended).filter(|it| it.files != submission.files)?).ok()?;
        record.cases.iter_mut().for_each(|case| case.explanation = None);
        Some(record)
    }
}
