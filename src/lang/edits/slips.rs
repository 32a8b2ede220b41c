//! Aligns a wrong output with the right one, and tells a slip of format from a wrong value.

use std::ops::Range;

use regex::regex;
use similar::{Algorithm, DiffOp, capture_diff_slices};

use crate::model::MistakeKind;

/// Only this much on each side of the first difference is aligned.
const WINDOW: usize = 600;

/// A wrong output and the right one, near their first difference.
pub struct Sample {
    pub expected: String,
    pub actual: String,
    /// Where `actual` begins in the whole output.
    pub start: usize,
    /// The parts that differ, in `actual` and in `expected`. Each is whole words and numbers.
    pub hunks: Vec<(Range<usize>, Range<usize>)>,
}

fn tokens(text: &str) -> Vec<&str> {
    regex!(r"-?\d+(?:\.\d+)?|\p{L}+|(?s:.)").find_iter(text).map(|it| it.as_str()).collect()
}

fn numbers(text: &str) -> Vec<&str> {
    regex!(r"-?\d+(?:\.\d+)?").find_iter(text).map(|it| it.as_str()).collect()
}

fn decimals(number: &str) -> usize {
    number.split_once('.').map_or(0, |(_, it)| it.len())
}

impl Sample {
    /// Blanks at the end count only if nothing else differs. Gives `None` for binary outputs.
    pub fn of(expected: &[u8], actual: &[u8]) -> Option<Self> {
        let (mut expected, mut actual) =
            (str::from_utf8(expected).ok()?, str::from_utf8(actual).ok()?);
        if expected.trim_end() != actual.trim_end() {
            (expected, actual) = (expected.trim_end(), actual.trim_end());
        }
        let same =
            expected.bytes().zip(actual.bytes()).take_while(|(one, other)| one == other).count();
        let before = &actual[..actual.floor_char_boundary(same.saturating_sub(WINDOW))];
        let start = before
            .rfind('\n')
            .map_or(before.len(), |at| at + 1)
            .max(before.len().saturating_sub(WINDOW));
        let start = actual.floor_char_boundary(start);
        let window = |text: &str| text[start..text.floor_char_boundary(same + WINDOW)].to_owned();
        let (expected, actual) = (window(expected), window(actual));
        let (old, new) = (tokens(&actual), tokens(&expected));
        let bytes = |all: &[&str], range: Range<usize>| {
            let length = |count: usize| all[..count].iter().map(|it| it.len()).sum::<usize>();
            length(range.start)..length(range.end)
        };
        let (mut at, mut hunks) = ((0, 0), Vec::new());
        for step in capture_diff_slices(Algorithm::Myers, &old, &new) {
            let next = (at.0 + step.old_range().len(), at.1 + step.new_range().len());
            if !matches!(step, DiffOp::Equal { .. }) {
                hunks.push((bytes(&old, at.0..next.0), bytes(&new, at.1..next.1)));
            }
            at = next;
        }
        (!hunks.is_empty()).then_some(Self { expected, actual, start, hunks })
    }

    /// Whether the wrong output has more numbers than the right one.
    pub fn has_extra_numbers(&self) -> bool {
        numbers(&self.actual).len() > numbers(&self.expected).len()
    }

    /// How many bytes differ.
    pub fn distance(&self) -> usize {
        self.hunks.iter().map(|(own, right)| own.len() + right.len()).sum()
    }

    /// Whether the two have the same text in each difference and the same word before it.
    pub fn is_like(&self, other: &Self) -> bool {
        let gist = |it: &Self| {
            let parts = |(own, right): &(Range<usize>, Range<usize>)| {
                let before =
                    it.actual[..own.start].split_whitespace().next_back().unwrap_or_default();
                [before, &it.actual[own.clone()], &it.expected[right.clone()]]
                    .join("|")
                    .replace(|c: char| c.is_ascii_digit(), "#")
            };
            Vec::from_iter(it.hunks.iter().map(parts))
        };
        gist(self) == gist(other)
            && self
                .actual
                .split(|c: char| !c.is_alphabetic())
                .eq(other.actual.split(|c: char| !c.is_alphabetic()))
    }

    /// Whether a difference lies in or beside this part of the wrong output.
    pub fn touches(&self, part: &Range<usize>) -> bool {
        self.hunks.iter().any(|(own, _)| own.start <= part.end && part.start <= own.end)
    }

    /// What the right output has in the place of `part`. What is missing at its ends is taken in
    /// as `takes` says.
    pub fn instead_of(&self, part: Range<usize>, takes: [bool; 2]) -> Option<&str> {
        let moved = |at: usize, goes_past: bool| {
            let mut moved = Some(at);
            for (own, right) in self.hunks.iter().take_while(|(own, _)| own.start <= at) {
                moved = match at.checked_sub(own.end) {
                    Some(0) if own.is_empty() && !goes_past => Some(right.start),
                    Some(beyond) => Some(right.end + beyond),
                    None if own.start == at => Some(right.start),
                    None => None,
                };
            }
            moved
        };
        self.expected.get(moved(part.start, !takes[0])?..moved(part.end, takes[1])?)
    }

    /// The number of decimals that a differing number should have, if it has another.
    pub fn wanted_decimals(&self) -> Option<usize> {
        let mut pairs = numbers(&self.actual).into_iter().zip(numbers(&self.expected));
        pairs
            .find(|(has, wants)| decimals(has) != decimals(wants))
            .map(|(_, wants)| decimals(wants))
    }
}

/// Whether two numbers are the same but for rounding to the fewer decimals.
fn round_alike(one: &str, other: &str) -> bool {
    let fewest = decimals(one).min(decimals(other)) as i32;
    let room = if fewest == 0 { 0.0 } else { 0.51 / 10_f64.powi(fewest) };
    let values = one.parse::<f64>().ok().zip(other.parse::<f64>().ok());
    one == other
        || (decimals(one) != decimals(other) && values.is_some_and(|(a, b)| (a - b).abs() <= room))
}

/// The slip of format that turns `expected` into `actual`, or `None` if they say different things.
pub fn slip(expected: &str, actual: &str) -> Option<MistakeKind> {
    let only = |text: &str, keep: fn(&char) -> bool| String::from_iter(text.chars().filter(keep));
    let solid = |text: &str| only(text, |it| !it.is_whitespace());
    let letters = |text: &str| only(text, |it| it.is_alphabetic()).to_lowercase();
    let (wanted, given) = (numbers(expected), numbers(actual));
    // In a drawing, the place of each blank and each mark is part of the answer.
    let is_drawn = |line: &str| {
        let is_a_row = regex!(r"^\s*(\S\s+){3,}\S\s*$").is_match(line)
            && line.contains(|c: char| c.is_ascii_punctuation());
        is_a_row || !regex!(r"[\p{Ll}\p{Lo}0-9]|^[\p{Lu} ]*[.!:]?\s*$").is_match(line)
    };
    if expected
        .lines()
        .zip(actual.lines())
        .find(|(one, other)| one != other)
        .is_some_and(|(one, other)| is_drawn(one) && is_drawn(other))
    {
        return None;
    }
    if solid(expected) == solid(actual) {
        return Some(MistakeKind::Spacing);
    }
    if wanted.len() != given.len()
        || !wanted.iter().zip(&given).all(|(one, other)| round_alike(one, other))
    {
        return None;
    }
    let (right, own) = (letters(expected), letters(actual));
    let is_one_word = !expected.trim().contains(' ');
    if solid(expected).to_lowercase() == solid(actual).to_lowercase() {
        Some(MistakeKind::LetterCase)
    } else if right == own && wanted != given {
        Some(MistakeKind::Decimals)
    } else if wanted.is_empty() && right.is_empty() {
        None
    } else if right == own {
        Some(MistakeKind::Punctuation)
    } else if right.is_empty()
        || (solid(actual).ends_with(&solid(expected)) && actual.contains([':', '?', '>']))
    {
        Some(MistakeKind::ExtraOutput)
    } else {
        // Other words, such as a `not`, can be another answer.
        let is_misspelt =
            !is_one_word && right.len() >= 8 && strsim::damerau_levenshtein(&right, &own) <= 2;
        (is_misspelt || (own.is_empty() && !wanted.is_empty())).then_some(MistakeKind::Wording)
    }
}
