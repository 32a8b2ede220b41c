//! Judges a student's own random game, turn by turn.
//!
//! Each turn is judged from where the program itself last put the characters, so that one mistake
//! breaks one rule. Where the handout can be read in two ways, both pass.

mod aspect;
mod evidence;
mod ghosts;
mod last_turn;
mod log;
mod opening;
mod printout;
mod replay;
mod suspect;
#[cfg(test)]
mod tests;
mod turn;

use super::board::START;
use crate::games::{Feedback, Playthrough, Referee};
use aspect::Asked;
pub use log::GameLog;
use replay::Replay;

pub const REFEREE: Referee = Referee {
    aspects: aspect::ALL,
    judge,
    last_turn: last_turn::draw,
    args: |repeat| vec!["--seed".to_owned(), repeat.to_string()],
};

fn judge(playthrough: &Playthrough<'_>, aspects: &[&str]) -> Option<Feedback> {
    let asked = Asked(aspects);
    let game = GameLog::read(playthrough);
    if let Err(feedback) = opening::judge(&game, asked) {
        return Some(feedback);
    }

    // A wrong starting position may be where the game really starts, or only a misprint. The
    // program gets the reading under which it lasts longer.
    let as_printed = Replay::first_fault(&game, game.opening.positions, asked)?;
    let as_required = Replay::first_fault(&game, START.map(Some), asked)?;
    Some(if as_required.turn > as_printed.turn { as_required } else { as_printed }.feedback)
}
