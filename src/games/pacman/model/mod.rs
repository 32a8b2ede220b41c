//! Finding out why a student's game is wrong.
//!
//! The ghosts are random, so no game can be played again or shrunk. A mistake is named by ruling
//! out the others over many games.

mod generate;
#[cfg(test)]
mod tests;

use super::catalogue::Mistake;
use super::referee::GameLog;
use crate::games::{Console, KnownMistake, Mistakes, Model, PlayError, Playthrough, Script, Setup};
use crate::rng::Rng;

/// The model of `pacman`.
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

    fn contradictions(
        &self,
        playthrough: &Playthrough<'_>,
    ) -> Option<Box<dyn Fn(Mistakes) -> Option<usize>>> {
        let game = GameLog::read(playthrough);
        Some(Box::new(move |mistakes| game.contradiction(mistakes)))
    }
}
