//! A whole game as data, for generating and shrinking.

use super::input::Input;
use super::level::{Direction, Level};
use super::rules::Rules;
use crate::games::Script;

/// A level and the moves that are made on it.
#[derive(Clone)]
pub struct Plan {
    pub start: Level,
    pub moves: Vec<Direction>,
}

impl Plan {
    /// `None` if the first line earns an error, or the script is outside the contract.
    pub fn read(script: &Script) -> Option<Self> {
        let mut bytes = script.stdin.as_slice();
        let mut input = Input::new(&mut bytes);
        let board = input.first_line().ok().filter(|board| board.refusals().is_empty())?;
        let start = input.level(board).ok()?;
        let moves = std::iter::from_fn(|| input.next_move().transpose());
        Some(Self { start, moves: moves.collect::<Result<_, _>>().ok()? })
    }

    pub fn script(&self) -> Script {
        let Level { board, player, the_box, goal, .. } = self.start;
        let moves: String = self.moves.iter().map(|each| format!("{} ", *each as u8)).collect();
        let first_line = format!("{} {} {}", board.pattern, board.rows, board.columns);
        Script::of(format!("{first_line}\n{player}\n{the_box}\n{goal}\n{moves}-1\n"))
    }

    /// The level at the start and after each move.
    pub fn levels(&self) -> Vec<Level> {
        let mut levels = vec![self.start];
        let mut level = self.start;
        for direction in &self.moves {
            let _ = Rules::RIGHT.step(&mut level, *direction);
            levels.push(level);
        }
        levels
    }

    pub fn first(&self, moves: usize) -> Self {
        Self { start: self.start, moves: self.moves[..moves].to_vec() }
    }
}
