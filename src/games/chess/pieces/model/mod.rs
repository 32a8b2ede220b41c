//! Assessment out why the pieces are wrong.

mod shrink;
mod step;
#[cfg(test)]
mod tests;
mod topics;

use super::catalogue::{self, Mistake};
use super::command::Command;
use super::drive;
use super::slips::Driver;
use crate::games::chess::dice::Dice;
use crate::games::chess::rules::{Board, Role, Rules};
use crate::games::{Console, KnownMistake, Mistakes, Model, PlayError, Script, Setup, WrongStep};
use crate::rng::Rng;

pub struct Pieces;

impl Model for Pieces {
    fn catalogue(&self) -> &'static [KnownMistake] {
        Mistake::CATALOGUE
    }

    fn variants(&self, mistakes: Mistakes) -> Vec<Mistakes> {
        catalogue::variants(mistakes)
    }

    fn play(&self, console: &mut Console<'_>, mistakes: Mistakes) -> Result<(), PlayError> {
        let mut driver = Driver::new(mistakes);
        drive(console, |command| driver.obey(command))
    }

    fn topics(&self) -> &'static [&'static str] {
        topics::ALL
    }

    fn generate(&self, topic: &str, rng: &mut Rng, _: Setup) -> Script {
        script(&topics::generate(topic, Dice(rng)))
    }

    fn is_fair(&self, script: &Script) -> bool {
        commands(script).is_some_and(|commands| are_fair(&commands))
    }

    /// The driver places pieces itself, so that needs no trust in the student's code.
    fn smaller(&self, larger: &Script, _: Setup) -> Vec<Script> {
        let lists = shrink::smaller(&commands(larger).unwrap_or_default());
        lists.iter().map(|list| script(list)).collect()
    }

    fn step(&self, script: &Script, expected: &[u8], actual: &[u8]) -> Option<WrongStep> {
        step::first_wrong(&script.stdin, expected, actual)
    }
}

fn commands(script: &Script) -> Option<Vec<Command>> {
    std::str::from_utf8(&script.stdin).ok()?.lines().map(|line| Command::parse(line).ok()).collect()
}

fn script(commands: &[Command]) -> Script {
    Script::of(commands.iter().map(|command| format!("{command}\n")).collect::<String>())
}

fn are_fair(commands: &[Command]) -> bool {
    let mut board = Board::default();
    commands.iter().all(|command| obey_if_fair(*command, &mut board))
}

/// Whether the command is inside the contract and has one answer, with or without the bonus.
fn obey_if_fair(command: Command, board: &mut Board) -> bool {
    let is_fair = match command {
        Command::Place(piece, square) => piece.role != Role::Pawn || !square.is_on_an_end_row(),
        Command::Moves(from) => {
            Rules::FULL.moves_from(board, from).eq(Rules::NO_BONUS.moves_from(board, from))
        }
        Command::Move(from, to) => {
            Rules::FULL.find_move(board, from, to) == Rules::NO_BONUS.find_move(board, from, to)
        }
        _ => true,
    };
    is_fair && command.obey(&Rules::FULL, board).is_ok()
}
