//! Compares what was seen of each step with what the rules say, up to the first difference.
//!
//! Nothing after it counts: by then the lines that were typed may not mean what they were meant to.

use super::reference::{End, Grid, Reference, Step, draw};

/// What a program did at one step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seen {
    /// Where no board was printed, the last one stands.
    Shown(Grid, Option<End>),
    NotSaved,
    /// The program ended, or stopped answering.
    Gone,
    Unread(String),
}

impl Seen {
    pub fn is_right(&self, step: &Step) -> bool {
        *self == Self::Shown(step.after, step.end)
    }
}

pub fn first_wrong(steps: &[Step], seen: &[Seen]) -> Option<usize> {
    let is_right = |at: usize| seen.get(at).is_some_and(|seen| seen.is_right(&steps[at]));
    // Some programs draw a move before they refuse it, or before they ask what a pawn becomes. The
    // next move shows what they really did.
    let is_put_right = |at: usize| {
        (steps[at].is_refusal() || steps[at].promotes() && steps[at].end.is_none())
            && matches!(seen.get(at), Some(Seen::Shown(_, None)))
            && (at + 1..steps.len()).find(|next| !steps[*next].is_refusal()).is_some_and(|next| {
                steps[next].is_legal_move()
                    && steps[next].before == steps[at].after
                    && is_right(next)
            })
    };
    (0..steps.len()).find(|at| !is_right(*at) && !is_put_right(*at))
}

/// The reference's own output, and in place of the first wrong answer, what was seen.
pub fn transcript(reference: &Reference, seen: &[Seen]) -> Vec<u8> {
    let wrong = first_wrong(&reference.steps, seen);
    let right = &reference.steps[..wrong.unwrap_or(reference.steps.len())];
    let mut text = right.iter().fold(reference.opening.clone(), |text, step| text + &step.answer);
    text += &match wrong.map(|at| seen.get(at).unwrap_or(&Seen::Gone)) {
        None => String::new(),
        Some(Seen::Shown(board, end)) => {
            let board = draw(board, &char::from).lines().join("\n");
            format!("{board}\n({})\n", end.map_or("the game goes on".into(), |it| it.to_string()))
        }
        Some(Seen::NotSaved) => "(nothing is saved)\n".to_owned(),
        Some(Seen::Gone) => "(the program stops)\n".to_owned(),
        Some(Seen::Unread(_)) => "(the answer cannot be read)\n".to_owned(),
    };
    text.into_bytes()
}
