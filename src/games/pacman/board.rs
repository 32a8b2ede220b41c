//! The 5 x 5 board, its five characters and the four keys.

use std::ops::Range;

use derive_more::Display;

use crate::model::figure::{Board, Row, Ruler};

pub const SIZE: i64 = 5;

/// Whatever is kept for each character is in this order.
pub const NAMES: [&str; 5] = ["Pacman", "Red Ghost", "Cyan Ghost", "Orange Ghost", "Magenta Ghost"];
pub const PACMAN: usize = 0;
pub const GHOSTS: Range<usize> = 1..5;

pub const START: [Square; 5] = [
    Square { x: 0, y: 4 },
    Square { x: 4, y: 3 },
    Square { x: 0, y: 1 },
    Square { x: 1, y: 0 },
    Square { x: 4, y: 0 },
];

/// Where each character is, as far as that is known.
pub type Positions = [Option<Square>; 5];

/// A square, with (0,0) at the bottom left. A student's character may be off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[display("({x},{y})")]
pub struct Square {
    pub x: i64,
    pub y: i64,
}

impl Square {
    pub fn is_on_board(self) -> bool {
        (0..SIZE).contains(&self.x) && (0..SIZE).contains(&self.y)
    }

    pub fn step(self, key: Key) -> Self {
        match key {
            Key::Up => Self { y: self.y + 1, ..self },
            Key::Left => Self { x: self.x - 1, ..self },
            Key::Down => Self { y: self.y - 1, ..self },
            Key::Right => Self { x: self.x + 1, ..self },
        }
    }

    /// The neighbours that are on the board.
    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        Key::ALL.map(|key| self.step(key)).into_iter().filter(|square| square.is_on_board())
    }
}

/// One of the four keys that move Pacman.
#[derive(Clone, Copy, Display)]
#[display(rename_all = "kebab-case")]
pub enum Key {
    Up,
    Left,
    Down,
    Right,
}

impl Key {
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];

    pub fn parse(line: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|key| key.letter().as_bytes() == line.trim_ascii())
    }

    pub fn letter(self) -> &'static str {
        match self {
            Self::Up => "W",
            Self::Left => "A",
            Self::Down => "S",
            Self::Right => "D",
        }
    }
}

/// The board with its axes. A square shows the initials of all who are on it.
pub fn draw(positions: &Positions) -> Board {
    let cell = |square: Square| {
        let here = NAMES.iter().zip(positions).filter(|(_, each)| **each == Some(square));
        let initials: String = here.map(|(name, _)| &name[..1]).collect();
        if initials.is_empty() { ".".to_owned() } else { initials }
    };
    let widest = positions.iter().flatten().map(|square| cell(*square).len()).fold(2, usize::max);
    let row = |y| Row::new(format!("{y} "), (0..SIZE).map(|x| cell(Square { x, y })));
    let ruler = Some(Ruler { names: Row::new("  ", 0..SIZE), is_below: true });
    Board { ruler, rows: (0..SIZE).rev().map(row).collect(), marks: Vec::new(), cell_width: widest }
}
