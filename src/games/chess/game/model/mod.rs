//! Finding out why a whole game of chess is wrong.
//!
//! Only `step` knows how a screen is laid out.

mod book;
mod plan;
mod positions;
mod refusals;
mod shrink;
mod step;
#[cfg(test)]
mod tests;
mod topics;
mod walk;

use super::catalogue::{self, Mistake};
use super::{play_with, save};
use crate::games::chess::dice::Dice;
use crate::games::chess::rules::Rules;
use crate::games::{Console, KnownMistake, Mistakes, Model, PlayError, Script, Setup, WrongStep};
use crate::rng::Rng;
use plan::Plan;

/// Each side to move, with nothing that a mistake in another part of the rules would trip over.
const SETUP_CHECKS: [(&str, &str); 2] = [
    (
        "-.-.-.K.\n.-.-.-.P\n-.-.-.-.\n.-.-.-.-\n-.-.-.-.\n.-.-.-.-\np.-.-.-.\n.k.-.-.-\nG8\nB1\n1\n",
        "l\na2a3\nh7h6\n",
    ),
    (
        "-.-.-.-.\n.-.-.-.-\n-K-.-.-.\nP-.-.-.-\n-.-.-.-p\n.-.-.-k-\n-.-.-.-.\n.-.-.-.-\nB6\nG3\n2\n",
        "l\na5a4\nh4h5\n",
    ),
];

/// The model of `chess`.
pub struct Chess;

impl Model for Chess {
    fn catalogue(&self) -> &'static [KnownMistake] {
        Mistake::CATALOGUE
    }

    fn variants(&self, mistakes: Mistakes) -> Vec<Mistakes> {
        catalogue::variants(mistakes)
    }

    fn play(&self, console: &mut Console<'_>, mistakes: Mistakes) -> Result<(), PlayError> {
        play_with(console, Rules::FULL, mistakes)
    }

    fn topics(&self) -> &'static [&'static str] {
        topics::ALL
    }

    fn generate(&self, topic: &str, rng: &mut Rng, setup: Setup) -> Script {
        topics::generate(topic, Dice(rng), setup).script()
    }

    fn is_fair(&self, script: &Script) -> bool {
        Plan::read(script).is_some_and(|game| game.is_fair())
    }

    fn setup_checks(&self) -> Vec<Script> {
        let trial = |(file, stdin)| Script { files: plan::folder(file), ..Script::of(stdin) };
        SETUP_CHECKS.map(trial).to_vec()
    }

    fn smaller(&self, script: &Script, setup: Setup) -> Vec<Script> {
        let games = Plan::read(script).map(|game| shrink::smaller(&game, setup));
        games.unwrap_or_default().iter().map(Plan::script).collect()
    }

    fn graded_files(&self) -> &'static [&'static str] {
        &[save::FILE]
    }

    fn step(&self, script: &Script, expected: &[u8], actual: &[u8]) -> Option<WrongStep> {
        step::first_wrong(&script.stdin, expected, actual)
    }
}
