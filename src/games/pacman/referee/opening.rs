//! The rules for what is printed before the first key.

use super::aspect::{self, Asked, Ruling};
use super::evidence;
use super::log::GameLog;
use super::printout::Printout;
use crate::games::Feedback;
use crate::games::pacman::board::{NAMES, START};
use crate::text::listed;

pub fn judge(game: &GameLog, asked: Asked<'_>) -> Ruling {
    let GameLog { opening, unnamed_keys: unnamed, .. } = game;
    if !unnamed.is_empty() {
        asked.fault(&[aspect::INSTRUCTIONS], || {
            let sentence = format!(
                "Before it reads the first key, your program must tell the player about W, A, S \
                 and D, but it did not name {}.",
                listed(unnamed, "or")
            );
            quoting(opening, "no instructions", sentence)
        })?;
    }
    for ((name, right), printed) in NAMES.into_iter().zip(START).zip(opening.positions) {
        match printed {
            None => asked.fault(&[aspect::START], || {
                let sentence = format!(
                    "Before it reads the first key, your program must print \"{name}: {right}\", \
                     but it printed no position in that form for {name}."
                );
                quoting(opening, "start not printed", sentence)
            })?,
            Some(printed) if printed != right => asked.fault(&[aspect::START], || {
                let sentence =
                    format!("{name} must start at {right}, but your program printed {printed}.");
                let boards = [("expected", &START.map(Some)), ("yours", &opening.positions)];
                Feedback::new("wrong start", sentence, evidence::boards(boards, true))
            })?,
            Some(_) => {}
        }
    }
    Ok(())
}

/// Feedback that quotes what was printed before the first key.
pub fn quoting(opening: &Printout, kind: &str, sentence: String) -> Feedback {
    Feedback::new(kind, sentence, evidence::excerpt(opening, "at the start"))
}
