//! Finds out how a program wants to be spoken to, by trying things and watching the board.
//!
//! A spelling is believed only when it has its effect, so no guess can earn a mark by itself.

mod history;
mod opening;
mod promotion;
mod saving;
mod search;

use super::conversation::{Conversation, Entry};
use super::dialect::ChessDialect;
use super::hints::{self, Hints};
use super::reference::Reference;
use super::words;
use crate::games::{BlackBox, Dialect};
use crate::model::File;

/// A program, and what has been learnt of it so far.
struct Probe<'a> {
    program: &'a dyn BlackBox,
    hints: Hints,
    dialect: ChessDialect,
    /// All that it printed before the first move.
    menu: String,
    /// The same, and all that it prints in an ordinary game.
    help: String,
}

pub fn interpret(program: &dyn BlackBox, files: &[File]) -> Result<Box<dyn Dialect>, String> {
    let hints = Hints::among(files)?;
    let hinted_by = hints.as_ref().map(|_| hints::FILE);
    let hints = hints.unwrap_or_default();
    let (dialect, run) = opening::find(program, &hints)?;
    let menu = run.opening.text.clone() + run.replies.first().map_or("", |start| &start.text);
    let dialect = ChessDialect { hinted_by, ..dialect };
    let mut probe = Probe { program, hints, dialect, help: menu.clone(), menu };
    probe.learn_what_is_usual();
    let keys = ["move", "play"].map(|topic| words::keys(&probe.help, &[topic]));
    probe.dialect.typing.move_keys = words::distinct(keys.concat());
    probe.find_promotions();
    probe.find_undo_and_redo();
    probe.find_save_and_load();
    Ok(Box::new(probe.dialect))
}

impl Probe<'_> {
    /// Learns its usual words from legal moves, illegal ones and nonsense. Any of them may bring
    /// out a help text.
    fn learn_what_is_usual(&mut self) {
        let typing = &self.dialect.typing;
        let played = typing.entries(&Reference::steps_of("e2e3 a7a4 d7d6 a2a5 a2a3 a7a6"));
        let with = |word: &str| {
            let nonsense = Entry { lines: vec![word.to_owned()], kind: 1 };
            typing.entries(&[]).into_iter().chain([nonsense]).collect()
        };
        for entries in [played, with("j"), with("jinx")] {
            for reply in Conversation::hold(self.program, &entries, None).replies.iter().skip(1) {
                self.dialect.usual.learn(&reply.text);
                self.help += &reply.text;
            }
        }
        // A warning of check may speak of checkmate, but must not simply announce it.
        let check = typing.entries(&Reference::steps_of("e2e4 e7e5 f2f4 d8h4 g2g3"));
        let run = Conversation::hold(self.program, &check, None);
        if let [_, _, _, _, warning, _] = &run.replies[..]
            && self.dialect.usual.announcement(&warning.text, None).is_none()
        {
            self.dialect.usual.learn(&warning.text);
        }
    }
}
