//! `exact`: equal bytes. What `lines` would forgive is named here, since nobody can see it.

use super::comparison::Comparison;
use super::difference::{Difference, LineEnd, LineProblem, Mismatch};
use super::{align, classify, diff};
use crate::text::trim_blanks;

fn split(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split_inclusive(|byte| *byte == b'\n')
}

pub fn explain(comparison: &Comparison, expected: &[u8], actual: &[u8]) -> Mismatch {
    let alignment = align::lines(comparison, split(expected), split(actual));
    let line_end = alignment.first_change().and_then(|pair| {
        let (expected, actual) = pair.expected.zip(pair.actual)?;
        let only_the_end = comparison.same(trim_blanks(expected.text), trim_blanks(actual.text));
        let (end, sort) = describe_end(expected.text, actual.text);
        only_the_end.then(|| Difference::Line(actual.number, LineProblem::End(end)).like(sort))
    });
    let described = line_end.unwrap_or_else(|| classify::describe(comparison, &alignment));
    Mismatch::new(described, diff::draw(comparison, &alignment))
}

fn describe_end(expected: &[u8], actual: &[u8]) -> (LineEnd, &'static str) {
    let ends = |end: &[u8]| (expected.ends_with(end), actual.ends_with(end));
    let blanks = |line: &[u8]| line.len() - trim_blanks(line).len();
    match (ends(b"\n"), ends(b"\r\n")) {
        ((true, false), _) => (LineEnd::MissingNewline, "final newline"),
        ((false, true), _) => (LineEnd::ExtraNewline, "final newline"),
        (_, (false, true)) => (LineEnd::CrlfForLf, "line ends"),
        (_, (true, false)) => (LineEnd::LfForCrlf, "line ends"),
        _ if blanks(actual) > blanks(expected) => (LineEnd::ExtraBlanks, "trailing blanks"),
        _ => (LineEnd::MissingBlanks, "trailing blanks"),
    }
}
