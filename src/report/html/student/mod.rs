//! One submission's page: what to do first, then each kind of failure, then the scores.

mod board;
pub(super) mod details;
mod diff;
mod figure;
mod scores;
pub(super) mod sentence;
pub(super) mod suspects;

use askama::Template;

use super::document::{self, Assets, number, percent, shortened};
use super::listing::{Listing, Shown};
use crate::gradebook::marks::Marking;
use crate::model::{Points, Verdict};
use crate::record::{CaseResult, Cause, Explanation, Finding, Outcome, Record, RuleResult};
use crate::report::alike::{self, Alike, grouped};
use crate::report::returned::Student;
use crate::report::view::View;
use crate::report::words;
use crate::text::count;
use details::Details;
use scores::Scores;
use sentence::Sentence;
use suspects::Suspects;

const ASSETS: Assets = Assets {
    style: concat!(include_str!("../assets/student.css"), include_str!("../assets/listing.css")),
    script: None,
    is_served: false,
};
/// Further kinds of failure keep only their sentence, so that a page stays small.
const FAILURES_IN_FULL: usize = 25;
const OPEN_FAILURES: usize = 2;
const FINDINGS_PER_RULE: usize = 50;

#[derive(Template)]
#[template(path = "student.html")]
struct Page<'a> {
    record: &'a Record,
    name: Option<String>,
    student: Option<&'a Student<'a>>,
    /// The grade and its maximum.
    grade: Option<(Points, Points)>,
    steps: Vec<String>,
    marking: &'a Marking,
    listing: Listing<'a>,
    /// How many failed cases are not explained, for being hidden.
    hidden: usize,
    suspects: Suspects<'a>,
    failures: Vec<Failure<'a>>,
    rules: Vec<BrokenRule<'a>>,
    scores: Scores<'a>,
}

/// The cases that fail alike, and the first one's explanation.
struct Failure<'a> {
    cases: Vec<&'a CaseResult>,
    explanation: &'a Explanation,
    is_in_full: bool,
    is_open: bool,
    rerun: Option<String>,
}

/// The results that share a rule's id, and the first of their findings.
struct BrokenRule<'a> {
    rule: &'a RuleResult,
    cost: Points,
    findings: Vec<&'a Finding>,
    left_out: usize,
}

/// The feedback on one submission, which in a class is for one `student`.
pub fn page(view: &View, student: Option<&Student<'_>>) -> String {
    let record = view.record();
    let failures = failures(view);
    let open = failures.iter().filter(|it| it.is_open).map(|it| it.explanation);
    let shown = Vec::from_iter(open.chain(record.smallest.iter().map(|it| &it.explanation)));
    let unmarked = Marking::default();
    let marking = student.map_or(&unmarked, |student| &student.grade.marking);
    let remarks = Vec::from_iter(marking.remarks.iter().map(Shown::to_student));
    let has_failed = |case: &&CaseResult| case.verdict != Verdict::Passed && case.score().is_some();
    let page = Page {
        record,
        name: student.map(|student| shortened(student.name, 120)),
        student,
        grade: student.map_or(record.score().map(|it| (it, record.max_score())), |it| it.recorded),
        steps: student.map(|student| student.steps(view)).unwrap_or_default(),
        marking,
        listing: Listing::of(student.map_or(&[], |student| student.files), &remarks, &[]),
        hidden: record
            .cases
            .iter()
            .filter(|it| it.hidden && !view.shows_hidden)
            .filter(has_failed)
            .count(),
        suspects: Suspects::of(record, &shown),
        rules: broken_rules(record),
        scores: Scores::of(record, failures.iter().map(|failure| &failure.cases[..])),
        failures,
    };
    let title = match &page.name {
        Some(name) => format!("{}: feedback for {name}", record.suite),
        None => format!("{}: feedback", record.suite),
    };
    document::render(&title, &page, &ASSETS)
}

fn failures(view: &View) -> Vec<Failure<'_>> {
    let record = view.record();
    // With a smallest example above them, the failures only repeat it at greater length.
    let open = if record.smallest.is_some() { 0 } else { OPEN_FAILURES };
    let failure = |(index, Alike { cases, explanation })| {
        let first: &CaseResult = cases[0];
        Failure {
            cases,
            explanation,
            is_in_full: view.is_verbose || index < FAILURES_IN_FULL,
            is_open: view.is_verbose || (index < open && (!first.bonus || record.is_partial)),
            rerun: view.rerun_line(first),
        }
    };
    alike::failures(view, |_| true).into_iter().enumerate().map(failure).collect()
}

fn broken_rules(record: &Record) -> Vec<BrokenRule<'_>> {
    // Each class is a rule of its own, but they share a heading.
    let groups = grouped(record.broken_rules(), |rule| rule.id.clone());
    let mut broken = Vec::new();
    for rules in groups {
        let cost = rules.iter().map(|rule| record.deduction(rule)).sum();
        let mut all = rules.iter().flat_map(|rule| &rule.findings);
        let findings = all.by_ref().take(FINDINGS_PER_RULE).collect();
        broken.push(BrokenRule { rule: rules[0], cost, findings, left_out: all.count() });
    }
    broken
}

impl Page<'_> {
    fn tone(&self) -> &'static str {
        match self.record.outcome() {
            _ if self.record.score().is_none() => "unsure",
            Outcome::Passed => "good",
            _ => "bad",
        }
    }

    fn headline(&self) -> String {
        let record = self.record;
        if record.outcome() == Outcome::Incomplete {
            return "The grader failed, so the cases give no score yet. That is not your fault."
                .to_owned();
        }
        if record.blocker.as_ref().is_some_and(|it| !matches!(it.cause, Cause::InDoubt(_))) {
            return "No case could be run.".to_owned();
        }
        if record.score().is_none() {
            return "A person needs to look at this before the cases can give a score.".to_owned();
        }
        let has_bonus = record.cases.iter().any(|case| case.bonus);
        let is_all_bonus = record.cases.iter().all(|case| case.bonus);
        let counted = || record.cases.iter().filter(|case| case.bonus == is_all_bonus);
        let noun = match (has_bonus, is_all_bonus) {
            (false, _) => "case",
            (true, false) => "required case",
            (true, true) => "bonus case",
        };
        let passed = counted().filter(|case| case.verdict == Verdict::Passed).count();
        let cases = match counted().count() {
            1 if passed == 1 => format!("The {noun} passed"),
            all if passed == all => format!("All {} passed", count(all, noun)),
            all => format!("{passed} of {} passed", count(all, noun)),
        };
        match self.rules.len() {
            0 => format!("{cases}."),
            broken => format!("{cases}. Your code breaks {}.", count(broken, "source rule")),
        }
    }

    fn awaits_review(&self) -> bool {
        !self.record.review.is_empty() && self.student.is_none_or(|it| !it.grade.is_settled)
    }

    fn about(&self) -> String {
        let Record { graded_as, containment, .. } = self.record;
        let mut about = "Graded by markwell".to_owned();
        about.extend(graded_as.as_ref().map(|kind| format!(" as {kind}")));
        about.extend(containment.map(|it| format!(", with {} containment", it.level)));
        about + "."
    }
}

impl Failure<'_> {
    fn tone(&self) -> &'static str {
        scores::tone(self.cases[0])
    }

    fn lost(&self) -> Option<String> {
        let first = self.cases[0];
        let alike = self.cases.iter().filter(|case| case.bonus == first.bonus);
        let worth: Points = alike.map(|case| case.max_score).sum();
        (first.score().is_some() && worth > Points::ZERO)
            .then(|| format!("{} missed", words::worth(worth, first.bonus)))
    }
}
