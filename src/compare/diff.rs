//! Chooses the few rows of an alignment that fit on a screen.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Deserializer, Serialize};

use super::align::{Alignment, Pair};
use super::comparison::Comparison;
use super::marks::{self, Line};

pub const MAX_ROWS: usize = 14;
/// Unchanged rows kept on each side of a change, when not all rows fit.
const CONTEXT: usize = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Row {
    Same {
        expected: Line,
        actual: Line,
    },
    /// A side is `None` where it has no such line.
    Changed {
        expected: Option<Line>,
        actual: Option<Line>,
    },
    /// Unchanged lines that are left out.
    Gap,
}

/// One of the few words that head a column. Under this name, serde does not try to borrow it.
type Title = &'static str;

fn stored_title<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Title, D::Error> {
    static SEEN: Mutex<BTreeSet<Title>> = Mutex::new(BTreeSet::new());
    let text = String::deserialize(deserializer)?;
    let mut seen = SEEN.lock().unwrap_or_else(PoisonError::into_inner);
    let title = seen.get(text.as_str()).copied().unwrap_or_else(|| text.leak());
    seen.insert(title);
    Ok(title)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Diff {
    #[serde(deserialize_with = "stored_title")]
    pub expected_title: Title,
    pub rows: Vec<Row>,
    /// Whether there may be differences after the last row.
    pub is_cut: bool,
}

impl Diff {
    pub fn of(rows: Vec<Row>) -> Self {
        Self { expected_title: "expected", rows, is_cut: false }
    }

    pub fn clear_marks(&mut self) {
        for row in &mut self.rows {
            if let Row::Changed { expected, actual } = row {
                expected
                    .iter_mut()
                    .chain(actual)
                    .flat_map(|line| &mut line.spans)
                    .for_each(|span| span.is_changed = false);
            }
        }
    }
}

pub fn draw(comparison: &Comparison, alignment: &Alignment<'_>) -> Diff {
    let pairs = &alignment.pairs;
    let near_change = |at: usize| {
        pairs[at.saturating_sub(CONTEXT)..pairs.len().min(at + CONTEXT + 1)]
            .iter()
            .any(|pair| !pair.is_same)
    };
    let wanted: Vec<usize> =
        (0..pairs.len()).filter(|at| pairs.len() <= MAX_ROWS || near_change(*at)).collect();
    let (shown, left_out) = wanted.split_at(wanted.len().min(MAX_ROWS));

    // Long rows are all cut at the same column, so that a wide board stays aligned.
    let first_changed =
        pairs.iter().find(|pair| !pair.is_same).and_then(|pair| pair.expected.zip(pair.actual));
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
    Diff {
        is_cut: alignment.is_cut || left_out.iter().any(|at| !pairs[*at].is_same),
        ..Diff::of(rows)
    }
}
