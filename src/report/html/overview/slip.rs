//! Tells a slip of format from a failure alone, for a student who has no suspect.

use crate::compare::{Difference, LineProblem};
use crate::model::MistakeKind;
use crate::record::{Cause, TurnProblem};

/// The kind of slip that `cause` is, unless a value may be what is wrong.
pub fn of(cause: &Cause) -> Option<MistakeKind> {
    use LineProblem::*;
    // On a game's board, a space or a capital is a value.
    let (Cause::Differs { difference: Difference::Line(line, problem), place: None }
    | Cause::Dialogue(_, TurnProblem::WrongText(Difference::Line(line, problem)))) = cause
    else {
        return None;
    };
    Some(match problem {
        Prompt(text) if unquoted(text).contains(char::is_alphabetic) => MistakeKind::ExtraOutput,
        Unwanted(Some(text)) if is_prompt(unquoted(text), *line) => MistakeKind::ExtraOutput,
        Joined | MissingBefore(None) | Unwanted(None) | Spacing(_) | Gap { .. } | End(_) => {
            MistakeKind::Spacing
        }
        LetterCase => MistakeKind::LetterCase,
        Lacks(text, _) | Extra(text, _) if is_punctuation(text) => MistakeKind::Punctuation,
        Has { has, wants, .. } if is_punctuation(has) && is_punctuation(wants) => {
            MistakeKind::Punctuation
        }
        _ => return None,
    })
}

fn unquoted(text: &str) -> &str {
    text.trim_matches('"')
}

/// An extra line may be a wrong answer. A prompt ends as one does, or else opens the output with
/// several words and no number.
fn is_prompt(text: &str, line: usize) -> bool {
    let is_greeting = line == 1 && text.contains(' ') && !text.contains(char::is_numeric);
    text.contains(char::is_alphabetic) && (is_greeting || text.ends_with([':', '?', '>', '：']))
}

fn is_punctuation(quoted: &str) -> bool {
    unquoted(quoted).chars().all(|c| ".,:;!? ".contains(c))
}
