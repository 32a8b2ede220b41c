//! Assessment out why a student's game is wrong.
//!
//! The ghosts are random, so no game can be played again or shrunk. A mistake is named by ruling
//! out the others over many games.

mod generate;
#[cfg(test)]
mod tests;

use super::mistakes::Mistake;
use super::referee::Game;
use crate::games::{
    Console, KnownMistake, Mistakes, Model, PlayError, Playthrough, Script, Setup, WrongStep,
};
use crate::rng::Rng;

pub struct Pacman;

impl Model for Pacman {
    fn catalogue(&self) -> &'static [KnownMistake] {
        Mistake::CATALOGUE
    }

    fn play(&self, console: &mut Console<'_>, mistakes: Mistakes) -> Result<(), PlayError> {
        super::play_with(console, mistakes)
    }

    fn topics(&self) -> &'static [&'static str] {
        generate::TOPICS
    }

    fn generate(&self, topic: &str, rng: &mut Rng, _: Setup) -> Script {
        Script::of(generate::script(topic, rng))
    }

    fn prefixes(&self, _: &Script) -> Vec<Script> {
        Vec::new()
    }

    fn smaller(&self, _: &Script, _: Setup) -> Vec<Script> {
        Vec::new()
    }

    fn step(&self, _: &Script, _: &[u8], _: &[u8]) -> Option<WrongStep> {
        None
    }

    fn contradictions(
        &self,
        playthrough: &Playthrough<'_>,
    ) -> Option<Box<dyn Fn(Mistakes) -> Option<usize>>> {
        let game = Game::read(playthrough);
        Some(Box::new(move |mistakes| game.contradiction(mistakes)))
    }
}
