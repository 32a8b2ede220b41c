//! A drawing that explains a failure. Games build figures, and each report lays them out.
//!
//! A student's text may stand anywhere in a figure. A report must make it safe to print.

use serde::{Deserialize, Serialize};

/// A drawing: blocks that stand one above another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Figure {
    pub blocks: Vec<Block>,
}

/// One part of a figure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Block {
    /// A sentence about what comes before or after it.
    Caption(String),
    /// Text whose spacing matters.
    Lines(Vec<String>),
    /// Panels that stand side by side.
    Panels(Vec<Panel>, Layout),
    /// What a mark on a board means.
    Legend(Mark, String),
}

/// How panels are set side by side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    /// The last two panels are the expected one and the student's, so their differences are marked.
    pub compares: bool,
    /// In text, the number of spaces between two panels.
    pub gap: usize,
    /// In text, every panel is as wide as the widest.
    pub is_even: bool,
    /// In text, a margin on the left points at the rows that differ.
    pub has_margin: bool,
    /// In text, the number of spaces before each title.
    pub title_indent: usize,
}

/// A board with lines of text above and below it. Any part may be empty.
///
/// A panel without a board holds what a program printed, in which a report may recognise one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Panel {
    pub title: String,
    pub above: Vec<String>,
    pub board: Option<Board>,
    pub below: Vec<String>,
}

/// A grid of cells, with the top row first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    pub ruler: Option<Ruler>,
    pub rows: Vec<Row>,
    /// Each mark, with the row and column of its cell. Of two on one cell, the later counts.
    pub marks: Vec<((usize, usize), Mark)>,
    /// In text, a shorter cell is padded to this many characters.
    pub cell_width: usize,
}

/// The names of a board's columns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ruler {
    /// Its label stands in the corner, in line with the rows' labels.
    pub names: Row,
    pub is_below: bool,
}

/// One row of a board. The labels of a board are empty, or are all padded to one width.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub label: String,
    pub cells: Vec<String>,
}

/// Why a cell or a line is pointed out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    /// The sentence is about it.
    Noted,
    /// The student's answer should have it, but does not.
    Missing,
    /// The student's answer has it, but should not.
    Extra,
    /// It is the expected side of a difference.
    Expected,
    /// It is the student's side of a difference.
    Wrong,
}

impl Figure {
    /// A figure that is only text.
    pub fn of_lines(lines: Vec<String>) -> Self {
        if lines.is_empty() { Self::default() } else { Self { blocks: vec![Block::Lines(lines)] } }
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }
}

impl From<Board> for Panel {
    fn from(board: Board) -> Self {
        Self { board: Some(board), ..Self::default() }
    }
}

impl Panel {
    /// A panel that is only text.
    pub fn of_lines(above: Vec<String>) -> Self {
        Self { above, ..Self::default() }
    }

    pub fn titled(self, title: &str) -> Self {
        Self { title: title.to_owned(), ..self }
    }

    /// Whether the two differ only in their titles, and in blanks that cannot be seen.
    pub fn looks_like(&self, other: &Self) -> bool {
        let seen = |panel: &Self| {
            let lines: String =
                panel.lines().iter().map(|line| format!("{}\n", line.trim_end())).collect();
            lines.trim_end().to_owned()
        };
        seen(self) == seen(other)
    }

    /// All but the title, as text.
    pub fn lines(&self) -> Vec<String> {
        let board = self.board.as_ref().map(Board::lines).unwrap_or_default();
        [&self.above[..], &board, &self.below].concat()
    }
}

impl Board {
    /// A board with the names of its columns above it.
    pub fn ruled(names: Row, rows: Vec<Row>) -> Self {
        Self { ruler: Some(Ruler { names, is_below: false }), rows, ..Self::default() }
    }

    pub fn mark(&self, row: usize, column: usize) -> Option<Mark> {
        self.marks.iter().rfind(|(place, _)| *place == (row, column)).map(|(_, mark)| *mark)
    }

    /// The board as text, which is also how a game prints it.
    pub fn lines(&self) -> Vec<String> {
        let mut lines: Vec<String> =
            self.rows.iter().enumerate().map(|(at, row)| self.line(row, Some(at))).collect();
        if let Some(Ruler { names, is_below }) = &self.ruler {
            lines.insert(if *is_below { lines.len() } else { 0 }, self.line(names, None));
        }
        lines
    }

    /// On a board with marks, every cell has room for a sign on each side.
    fn line(&self, row: &Row, at: Option<usize>) -> String {
        let label = if row.label.is_empty() { String::new() } else { format!("{} ", row.label) };
        let cells = row.cells.iter().map(|cell| format!("{cell:0$}", self.cell_width));
        if self.marks.is_empty() {
            return label + cells.collect::<Vec<_>>().join(" ").trim_end();
        }
        cells.enumerate().fold(label, |line, (column, cell)| {
            let [left, right] =
                at.and_then(|at| self.mark(at, column)).map_or([' '; 2], Mark::signs);
            format!("{line}{left}{cell}{right}")
        })
    }
}

impl Row {
    pub fn new(label: impl ToString, cells: impl IntoIterator<Item = impl ToString>) -> Self {
        let cells = cells.into_iter().map(|cell| cell.to_string()).collect();
        Self { label: label.to_string(), cells }
    }
}

impl Mark {
    /// What stands before and after a marked cell in text.
    pub fn signs(self) -> [char; 2] {
        match self {
            Self::Missing => ['+', '+'],
            Self::Extra => ['!', '!'],
            Self::Noted | Self::Expected | Self::Wrong => ['[', ']'],
        }
    }
}
