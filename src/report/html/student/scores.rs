//! The scores by group, each with its cases.

use std::collections::HashMap;

use crate::model::{Points, Verdict};
use crate::record::{CaseResult, Record};
use crate::report::alike::grouped;
use crate::report::html::document::percent;

/// The table that closes a student's page.
pub struct Scores<'a> {
    pub groups: Vec<Group<'a>>,
    /// From a case's name to the number of the failure that explains it.
    pub failures: HashMap<&'a str, usize>,
    pub deducted: Points,
}

/// The required or the bonus cases of one group.
pub struct Group<'a> {
    pub name: &'a str,
    pub cases: Vec<&'a CaseResult>,
    pub passed: usize,
    pub score: Option<Points>,
    pub max_score: Points,
}

impl<'a> Scores<'a> {
    /// `failures` gives the cases of each failure on the page, in order.
    pub fn of<'f>(record: &'a Record, failures: impl Iterator<Item = &'f [&'a CaseResult]>) -> Self
    where
        'a: 'f,
    {
        let has_groups = record.cases.iter().any(|case| case.group.is_some());
        let ungrouped = if has_groups { "other cases" } else { "cases" };
        let group = |cases: Vec<&'a CaseResult>| Group {
            name: cases[0].group.as_deref().unwrap_or(ungrouped),
            passed: cases.iter().filter(|case| case.verdict == Verdict::Passed).count(),
            score: cases.iter().map(|case| case.score()).sum(),
            max_score: cases.iter().map(|case| case.max_score).sum(),
            cases,
        };
        let groups = grouped(&record.cases, |case| (case.group.clone(), case.bonus));
        let numbered = failures.zip(1..).flat_map(|(failure, number)| {
            failure.iter().map(move |case| (case.name.as_str(), number))
        });
        Self {
            groups: groups.into_iter().map(group).collect(),
            failures: numbered.collect(),
            deducted: record.rules.iter().map(|rule| record.deduction(rule)).sum(),
        }
    }
}

impl Group<'_> {
    pub fn share(&self) -> f64 {
        percent(self.passed as f64, self.cases.len() as f64)
    }
}

pub fn tone(case: &CaseResult) -> &'static str {
    match case.verdict {
        Verdict::Passed => "good",
        Verdict::Skipped | Verdict::GraderError => "unsure",
        _ if case.bonus => "optional",
        _ => "bad",
    }
}

pub fn fraction(score: Option<Points>, most: Points) -> String {
    score.map_or_else(|| "no score".to_owned(), |score| format!("{score} / {most}"))
}
