//! One-box Sokoban on three patterns of board, as `specs/sokoban/handout.md` describes it.

mod board;
mod catalogue;
mod generate;
mod input;
mod level;
mod model;
#[cfg(test)]
mod model_tests;
mod plan;
mod rules;
mod shrink;
mod slips;
#[cfg(test)]
mod tests;

use super::{Console, Game, PlayError};
use input::Input;
use slips::Slips;

pub const GAME: Game = Game { model: Some(&model::Sokoban), ..Game::new("sokoban", play) };

pub fn play(console: &mut Console<'_>) -> Result<(), PlayError> {
    play_with(console, Slips::NONE)
}

fn play_with(console: &mut Console<'_>, slips: Slips) -> Result<(), PlayError> {
    console.refuse_args()?;
    let (mut input, output) = (Input::new(console.input), &mut *console.output);
    let board = input.first_line()?;
    let refusals = slips.refusals(board);
    refusals.iter().try_for_each(|refusal| writeln!(output, "{refusal}"))?;
    if !slips.plays_after(&refusals) {
        return Ok(());
    }
    let mut level = slips.as_read(input.level(board)?);
    let mut turns = slips.start(&level, output)?;
    while let Some(key) = input.next_move()? {
        turns.play(&mut level, key, output)?;
        output.flush()?;
    }
    Ok(turns.finish(&mut level, output)?)
}
