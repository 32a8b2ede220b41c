//! `--format classroom50`: the `result.json` of an autograder.
//!
//! It takes only whole numbers, each test's from 0 to its maximum, that add up to the totals. So
//! points are scaled and rounded, and deductions and bonus are settled on the cases' rows.

use serde::Serialize;

use super::entries::{self, Entry, Status};
use super::inert;
use super::view::View;
use crate::model::{Points, Verdict};
use crate::record::Record;

/// The runner's environment, which the result must repeat.
pub const VARIABLES: [&str; 8] = [
    "CLASSROOM",
    "ASSIGNMENT",
    "SUBMISSION_TAG",
    "COMMIT_URL",
    "RELEASE_URL",
    "REVIEW_URL",
    "OWNER",
    "ASSIGNMENT_TYPE",
];

#[derive(Serialize)]
struct Report<'a> {
    schema: &'static str,
    classroom: &'a str,
    assignment: &'a str,
    assignment_type: &'a str,
    owner: &'a str,
    submission: &'a str,
    commit: &'a str,
    release: &'a str,
    review: &'a str,
    datetime: String,
    score: u64,
    #[serde(rename = "max-score")]
    max_score: u64,
    tests: Vec<Test>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "kebab-case")]
struct Test {
    test_name: String,
    passed: bool,
    score: u64,
    max_score: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<Verdict>,
    #[serde(skip_serializing_if = "String::is_empty")]
    feedback: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
}

pub fn render(view: &View) -> String {
    let (record, entries) = (view.record(), entries::entries(view));
    let mut tests: Vec<Test> = entries.iter().map(test).collect();
    // Without a score all stays 0 of 0, which is the format's own way to give none.
    if let Some(score) = record.score() {
        share_out(record, score, &entries, &mut tests);
    }
    // The format has no place for text about the whole submission.
    if let Some(first) = tests.first_mut() {
        first.notes = [vec![entries::headline(record)], entries::notes(record)].concat();
    }
    let variable = |name, usual| view.setting.variables.get(name).map_or(usual, String::as_str);
    let commit = variable("COMMIT_URL", "local");
    inert::json(&Report {
        schema: "classroom50/result/v1",
        classroom: variable("CLASSROOM", "local"),
        assignment: variable("ASSIGNMENT", &record.suite),
        assignment_type: variable("ASSIGNMENT_TYPE", "individual"),
        owner: variable("OWNER", "local"),
        submission: variable("SUBMISSION_TAG", "submit/local"),
        commit,
        release: variable("RELEASE_URL", commit),
        review: variable("REVIEW_URL", commit),
        datetime: jiff::Timestamp::now().strftime("%Y-%m-%dT%H:%M:%SZ").to_string(),
        score: tests.iter().map(|test| test.score).sum(),
        max_score: tests.iter().map(|test| test.max_score).sum(),
        tests,
    })
}

fn test(entry: &Entry<'_>) -> Test {
    let (passed, feedback) = (entry.status == Status::Passed, entry.feedback.clone());
    let verdict = entry.case().map(|case| case.verdict);
    Test { test_name: entry.label(), passed, verdict, feedback, ..Test::default() }
}

/// The thousandths that make one whole point of the result. With fractions about, the maximum is
/// scaled to a whole number of at least 100, so that rounding moves a score by under 1% of it.
fn unit(record: &Record) -> u64 {
    let points = record.cases.iter().map(|case| case.max_score);
    let points: Vec<Points> = points.chain(record.rules.iter().map(|rule| rule.cost)).collect();
    let most = record.max_score().thousandths();
    let serves = |unit: &u64| {
        points.iter().all(|each| each.thousandths().is_multiple_of(*unit))
            || (most.is_multiple_of(*unit) && most / unit >= 100)
    };
    [1000, 100, 10].into_iter().find(serves).unwrap_or(1)
}

fn share_out(record: &Record, score: Points, entries: &[Entry<'_>], tests: &mut [Test]) {
    let unit = unit(record);
    let whole = |thousandths: u64| (thousandths + unit / 2) / unit;
    let mut so_far = 0;
    for (entry, test) in entries.iter().zip(tests.iter_mut()) {
        let Some(case) = entry.case().filter(|case| !case.bonus) else { continue };
        let before = whole(so_far);
        so_far += case.max_score.thousandths();
        test.max_score = whole(so_far) - before;
        test.score = if case.score() == Some(case.max_score) { test.max_score } else { 0 };
    }
    // Rounding never makes full marks.
    let most = whole(so_far).saturating_sub((score < record.max_score()).into());
    let due = whole(score.thousandths()).min(most);
    let given: u64 = tests.iter().map(|test| test.score).sum();
    let (mut to_take, mut to_give) = (given.saturating_sub(due), due.saturating_sub(given));
    for test in tests.iter_mut().rev() {
        let (taken, added) = (to_take.min(test.score), to_give.min(test.max_score - test.score));
        (to_take, to_give) = (to_take - taken, to_give - added);
        test.score = test.score - taken + added;
    }
}
