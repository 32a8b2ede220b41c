//! The game as a program with some mistakes sees it. With none, each answer is the handout's.

mod errors;
mod habits;
mod squares;
mod turns;

use super::board::{Board, Square};
use super::catalogue::Mistake;
use super::level::Level;
use crate::games::Mistakes;

#[derive(Clone, Copy)]
pub struct Slips(pub Mistakes);

impl Slips {
    pub const NONE: Self = Self(Mistakes::NONE);

    fn has(self, switch: impl Into<usize>) -> bool {
        self.0.has(switch)
    }

    fn board_as_read(self, board: Board) -> Board {
        match self.has(Mistake::SizesSwapped) {
            true => Board { rows: board.columns, columns: board.rows, ..board },
            false => board,
        }
    }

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
