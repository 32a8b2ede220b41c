//! `tokens`: equal words, however they are spaced, with numbers compared within a tolerance.

use std::ops::Range;

use super::align::Numbered;
use super::comparison::{Comparison, Mode};
use super::diff::{Diff, Row};
use super::difference::{Difference, LineProblem, Mismatch, quoted};
use super::kattis::number;
use super::{classify, exact, marks};
use crate::model::Symptom;
use crate::text::trim_blanks;

fn is_space(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == b'\x0b'
}

fn spans(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    let pieces = text.split(is_space).map(move |piece| {
        let start = next;
        next += piece.len() + 1;
        start..start + piece.len()
    });
    pieces.filter(|span| !span.is_empty())
}

pub(super) fn is_within(tolerance: f64, expected: f64, actual: f64) -> bool {
    let allowed = tolerance * expected.abs().max(1.0);
    // In binary, 1.1 - 1.0 is a little more than 0.1.
    let rounding = (4.0 * f64::EPSILON * expected.abs().max(actual.abs())).min(allowed / 1000.0);
    (expected - actual).abs() <= allowed + rounding
}

fn same(comparison: &Comparison, expected: &[u8], actual: &[u8]) -> bool {
    if comparison.mode == Mode::Kattis {
        return comparison.kattis.same(expected, actual);
    }
    let is_near = || Some(is_within(comparison.tolerance?, number(expected)?, number(actual)?));
    comparison.same(expected, actual) || is_near() == Some(true)
}

type Span = Option<Range<usize>>;

fn first_difference(
    comparison: &Comparison,
    expected: &[u8],
    actual: &[u8],
) -> Option<(Span, Span)> {
    let (mut wanted, mut given) = (spans(expected), spans(actual));
    loop {
        match (wanted.next(), given.next()) {
            (None, None) => return None,
            (Some(one), Some(other))
                if same(comparison, &expected[one.clone()], &actual[other.clone()]) => {}
            differing => return Some(differing),
        }
    }
}

pub fn equal(comparison: &Comparison, expected: &[u8], actual: &[u8]) -> bool {
    first_difference(comparison, expected, actual).is_none()
}

/// A token, and the rest of its line.
struct Placed<'a> {
    before: &'a [u8],
    token: Numbered<'a>,
    after: &'a [u8],
}

fn place(text: &[u8], span: Range<usize>) -> Placed<'_> {
    let is_newline = |byte: &u8| *byte == b'\n';
    let number = text[..span.start].split(is_newline).count();
    Placed {
        before: text[..span.start].rsplit(is_newline).next().unwrap_or_default(),
        after: trim_blanks(text[span.end..].split(is_newline).next().unwrap_or_default()),
        token: Numbered { number, text: &text[span] },
    }
}

pub fn explain(comparison: &Comparison, expected: &[u8], actual: &[u8]) -> Mismatch {
    let (wanted, given) = first_difference(comparison, expected, actual).unwrap_or_default();
    let (wanted, given) =
        (wanted.map(|span| place(expected, span)), given.map(|span| place(actual, span)));
    let tokens = (wanted.as_ref().map(|each| each.token), given.as_ref().map(|each| each.token));
    let described = match tokens {
        (Some(wanted), Some(given)) => describe(comparison, wanted, given),
        (Some(wanted), None) => Difference::MissingToken(quoted(wanted.text)).like("short"),
        (None, given) => {
            Difference::ExtraToken(quoted(given.map_or(&[], |given| given.text))).like("long")
        }
    };
    let (old, new) = marks::changed(comparison, tokens.0, tokens.1, None);
    let in_line = |line: Option<marks::Line>, placed: Option<Placed<'_>>| {
        line.zip(placed).map(|(line, placed)| line.between(placed.before, placed.after))
    };
    // Where one text ends in the middle of the other's line, its last line shows how far it got.
    let is_mid_line =
        wanted.iter().chain(&given).any(|placed| !placed.before.trim_ascii().is_empty());
    let last_line = |text: &[u8]| {
        let end = place(text, text.trim_ascii_end().len()..text.trim_ascii_end().len());
        is_mid_line.then(|| marks::unchanged(end.token, 0).between(end.before, &[]))
    };
    let row = Row::Changed {
        expected: in_line(old, wanted).or_else(|| last_line(expected)),
        actual: in_line(new, given).or_else(|| last_line(actual)),
    };
    Mismatch::new(described, Diff::of(vec![row]))
}

fn describe(comparison: &Comparison, wanted: Numbered, given: Numbered) -> (Difference, Symptom) {
    let (line, has, wants) = (given.number, quoted(given.text), quoted(wanted.text));
    let tolerance = match comparison.mode {
        Mode::Kattis => number(wanted.text)
            .and_then(|number| comparison.kattis.allowance(number))
            .and_then(|allowance| format!("{allowance:.3e}").parse().ok()),
        _ => comparison.tolerance,
    };
    match (tolerance, number(wanted.text), number(given.text)) {
        (Some(tolerance), Some(_), Some(_)) if has != wants => {
            Difference::Line(line, LineProblem::NotWithin { has, wants, tolerance }).like("number")
        }
        (Some(_), Some(_), None) => {
            Difference::Line(line, LineProblem::NotANumber { has, wants }).like("not a number")
        }
        _ => classify::describe_tokens(comparison, wanted, given),
    }
}

/// The white space before each token, and after the last.
fn gaps(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let (gap, after) = text.split_at(text.iter().take_while(|byte| is_space(byte)).count());
        let token = after.iter().take_while(|byte| !is_space(byte)).count();
        rest = (token > 0).then(|| &after[token..]);
        Some(gap)
    })
}

pub fn is_spaced_alike(expected: &[u8], actual: &[u8]) -> bool {
    gaps(expected).eq(gaps(actual))
}

/// Describes an output whose tokens are right, and whose spacing is wrong.
pub fn explain_spacing(comparison: &Comparison, expected: &[u8], actual: &[u8]) -> Mismatch {
    let lines = |gap: &[u8]| gap.iter().filter(|byte| **byte == b'\n').count();
    let pairs = || gaps(expected).zip(gaps(actual));
    let alike = pairs().take_while(|(wanted, given)| wanted == given);
    let line = 1 + alike.map(|(gap, _)| lines(gap)).sum::<usize>();
    let (wanted, given) = pairs().find(|(wanted, given)| wanted != given).unwrap_or_default();
    let shown = |gap: &[u8]| (!gap.is_empty()).then(|| quoted(gap));
    let problem = LineProblem::Gap { has: shown(given), wants: shown(wanted) };
    let diff = exact::explain(comparison, expected, actual).diff;
    Mismatch::new(Difference::Line(line, problem).like("spacing"), diff)
}
