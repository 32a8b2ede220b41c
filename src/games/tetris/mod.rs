//! The Tetris driver's protocol, as `specs/tetris/handout.md` describes it.

mod block;
mod catalogue;
mod classes;
mod command;
mod field;
mod illustrate;
mod model;
#[cfg(test)]
mod tests;

use super::{Console, Game, Illustration, Mistakes, PlayError};
use block::Block;
use classes::Classes;
use command::{Action, Command};
use illustrate::illustrate;

pub const GAME: Game = Game {
    illustrate: Some(|input, right, given| {
        illustrate(input, right, given).map(Illustration::Drawn)
    }),
    model: Some(&model::Tetris),
    ..Game::new("tetris", play)
};

pub fn play(console: &mut Console<'_>) -> Result<(), PlayError> {
    drive(console, Mistakes::NONE)
}

/// The driver, over classes that have these mistakes.
fn drive(console: &mut Console<'_>, mistakes: Mistakes) -> Result<(), PlayError> {
    console.refuse_args()?;
    let mut classes = Classes::new(mistakes);
    let mut block: Option<Block> = None;
    let mut is_falling = true;
    let mut line_number = 0_u64;
    while let Some(line) = console.read_line()? {
        line_number += 1;
        let outside = |reason: &str| {
            PlayError::OutsideContract(format!("line {line_number} of the input: {reason}"))
        };
        match (Command::parse(&line).map_err(|reason| outside(&reason))?, &mut block) {
            (Command::Quit, _) => break,
            (Command::New(new), block) => {
                writeln!(console.output, "{}", block.insert(classes.construct(&new)))?
            }
            (_, None) => {
                return Err(outside("the first command must be `new`, as in `new J 6 14`"));
            }
            (Command::Field, Some(block)) => write!(console.output, "{}", classes.draw(block))?,
            (Command::Act(action), Some(block)) => {
                is_falling ^= action == Action::StopOrRestart;
                let Some(method) = action.method(is_falling) else {
                    writeln!(console.output, "{block}")?;
                    continue;
                };
                let too_far = || outside("the block's position no longer fits an int");
                let new = classes.call(action, block).ok_or_else(too_far)?;
                writeln!(console.output, "{new}")?;
                if classes.shares(block, &new) {
                    let warning = "changed another block too. Is a field static?";
                    writeln!(console.output, "{method}() {warning}")?;
                }
                *block = new;
            }
        }
    }
    Ok(())
}
