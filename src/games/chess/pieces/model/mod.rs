//! Finding out why the pieces are wrong.

mod shrink;
mod step;
#[cfg(test)]
mod tests;
mod topics;

use super::catalogue::{self, Mistake};
use super::command::{Command, are_fair};
use super::drive;
use super::driver::Driver;
use crate::games::chess::dice::Dice;
use crate::games::{Console, KnownMistake, Mistakes, Model, PlayError, Script, Setup, WrongStep};
use crate::rng::Rng;

/// The model of `chess-pieces`.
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
