//! Walking, pushing and drawing. The submodules answer each question that a student may get wrong.

mod errors;

mod squares;
mod turns;

use std::fmt::Write;

use super::board::{Board, Square};
use super::catalogue::Mistake;
use super::level::{Direction, Level};
use crate::games::Mistakes;

/// Who is moving onto a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mover {
    Player,
    Box,
}

/// The rules as a program with these mistakes has them.
#[derive(Clone, Copy)]
pub struct Rules(pub Mistakes);

impl Rules {
    /// The handout's rules.
    pub const RIGHT: Self = Self(Mistakes::NONE);

    /// Makes one move, or says who was stopped by a wall.
    pub fn step(self, level: &mut Level, direction: Direction) -> Result<(), Mover> {
        let ahead = direction.step_from(level.player);
        if self.stops(Mover::Player, level, ahead) {
            return Err(Mover::Player);
        }
        if self.meets_box(level, ahead) {
            let beyond = direction.step_from(level.the_box);
            if self.stops(Mover::Box, level, beyond) {
                return Err(Mover::Box);
            }
            level.push_box_to(beyond);
        }
        level.player = ahead;
        Ok(())
    }

    fn right_symbol(self, level: &Level, square: Square) -> char {
        match square {
            _ if square == level.player => 'O',
            _ if square == level.the_box && level.is_solved() => '*',
            _ if square == level.the_box => 'B',
            _ if square == level.goal => 'X',
            _ if self.is_wall(level.board, square) => 'W',
            _ => '-',
        }
    }

    pub fn draw(self, level: &Level, output: &mut dyn std::io::Write) -> std::io::Result<()> {
        // A row can be longer than there is memory for.
        const CHUNK: usize = 4096;
        let mut text = String::new();
        for row in 1..=level.board.rows {
            for column in 1..=level.board.columns {
                let square = Square { row, column };
                let symbol = self.symbol(level, square, self.right_symbol(level, square));
                let _ = write!(text, "{symbol}{}", self.after_square());
                if text.len() >= CHUNK {
                    output.write_all(std::mem::take(&mut text).as_bytes())?;
                }
            }
            text += self.after_row();
        }
        output.write_all(text.as_bytes())
    }

    fn has(self, switch: impl Into<usize>) -> bool {
        self.0.has(switch)
    }

    fn board_as_read(self, board: Board) -> Board {
        match self.has(Mistake::SizesSwapped) {
            true => Board { rows: board.columns, columns: board.rows, ..board },
            false => board,
        }
    }

    /// The level as the program reads it from the input.
    pub fn as_read(self, level: Level) -> Level {
        let read = |square: Square| match self.has(Mistake::PositionsSwapped) {
            true => Square { row: square.column, column: square.row },
            false => square,
        };
        let (the_box, goal) = match self.has(Mistake::BoxAndGoalSwapped) {
            true => (level.goal, level.the_box),
            false => (level.the_box, level.goal),
        };
        Level::new(self.board_as_read(level.board), read(level.player), read(the_box), read(goal))
    }
}
