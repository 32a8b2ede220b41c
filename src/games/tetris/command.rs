//! The lines that the driver reads.

use super::block::Block;
use crate::text::visible;

/// One line of the driver's input.
pub enum Command {
    New(Block),
    Act(Action),
    Field,
    Quit,
}

/// A command that acts on the current block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    MoveLeft,
    MoveRight,
    SpinLeft,
    SpinRight,
    Tick,
    StopOrRestart,
}

impl Command {
    /// The error says what is wrong with the line.
    pub fn parse(line: &str) -> Result<Self, String> {
        Ok(match line.split_ascii_whitespace().collect::<Vec<_>>()[..] {
            ["new", letter, x, y] => {
                Self::New(Block::new(letter, coordinate(x)?, coordinate(y)?).ok_or_else(|| {
                    format!("\"{}\" is not a block; use I, J, S, O, T, Z or L", visible(letter))
                })?)
            }
            ["new", ..] => return Err("`new` needs a letter, x and y, as in `new J 6 14`".into()),
            ["J"] => Self::Act(Action::MoveLeft),
            ["L"] => Self::Act(Action::MoveRight),
            ["I"] => Self::Act(Action::SpinLeft),
            ["K"] => Self::Act(Action::SpinRight),
            ["tick"] => Self::Act(Action::Tick),
            ["S"] => Self::Act(Action::StopOrRestart),
            ["field"] => Self::Field,
            ["Q"] => Self::Quit,
            _ => {
                let known = "new, J, L, I, K, tick, S, field or Q";
                return Err(format!("\"{}\" is not a command; use {known}", visible(line)));
            }
        })
    }
}

impl Action {
    /// The block's method that the driver calls, if any.
    pub fn method(self, is_falling: bool) -> Option<&'static str> {
        match self {
            Self::MoveLeft => Some("moveLeft"),
            Self::MoveRight => Some("moveRight"),
            Self::SpinLeft => Some("spinLeft"),
            Self::SpinRight => Some("spinRight"),
            Self::Tick => is_falling.then_some("moveDown"),
            Self::StopOrRestart => None,
        }
    }

    /// The command, and what it means.
    pub fn described(self) -> &'static str {
        match self {
            Self::MoveLeft => "J (move left)",
            Self::MoveRight => "L (move right)",
            Self::SpinLeft => "I (spin left)",
            Self::SpinRight => "K (spin right)",
            Self::Tick => "tick (move down, unless stopped)",
            Self::StopOrRestart => "S (stop or restart falling)",
        }
    }
}

fn coordinate(word: &str) -> Result<i32, String> {
    word.parse()
        .map_err(|_| format!("\"{}\" is not a whole number that fits an int", visible(word)))
}
