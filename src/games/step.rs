//! Draws a step: the state before it, and the two states after.

use crate::model::Figure;
use crate::text::width;

const COLUMNS: usize = 76;
const GAP: usize = 3;
const MOST_ROWS: usize = 30;

/// The first step that goes wrong. Each drawing is at most 36 columns wide, where the game allows.
#[derive(Debug, PartialEq, Eq)]
pub struct WrongStep {
    /// Completes "It first goes wrong at ...", such as `move 1 (right)`.
    pub place: String,
    pub before: Vec<String>,
    pub expected: Vec<String>,
    pub actual: Vec<String>,
}

impl WrongStep {
    /// `None` where the three do not fit side by side, or would look alike.
    pub fn figure(&self) -> Option<Figure> {
        let step = self;
        let mut panels = vec![("expected", &step.expected), ("yours", &step.actual)];
        panels.splice(..0, (!step.before.is_empty()).then_some(("before", &step.before)));
        let widths: Vec<usize> = (panels.iter())
            .map(|(title, lines)| {
                lines.iter().map(|line| width(line)).fold(title.len(), usize::max) + GAP
            })
            .collect();
        let rows = panels.iter().map(|(_, lines)| lines.len()).max()?;
        let cell = |lines: &[String], row: usize| {
            lines.get(row).map_or("", |line| line.trim_end()).to_owned()
        };
        let differs = |row: usize| cell(&step.expected, row) != cell(&step.actual, row);
        if widths.iter().sum::<usize>() - GAP + 2 > COLUMNS
            || rows > MOST_ROWS
            || !(0..rows).any(differs)
        {
            return None;
        }
        let line = |mark: &str, cells: Vec<String>| {
            let padded = cells
                .iter()
                .zip(&widths)
                .map(|(text, room)| format!("{text}{}", " ".repeat(room - width(text))));
            format!("{mark}{}", padded.collect::<String>()).trim_end().to_owned()
        };
        let titles = line("  ", panels.iter().map(|(title, _)| (*title).to_owned()).collect());
        let body = (0..rows).map(|row| {
            line(
                if differs(row) { "> " } else { "  " },
                panels.iter().map(|(_, lines)| cell(lines, row)).collect(),
            )
        });
        Some(Figure::of_lines([titles].into_iter().chain(body).collect()))
    }

    /// Whether only a letter or two of a message is wrong, which a diff's marks show better.
    pub fn is_misspelt(&self) -> bool {
        let Self { expected, actual, .. } = self;
        let is_prose = |line: &str| {
            line.split(' ').any(|word| word.chars().filter(char::is_ascii_lowercase).count() > 2)
                && line.contains(' ')
        };
        let mut differing = expected.iter().zip(actual).filter(|(one, other)| one != other);
        expected.len() == actual.len()
            && differing.all(|(one, other)| is_prose(one) && strsim::levenshtein(one, other) <= 2)
    }
}
