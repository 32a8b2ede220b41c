//! Two players at one console, as `specs/chess/handout.md` describes it.

mod catalogue;
mod command;
mod history;
mod illustrate;
mod model;
mod notation;
mod reply;
mod save;
mod scene;
mod screen;
mod slips;
#[cfg(test)]
mod tests;

use super::rules::Rules;
use crate::games::{Console, Mistakes, PlayError};
use catalogue::Mistake;
pub use illustrate::{forgive, illustrate};
pub use model::Chess;
use reply::Reply;
use screen::{Prompt, Screen};
use slips::Match;

pub fn play(console: &mut Console<'_>, rules: Rules) -> Result<(), PlayError> {
    play_match(console, Match::new(rules, Mistakes::NONE))
}

fn play_match(console: &mut Console<'_>, mut game: Match) -> Result<(), PlayError> {
    console.refuse_args()?;
    let mut reply = Reply::Screen;
    loop {
        if let Reply::Line(line) = reply {
            writeln!(console.output, "{line}")?;
        }
        if reply == Reply::Screen || game.has(Mistake::ScreenAfterMessage) {
            let scene = game.scene()?;
            write!(console.output, "{}", Screen { scene: &scene, empty: &game.empty_squares() })?;
            if scene.status.is_over() {
                return Ok(());
            }
        } else if !game.has(Mistake::NoPromptAfterMessage) {
            writeln!(console.output, "{}", Prompt(game.to_move()))?;
        }
        console.output.flush()?;
        let Some(line) = command::read_line(console.input)? else { return Ok(()) };
        reply = game.obey(&line, console.folder)?;
    }
}
