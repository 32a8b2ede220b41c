//! Finds the boards in some output, once it is known how the program draws one.

use std::collections::BTreeSet;

use super::reference::{EMPTY, Grid};
use super::row::{self, Cut, Style, Symbol};
use super::screen::Line;

/// How many cells of a board may hold something that was never seen on one.
const MOST_ODD_CELLS: usize = 4;
/// Stands for such a cell.
pub const ODD: u8 = b'?';
/// How many lines on the next rank may be.
const TALLEST_RANK: usize = 8;

/// How the eight lines of a board are known.
#[derive(Clone, Copy, Debug)]
pub enum Ranks {
    /// By the digit in this column.
    Labelled { column: usize, is_one_at_the_top: bool },
    /// By lying this many lines apart.
    Spaced(usize),
}

/// How a program draws its board, which is all that is needed to read one.
#[derive(Clone, Debug)]
pub struct Frame {
    pub style: Style,
    pub cut: Cut,
    pub ranks: Ranks,
    /// Each piece's symbol, with the reference's letter for it. Anything else is an empty square.
    pub pieces: Vec<(Symbol, u8)>,
    /// The letters and digits that empty squares are drawn with.
    pub fillers: BTreeSet<char>,
    pub is_white_at_the_top: bool,
}

#[derive(Clone, Copy)]
struct Row {
    cells: [u8; 8],
    odd_cells: usize,
}

pub fn label(line: &Line, column: usize) -> Option<u32> {
    row::at(line, column)?.to_digit(10).filter(|digit| (1..=8).contains(digit))
}

/// A board as it is drawn, and how sure it is to be one.
fn board(rows: &[Row]) -> Option<(Grid, usize)> {
    let cells: Vec<u8> = rows.iter().flat_map(|row| row.cells).collect();
    let grid: Grid = cells.try_into().ok()?;
    let odd_cells: usize = rows.iter().map(|row| row.odd_cells).sum();
    let pieces = grid.iter().filter(|cell| ![EMPTY, ODD].contains(cell)).count();
    let has_a_king = grid.iter().any(|cell| cell.eq_ignore_ascii_case(&b'k'));
    (has_a_king && pieces > 1 && odd_cells <= MOST_ODD_CELLS)
        .then(|| (grid, pieces + MOST_ODD_CELLS - odd_cells))
}

impl Frame {
    fn row(&self, line: &Line) -> Option<Row> {
        let (cells, tokens) = (self.cut.cells(line)?, self.style.tokens(line));
        let mut row = Row { cells: [EMPTY; 8], odd_cells: 0 };
        for (read, cell) in row.cells.iter_mut().zip(&cells) {
            let mut inside = tokens.iter().filter(|token| row::overlap(&token.columns, cell));
            let is_odd = |symbol: char| {
                (symbol.is_alphanumeric() || ('♔'..='♟').contains(&symbol))
                    && !self.fillers.contains(&symbol)
            };
            match inside.find_map(|token| self.pieces.iter().find(|(its, _)| *its == token.symbol))
            {
                Some((_, piece)) => *read = *piece,
                None if line.iter().any(|one| cell.contains(&one.column) && is_odd(one.symbol)) => {
                    *read = ODD;
                    row.odd_cells += 1;
                }
                None => {}
            }
        }
        Some(row)
    }

    /// The boards in `lines`, in the order in which they were printed, and whichever way up.
    pub fn boards(&self, lines: &[Line]) -> Vec<Grid> {
        let plain = |grid: Grid| grid.map(|cell| if cell == ODD { EMPTY } else { cell });
        self.boards_with_odd_cells(lines).into_iter().map(plain).collect()
    }

    /// The same, with [`ODD`] where a cell holds something that the first board did not.
    pub fn boards_with_odd_cells(&self, lines: &[Line]) -> Vec<Grid> {
        match self.ranks {
            Ranks::Labelled { column, .. } => self.labelled_boards(lines, column),
            Ranks::Spaced(step) => self.spaced_boards(lines, step),
        }
    }

    fn labelled_boards(&self, lines: &[Line], column: usize) -> Vec<Grid> {
        let read = |(at, line)| Some((at, label(line, column)?, self.row(line)?));
        let mut rows: Vec<(usize, u32, Row)> = lines.iter().enumerate().filter_map(read).collect();
        rows.retain(|(.., row)| row.odd_cells <= MOST_ODD_CELLS);
        let (mut boards, mut rest) = (Vec::new(), &rows[..]);
        while let Some(eight) = rest.first_chunk::<8>() {
            let labels = || eight.iter().map(|(_, label, _)| *label);
            let is_whole = (labels().eq(1..=8) || labels().rev().eq(1..=8))
                && eight.windows(2).all(|pair| pair[1].0 - pair[0].0 <= TALLEST_RANK);
            let found = if is_whole { board(&eight.map(|(.., row)| row)) } else { None };
            boards.extend(found.map(|(grid, _)| grid));
            rest = &rest[if found.is_some() { 8 } else { 1 }..];
        }
        boards
    }

    /// A border can pass for an empty rank, so of boards that overlap the fullest is the true one.
    fn spaced_boards(&self, lines: &[Line], step: usize) -> Vec<Grid> {
        let rows: Vec<Option<Row>> = lines.iter().map(|line| self.row(line)).collect();
        let mut found: Vec<(usize, Grid, usize)> = Vec::new();
        for top in 0..rows.len() {
            let eight = rows[top..].iter().step_by(step).take(8).copied();
            let Some((grid, worth)) = board(&eight.flatten().collect::<Vec<_>>()) else { continue };
            match found.last_mut().filter(|(last, ..)| top <= last + 7 * step) {
                Some(rival) if worth > rival.2 => *rival = (top, grid, worth),
                Some(_) => {}
                None => found.push((top, grid, worth)),
            }
        }
        found.into_iter().map(|(_, grid, _)| grid).collect()
    }
}

/// The drawn board, turned or flipped to be as like `wanted` as it can. The kings and queens keep a
/// position from looking like its own mirror image, so this cannot make a wrong board right.
pub fn upright(drawn: &Grid, wanted: &Grid) -> Grid {
    let turned = [0, 0o77, 0o70, 0o07].map(|flip| std::array::from_fn(|at| drawn[at ^ flip]));
    let distance =
        |grid: &Grid| grid.iter().zip(wanted).filter(|(one, other)| one != other).count();
    turned.into_iter().min_by_key(distance).unwrap_or(*drawn)
}
