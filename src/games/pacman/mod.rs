//! Pacman and four random ghosts, as `specs/pacman/handout.md` describes them.

mod board;
mod catalogue;
mod ghosts;
mod model;
mod play;
mod referee;
mod rules;
#[cfg(test)]
mod tests;

use super::{Console, Game, Mistakes, PlayError};
use crate::text::visible;
use board::Key;
use play::Match;
pub use referee::REFEREE;

pub const GAME: Game =
    Game { referee: Some(REFEREE), model: Some(&model::Pacman), ..Game::new("pacman", play) };

pub fn play(console: &mut Console<'_>) -> Result<(), PlayError> {
    play_with(console, Mistakes::NONE)
}

fn play_with(console: &mut Console<'_>, mistakes: Mistakes) -> Result<(), PlayError> {
    let options = Options::parse(console.args)?;
    let mut game = Match::new(options.seed, options.draws_grid, mistakes);
    game.open(console.output)?;
    for line_number in 1_u64.. {
        writeln!(console.output, "Your move:")?;
        let Some(line) = console.read_line()? else { break };
        let key = Key::parse(line.as_bytes()).ok_or_else(|| {
            PlayError::OutsideContract(format!(
                "line {line_number} of the input: \"{}\" is not a key; use W, A, S or D",
                visible(&line)
            ))
        })?;
        if game.obey(key, console.output)? {
            return game.end(console);
        }
    }
    Ok(())
}

#[derive(Default)]
struct Options {
    seed: u64,
    draws_grid: bool,
}

impl Options {
    fn parse(args: &[String]) -> Result<Self, PlayError> {
        let mut options = Self::default();
        let mut args = args.iter();
        while let Some(argument) = args.next() {
            match argument.as_str() {
                "--grid" => options.draws_grid = true,
                "--seed" => {
                    let seed = args.next().and_then(|seed| seed.parse().ok());
                    options.seed = seed.ok_or_else(|| {
                        let needs = format!("`--seed` needs a whole number from 0 to {}", u64::MAX);
                        PlayError::OutsideContract(needs)
                    })?;
                }
                other => {
                    let usage = "this game takes `--seed N` and `--grid`";
                    let complaint = format!("{usage}, not `{}`", visible(other));
                    return Err(PlayError::OutsideContract(complaint));
                }
            }
        }
        Ok(options)
    }
}
