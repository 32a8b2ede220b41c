//! Plays a script with a program in its own dialect, and reads what each step did.

use super::conversation::{Conversation, Entry, Reply};
use super::dialect::{ChessDialect, Support};
use super::frame::upright;
use super::reference::{Command, End, Grid, Reference, START, Step};
use super::ruling::{self, Seen};
use super::{description, doubt, feedback, words};
use crate::games::{Assessment, BlackBox, Dialect, PlayError, Reading, RunEnd};
use crate::model::File;

const LAST_LINES: usize = 4;
const RESTART: &str = "(start it again)\n";

/// The steps of one run.
pub struct Observed {
    /// One for each step, until the program is gone.
    pub seen: Vec<Seen>,
    pub run: Conversation,
}

impl Observed {
    /// The reply to a step. The run's first reply is to the start, not to a step.
    pub fn reply(&self, step: usize) -> Option<&Reply> {
        self.run.replies.get(step + 1)
    }
}

impl ChessDialect {
    pub fn boards(&self, reply: &Reply, wanted: &Grid) -> Vec<Grid> {
        self.frame.boards(&reply.lines).iter().map(|drawn| upright(drawn, wanted)).collect()
    }

    pub fn observe(
        &self,
        program: &dyn BlackBox,
        steps: &[Step],
        folder: Option<&[File]>,
    ) -> Observed {
        self.observe_typing(program, steps, &self.typing.entries(steps), folder)
    }

    /// The same, with the start and each step typed as `entries` has them.
    pub fn observe_typing(
        &self,
        program: &dyn BlackBox,
        steps: &[Step],
        entries: &[Entry],
        folder: Option<&[File]>,
    ) -> Observed {
        let run = Conversation::hold(program, entries, folder);
        let replies = run.replies.get(1..).unwrap_or_default();
        let mut seen = Vec::new();
        for (at, (step, reply)) in steps.iter().zip(replies).enumerate() {
            let run_end = if at + 1 == replies.len() { run.end } else { RunEnd::Waiting };
            seen.push(match (self.doubt(step), step.command) {
                (Some(reason), _) => Seen::Unread(reason.clone()),
                (None, Command::Save) => self.save(step, &run, run_end),
                _ => self.step(step, reply, run_end),
            });
        }
        seen.extend((seen.len() < steps.len()).then_some(Seen::Gone));
        overlook_idle_claims(steps, &mut seen);
        Observed { seen, run }
    }

    fn doubt(&self, step: &Step) -> Option<&String> {
        match self.typing.key(step.command).map(|key| &key.support) {
            Some(Support::InDoubt(reason)) => Some(reason),
            _ if step.promotes() => self.typing.promotion_doubt.as_ref(),
            _ => None,
        }
    }

    /// The file's format is the program's own. It need only depend on the position.
    fn save(&self, step: &Step, run: &Conversation, run_end: RunEnd) -> Seen {
        let differs = |(files, board): &(Vec<File>, Grid)| {
            *board == step.after || run.files.iter().any(|file| !files.contains(file))
        };
        match self.typing.sample_save.as_ref().is_some_and(differs) {
            true => Seen::Shown(step.after, None),
            false if run_end == RunEnd::Crashed => Seen::Gone,
            false => Seen::NotSaved,
        }
    }

    fn step(&self, step: &Step, reply: &Reply, run_end: RunEnd) -> Seen {
        let boards = self.boards(reply, &step.after);
        let has_ended = run_end != RunEnd::Waiting;
        let likely = (has_ended || step.end.is_some()).then_some(step.end);
        let may_end = step.is_legal_move() || step.end.is_some() || step.is_refusal() && has_ended;
        let end = if may_end { self.usual.announcement(&reply.text, likely) } else { None };
        let is_quiet = self.typing.key(step.command).is_some_and(|key| key.is_quiet)
            || step.promotes() && self.typing.is_promotion_late;
        // At the end, the last move may never be drawn, and a new game may be.
        let is_over_rightly = end.is_some()
            && (boards.contains(&step.after)
                || boards.iter().all(|board| [step.before, START].contains(board)));
        let board = match boards.last() {
            _ if is_quiet || is_over_rightly => step.after,
            Some(board) => *board,
            None if step.command == Command::Load => START,
            None => step.before,
        };
        let asks_to_go_on = words::asks_yes_or_no(&reply.text);
        match (end, step.end) {
            (None, Some(right)) if run_end == RunEnd::Exited || asks_to_go_on => {
                Seen::Unread(format!(
                    "Your program stops the game at {right}, but prints no line with \"{right}\"."
                ))
            }
            (None, _) if has_ended && [step.before, step.after].contains(&board) => Seen::Gone,
            _ => Seen::Shown(board, end),
        }
    }
}

/// A program that calls a check "checkmate" and plays on loses only the cases about checkmate.
fn overlook_idle_claims(steps: &[Step], seen: &mut [Seen]) {
    let subject: Option<End> = steps.last().and_then(|step| step.end);
    let shows = |(step, seen): (&Step, &Seen)| {
        step.before != step.after && matches!(seen, Seen::Shown(board, _) if *board == step.after)
    };
    let last_shown = steps.iter().zip(&*seen).rposition(shows).unwrap_or(0);
    for each in &mut seen[..last_shown] {
        if let Seen::Shown(_, claim) = each {
            *claim = claim.filter(|claim| Some(*claim) == subject);
        }
    }
}

fn as_input<'a>(replies: impl IntoIterator<Item = &'a Reply>) -> Vec<u8> {
    let lines = replies.into_iter().flat_map(|reply| &reply.typed);
    lines.flat_map(|line| line.bytes().chain([b'\n'])).collect()
}

impl Dialect for ChessDialect {
    fn describe(&self) -> String {
        description::of(self)
    }

    /// A load always starts the program again, since that is what a saved game is for, and since
    /// many programs load only from their opening menu.
    fn read(&self, program: &dyn BlackBox, script: &[u8]) -> Result<Reading, PlayError> {
        let reference = Reference::of(script)?;
        let is_stray = |at: &usize| {
            reference.steps[*at].command == Command::Load
                && reference.steps[..*at].last().is_none_or(|step| step.command != Command::Save)
        };
        if let Some(at) = (0..reference.steps.len()).find(is_stray) {
            let reason = format!("the load on line {} does not directly follow a save", at + 1);
            return Err(PlayError::OutsideContract(reason));
        }
        let (mut seen, mut typed, mut folder) = (Vec::new(), Vec::new(), None);
        let (mut assessment, mut last_words) = (Assessment::Right, Vec::new());
        for steps in reference.steps.chunk_by(|_, next| next.command != Command::Load) {
            let mut observed = self.observe(program, steps, folder.as_deref());
            let wrong = ruling::first_wrong(steps, &observed.seen);
            typed.extend(folder.iter().flat_map(|_| RESTART.bytes()));
            let read = observed.run.replies.iter().take(wrong.unwrap_or(steps.len()) + 2);
            typed.extend(as_input(read));
            if let Some(at) = wrong {
                let folder = folder.as_deref();
                let step = doubt::WrongStep {
                    dialect: self,
                    program,
                    folder,
                    steps,
                    at,
                    observed: &observed,
                };
                if let Some(reason) = step.excuse() {
                    observed.seen[at] = Seen::Unread(reason);
                }
                let reply = observed.reply(at);
                assessment = feedback::assessment(self, steps, at, &observed.seen[at], reply);
                let told = reply.filter(|reply| self.frame.boards(&reply.lines).is_empty());
                let lines: Vec<&str> = told.iter().flat_map(|reply| reply.text.lines()).collect();
                last_words = lines[lines.len().saturating_sub(LAST_LINES)..].join("\n").into();
            }
            seen.extend(observed.seen);
            folder = Some(observed.run.files);
            if wrong.is_some() {
                break;
            }
        }
        let transcript = ruling::transcript(&reference, &seen);
        Ok(Reading { transcript, typed, last_words, assessment })
    }
}
