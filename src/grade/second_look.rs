//! Sees to it that no failure rests on one of markwell's assumptions.
//!
//! Each assumption that could explain a failure is tried the other way. That way counts only if it
//! passes every visible required case. If it merely does better, a person decides.

use std::collections::HashSet;

use super::{Grading, block};
use crate::build::{BuildError, Program};
use crate::intake::Submission;
use crate::judge::Judge;
use crate::model::{Assumption, Note, Points, Verdict};
use crate::parallel::map_in_order;
use crate::project::{self, Failing};
use crate::record::{Cause, Explanation, Record, Review};
use crate::runner::Fault;
use crate::suite::{Case, Expect};

/// How many assumptions are tried. Each costs a build, and a run of the failed cases.
const MOST_TRIED: usize = 32;
/// A way that passes nothing new is given up once it has run out of time this often.
const MOST_TIME_OUTS: usize = 2;
/// A script or class that passes none of this many failed cases, spread evenly, is something else.
const SAMPLED: usize = 24;
/// How many cases are run before looking at them. It is fixed, so that `--jobs` changes nothing.
const BATCH: usize = 2;

/// How well one way of reading a submission does. The fields count in this order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    /// Whether it passes every visible required case, and there is one.
    is_proven: bool,
    points: Points,
    passes: usize,
    is_built: bool,
}

impl Grading<'_> {
    /// Takes the `first` record of a submission, and returns the one that stands.
    pub(super) fn second_look(
        &self,
        submission: &Submission,
        judge: &Judge<'_>,
        first: Record,
    ) -> Record {
        if first.fault().is_some() || first.cases.iter().all(|case| case.verdict == Verdict::Passed)
        {
            return first;
        }
        let assumptions = self.assumptions(submission, &first);
        let has_assumptions = !assumptions.is_empty() || submission.choices.is_some();
        let tried = assumptions.iter().enumerate().map(|(index, assumption)| {
            let is_tried = index < MOST_TRIED && !assumption.is_a_loss();
            let standing =
                is_tried.then(|| self.try_without(assumption, submission, judge, &first));
            (assumption, standing.flatten())
        });
        let tried = Vec::from_iter(tried);
        let proven = tried.iter().filter(|(assumption, standing)| {
            standing.is_some_and(|other| replaces(assumption, other, self.standing_of(&first)))
        });
        let proven = Vec::from_iter(proven.map(|(assumption, _)| *assumption));
        // If there was no first choice, and the cases do not single one out, there still is none.
        let is_open = has_no_grade(&first) && proven.iter().any(|it| !is_same_start(it, proven[0]));
        let mut record = match proven.first() {
            Some(assumption) if !is_open => {
                let mut record = self.record(submission, judge, Some(assumption));
                record.notes.push(Note::Dropped((*assumption).clone()));
                record
            }
            _ => first,
        };
        let own = self.standing_of(&record);
        let could_explain =
            |(assumption, standing): &&(&Assumption, Option<Standing>)| match standing {
                // That another program builds says nothing of this one.
                Some(other) if is_another_program(assumption) => {
                    Standing { is_built: own.is_built, ..*other } > own
                }
                Some(other) => *other > own,
                None => own.passes == 0 || assumption.is_a_loss() || assumptions.len() > MOST_TRIED,
            };
        if let Some((assumption, other)) =
            tried.iter().find(could_explain).filter(|_| !has_no_grade(&record))
        {
            let (passes, otherwise) = (own.passes, other.map(|it| it.passes));
            // A mistake in the program itself tells the student more than one in a stray file.
            if matches!(assumption, Assumption::Needed(_)) && !own.is_built && other.is_some() {
                record = self.record(submission, judge, Some(assumption));
            }
            self.withhold(
                &mut record,
                Review::RestsOn { assumption: (*assumption).clone(), passes, otherwise },
            );
        }
        Record { has_assumptions, ..record }
    }

    fn assumptions(&self, submission: &Submission, record: &Record) -> Vec<Assumption> {
        let is_over = |verdict| matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        let failing = Failing {
            is_built: record.blocker.is_none(),
            is_over: record.cases.iter().any(|case| is_over(case.verdict)),
        };
        let mut all = project::assumptions(submission, self.suite, failing);
        let letters = || self.suite.cases.iter().flat_map(letters_of).collect();
        all.extend(submission.choices.iter().flat_map(|choices| choices.assumptions(letters)));
        let lacks_a_name = matches!(
            record.blocker.as_ref().map(|blocker| &blocker.cause),
            Some(Cause::DoesNotCompile(Some(error))) if error.may_lack_a_file()
        );
        all.retain(|assumption| match assumption {
            Assumption::RawData => {
                failing.is_built
                    && project::may_open_files(
                        submission.files.iter().chain(&self.suite.tooling.support),
                    )
            }
            Assumption::Unlinked(_) => lacks_a_name,
            _ => true,
        });
        all
    }

    /// Whether it has the file that the suite gives as `main`, which no other may replace.
    fn has_named_main(&self, submission: &Submission) -> bool {
        let names = Vec::from_iter(self.suite.main_files());
        submission.files.iter().any(|file| names.iter().any(|name| name == file.path.file_name()))
    }

    /// How the submission does without `assumption`, or `None` if that cannot be found out.
    fn try_without(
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
        match self.builder().without(Some(assumption)).submission(&other, &self.suite.classes) {
            Ok(program) => {
                // This machine may lack the locale, so a failure in it shows nothing.
                let is_telling = |it: &Standing| it.passes > 0 || *assumption != Assumption::Locale;
                let standing =
                    self.race(assumption, &program, judge, first).ok().filter(is_telling)?;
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
        program: &Program,
        judge: &Judge<'_>,
        first: &Record,
    ) -> Result<Standing, Fault> {
        let (passed, failed): (Vec<usize>, Vec<usize>) =
            (0..self.cases.len()).partition(|index| first.cases[*index].verdict == Verdict::Passed);
        let jobs = program.most_jobs(self.jobs);
        let verdict_on = |index: &usize| {
            let judgement = judge.case(program, self.cases[*index])?;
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
        Ok(self.standing(&passes, true))
    }

    fn standing_of(&self, record: &Record) -> Standing {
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

    /// Takes the grade away. The student still sees the first failure, which may well be their own.
    fn withhold(&self, record: &mut Record, reason: Review) {
        let visible = record.cases.iter_mut().filter(|case| !case.hidden);
        let first = visible.filter_map(|case| case.explanation.take()).next().map(|it| *it);
        let mut blocker =
            record.blocker.take().or(first).unwrap_or_else(|| Explanation::of(Cause::FailsHidden));
        blocker.cause = Cause::InDoubt(blocker.cause.into());
        (record.diagnoses, record.smallest) = (Vec::new(), None);
        record.review.retain(|other| matches!(other, Review::RuleInDoubt(_)));
        record.review.insert(0, reason);
        block(record, self.suite, self.cases, blocker);
    }
}

/// Whether the `other` way counts in place of the `first`. It must never cost a point.
fn replaces(assumption: &Assumption, other: Standing, first: Standing) -> bool {
    // An encoding may show only in a hidden case, and leaves it the same program.
    let settles = !first.is_proven || matches!(assumption, Assumption::Encoding(_));
    assumption.may_be_dropped()
        && other.is_proven
        && settles
        && other > first
        && other.points >= first.points
}

fn has_no_grade(record: &Record) -> bool {
    record.blocker.as_ref().is_some_and(|blocker| blocker.cause.verdict() == Verdict::Skipped)
}

/// Whether both start from a file of one name, which is then the same program handed in twice.
fn is_same_start(one: &Assumption, other: &Assumption) -> bool {
    match (one, other) {
        (Assumption::Start { file: one, .. }, Assumption::Start { file: other, .. }) => {
            one.rsplit('/').next() == other.rsplit('/').next()
        }
        _ => one == other,
    }
}

fn is_another_program(assumption: &Assumption) -> bool {
    use Assumption::{Copy, NotRenamed, Packed, Start, Superseded};
    matches!(assumption, Start { .. } | Copy(_) | Superseded(_) | Packed { .. } | NotRenamed { .. })
}

/// The characters outside ASCII that a case gives or expects.
fn letters_of(case: &Case) -> HashSet<char> {
    let turns = case.runs().iter().flat_map(|run| match &run.stdout {
        Expect::Dialogue(dialogue) => &dialogue.turns[..],
        _ => &[],
    });
    let said = turns.flat_map(|turn| turn.whole.iter().chain(turn.parts.iter().map(|it| &it.1)));
    let expected = case.answers().chain(said).filter_map(|it| Some(&it.expected.as_ref()?.text));
    let texts = case.inputs().map(|input| &input.stdin).chain(expected);
    let chunks = texts.flat_map(|text| text.utf8_chunks());
    chunks.flat_map(|chunk| chunk.valid().chars()).filter(|letter| !letter.is_ascii()).collect()
}
