//! The seven blocks, and the line that gives the state of one.

use std::fmt;

use crate::model::figure::{Board, Row};

const STARTS: [(char, &str); 7] = [
    ('I', "..../####/..../...."),
    ('J', "#../###/..."),
    ('S', ".##/##./..."),
    ('O', "..../.##./.##./...."),
    ('T', ".#./###/..."),
    ('Z', "##./.##/..."),
    ('L', "..#/###/..."),
];

/// Room for a student's grid of the wrong size, while three still fit side by side.
const LARGEST_GRID: usize = 10;

/// A square of cells, top row first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid(Vec<Vec<bool>>);

impl Grid {
    fn parse(text: &str) -> Option<Self> {
        let rows: Vec<_> = text.split('/').map(parse_cells).collect::<Option<_>>()?;
        let is_square = rows.iter().all(|row| row.len() == rows.len());
        (is_square && rows.len() <= LARGEST_GRID).then_some(Self(rows))
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    pub fn board(&self) -> Board {
        let rows = self.0.iter().map(|row| Row::new("", symbols(row))).collect();
        Board { rows, ..Board::default() }
    }

    pub fn get(&self, row: usize, column: usize) -> bool {
        self.0[row][column]
    }

    pub fn put(&mut self, row: usize, column: usize, is_set: bool) {
        self.0[row][column] = is_set;
    }

    /// A grid of the same size, in which `is_set` decides each (row, column).
    pub fn redrawn(&self, is_set: impl Fn(usize, usize) -> bool) -> Self {
        let row = |row| (0..self.size()).map(|column| is_set(row, column)).collect();
        Self((0..self.size()).map(row).collect())
    }

    pub fn is_empty(&self) -> bool {
        !self.0.iter().flatten().any(|is_set| *is_set)
    }

    /// Clockwise: each column, read upwards, becomes a row.
    pub fn spun_right(&self) -> Self {
        self.redrawn(|row, column| self.get(self.size() - 1 - column, row))
    }

    pub fn spun_left(&self) -> Self {
        self.spun_right().spun_right().spun_right()
    }
}

pub fn parse_cells(row: &str) -> Option<Vec<bool>> {
    row.chars().map(|cell| matches!(cell, '#' | '.').then_some(cell == '#')).collect()
}

pub fn symbols(cells: &[bool]) -> impl Iterator<Item = char> {
    cells.iter().map(|is_set| if *is_set { '#' } else { '.' })
}

/// A block on the field. `x` and `y` place its grid's top left cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    pub letter: char,
    pub x: i32,
    pub y: i32,
    pub grid: Grid,
}

impl Block {
    /// `None` if no block has that letter.
    pub fn new(letter: &str, x: i32, y: i32) -> Option<Self> {
        let (letter, start) = STARTS.into_iter().find(|(each, _)| letter.parse() == Ok(*each))?;
        Some(Self { letter, x, y, grid: Grid::parse(start)? })
    }

    /// Reads a state, such as `J (6,14) #../###/...`.
    pub fn parse(state: &str) -> Option<Self> {
        let (letter, rest) = state.split_once(" (")?;
        let (position, grid) = rest.split_once(") ")?;
        let (x, y) = position.split_once(',')?;
        let start = Self::new(letter, x.parse().ok()?, y.parse().ok()?)?;
        Some(Self { grid: Grid::parse(grid)?, ..start })
    }

    /// A new block of this kind, in this place.
    pub fn unspun(&self) -> Self {
        Self::new(&self.letter.to_string(), self.x, self.y).unwrap_or_else(|| self.clone())
    }

    pub fn position(&self) -> String {
        format!("({},{})", self.x, self.y)
    }

    /// Whether a set cell lies there. Cell (row, column) lies at (x + column, y - row).
    pub fn covers(&self, x: i32, y: i32) -> bool {
        let index = |from: i32, to: i32| usize::try_from(to.checked_sub(from)?).ok();
        let cell = || self.grid.0.get(index(y, self.y)?)?.get(index(self.x, x)?);
        cell() == Some(&true)
    }
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows: Vec<String> = self.grid.0.iter().map(|row| symbols(row).collect()).collect();
        write!(f, "{} {} {}", self.letter, self.position(), rows.join("/"))
    }
}
