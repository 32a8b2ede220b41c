//! `--format json`. Programs depend on these names: fields may be added, never changed.

use serde::Serialize;

use super::inert::{self, Budget};
use super::view::View;
use super::{text, words};
use crate::model::{MistakeKind, Points, Verdict};
use crate::record::{self, CaseResult, Change, Diagnosis, Evidence, Outcome, Record};
use crate::runner::Enforced;

const SCHEMA: u32 = 1;

#[derive(Serialize)]
struct Report<'a> {
    schema: u32,
    suite: &'a str,
    /// This is `null` if there is no grade.
    score: Option<Points>,
    max_score: Points,
    passed: bool,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    feedback: Option<String>,
    cases: Vec<CaseRow<'a>>,
    findings: Vec<FindingRow<'a>>,
    deductions: Vec<DeductionRow<'a>>,
    diagnoses: Vec<DiagnosisRow<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    smallest: Option<String>,
    suspects: Vec<SuspectRow<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repair: Option<RepairRow>,
    notes: Vec<String>,
    review: Vec<String>,
    containment: Option<Enforced>,
}

/// A row of `cases`. A class's `results.json` shares the rows.
#[derive(Serialize)]
pub struct CaseRow<'a> {
    name: &'a str,
    verdict: Verdict,
    score: Option<Points>,
    max_score: Points,
    bonus: bool,
    hidden: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    feedback: Option<String>,
}

/// One of the `findings`.
#[derive(Serialize)]
pub struct FindingRow<'a> {
    rule: &'a str,
    file: &'a str,
    line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<usize>,
    message: &'a str,
}

/// One of the `deductions`.
#[derive(Serialize)]
pub struct DeductionRow<'a> {
    rule: &'a str,
    points: Points,
}

/// One of the `diagnoses`.
#[derive(Serialize)]
pub struct DiagnosisRow<'a> {
    id: &'a str,
    message: String,
    hint: String,
}

/// One of the `suspects`.
#[derive(Serialize)]
pub struct SuspectRow<'a> {
    file: &'a str,
    line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<usize>,
    kind: MistakeKind,
    evidence: &'static str,
    message: String,
    code: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    edit: Option<EditRow<'a>>,
}

/// A suspect's `edit`.
#[derive(Serialize)]
struct EditRow<'a> {
    before: &'a [String],
    after: &'a [String],
}

/// What was checked of the suspects' edits together.
#[derive(Serialize)]
pub struct RepairRow {
    cases: usize,
    fresh_inputs: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    characters: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Points>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
}

impl<'a> DiagnosisRow<'a> {
    pub fn of(diagnosis: &'a Diagnosis) -> Self {
        let advice: Vec<String> = diagnosis.advice.iter().map(words::advice).collect();
        Self { id: &diagnosis.id, message: words::diagnosis(diagnosis), hint: advice.join(" ") }
    }
}

impl<'a> CaseRow<'a> {
    pub fn without_feedback(case: &'a CaseResult) -> Self {
        Self {
            name: &case.name,
            verdict: case.verdict,
            score: case.score(),
            max_score: case.max_score,
            bonus: case.bonus,
            hidden: case.hidden,
            group: case.group.as_deref(),
            message: case.explanation.as_ref().map(|it| words::sentence(&it.cause)),
            feedback: None,
        }
    }
}

pub fn findings(record: &Record) -> Vec<FindingRow<'_>> {
    let mut rows = Vec::new();
    for rule in &record.rules {
        for record::Finding { place, message, .. } in &rule.findings {
            rows.push(FindingRow {
                rule: &rule.id,
                file: &place.file,
                line: place.line,
                cell: place.cell,
                message,
            });
        }
    }
    rows
}

pub fn suspects(record: &Record) -> Vec<SuspectRow<'_>> {
    let mut rows = Vec::new();
    for claim in words::claims(record) {
        rows.extend(claim.suspects.iter().map(|suspect| SuspectRow {
            file: &suspect.place.file,
            line: suspect.place.line,
            cell: suspect.place.cell,
            kind: suspect.kind,
            evidence: match suspect.evidence {
                Evidence::Edit(_) => "edit",
                Evidence::Crash => "crash",
                Evidence::Sanitizer(_) => "sanitizer",
                Evidence::Unset(_) => "unset",
                Evidence::Loop => "loop",
                Evidence::Print => "print",
            },
            message: claim.message(suspect),
            code: &suspect.place.text,
            edit: suspect.change().map(|Change { before, after }| EditRow { before, after }),
        }));
    }
    rows
}

pub fn repair(record: &Record) -> Option<RepairRow> {
    let record::Repair { cases, fresh_inputs, characters, score, .. } = *record.repair.as_ref()?;
    Some(RepairRow { cases, fresh_inputs, characters, score, message: words::distance(record) })
}

pub fn deductions(record: &Record) -> Vec<DeductionRow<'_>> {
    let broken = record.broken_rules();
    broken.map(|rule| DeductionRow { rule: &rule.id, points: record.deduction(rule) }).collect()
}

pub fn render(view: &View) -> String {
    let record = view.record();
    let mut budget = Budget::default();
    let cases = record.cases.iter().map(|case| CaseRow {
        feedback: case.explanation.as_deref().map(|explanation| {
            budget.spend(|| text::plain(explanation)).unwrap_or_else(|| inert::FULL.to_owned())
        }),
        ..CaseRow::without_feedback(case)
    });
    let is_named = !record.diagnoses.is_empty();
    inert::json(&Report {
        schema: SCHEMA,
        suite: &record.suite,
        score: record.score(),
        max_score: record.max_score(),
        passed: record.outcome() == Outcome::Passed,
        complete: record.outcome() != Outcome::Incomplete,
        message: record.blocker.as_ref().map(|blocker| words::sentence(&blocker.cause)),
        feedback: record.blocker.as_ref().map(text::plain),
        cases: cases.collect(),
        findings: findings(record),
        deductions: deductions(record),
        diagnoses: record.diagnoses.iter().map(DiagnosisRow::of).collect(),
        smallest: record.smallest.as_ref().map(|it| text::plain_smallest(it, is_named)),
        suspects: suspects(record),
        repair: repair(record),
        notes: record.notes.iter().map(words::note).collect(),
        review: record.review.iter().map(words::review).collect(),
        containment: record.containment,
    })
}
