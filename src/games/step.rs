//! The first wrong step of a game, drawn as the state before it and the two states after.

use crate::model::figure::{Block, Figure, Layout, Panel};
use crate::text::{visible_lines, width};

/// The room for the panels and the gaps between them.
const COLUMNS: usize = 74;
const GAP: usize = 3;
const MOST_ROWS: usize = 30;

/// The lines of an output, safe to print and without blanks at their ends.
pub fn trimmed_lines(output: &[u8]) -> Vec<String> {
    visible_lines(output).map(|line| line.trim_end().to_owned()).collect()
}

/// The first step that a program gets wrong. The panels have no titles yet.
#[derive(Debug, PartialEq, Eq)]
pub struct WrongStep {
    /// Completes "It first goes wrong at ...", such as `move 1 (right)`.
    pub place: String,
    /// This panel is empty if nothing came before.
    pub before: Panel,
    pub expected: Panel,
    pub actual: Panel,
}

impl WrongStep {
    /// `None` if the panels do not fit side by side, or if the two answers would look alike.
    pub fn figure(&self) -> Option<Figure> {
        let titled =
            [(&self.before, "before"), (&self.expected, "expected"), (&self.actual, "yours")];
        let shown = &titled[usize::from(self.before == Panel::default())..];
        let panels: Vec<Panel> =
            shown.iter().map(|(panel, title)| (*panel).clone().titled(title)).collect();
        let room = |panel: &Panel| {
            panel.lines().iter().map(|line| width(line)).fold(panel.title.len(), usize::max) + GAP
        };
        let fits = panels.iter().map(room).sum::<usize>() - GAP <= COLUMNS
            && panels.iter().all(|panel| panel.lines().len() <= MOST_ROWS);
        if !fits || self.expected.looks_like(&self.actual) {
            return None;
        }
        let layout = Layout { compares: true, gap: GAP, has_margin: true, ..Layout::default() };
        Some(Figure { blocks: vec![Block::Panels(panels, layout)] })
    }

    /// Whether only a letter or two of a message is wrong, which a diff's marks show better.
    pub fn is_misspelt(&self) -> bool {
        let is_prose = |line: &str| {
            line.split(' ').any(|word| word.chars().filter(char::is_ascii_lowercase).count() > 2)
                && line.contains(' ')
        };
        let [expected, actual] =
            [&self.expected, &self.actual].map(|panel| [&panel.above[..], &panel.below].concat());
        let mut differing = expected.iter().zip(&actual).filter(|(one, other)| one != other);
        self.expected.board == self.actual.board
            && expected.len() == actual.len()
            && differing.all(|(one, other)| is_prose(one) && strsim::levenshtein(one, other) <= 2)
    }
}
