//! The reference implementations of the built-in assignments.
//!
//! A game does no I/O of its own: `play` and `bless` run the same code over different consoles.

mod chess;
mod console;
mod feedback;
mod interpreter;
mod model;
mod pacman;
mod sokoban;
mod step;
#[cfg(test)]
mod tests;
mod tetris;

#[cfg(test)]
use chess::VARIANTS as WITHOUT_BONUS;
pub use console::{Console, Folder, PlayError, Transcript};
pub use feedback::{Feedback, Illustration, Playthrough, Referee};
pub use interpreter::{Assessment, BlackBox, Dialect, Interpret, Reading, Recording, RunEnd};

pub use model::{Alternatives, KnownMistake, Mistakes, Model, Script, Setup};
pub use step::WrongStep;

pub type Play = fn(&mut Console<'_>) -> Result<(), PlayError>;

/// Draws the first difference between the expected and the actual output of an input, where a
/// picture says more than a diff. Its parameters are in that order, the input first.
pub type Illustrate = fn(&[u8], &[u8], &[u8]) -> Option<Illustration>;

pub type Forgive = fn(&[u8]) -> Vec<u8>;

pub struct Game {
    /// What follows `builtin:` in a suite.
    pub name: &'static str,
    pub play: Play,
    pub illustrate: Option<Illustrate>,
    /// Takes out of an output what the handout allows but the reference does not print.
    pub forgive: Option<Forgive>,
    pub referee: Option<Referee>,
    pub model: Option<&'static dyn Model>,
    /// For programs whose wording and layout are their own.
    pub interpret: Option<Interpret>,
}

impl Game {
    const fn new(name: &'static str, play: Play) -> Self {
        Self {
            name,
            play,
            illustrate: None,
            forgive: None,
            referee: None,
            model: None,
            interpret: None,
        }
    }
}

pub const GAMES: &[Game] =
    &[sokoban::GAME, chess::PIECES, chess::GAME, chess::ANY_LAYOUT, pacman::GAME, tetris::GAME];

pub fn find(name: &str) -> Option<&'static Game> {
    GAMES.iter().find(|game| game.name == name)
}
