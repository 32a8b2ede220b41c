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
mod testing;
#[cfg(test)]
mod tests;
mod tetris;

pub use console::{Console, Folder, PlayError, Transcript};
pub use feedback::{Feedback, Illustration, Playthrough, Referee};
pub use interpreter::{Assessment, BlackBox, Dialect, Interpret, Reading, Recording, RunEnd};
pub use model::{Alternatives, KnownMistake, Mistakes, Model, Script, Setup};
pub use step::WrongStep;

/// Plays one game as the reference does.
pub type Play = fn(&mut Console<'_>) -> Result<(), PlayError>;

/// Explains the first wrong answer, where the game can say more than a diff. Its parameters are the
/// input, the expected output and the actual output.
pub type Illustrate = fn(&[u8], &[u8], &[u8]) -> Option<Illustration>;

/// Takes out of an output what the handout allows but the reference does not print.
pub type Forgive = fn(&[u8]) -> Vec<u8>;

/// A built-in assignment: its reference, and whatever else it offers to the grader.
pub struct Game {
    /// What follows `builtin:` in a suite.
    pub name: &'static str,
    pub play: Play,
    pub illustrate: Option<Illustrate>,
    pub forgive: Option<Forgive>,
    pub referee: Option<Referee>,
    pub model: Option<&'static dyn Model>,

    pub interpret: Option<Interpret>,
}

impl Game {
    const fn new(name: &'static str, play: Play) -> Self {
        let (illustrate, forgive, referee, model, interpret) = (None, None, None, None, None);
        Self { name, play, illustrate, forgive, referee, model, interpret }
    }
}

/// Every built-in assignment.
pub const GAMES: &[Game] =
    &[sokoban::GAME, chess::PIECES, chess::GAME, chess::ANY_LAYOUT, pacman::GAME, tetris::GAME];

/// The built-in assignment with this name.
pub fn find(name: &str) -> Option<&'static Game> {
    GAMES.iter().find(|game| game.name == name)
}
