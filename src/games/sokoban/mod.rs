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
#[cfg(test)]
mod tests;

use super::{Console, Game, PlayError};
use input::Input;
use rules::Rules;

pub const GAME: Game = Game { model: Some(&model::Sokoban), ..Game::new("sokoban", play) };

pub fn play(console: &mut Console<'_>) -> Result<(), PlayError> {
    play_with(console, Rules::RIGHT)
}

fn play_with(console: &mut Console<'_>, rules: Rules) -> Result<(), PlayError> {
    console.refuse_args()?;
    let (mut input, output) = (Input::new(console.input), &mut *console.output);
    let board = input.first_line()?;
    let refusals = rules.refusals(board);
    refusals.iter().try_for_each(|refusal| writeln!(output, "{refusal}"))?;
    if !rules.plays_after(&refusals) {
        return Ok(());
    }
    let mut level = rules.as_read(input.level(board)?);
    let mut turns = rules.start(&level, output)?;
    while let Some(key) = input.next_move()? {
        turns.play(&mut level, key, output)?;
        output.flush()?;
    }
    Ok(turns.finish(&mut level, output)?)
}
