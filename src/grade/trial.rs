//! Tries a submission without one assumption, and measures how well it does.

use super::Grading;
use crate::build::{BuildError, Programs};
use crate::intake::Submission;
use crate::judge::Judge;
use crate::model::{Assumption, Points, Verdict};
use crate::parallel::map_in_order;
use crate::project::{self, Failing};
use crate::record::Record;
use crate::runner::Fault;

/// A way that passes nothing new is given up once it has run out of time this often.
const MOST_TIME_OUTS: usize = 2;
/// A script or class that passes none of this many failed cases, spread evenly, is something else.
const SAMPLED: usize = 24;
/// How many cases are run before looking at them. It is fixed, so that `--jobs` changes nothing.
const BATCH: usize = 2;

/// How well one way of reading a submission does. The fields count in this order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Standing {
    /// Whether it passes every visible required case, and there is one.
    pub is_proven: bool,
    pub points: Points,
    pub passes: usize,
    pub is_built: bool,
}

impl Grading<'_> {
    /// Whether it has the file that the suite gives as `main`, which no other may replace.
    fn has_named_main(&self, submission: &Submission) -> bool {
        let names = Vec::from_iter(self.suite.main_files());
        submission.files.iter().any(|file| names.iter().any(|name| name == file.path.file_name()))
    }

    /// How the submission does without `assumption`, or `None` if that cannot be found out.
    pub(super) fn try_without(
        &self,
        assumption: &Assumption,
        submission: &Submission,
        judge: &Judge<'_>,
        first: &Record,
    ) -> Option<Standing> {
        let other = self.reread(submission, Some(assumption)).ok()?;
        if other.refusal.is_some() {
            return None;
        }
        if !self.suite.takes_executables && project::is_executable(&other, &self.suite.tooling) {
            return Some(Standing::default());
        }
        let built = Programs::build(self.cases, |target, cases| {
            let builder = self.builder(target, cases).without(Some(assumption));
            builder.submission(&other, &self.suite.classes)
        });
        match built {
            Ok(programs) => {
                // This machine may lack the locale, so a failure in it shows nothing.
                let is_telling = |it: &Standing| it.passes > 0 || *assumption != Assumption::Locale;
                let standing =
                    self.race(assumption, &programs, judge, first).ok().filter(is_telling)?;
                let is_proven = standing.is_proven
                    && self.has_named_main(&other) >= self.has_named_main(submission);
                // An archive can hold choices of its own, and only one is dropped at a time.
                let failing = Failing { is_built: true, is_over: false };
                let is_open = standing.passes == 0
                    && matches!(assumption, Assumption::Packed { alone: true, .. })
                    && !project::assumptions(&other, self.suite, failing).is_empty();
                (!is_open).then_some(Standing { is_proven, ..standing })
            }
            Err(BuildError::Program(it)) if it.cause.verdict() != Verdict::Skipped => {
                Some(Standing::default())
            }
            Err(_) => None,
        }
    }

    /// Runs the cases that `first` failed, and the others only if one of those now passes.
    fn race(
        &self,
        assumption: &Assumption,
        programs: &Programs,
        judge: &Judge<'_>,
        first: &Record,
    ) -> Result<Standing, Fault> {
        let (passed, failed): (Vec<usize>, Vec<usize>) =
            (0..self.cases.len()).partition(|index| first.cases[*index].verdict == Verdict::Passed);
        let jobs = programs.most_jobs(self.jobs);
        let verdict_on = |index: &usize| {
            let judgement = judge.case_on(programs, self.cases[*index])?;
            Ok::<_, Fault>(judgement.failure().map_or(Verdict::Passed, |it| it.verdict()))
        };
        let mut time_outs = 0;
        let mut is_hopeful = false;
        let is_sampled = matches!(assumption, Assumption::Start { .. });
        let step = if is_sampled { failed.len().div_ceil(SAMPLED).max(1) } else { 1 };
        for batch in Vec::from_iter(failed.iter().copied().step_by(step)).chunks(BATCH) {
            for verdict in map_in_order(batch, jobs, verdict_on) {
                let verdict = verdict?;
                time_outs += usize::from(verdict == Verdict::TimeLimit);
                is_hopeful |= verdict == Verdict::Passed;
            }
            if is_hopeful || time_outs >= MOST_TIME_OUTS {
                break;
            }
        }
        let mut passes = vec![false; self.cases.len()];
        if is_hopeful {
            let all = [failed, passed].concat();
            for (index, verdict) in all.iter().zip(map_in_order(&all, jobs, verdict_on)) {
                passes[*index] = verdict? == Verdict::Passed;
            }
        }
        Ok(self.standing(&passes, programs.built().next().is_some()))
    }

    pub(super) fn standing_of(&self, record: &Record) -> Standing {
        let passes = Vec::from_iter(record.cases.iter().map(|it| it.verdict == Verdict::Passed));
        self.standing(&passes, record.blocker.is_none())
    }

    fn standing(&self, passes: &[bool], is_built: bool) -> Standing {
        let all = || self.cases.iter().zip(passes);
        let mut deciding = all().filter(|(case, _)| !case.hidden && !case.bonus).peekable();
        let passed = || all().filter(|(_, passes)| **passes);
        Standing {
            is_proven: deciding.peek().is_some() && deciding.all(|(_, passes)| *passes),
            points: passed().map(|(case, _)| case.points).sum(),
            passes: passed().count(),
            is_built,
        }
    }
}
