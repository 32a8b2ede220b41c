//! Pairs the lines of two texts around their first difference, with a fixed bound on the work.

use std::borrow::Cow;

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::comparison::Comparison;

/// How many lines are looked at before the first difference, and from it on.
const LINES_BEFORE: usize = 16;
const LINES_AFTER: usize = 200;

/// A line or a token, with the number of its line.
#[derive(Clone, Copy, Debug)]
pub struct Numbered<'a> {
    pub number: usize,
    pub text: &'a [u8],
}

impl<'a> Numbered<'a> {
    pub fn all(lines: impl Iterator<Item = &'a [u8]>) -> impl Iterator<Item = Self> {
        lines.zip(1..).map(|(text, number)| Self { number, text })
    }
}

/// Two lines that are shown in one row. A side is `None` where the other has a line to spare.
#[derive(Clone, Copy, Debug)]
pub struct Pair<'a> {
    pub expected: Option<Numbered<'a>>,
    pub actual: Option<Numbered<'a>>,
    pub is_same: bool,
}

impl Pair<'_> {
    /// Lines of one length are likely the same row of a board, so pairing them is cheaper.
    fn cost(&self) -> usize {
        match self.expected.zip(self.actual) {
            _ if self.is_same => 0,
            Some((expected, actual)) if expected.text.len() != actual.text.len() => 3,
            _ => 2,
        }
    }
}

/// The rows around the first difference, and how long the two texts are.
pub struct Alignment<'a> {
    pub pairs: Vec<Pair<'a>>,
    pub expected_lines: usize,
    pub actual_lines: usize,
    /// Whether the texts go on after the last pair.
    pub is_cut: bool,
}

impl<'a> Alignment<'a> {
    pub fn first_change(&self) -> Option<&Pair<'a>> {
        self.pairs.iter().find(|pair| !pair.is_same)
    }
}

pub fn lines<'a>(
    comparison: &Comparison,
    expected: impl Iterator<Item = &'a [u8]> + Clone,
    actual: impl Iterator<Item = &'a [u8]> + Clone,
) -> Alignment<'a> {
    let both = expected.clone().zip(actual.clone());
    let common = both.take_while(|(one, other)| comparison.same(one, other)).count();
    let (expected_lines, actual_lines) = (expected.clone().count(), actual.clone().count());
    let (first, end) = (common.saturating_sub(LINES_BEFORE), common + LINES_AFTER);
    let keyed = |line: Numbered<'a>| (line, comparison.key(line.text));
    let expected: Vec<Keyed<'a>> =
        Numbered::all(expected).take(end).skip(first).map(keyed).collect();
    let actual: Vec<Keyed<'a>> = Numbered::all(actual).take(end).skip(first).map(keyed).collect();
    let (expected_start, expected) = expected.split_at(common - first);
    let (actual_start, actual) = actual.split_at(common - first);

    // A board's rows resemble each other, and a shortest diff would slide them out of place.
    let cost = |pairs: &Vec<Pair<'a>>| pairs.iter().map(Pair::cost).sum::<usize>();
    let rest =
        std::cmp::min_by_key(with_one_gap(expected, actual), shortest(expected, actual), cost);
    let pairs = [with_one_gap(expected_start, actual_start), rest].concat();
    let is_cut = expected_lines.max(actual_lines) > end;
    Alignment { pairs, expected_lines, actual_lines, is_cut }
}

type Keyed<'a> = (Numbered<'a>, Cow<'a, [u8]>);

fn pair<'a>(expected: Option<&Keyed<'a>>, actual: Option<&Keyed<'a>>) -> Pair<'a> {
    let is_same = expected.zip(actual).is_some_and(|(one, other)| one.1 == other.1);
    Pair { expected: expected.map(|line| line.0), actual: actual.map(|line| line.0), is_same }
}

fn shortest<'a>(expected: &[Keyed<'a>], actual: &[Keyed<'a>]) -> Vec<Pair<'a>> {
    let [old, new] =
        [expected, actual].map(|lines| lines.iter().map(|(_, key)| key).collect::<Vec<_>>());
    let pairs = |step: DiffOp| with_one_gap(&expected[step.old_range()], &actual[step.new_range()]);
    capture_diff_slices(Algorithm::Myers, &old, &new).into_iter().flat_map(pairs).collect()
}

/// Pairs lines from the top and from the bottom, and leaves the longer text's spare lines where
/// that costs least.
fn with_one_gap<'a>(expected: &[Keyed<'a>], actual: &[Keyed<'a>]) -> Vec<Pair<'a>> {
    let paired = expected.len().min(actual.len());
    let (expected_spare, actual_spare) = (expected.len() - paired, actual.len() - paired);
    let from_top: Vec<Pair<'a>> =
        (0..paired).map(|at| pair(expected.get(at), actual.get(at))).collect();
    let from_bottom: Vec<Pair<'a>> = (0..paired)
        .map(|at| pair(expected.get(at + expected_spare), actual.get(at + actual_spare)))
        .collect();
    let cost = |gap: &usize| {
        from_top[..*gap].iter().chain(&from_bottom[*gap..]).map(Pair::cost).sum::<usize>()
    };
    let gap = (0..=paired).rev().min_by_key(cost).unwrap_or(paired);
    let missing = expected[gap..gap + expected_spare].iter().map(|line| pair(Some(line), None));
    let extra = actual[gap..gap + actual_spare].iter().map(|line| pair(None, Some(line)));
    let spare: Vec<Pair<'a>> = missing.chain(extra).collect();
    [&from_top[..gap], &spare, &from_bottom[gap..]].concat()
}
