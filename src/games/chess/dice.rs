//! The random choices that both games' generators make. Changing one changes their scripts.

use std::ops::RangeInclusive;

use super::rules::{Side, Square};
use crate::rng::Rng;

pub const DIRECTIONS: [(i8, i8); 8] =
    [(-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)];

/// A source of random numbers, sides and squares.
pub struct Dice<'a>(pub &'a mut Rng);

impl Dice<'_> {
    /// A number below the bound, or 0 if the bound is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.index(bound)
    }

    pub fn within(&mut self, range: RangeInclusive<i8>) -> i8 {
        range.start() + self.below(range.len()) as i8
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn one_of<T: Copy, const N: usize>(&mut self, items: [T; N]) -> T {
        items[self.below(N)]
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        self.0.pick(items).copied()
    }

    /// Takes out one item, each as likely as its weight. `None` if nothing has any weight.
    pub fn take<T>(&mut self, items: &mut Vec<(usize, T)>) -> Option<T> {
        let draw = self.below(items.iter().map(|(weight, _)| weight).sum());
        let mut sum = 0;
        let index = items.iter().position(|(weight, _)| {
            sum += weight;
            draw < sum
        })?;
        Some(items.swap_remove(index).1)
    }

    pub fn side(&mut self) -> Side {
        self.one_of(Side::BOTH)
    }

    pub fn square(&mut self) -> Square {
        self.square_in(0..=7, 0..=7)
    }

    /// A square within these ranges, which must lie on the board.
    pub fn square_in(&mut self, rows: RangeInclusive<i8>, columns: RangeInclusive<i8>) -> Square {
        let (row, column) = (self.within(rows), self.within(columns));
        Square::new(row as u8, column as u8).expect("the ranges lie on the board")
    }

    /// A square on an edge, which is a corner half of the time.
    pub fn square_on_an_edge(&mut self) -> Square {
        let (row, column) = (self.one_of([0, 7]), self.one_of([0, 7]));
        match self.below(4) {
            0 => self.square_in(row..=row, 0..=7),
            1 => self.square_in(0..=7, column..=column),
            _ => self.square_in(row..=row, column..=column),
        }
    }

    /// `None` if the draw is off the board.
    pub fn square_near(&mut self, centre: Square, reach: i8) -> Option<Square> {
        centre.shifted(self.within(-reach..=reach), self.within(-reach..=reach))
    }
}
