//! Reads the results of a format 1 store, which holds sentences where later ones hold facts.
//!
//! The sentences are kept as they are. The phrases below are part of that format, and this is the
//! only place where markwell reads its own words back.

use serde::Deserialize;

use super::graded::{self, Basis};
use crate::compare::Diff;
use crate::model::{Ambiguity, Figure, Note, Points, RelPath, Symptom, Unusable, Verdict};
use crate::record::{self, Advice, Cause, Finding, Review, Role, Smallest, SourceLine};
use crate::runner::Enforced;

/// A reason for review that began like this left the submission without a grade.
const AMBIGUOUS: &str = "It is ambiguous";
/// A fault of the grader stood between these two.
const FAULT: (&str, &str) = ("The grader failed, which is not your fault: ", ".");

/// A record with a skipped case was marked for review with this, unless it gave a reason.
const UNREADABLE: &str = "Its output could not be read fairly, so a person must grade it.";

/// One submission's file.
#[derive(Deserialize)]
pub struct Graded {
    student: String,
    record: Record,
    sources: Vec<RelPath>,
    basis: Option<Basis>,
}

#[derive(Deserialize)]
struct Record {
    suite: String,
    kind: Option<String>,
    containment: Option<Enforced>,
    is_partial: bool,
    blocker: Option<Explanation>,
    cases: Vec<CaseResult>,
    rules: Vec<RuleResult>,
    diagnoses: Vec<Diagnosis>,
    smallest: Option<Explanation>,
    notes: Vec<String>,
    review: Vec<String>,
}

#[derive(Deserialize)]
struct CaseResult {
    name: String,
    group: Option<String>,
    verdict: Verdict,
    max_score: Points,
    bonus: bool,
    hidden: bool,
    #[serde(default)]
    is_withheld: bool,
    explanation: Option<Explanation>,
}

#[derive(Deserialize)]
struct Explanation {
    sentence: String,
    kind: String,
    frames: Vec<SourceLine>,
    inputs: Vec<Excerpt>,
    diff: Option<Diff>,
    picture: Vec<String>,
    outputs: Vec<Excerpt>,
    advice: Vec<String>,
}

#[derive(Deserialize)]
struct Excerpt {
    title: String,
    lines: Vec<String>,
    is_cut: bool,
    is_file: bool,
}

#[derive(Deserialize)]
struct RuleResult {
    id: String,
    statement: String,
    advice: String,
    cost: Points,
    findings: Vec<(SourceLine, String)>,
}

#[derive(Deserialize)]
struct Diagnosis {
    id: String,
    behaviour: String,
    advice: Vec<String>,
    cases: Vec<String>,
}

fn all<T, U>(items: Vec<T>, convert: impl Fn(T) -> U) -> Vec<U> {
    items.into_iter().map(convert).collect()
}

impl From<Graded> for graded::Graded {
    fn from(Graded { student, record, sources, basis }: Graded) -> Self {
        Self { sources, basis, ..Self::of(student, record.migrate()) }
    }
}

impl Record {
    fn migrate(mut self) -> record::Record {
        if self.review.is_empty() && self.cases.iter().any(|it| it.verdict == Verdict::Skipped) {
            self.review.push(UNREADABLE.to_owned());
        }
        let blocker = self.blocker.as_ref().map(|blocker| blocker.sentence.clone());
        let review = |reason: String| {
            if reason.starts_with(AMBIGUOUS) {
                Review::Unusable(Unusable::Ambiguous(Ambiguity::Said(reason)))
            } else if Some(&reason) == blocker.as_ref() {
                Review::Unusable(Unusable::Refused(reason))
            } else {
                Review::Said(reason)
            }
        };
        let diagnosis = |Diagnosis { id, behaviour, advice, cases }| record::Diagnosis {
            id,
            behaviour,
            advice: all(advice, Advice::Said),
            cases,
        };
        let unshrunk = |explanation| Smallest { explanation, step: None, is_drawn: false };
        record::Record {
            suspects: Vec::new(),
            repair: None,
            mended: None,
            has_assumptions: false,
            suite: self.suite,
            graded_as: self.kind,
            containment: self.containment,
            is_partial: self.is_partial,
            blocker: self.blocker.map(Explanation::migrate),
            cases: all(self.cases, CaseResult::migrate),
            rules: all(self.rules, RuleResult::migrate),
            diagnoses: all(self.diagnoses, diagnosis),
            smallest: self.smallest.map(Explanation::migrate).map(unshrunk),
            notes: all(self.notes, Note::Said),
            review: all(self.review, review),
        }
    }
}

impl CaseResult {
    fn migrate(self) -> record::CaseResult {
        let Self { name, group, verdict, max_score, bonus, hidden, is_withheld, explanation } =
            self;
        let explanation = explanation.map(|it| it.migrate().into());
        let result = record::CaseResult::new(&name, verdict);
        record::CaseResult { group, max_score, bonus, hidden, is_withheld, explanation, ..result }
    }
}

impl Explanation {
    fn migrate(self) -> record::Explanation {
        let excerpt = |Excerpt { title, lines, is_cut, is_file }| record::Excerpt {
            is_cut,
            ..record::Excerpt::of_lines(Role::Titled { title, keeps_layout: is_file }, lines)
        };
        let fault = self.sentence.strip_prefix(FAULT.0).and_then(|it| it.strip_suffix(FAULT.1));
        let cause = fault.map(str::to_owned).map_or(Cause::Said(self.sentence), Cause::Fault);
        record::Explanation {
            cause,
            symptom: Symptom::of(self.kind),
            frames: self.frames,
            inputs: all(self.inputs, excerpt),
            diff: self.diff,
            figure: Figure::of_lines(self.picture),
            outputs: all(self.outputs, excerpt),
            advice: all(self.advice, Advice::Said),
        }
    }
}

impl RuleResult {
    fn migrate(self) -> record::RuleResult {
        let Self { id, statement, advice, cost, findings } = self;
        let finding = |(place, message): (SourceLine, String)| Finding {
            is_absence: place.text.is_empty() && message.contains(&place.file),
            place,
            message,
        };
        record::RuleResult { id, statement, advice, cost, findings: all(findings, finding) }
    }
}
