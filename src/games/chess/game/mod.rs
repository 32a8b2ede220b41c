//! Two players at one console, as `specs/chess/handout.md` describes it.

pub mod catalogue;
pub mod command;
mod history;
mod illustrate;
mod model;
pub mod notation;
mod reply;
mod save;

mod mistaken;
mod screen;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead};

use super::rules::Rules;
use crate::games::{Console, Folder, Mistakes, PlayError};
use catalogue::Mistake;
pub use illustrate::{forgive, illustrate};
use mistaken::Match;
pub use model::Chess;
use reply::Reply;
use screen::{Prompt, Scene, Screen};

/// What is printed at the start, or for one command.
pub struct Answer {
    pub text: String,
    /// What the text shows, if it has a screen.
    pub scene: Option<Scene>,
}

pub fn play(console: &mut Console<'_>, rules: Rules) -> Result<(), PlayError> {
    play_with(console, rules, Mistakes::NONE)
}

fn play_with(console: &mut Console<'_>, rules: Rules, mistakes: Mistakes) -> Result<(), PlayError> {
    console.refuse_args()?;
    answer_each(console.input, console.folder, rules, mistakes, |answer| {
        console.output.write_all(answer.text.as_bytes())?;
        console.output.flush()
    })
}

/// Plays a game, and hands each answer to `tell` before it reads the next command.
pub fn answer_each(
    input: &mut dyn BufRead,
    folder: &mut dyn Folder,
    rules: Rules,
    mistakes: Mistakes,
    mut tell: impl FnMut(Answer) -> io::Result<()>,
) -> Result<(), PlayError> {
    let (mut game, mut reply) = (Match::new(rules, mistakes), Reply::Screen);
    loop {
        let (mut text, mut scene) = (String::new(), None);
        if let Reply::Line(line) = reply {
            text = format!("{line}\n");
        }
        if reply == Reply::Screen || game.has(Mistake::ScreenAfterMessage) {
            let scene = scene.insert(game.scene()?);
            text += &Screen { scene, empty: &game.empty_squares() }.to_string();
        } else if !game.has(Mistake::NoPromptAfterMessage) {
            text += &format!("{}\n", Prompt(game.to_move()));
        }
        let is_over = scene.as_ref().is_some_and(|scene| scene.status.is_over());
        tell(Answer { text, scene })?;
        if is_over {
            return Ok(());
        }
        let Some((line, is_ended)) = command::read_line(input)? else { return Ok(()) };
        let is_spoilt = is_ended && game.has(Mistake::NewlineKept);
        reply = if is_spoilt { Reply::INVALID } else { game.obey(&line, folder)? };
    }
}
