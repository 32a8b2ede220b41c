//! A game as a program with some of the catalogue's mistakes plays it.
//!
//! Each mistake bends a command before the right rules obey it, or what they leave behind. Where
//! programs with the same mistake would go different ways, the game ends with an error.

mod files;
mod moves;
mod scenes;
mod undo;

use super::catalogue::{self, Habit, Mistake};
use super::command::Command;
use super::history::History;
use super::reply::{self, Reply};
use crate::games::chess::rules::{Position, Rules, Side};
use crate::games::{Folder, Mistakes, PlayError};

/// The state of one game, in a program with some mistakes or none.
pub struct Match {
    rules: Rules,
    mistakes: Mistakes,
    history: History,
    /// What a load would find in a file that this run wrote, however wrongly.
    saved: Option<Position>,
}

impl Match {
    pub fn new(rules: Rules, mistakes: Mistakes) -> Self {
        let rules = Rules { changes: catalogue::changes(mistakes), ..rules };
        Self { rules, mistakes, history: History::new(Position::start()), saved: None }
    }

    pub fn has(&self, mistake: Mistake) -> bool {
        self.mistakes.has(mistake)
    }

    pub fn to_move(&self) -> Side {
        self.history.now.position.to_move
    }

    pub fn obey(&mut self, line: &[u8], folder: &mut dyn Folder) -> Result<Reply, PlayError> {
        let command = Command::parse(line);
        if self.mistakes == Mistakes::NONE {
            return reply::obey(command, &self.rules, &mut self.history, folder);
        }
        let reply = match command {
            _ if self.has(Mistake::CapitalsRefused) && line.iter().any(u8::is_ascii_uppercase) => {
                Reply::INVALID
            }
            Command::Move(request) => self.make_move(request, line)?,
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::Save => self.save(folder)?,
            Command::Load => self.load(folder)?,
            Command::Invalid => Reply::INVALID,
        };
        Ok(match reply {
            Reply::INVALID if self.has(Mistake::InvalidCalledIllegal) => Reply::ILLEGAL,
            Reply::ILLEGAL if self.has(Mistake::IllegalCalledInvalid) => Reply::INVALID,
            _ => reply,
        })
    }
}

/// Ends the game if programs with these mistakes would not all go on alike.
fn unless(they_differ: bool, when: &str) -> Result<(), PlayError> {
    match they_differ {
        true => Err(PlayError::OutsideContract(format!("such programs differ when {when}"))),
        false => Ok(()),
    }
}
