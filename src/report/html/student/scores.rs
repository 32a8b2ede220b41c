//! The scores by group, each with its cases.

use std::collections::HashMap;

use crate::model::{Points, Verdict};
use crate::record::{CaseResult, Record};
use crate::report::alike::{Subtotal, subtotals};
use crate::report::html::document::percent;

/// The table that closes a student's page.
pub struct Scores<'a> {
    pub groups: Vec<Subtotal<'a>>,
    /// From a case's name to the number of the failure that explains it.
    pub failures: HashMap<&'a str, usize>,
}

impl<'a> Scores<'a> {
    /// `failures` gives the cases of each failure on the page, in order.
    pub fn of<'f>(record: &'a Record, failures: impl Iterator<Item = &'f [&'a CaseResult]>) -> Self
    where
        'a: 'f,
    {
        let numbered = failures.zip(1..).flat_map(|(failure, number)| {
            failure.iter().map(move |case| (case.name.as_str(), number))
        });
        Self { groups: subtotals(&record.cases), failures: numbered.collect() }
    }
}

impl Subtotal<'_> {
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
