//! The playing field, as the `field` command prints it.

use std::fmt;

use super::block::{Block, parse_cells, symbols};
use crate::model::figure::{Board, Row};

pub const WIDTH: i32 = 10;
pub const HEIGHT: i32 = 20;

/// The painted cells: each row with its y, the top row first.
#[derive(PartialEq, Eq)]
pub struct Field(Vec<(i32, Vec<bool>)>);

impl Field {
    /// The field with this block on it. Cells off the field are left out.
    pub fn showing(block: &Block) -> Self {
        let row = |y| (y, (0..WIDTH).map(|x| block.covers(x, y)).collect());
        Self((1..=HEIGHT).rev().map(row).collect())
    }

    /// Takes one field from the front of `lines`.
    pub fn parse<'a>(lines: &mut impl Iterator<Item = &'a str>) -> Option<Self> {
        let row = |y| {
            Some((y, parse_cells(lines.next()?).filter(|cells| cells.len() == WIDTH as usize)?))
        };
        (1..=HEIGHT).rev().map(row).collect::<Option<_>>().map(Self)
    }

    /// The rows in which this field or the other has paint. `label` names a row by its y.
    pub fn board(&self, other: &Self, corner: &str, label: fn(i32) -> String) -> Board {
        let mut rows = Vec::new();
        for ((y, own), (_, others)) in self.0.iter().zip(&other.0) {
            if own.contains(&true) || others.contains(&true) {
                rows.push(Row::new(label(*y), symbols(own)));
            }
        }
        Board::ruled(Row::new(corner, 0..WIDTH), rows)
    }

    /// The (x, y) of each painted cell, in reading order.
    pub fn painted(&self) -> Vec<(i32, i32)> {
        let cells =
            self.0.iter().flat_map(|(y, row)| (0..).zip(row).map(|(x, cell)| (x, *y, *cell)));
        cells.filter_map(|(x, y, is_painted)| is_painted.then_some((x, y))).collect()
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(_, row)| writeln!(f, "{}", String::from_iter(symbols(row))))
    }
}
