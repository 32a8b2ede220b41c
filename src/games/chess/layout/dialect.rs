//! All that is known of how one program wants to be spoken to.

use std::collections::BTreeMap;

use super::conversation::Entry;
use super::frame::Frame;
use super::reference::{Command, Grid, Step, square_name};
use super::words::Usual;
use crate::games::chess::rules::Request;
use crate::model::File;

/// How one program draws its board, takes its commands and usually answers.
#[derive(Clone)]
pub struct ChessDialect {
    pub frame: Frame,
    pub typing: Typing,
    pub usual: Usual,
    pub is_flipped_for_black: bool,
    /// The name of the staff's file, if it had a say.
    pub hinted_by: Option<&'static str>,
}

/// What to type into a program for each command.
#[derive(Clone, Default)]
pub struct Typing {
    /// The answers that lead to the first move.
    pub start: Vec<String>,
    /// The lines for a move from e2 to e4.
    pub form: Vec<String>,
    /// The keys that its menus offer for a move. One may be needed where `form` works without it.
    pub move_keys: Vec<String>,
    /// White stands on the ranks that it calls 7 and 8.
    pub counts_from_the_top: bool,
    /// Each new piece's spelling, by its letter in a [`Grid`]. The default is a fifth letter.
    pub promotions: BTreeMap<u8, Promotion>,
    pub promotion_doubt: Option<String>,
    /// The new piece first shows on the board after the next one.
    pub is_promotion_late: bool,
    pub undo: Key,
    pub redo: Key,
    pub save: Key,
    /// A load's lines begin where the program starts, before any menu.
    pub load: Key,
    /// The folder after the probe's save, and the position in it.
    pub sample_save: Option<(Vec<File>, Grid)>,
}

/// How a program is told what a pawn becomes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Promotion {
    /// Follows the move on its line, and may be empty.
    Suffix(String),
    Answer(String),
}

/// What to type for an undo, a redo, a save or a load.
#[derive(Clone, Default)]
pub struct Key {
    pub lines: Vec<String>,
    pub support: Support,
    /// It prints no new board, so only the next move shows what it did.
    pub is_quiet: bool,
}

/// Whether a program has a command.
#[derive(Clone, Default, PartialEq, Eq)]
pub enum Support {
    /// Nothing that was tried had any effect, and nothing suggests that something else would.
    #[default]
    Missing,
    /// It has an effect, right or wrong.
    Found,
    /// Why the program may well have the feature, behind something that was not tried.
    InDoubt(String),
}

impl Typing {
    pub fn move_lines(&self, from: usize, to: usize) -> Vec<String> {
        let name =
            |square| square_name(if self.counts_from_the_top { square ^ 0o70 } else { square });
        let (from, to) = (name(from), name(to));
        // Through stand-ins, since the first square may itself be e4.
        let names = [
            ("e2", "\u{1}", from.clone()),
            ("E2", "\u{2}", from.to_uppercase()),
            ("e4", "\u{3}", to.clone()),
            ("E4", "\u{4}", to.to_uppercase()),
        ];
        let fill = |line: &String| {
            let open =
                names.iter().fold(line.clone(), |line, (old, gap, _)| line.replace(old, gap));
            names.iter().fold(open, |line, (_, gap, new)| line.replace(gap, new))
        };
        self.form.iter().map(fill).collect()
    }

    pub fn key(&self, command: Command) -> Option<&Key> {
        match command {
            Command::Undo => Some(&self.undo),
            Command::Redo => Some(&self.redo),
            Command::Save => Some(&self.save),
            Command::Load => Some(&self.load),
            Command::Move(_) | Command::Invalid => None,
        }
    }

    fn entry(&self, step: &Step) -> Entry {
        let Command::Move(Request { from, to, promotion }) = step.command else {
            let key = self.key(step.command);
            let lines = key.map_or_else(|| vec![step.line.clone()], |key| key.lines.clone());
            return Entry { lines, kind: step.line.bytes().next().unwrap_or_default() };
        };
        let mut lines = self.move_lines(from.index(), to.index());
        if let Some(role) = promotion {
            let letter = role.letter().to_ascii_lowercase() as u8;
            let is_white = step.before[from.index()].is_ascii_lowercase();
            let piece = if is_white { letter } else { letter.to_ascii_uppercase() };
            let usual = Promotion::Suffix(char::from(letter).into());
            match (self.promotions.get(&piece).unwrap_or(&usual), lines.last_mut()) {
                (Promotion::Suffix(suffix), Some(last)) => *last += suffix,
                (Promotion::Answer(answer), _) if step.promotes() => lines.push(answer.clone()),
                _ => {}
            }
        }
        Entry { lines, kind: 1 + u8::from(step.is_legal_move()) + u8::from(step.promotes()) }
    }

    /// The start and then an entry for each step, in one run. A load has a start of its own.
    pub fn entries(&self, steps: &[Step]) -> Vec<Entry> {
        let loads = steps.first().is_some_and(|step| step.command == Command::Load);
        let start = Entry { lines: if loads { Vec::new() } else { self.start.clone() }, kind: 0 };
        [start].into_iter().chain(steps.iter().map(|step| self.entry(step))).collect()
    }
}
