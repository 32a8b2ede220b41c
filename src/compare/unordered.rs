//! `unordered`: the same lines, each as often, in any order.

use std::borrow::Cow;
use std::collections::HashMap;

use super::align::Numbered;
use super::comparison::Comparison;
use super::diff::{Diff, MAX_ROWS, Row};
use super::difference::{Difference, Mismatch, quoted};
use super::{lines, marks};

/// The lines of `text` that find no partner in `other`.
fn unmatched<'a>(
    comparison: &'a Comparison,
    text: &'a [u8],
    other: &'a [u8],
) -> impl Iterator<Item = Numbered<'a>> {
    let mut partners: HashMap<Cow<'a, [u8]>, usize> = HashMap::new();
    lines::split(other).for_each(|line| *partners.entry(comparison.key(line)).or_default() += 1);
    Numbered::all(lines::split(text)).filter(move |line| {
        match partners.get_mut(&comparison.key(line.text)) {
            Some(left @ 1..) => {
                *left -= 1;
                false
            }
            _ => true,
        }
    })
}

pub fn equal(comparison: &Comparison, expected: &[u8], actual: &[u8]) -> bool {
    lines::split(expected).count() == lines::split(actual).count()
        && unmatched(comparison, actual, expected).next().is_none()
}

pub fn explain(comparison: &Comparison, expected: &[u8], actual: &[u8]) -> Mismatch {
    let missing: Vec<Numbered<'_>> =
        unmatched(comparison, expected, actual).take(MAX_ROWS + 1).collect();
    let extra: Vec<Numbered<'_>> =
        unmatched(comparison, actual, expected).take(MAX_ROWS + 1).collect();
    let occurs_in = |text: &[u8], line: &Numbered<'_>| {
        lines::split(text).any(|each| comparison.same(each, line.text))
    };
    let described = match (missing.first(), extra.first()) {
        (Some(line), _) => {
            Difference::TooFew { line: quoted(line.text), has_any: occurs_in(actual, line) }
                .like("missing")
        }
        (None, line) => {
            let wants_any = line.is_some_and(|line| occurs_in(expected, line));
            let line = quoted(line.map_or(&[], |line| line.text));
            Difference::TooMany { line, wants_any }.like("extra")
        }
    };
    let count = missing.len().max(extra.len());
    let rows = (0..count.min(MAX_ROWS)).map(|index| {
        let (expected, actual) = (missing.get(index).copied(), extra.get(index).copied());
        let (expected, actual) = marks::changed(comparison, expected, actual, None);
        Row::Changed { expected, actual }
    });
    Mismatch::new(described, Diff { is_cut: count > MAX_ROWS, ..Diff::of(rows.collect()) })
}
