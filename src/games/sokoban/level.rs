//! The player, the box and the goal on a board.

use derive_more::Display;

use super::board::{Board, Square};

/// A direction to move in. Its value is its number in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[display(rename_all = "kebab-case")]
pub enum Direction {
    Up = 8,
    Down = 2,
    Left = 4,
    Right = 6,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub fn letter(self) -> char {
        self.to_string().as_bytes()[0].to_ascii_uppercase().into()
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    pub fn step_from(self, Square { row, column }: Square) -> Square {
        match self {
            Self::Up => Square { row: row - 1, column },
            Self::Down => Square { row: row + 1, column },
            Self::Left => Square { row, column: column - 1 },
            Self::Right => Square { row, column: column + 1 },
        }
    }
}

/// The state of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    pub board: Board,
    pub player: Square,
    pub the_box: Square,
    pub goal: Square,
    /// The rules never ask about the past, but some mistakes do.
    pub past: Past,
}

/// What has happened to the box so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Past {
    pub started_solved: bool,
    pub was_pushed: bool,
    pub was_pushed_home: bool,
}

impl Level {
    pub fn new(board: Board, player: Square, the_box: Square, goal: Square) -> Self {
        let past = Past { started_solved: the_box == goal, ..Past::default() };
        Self { board, player, the_box, goal, past }
    }

    pub fn is_solved(&self) -> bool {
        self.the_box == self.goal
    }

    pub fn push_box_to(&mut self, square: Square) {
        self.the_box = square;
        self.past.was_pushed = true;
        self.past.was_pushed_home |= self.is_solved();
    }
}
