//! Sees to it that no failure rests on one of markwell's assumptions.
//!
//! Each assumption that could explain a failure is tried the other way. That way counts only if it
//! passes every visible required case. If it merely does better, a person decides.

use std::collections::HashSet;

use super::trial::Standing;
use super::{Grading, Progress, block};
use crate::intake::{Submission, file_name};
use crate::judge::Judge;
use crate::model::{Assumption, Note, Verdict};
use crate::project::{self, Failing};
use crate::record::{Cause, Explanation, Record, Review};
use crate::suite::Case;

/// How many assumptions are tried. Each costs a build, and a run of the failed cases.
const MOST_TRIED: usize = 32;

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
        (self.on_progress)(Progress::Explaining);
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
                // A random program may have passed by luck, and gets no second chance from that.
                let holds = record.fault().is_some() || self.standing_of(&record).is_proven;
                if holds { record } else { first }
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
        if let Some((assumption, other)) = tried
            .iter()
            .find(could_explain)
            .filter(|_| !has_no_grade(&record) && record.fault().is_none())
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
            file_name(one) == file_name(other)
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
    let said =
        case.turns().flat_map(|turn| turn.whole.iter().chain(turn.parts.iter().map(|it| &it.1)));
    let expected = case.answers().chain(said).filter_map(|it| Some(&it.expected.as_ref()?.text));
    let call = case.called().map(|it| it.call.text().into_bytes());
    let texts = case.inputs().map(|input| &input.stdin).chain(expected).chain(&call);
    let chunks = texts.flat_map(|text| text.utf8_chunks());
    chunks.flat_map(|chunk| chunk.valid().chars()).filter(|letter| !letter.is_ascii()).collect()
}
