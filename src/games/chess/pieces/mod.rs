//! The driver's protocol, as `specs/chess-pieces/handout.md` describes it. There are no turns and
//! no check, so a king can be captured.

mod answer;
mod catalogue;
mod command;
mod driver;
mod illustrate;
mod model;
mod notation;
#[cfg(test)]
mod tests;

pub use illustrate::illustrate;
pub use model::Pieces;

use super::rules::{Board, Rules};
use crate::games::{Console, PlayError};
use answer::Answer;
use command::Command;

pub fn play(console: &mut Console<'_>, rules: Rules) -> Result<(), PlayError> {
    let mut board = Board::default();
    drive(console, |command| command.obey(&rules, &mut board))
}

fn drive(
    console: &mut Console<'_>,
    mut obey: impl FnMut(Command) -> Result<Option<Answer>, String>,
) -> Result<(), PlayError> {
    console.refuse_args()?;
    for number in 1_u64.. {
        let outside =
            |reason| PlayError::OutsideContract(format!("line {number} of the input: {reason}"));
        let line = match console.read_line() {
            Ok(Some(line)) => line,
            Ok(None) => break,
            Err(PlayError::OutsideContract(reason)) => return Err(outside(reason)),
            Err(error) => return Err(error),
        };
        let command = Command::parse(&line).map_err(outside)?;
        if let Some(answer) = obey(command).map_err(outside)? {
            writeln!(console.output, "{answer}")?;
        }
    }
    Ok(())
}
