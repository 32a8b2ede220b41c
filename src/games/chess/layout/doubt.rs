//! Whether a wrong step could be the fault of how the program was typed to or read.
//!
//! The probe sees only a few games, so a dialect can be incomplete. What is found here never earns
//! a mark. It only leaves the case to a person.

use super::description::quoted;
use super::dialect::{ChessDialect, Support};
use super::frame::{ODD, upright};
use super::observe::Observed;
use super::reference::{Command, EMPTY, Step, square_name};
use super::ruling::{Seen, first_wrong};
use super::{hints, words};
use crate::games::BlackBox;
use crate::model::File;

/// A menu's line holds other keys near the word "move".
const MOST_KEYS: usize = 4;
/// One or two of a side's pawns may be pinned.
const MOST_PAWNS: usize = 3;

/// The first step of a run that was not seen to be right.
pub struct WrongStep<'a> {
    pub dialect: &'a ChessDialect,
    pub program: &'a dyn BlackBox,
    pub folder: Option<&'a [File]>,
    pub steps: &'a [Step],
    pub at: usize,
    pub observed: &'a Observed,
}

impl WrongStep<'_> {
    /// Why neither a pass nor a failure would be fair.
    pub fn excuse(&self) -> Option<String> {
        self.misread().or_else(|| self.interrupted()).or_else(|| self.needs_another_line())
    }

    fn had_no_effect(&self) -> bool {
        let step = &self.steps[self.at];
        step.before != step.after && self.observed.seen[self.at] == Seen::Shown(step.before, None)
    }

    /// The board may be right, but drawn as the first one was not, as with a king in red.
    fn misread(&self) -> Option<String> {
        let (step, reply) = (&self.steps[self.at], self.observed.reply(self.at)?);
        let typed = quoted(&reply.typed);
        let Some(drawn) = self.dialect.frame.boards_with_odd_cells(&reply.lines).pop() else {
            let (next, seen) = (self.steps.get(self.at + 1)?, self.observed.seen.get(self.at + 1)?);
            let was_made = step.is_legal_move() && next.is_legal_move() && seen.is_right(next);
            return (was_made && self.had_no_effect()).then(|| {
                format!(
                    "Your program seems to carry out {typed}, but no board could be read after it."
                )
            });
        };
        let board = upright(&drawn, &step.after);
        let square = (0..64).find(|at| board[*at] == ODD && step.after[*at] != EMPTY)?;
        (0..64).all(|at| [ODD, step.after[at]].contains(&board[at])).then(|| {
            let square = square_name(square);
            format!(
                "After {typed}, your program draws {square} unlike any piece on its first board."
            )
        })
    }

    fn interrupted(&self) -> Option<String> {
        let Self { steps, at, observed, .. } = *self;
        if observed.seen[at] != Seen::Shown(steps[at].before, None) {
            return None;
        }
        let mut replies = (at.saturating_sub(1)..=at).filter_map(|at| observed.reply(at));
        if let Some(reply) = replies.find(|reply| words::asks_yes_or_no(&reply.text)) {
            let question = words::last_line(&reply.text).trim();
            return Some(format!("Your program asks \"{question:.60}\" in the middle of a game."));
        }
        (self.dialect.typing.form.len() > 1 && steps[..at].iter().any(Step::is_refusal)).then(|| {
            "Your program takes a move on several lines, and after refusing one it could not be \
             told which line it wanted."
                .to_owned()
        })
    }

    /// The step goes right after one more line, which answers a pause or a menu that was not seen.
    fn needs_another_line(&self) -> Option<String> {
        let Self { dialect, program, folder, steps, at, observed } = *self;
        // A case about a feature that the program lacks is lost, whatever its key then did.
        let mut keys = steps[..=at].iter().filter_map(|step| dialect.typing.key(step.command));
        if keys.any(|key| key.support == Support::Missing) {
            return None;
        }
        let follows_a_key = dialect.typing.key(steps[at.checked_sub(1)?].command).is_some();
        let is_gone = observed.seen[at] == Seen::Gone;
        let is_wrong_board =
            matches!(observed.seen[at], Seen::Shown(it, _) if it != steps[at].after);
        if !(self.had_no_effect() || follows_a_key && (is_gone || is_wrong_board)) {
            return None;
        }
        let goes_right = |line: &String| {
            let mut entries = dialect.typing.entries(&steps[..=at]);
            // With a kind of its own, it is not expected to pause as earlier entries did.
            entries[at + 1].kind = u8::MAX;
            entries[at + 1].lines.insert(0, line.clone());
            let again = dialect.observe_typing(program, &steps[..=at], &entries, folder);
            let shows_it =
                |reply| dialect.boards(reply, &steps[at].after).contains(&steps[at].after);
            first_wrong(&steps[..=at], &again.seen).is_none()
                && again.reply(at).is_some_and(shows_it)
        };
        let keys = dialect.typing.move_keys.iter().take(MOST_KEYS).cloned();
        let line = words::owned(&["", "j"]).into_iter().chain(keys).find(goes_right);
        let Some(line) = line.filter(|_| !self.is_the_other_sides_turn()) else {
            // How a program ended is told from its last run, which must be the case's own.
            if is_gone {
                dialect.observe(program, steps, folder);
            }
            return None;
        };
        Some(format!(
            "Your program carries out {} here only after {}, so it may be at a pause or a menu \
             that was not understood. The lines to type can be given in {}.",
            quoted(&dialect.typing.entries(&steps[at..=at])[1].lines),
            quoted(&[line]),
            hints::FILE
        ))
    }

    /// A program that has passed the turn wrongly may pass it back for any line, which is no excuse.
    fn is_the_other_sides_turn(&self) -> bool {
        let Self { dialect, program, folder, .. } = *self;
        let step = &self.steps[self.at];
        let Command::Move(request) = step.command else { return false };
        let is_white = step.before[request.from.index()].is_ascii_lowercase();
        let (pawn, ranks) = if is_white { (b'P', 8..48) } else { (b'p', 16..56) };
        let pushes = ranks.map(|from| (from, if is_white { from + 8 } else { from - 8 }));
        let possible =
            pushes.filter(|(from, to)| step.before[*from] == pawn && step.before[*to] == EMPTY);
        possible.take(MOST_PAWNS).any(|(from, to)| {
            let steps = &self.steps[..=self.at];
            let mut entries = dialect.typing.entries(steps);
            entries[self.at + 1].lines = dialect.typing.move_lines(from, to);
            let again = dialect.observe_typing(program, steps, &entries, folder);
            matches!(again.seen.get(self.at), Some(Seen::Shown(board, _)) if board[to] == pawn)
        })
    }
}
