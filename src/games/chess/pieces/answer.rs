//! What the driver prints, and reading that back from a program's output.

use std::fmt;

use super::notation::{self, coordinates};
use crate::games::chess::rules::{Board, Square};
use crate::model::figure::{self, Row};

/// What the driver prints for one command.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The squares that a piece can move to, by row and then column.
    Squares(Vec<Square>),
    Moved(bool),
    Board(Cells),
    /// A good command that met a board which a mistake had changed.
    Complaint(Square, &'static str),
}

/// Eight rows of eight cells, kept as text because a student's letters may name no piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells(Vec<[String; 8]>);

impl Cells {
    pub fn of(board: &Board) -> Self {
        Self::from_fn(|square| notation::cell(board, square))
    }

    pub fn from_fn(cell: impl Fn(Square) -> String) -> Self {
        Self(Square::rows().map(|row| row.map(&cell)).collect())
    }

    /// The cells with their rows and columns numbered.
    pub fn board(&self) -> figure::Board {
        let rows = self.0.iter().enumerate().map(|(row, cells)| Row::new(row, cells)).collect();
        figure::Board { cell_width: 2, ..figure::Board::ruled(Row::new(" ", 0..8), rows) }
    }

    pub fn at(&self, square: Square) -> &str {
        &self.0[square.row()][square.column()]
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Squares(squares) if squares.is_empty() => "none".to_owned(),
            Self::Squares(squares) => {
                squares.iter().copied().map(coordinates).collect::<Vec<_>>().join(" ")
            }
            Self::Moved(true) => "ok".to_owned(),
            Self::Moved(false) => "illegal".to_owned(),
            Self::Complaint(square, state) => format!("square {} {state}", coordinates(*square)),
            Self::Board(Cells(rows)) => {
                rows.iter().map(|row| row.join(" ")).collect::<Vec<_>>().join("\n")
            }
        })
    }
}

/// The part of an output that has not been read yet.
pub struct Answers<'a>(pub &'a [u8]);

impl<'a> Answers<'a> {
    /// `None` unless what comes next is an answer of the same sort as `model`.
    pub fn next_like(&mut self, model: &Answer) -> Option<Answer> {
        match model {
            Answer::Squares(_) => self.squares().map(Answer::Squares),
            Answer::Moved(_) => match self.words()?[..] {
                ["ok"] => Some(Answer::Moved(true)),
                ["illegal"] => Some(Answer::Moved(false)),
                _ => None,
            },
            Answer::Complaint(..) => None,
            Answer::Board(_) => {
                Some(Answer::Board(Cells((0..8).map(|_| self.row()).collect::<Option<_>>()?)))
            }
        }
    }

    fn squares(&mut self) -> Option<Vec<Square>> {
        let square = |word: &&str| {
            let (row, column) = word.split_once(',')?;
            notation::square(row, column)
        };
        match &self.words()?[..] {
            [] => None,
            ["none"] => Some(Vec::new()),
            words => {
                let squares: Vec<_> = words.iter().map(square).collect::<Option<_>>()?;
                squares.is_sorted_by(|earlier, later| earlier < later).then_some(squares)
            }
        }
    }

    fn row(&mut self) -> Option<[String; 8]> {
        let is_cell = |word: &&str| word.len() == 2 && word.bytes().all(|b| b.is_ascii_graphic());
        let words: [&str; 8] = self.words()?.try_into().ok()?;
        words.iter().all(is_cell).then(|| words.map(str::to_owned))
    }

    /// A line with no end is not read: it may have been cut off, and would show a false mistake.
    fn words(&mut self) -> Option<Vec<&'a str>> {
        let end = self.0.iter().position(|byte| *byte == b'\n')?;
        let (line, rest) = self.0.split_at(end + 1);
        self.0 = rest;
        Some(std::str::from_utf8(line).ok()?.split_ascii_whitespace().collect())
    }
}
