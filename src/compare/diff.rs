//! Chooses the few rows of an alignment that fit on a screen.

use serde::{Deserialize, Serialize};

use super::align::{Alignment, Pair};
use super::comparison::Comparison;
use super::marks::{self, Line};

pub const MAX_ROWS: usize = 14;
/// Unchanged rows kept on each side of a change, when not all rows fit.
const CONTEXT: usize = 2;

/// One row of a diff.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Row {
    /// The two lines count as equal.
    Same { expected: Line, actual: Line },
    /// A side is `None` where it has no such line.
    Changed { expected: Option<Line>, actual: Option<Line> },
    /// Unchanged lines that are left out.
    Gap,
}

/// The few rows around the first differences between two outputs, ready to be drawn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Diff {
    /// The word that heads the left-hand column.
    pub expected_title: String,
    pub rows: Vec<Row>,
    /// Whether there may be differences after the last row.
    pub is_cut: bool,
}

impl Diff {
    pub fn of(rows: Vec<Row>) -> Self {
        Self { expected_title: "expected".into(), rows, is_cut: false }
    }

    pub fn clear_marks(&mut self) {
        for row in &mut self.rows {
            if let Row::Changed { expected, actual } = row {
                let spans = expected.iter_mut().chain(actual).flat_map(|line| &mut line.spans);
                spans.for_each(|span| span.is_changed = false);
            }
        }
    }
}

pub fn draw(comparison: &Comparison, alignment: &Alignment<'_>) -> Diff {
    let pairs = &alignment.pairs;
    let near_change = |at: usize| {
        let near = at.saturating_sub(CONTEXT)..pairs.len().min(at + CONTEXT + 1);
        pairs[near].iter().any(|pair| !pair.is_same)
    };
    let wanted: Vec<usize> =
        (0..pairs.len()).filter(|at| pairs.len() <= MAX_ROWS || near_change(*at)).collect();
    let (shown, left_out) = wanted.split_at(wanted.len().min(MAX_ROWS));

    // Long rows are all cut at the same column, so that a wide board stays aligned.
    let first_changed = alignment.first_change().and_then(|pair| pair.expected.zip(pair.actual));
    let start = first_changed.map_or(0, |(expected, actual)| {
        marks::window_start(comparison, expected.text, actual.text)
    });
    let mut rows = Vec::new();
    let mut next = 0;
    for at in shown {
        if std::mem::replace(&mut next, at + 1) != *at {
            rows.push(Row::Gap);
        }
        rows.push(match pairs[*at] {
            Pair { expected: Some(expected), actual: Some(actual), is_same: true } => Row::Same {
                expected: marks::unchanged(expected, start),
                actual: marks::unchanged(actual, start),
            },
            Pair { expected, actual, .. } => {
                let (expected, actual) = marks::changed(comparison, expected, actual, Some(start));
                Row::Changed { expected, actual }
            }
        });
    }
    if next < pairs.len() {
        rows.push(Row::Gap);
    }
    let is_cut = alignment.is_cut || left_out.iter().any(|at| !pairs[*at].is_same);
    Diff { is_cut, ..Diff::of(rows) }
}
