//! Finds out how a program wants to be spoken to, by trying things and watching the board.
//!
//! A spelling is believed only when it has its effect, so no guess can earn a mark by itself.

mod history;
mod opening;
mod promotion;
mod saving;
mod search;

use super::course::Course;
use super::hints::{self, Hints};
use super::manner::Manner;
use super::talk::{Entry, Talk};
use crate::games::{BlackBox, Dialect};
use crate::model::File;

struct Probe<'a> {
    program: &'a dyn BlackBox,
    hints: Hints,
    manner: Manner,
    /// All that it printed before the first move.
    menu: String,
    /// The same, and all that it prints in an ordinary game.
    help: String,
}

pub fn interpret(program: &dyn BlackBox, files: &[File]) -> Result<Box<dyn Dialect>, String> {
    let hints = Hints::among(files)?;
    let hinted_by = hints.as_ref().map(|_| hints::FILE);
    let hints = hints.unwrap_or_default();
    let (manner, talk) = opening::find(program, &hints)?;
    let menu = talk.opening.text.clone() + talk.replies.first().map_or("", |start| &start.text);
    let manner = Manner { hinted_by, ..manner };
    let mut probe = Probe { program, hints, manner, help: menu.clone(), menu };
    probe.learn_what_is_usual();
    probe.find_promotions();
    probe.find_undo_and_redo();
    probe.find_save_and_load();
    Ok(Box::new(probe.manner))
}

impl Probe<'_> {
    /// From legal moves, illegal ones, and nonsense, any of which may bring out a help text.
    fn learn_what_is_usual(&mut self) {
        let typing = &self.manner.typing;
        let played = typing.entries(&Course::steps_of("e2e3 a7a4 d7d6 a2a5 a2a3 a7a6"));
        let with = |word: &str| {
            let nonsense = Entry { lines: vec![word.to_owned()], kind: 1 };
            typing.entries(&[]).into_iter().chain([nonsense]).collect()
        };
        for entries in [played, with("j"), with("jinx")] {
            for reply in Talk::hold(self.program, &entries, None).replies.iter().skip(1) {
                self.manner.usual.learn(&reply.text);
                self.help += &reply.text;
            }
        }
        // A warning of check may speak of checkmate, but must not simply announce it.
        let check = typing.entries(&Course::steps_of("e2e4 e7e5 f2f4 d8h4 g2g3"));
        let talk = Talk::hold(self.program, &check, None);
        if let [_, _, _, _, warning, _] = &talk.replies[..]
            && self.manner.usual.announcement(&warning.text, None).is_none()
        {
            self.manner.usual.learn(&warning.text);
        }
    }
}
