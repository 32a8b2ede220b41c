//! Finding out why a student's blocks are wrong.

mod generate;
mod smaller;
mod step;
#[cfg(test)]
mod tests;

use super::catalogue::{self, Mistake};
use super::command::Command;
use crate::games::{Console, KnownMistake, Mistakes, Model, PlayError, Script, Setup, WrongStep};
use crate::rng::Rng;

/// The model of `tetris`.
pub struct Tetris;

impl Model for Tetris {
    fn catalogue(&self) -> &'static [KnownMistake] {
        Mistake::CATALOGUE
    }

    fn play(&self, console: &mut Console<'_>, mistakes: Mistakes) -> Result<(), PlayError> {
        super::drive(console, mistakes)
    }

    fn variants(&self, mistakes: Mistakes) -> Vec<Mistakes> {
        catalogue::variants(mistakes)
    }

    fn topics(&self) -> &'static [&'static str] {
        generate::TOPICS
    }

    fn generate(&self, topic: &str, rng: &mut Rng, _: Setup) -> Script {
        Script::of(generate::script(topic, rng))
    }

    fn is_fair(&self, script: &Script) -> bool {
        String::from_utf8_lossy(&script.stdin).lines().all(|line| match Command::parse(line) {
            Ok(Command::New(block)) => generate::REQUIRED_BLOCKS.contains(&block.letter),
            _ => true,
        })
    }

    fn smaller(&self, script: &Script, _: Setup) -> Vec<Script> {
        let scripts = smaller::smaller(&String::from_utf8_lossy(&script.stdin));
        scripts.into_iter().map(Script::of).collect()
    }

    fn step(&self, script: &Script, expected: &[u8], actual: &[u8]) -> Option<WrongStep> {
        step::step(&script.stdin, expected, actual)
    }
}
