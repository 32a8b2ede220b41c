//! `lines`: equal apart from CRLF, blanks at line ends and blank lines at the end.

use super::comparison::Comparison;
use super::difference::Mismatch;
use super::{align, classify, diff};
use crate::text::trim_blanks;

/// The lines that count.
pub fn split(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    trim_blanks(text).split_inclusive(|byte| *byte == b'\n').map(trim_blanks)
}

pub fn equal(comparison: &Comparison, expected: &[u8], actual: &[u8]) -> bool {
    let mut actual = split(actual);
    split(expected).all(|line| actual.next().is_some_and(|other| comparison.same(line, other)))
        && actual.next().is_none()
}

pub fn explain(comparison: &Comparison, expected: &[u8], actual: &[u8]) -> Mismatch {
    let alignment = align::lines(comparison, split(expected), split(actual));
    Mismatch::new(classify::describe(comparison, &alignment), diff::draw(comparison, &alignment))
}
