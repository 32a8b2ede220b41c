//! One key, and what the program made of it.

use super::evidence;
use super::printout::{Mention, Printout};
use crate::games::Feedback;
use crate::games::pacman::board::{GHOSTS, Key, NAMES, PACMAN, Positions, START, Square};
use crate::model::Figure;
use crate::text::listed;

/// One key, with the positions before and after it.
pub struct Turn<'a> {
    /// The key's line in the input.
    pub number: usize,
    pub key: Key,
    pub printout: &'a Printout,
    /// Whether the program ended by itself after this turn.
    pub is_final: bool,
    /// Pacman's square before the key, and the one that the key leads to.
    pub from: Square,
    pub target: Square,
    /// Whether the program took the key as a move, rightly or not.
    pub is_move: bool,
    pub before: Positions,
    pub after: Positions,
}

impl<'a> Turn<'a> {
    pub fn new(
        number: usize,
        (key, printout): &'a (Key, Printout),
        before: Positions,
        is_final: bool,
    ) -> Self {
        let from = before[PACMAN].unwrap_or(START[PACMAN]);
        let target = from.step(*key);
        let mut after = printout.positions;
        let has_left = after[PACMAN].is_some_and(|square| square != from);
        let is_move = if target.is_on_board() {
            has_left || printout.invalid < Mention::InPrompt
        } else {
            has_left && printout.invalid == Mention::Absent
        };
        if is_move {
            after[PACMAN].get_or_insert(target);
        } else {
            after = std::array::from_fn(|character| after[character].or(before[character]));
        }
        Self { number, key: *key, printout, is_final, from, target, is_move, before, after }
    }

    /// The first character whose position changed, with its old and new squares.
    pub fn first_to_move(&self) -> Option<(&'static str, Square, Square)> {
        (0..NAMES.len()).find_map(|character| {
            let (old, new) = (self.before[character]?, self.after[character]?);
            (old != new).then_some((NAMES[character], old, new))
        })
    }

    /// The ghost that this turn put on Pacman's square, and that square.
    pub fn catcher(&self) -> Option<(&'static str, Square)> {
        if !self.is_move && self.first_to_move().is_none() {
            return None;
        }
        let square = self.after[PACMAN]?;
        let ghost = GHOSTS.into_iter().find(|ghost| self.after[*ghost] == Some(square))?;
        Some((NAMES[ghost], square))
    }

    pub fn steps_where_a_ghost_was(&self) -> bool {
        self.is_move && self.before[GHOSTS].contains(&self.after[PACMAN])
    }

    /// Whether the program ended here, in a way that tells the player of a catch.
    pub fn claims_a_catch(&self) -> bool {
        let says_so = self.printout.game_over != Mention::Absent || self.printout.score.is_some();
        self.is_move && self.is_final && says_so
    }

    /// Feedback with the boards before and after. `what` completes "On turn 3 (key D, right), ".
    pub fn drawn(&self, kind: &str, what: &str) -> Feedback {
        let [before, after] =
            ["before", "after"].map(|when| format!("{when} turn {}", self.number));
        let blocks = evidence::boards([(&before, &self.before), (&after, &self.after)], false);
        Feedback { figure: Figure { blocks }, ..self.quoted(kind, what) }
    }

    /// Shows both the boards and the output, for words that are wrong for those positions.
    pub fn drawn_and_quoted(&self, kind: &str, what: &str) -> Feedback {
        let mut feedback = self.drawn(kind, what);
        feedback.figure.blocks.extend(self.quoted(kind, what).figure.blocks);
        feedback
    }

    /// As `drawn`, but with what the program printed in place of the boards.
    pub fn quoted(&self, kind: &str, what: &str) -> Feedback {
        let (letter, direction) = (self.key.letter(), self.key);
        let sentence = format!("On turn {} (key {letter}, {direction}), {what}", self.number);
        Feedback::new(kind, sentence, evidence::excerpt(self.printout, "after that key"))
    }

    pub fn unprinted_positions(&self) -> Feedback {
        let unprinted = NAMES.iter().zip(self.printout.positions).filter(|(_, at)| at.is_none());
        let names: Vec<_> = unprinted.map(|(name, _)| *name).collect();
        let what = format!(
            "your program printed no position for {}, so the turn cannot be checked. After every \
             valid move{}, print all five in the form \"{}: (x,y)\".",
            listed(&names, "or"),
            if self.is_final { ", the last one too" } else { "" },
            names.first().unwrap_or(&NAMES[PACMAN]),
        );
        self.quoted("positions not printed", &what)
    }
}
