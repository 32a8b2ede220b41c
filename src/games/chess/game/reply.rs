//! What each command does, and what it is answered with.

use super::command::Command;
use super::history::History;
use super::save;
use crate::games::chess::rules::Rules;
use crate::games::{Folder, PlayError};

/// What a command is answered with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Screen,
    /// One line, followed by the prompt alone.
    Line(&'static str),
}

impl Reply {
    pub const ILLEGAL: Self = Self::Line("Illegal move");
    pub const INVALID: Self = Self::Line("Invalid input");
    pub const NOTHING_TO_UNDO: Self = Self::Line("Nothing to undo");
    pub const NOTHING_TO_REDO: Self = Self::Line("Nothing to redo");
    pub const SAVED: Self = Self::Line("Game saved");
    pub const NO_SAVED_GAME: Self = Self::Line("No saved game");
}

pub fn obey(
    command: Command,
    rules: &Rules,
    history: &mut History,
    folder: &mut dyn Folder,
) -> Result<Reply, PlayError> {
    let screen_or = |took_effect, refusal| if took_effect { Reply::Screen } else { refusal };
    Ok(match command {
        Command::Move(request) => screen_or(history.play(rules, request), Reply::ILLEGAL),
        Command::Undo => screen_or(history.undo(), Reply::NOTHING_TO_UNDO),
        Command::Redo => screen_or(history.redo(), Reply::NOTHING_TO_REDO),
        Command::Save => {
            folder.write(save::FILE, save::write(&history.now.position).as_bytes())?;
            Reply::SAVED
        }
        Command::Load => match folder.read(save::FILE)? {
            Some(bytes) => {
                *history = History::new(save::read(&bytes)?);
                Reply::Screen
            }
            None => Reply::NO_SAVED_GAME,
        },
        Command::Invalid => Reply::INVALID,
    })
}
