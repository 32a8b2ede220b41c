//! The walls of the three board patterns, and the sizes that each refuses.

use derive_more::Display;

/// A square. Rows and columns count from 1 at the top left, outer wall included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display)]
#[display("{row} {column}")]
pub struct Square {
    pub row: i64,
    pub column: i64,
}

/// A first line that the program must answer with an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Refusal {
    #[display("ERROR: Board Pattern {_0}")]
    Pattern(i64),
    #[display("ERROR: Number of rows must be odd for type {_0}.")]
    OddRows(i64),
    #[display("ERROR: Number of columns must be odd for type {_0}.")]
    OddColumns(i64),
    #[display("ERROR: Number of columns must be multiple of 3 for type 3.")]
    Thirds,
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
