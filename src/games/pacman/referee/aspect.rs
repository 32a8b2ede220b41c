//! The parts of the rules that a case can ask about.

use crate::games::Feedback;

pub const INSTRUCTIONS: &str = "instructions";
pub const START: &str = "start";
pub const POSITIONS: &str = "positions";
pub const PACMAN: &str = "pacman";
pub const INVALID: &str = "invalid";
pub const GHOSTS: &str = "ghosts";
pub const OVERLAP: &str = "overlap";
pub const RANDOM: &str = "random";
pub const GAME_OVER: &str = "game-over";
pub const SCORE: &str = "score";

pub const ALL: &[&str] =
    &[INSTRUCTIONS, START, POSITIONS, PACMAN, INVALID, GHOSTS, OVERLAP, RANDOM, GAME_OVER, SCORE];
/// The aspects that cannot be judged unless the game is played.
pub const NEEDING_PLAY: &[&str] =
    &[POSITIONS, PACMAN, INVALID, GHOSTS, OVERLAP, RANDOM, GAME_OVER, SCORE];
/// The aspects that cannot be judged without Pacman's position.
pub const NEEDING_PACMAN: &[&str] = &[POSITIONS, PACMAN, INVALID, GAME_OVER, SCORE];
/// The aspects that cannot be judged without every ghost's position.
pub const NEEDING_GHOSTS: &[&str] = &[POSITIONS, GHOSTS, OVERLAP, RANDOM, GAME_OVER];

/// The error is a broken rule that the case asks about.
pub type Ruling = Result<(), Feedback>;

/// The aspects that a case asks about.
#[derive(Clone, Copy)]
pub struct Asked<'a>(pub &'a [&'a str]);

impl Asked<'_> {
    /// A fault that costs `aspects`, and is let go if none of them is asked about.
    pub fn fault(self, aspects: &[&str], feedback: impl FnOnce() -> Feedback) -> Ruling {
        if aspects.iter().any(|aspect| self.0.contains(aspect)) { Err(feedback()) } else { Ok(()) }
    }
}
