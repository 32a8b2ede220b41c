//! Describes binary data by its size and an offset, since it has no lines.

use super::comparison::Comparison;
use super::diff::{Diff, Row};
use super::difference::{Difference, Mismatch};
use super::marks::{Line, Span};
use crate::text::hex_line;

/// How many bytes are shown, and how many of them come before the first that differs.
const SHOWN: usize = 12;
const LEAD: usize = 4;

pub fn explain(comparison: &Comparison, expected: &[u8], actual: &[u8]) -> Mismatch {
    let same = |(one, other): &(&u8, &u8)| comparison.same(&[**one], &[**other]);
    let offset = expected.iter().zip(actual).take_while(same).count();
    let start = offset.saturating_sub(LEAD);
    let line = |bytes: &[u8]| {
        let text = hex_line(&bytes[start..bytes.len().min(start + SHOWN)], SHOWN);
        let (before, rest) = text.split_at(3 * (offset - start));
        let (byte, after) = rest.split_at(2);
        let spans = [(before, false), (byte, offset < bytes.len()), (after, false)];
        let spans = spans.map(|(text, is_changed)| Span { text: text.to_owned(), is_changed });
        (start < bytes.len()).then(|| Line { number: start, spans: spans.into() })
    };
    let row = Row::Changed { expected: line(expected), actual: line(actual) };
    let (has, wants) = (actual.len(), expected.len());
    Mismatch::new(Difference::Bytes { offset, has, wants }.like("bytes"), Diff::of(vec![row]))
}
