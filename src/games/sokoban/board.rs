//! The walls of the three board patterns, and the sizes that each refuses.

use std::fmt;

/// A square. Rows and columns count from 1 at the top left, outer wall included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    pub row: i64,
    pub column: i64,
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.row, self.column)
    }
}

/// A first line that the program must answer with an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Pattern(i64),
    OddRows(i64),
    OddColumns(i64),
    Thirds,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, must_be, pattern) = match *self {
            Self::Pattern(value) => return write!(f, "ERROR: Board Pattern {value}"),
            Self::OddRows(pattern) => ("rows", "odd", pattern),
            Self::OddColumns(pattern) => ("columns", "odd", pattern),
            Self::Thirds => ("columns", "multiple of 3", CORRIDOR),
        };
        write!(f, "ERROR: Number of {what} must be {must_be} for type {pattern}.")
    }
}

pub const DOORWAY: i64 = 1;
pub const PILLARS: i64 = 2;
pub const CORRIDOR: i64 = 3;

/// The first line of the input, whether or not it earns an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub pattern: i64,
    pub rows: i64,
    pub columns: i64,
}

/// The rows and columns that a pattern is drawn around.
#[derive(Clone, Copy)]
pub struct Landmarks {
    pub middle_row: i64,
    pub middle_column: i64,
    pub first_block: i64,
    pub last_block: i64,
}

impl Board {
    /// The fewest rows and columns in which the pattern can be drawn, if there is such a pattern.
    pub fn smallest(self) -> Option<(i64, i64)> {
        match self.pattern {
            DOORWAY => Some((3, 5)),
            PILLARS => Some((5, 5)),
            CORRIDOR => Some((3, 6)),
            _ => None,
        }
    }

    /// Every check that fails, in the order in which they are made.
    pub fn refusals(self) -> Vec<Refusal> {
        let Self { pattern, rows, columns } = self;
        let checks = [
            (self.smallest().is_none(), Refusal::Pattern(pattern)),
            (rows % 2 == 0, Refusal::OddRows(pattern)),
            (pattern != CORRIDOR && columns % 2 == 0, Refusal::OddColumns(pattern)),
            (pattern == CORRIDOR && columns % 3 != 0, Refusal::Thirds),
        ];
        checks.into_iter().filter_map(|(fails, refusal)| fails.then_some(refusal)).collect()
    }

    pub fn landmarks(self) -> Landmarks {
        Landmarks {
            middle_row: (self.rows + 1) / 2,
            middle_column: (self.columns + 1) / 2,
            first_block: self.columns / 3 + 1,
            last_block: 2 * self.columns / 3,
        }
    }

    pub fn is_wall(self, square: Square) -> bool {
        self.is_outer_wall(square) || self.is_inner_wall(square, self.landmarks())
    }

    pub fn is_outer_wall(self, Square { row, column }: Square) -> bool {
        row <= 1 || row >= self.rows || column <= 1 || column >= self.columns
    }

    pub fn is_inner_wall(self, Square { row, column }: Square, landmarks: Landmarks) -> bool {
        let Landmarks { middle_row, middle_column, first_block, last_block } = landmarks;
        match self.pattern {
            DOORWAY => column == middle_column && row != middle_row,
            PILLARS => (row - middle_row).abs() == 1 && (column - middle_column).abs() == 1,
            CORRIDOR => (first_block..=last_block).contains(&column) && row != middle_row,
            _ => false,
        }
    }

    /// The squares that are not walls, row by row.
    pub fn open_squares(self) -> impl Iterator<Item = Square> {
        (2..self.rows)
            .flat_map(move |row| (2..self.columns).map(move |column| Square { row, column }))
            .filter(move |square| !self.is_wall(*square))
    }
}
