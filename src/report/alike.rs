//! Puts together what looks alike, so that a report says it once.

use std::collections::HashMap;
use std::hash::Hash;

use super::view::View;
use crate::model::{Points, Verdict};
use crate::record::{CaseResult, Explanation};

/// The items that share a key, in the order of their first members.
pub fn grouped<T, K: Eq + Hash>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let (mut groups, mut positions): (Vec<Vec<T>>, HashMap<K, usize>) = Default::default();
    for item in items {
        let position = *positions.entry(key(&item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        groups[position].push(item);
    }
    groups
}

/// The required or the bonus cases of one group, summed up.
pub struct Subtotal<'a> {
    pub name: &'a str,
    /// There is always at least one.
    pub cases: Vec<&'a CaseResult>,
    pub passed: usize,
    pub score: Option<Points>,
    pub max_score: Points,
}

pub fn subtotals<'a>(cases: impl IntoIterator<Item = &'a CaseResult>) -> Vec<Subtotal<'a>> {
    let groups = grouped(cases, |case| (case.group.as_deref(), case.bonus));
    let has_groups = groups.iter().any(|cases| cases[0].group.is_some());
    let ungrouped = if has_groups { "other cases" } else { "cases" };
    let subtotal = |cases: Vec<&'a CaseResult>| Subtotal {
        name: cases[0].group.as_deref().unwrap_or(ungrouped),
        passed: cases.iter().filter(|case| case.verdict == Verdict::Passed).count(),
        score: cases.iter().map(|case| case.score()).sum(),
        max_score: cases.iter().map(|case| case.max_score).sum(),
        cases,
    };
    groups.into_iter().map(subtotal).collect()
}

/// Some cases that fail alike, and the first one's explanation.
pub struct Alike<'a> {
    /// There is always at least one.
    pub cases: Vec<&'a CaseResult>,
    pub explanation: &'a Explanation,
}

/// The explained failures that are `wanted`: the grader's first, and extra credit last. A verbose
/// view puts none together.
pub fn failures(view: &View, wanted: impl Fn(&CaseResult) -> bool) -> Vec<Alike<'_>> {
    let cases = view.record().cases.iter().filter(|case| wanted(case));
    let mut failed: Vec<(&CaseResult, &Explanation)> =
        cases.filter_map(|case| Some((case, case.explanation.as_deref()?))).collect();
    failed.sort_by_key(|(case, _)| (case.verdict != Verdict::GraderError, case.bonus));
    let groups = grouped(failed, |(case, explanation)| {
        (case.verdict, explanation.symptom, view.is_verbose.then_some(&case.name))
    });
    let alike = |group: Vec<(_, _)>| Alike {
        explanation: group[0].1,
        cases: group.iter().map(|it| it.0).collect(),
    };
    groups.into_iter().map(alike).collect()
}
