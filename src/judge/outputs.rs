//! Compares what a run printed and wrote with what is expected.

use crate::compare::{Expected, Mismatch, Mode};
use crate::games::{Feedback, Game, Illustration};
use crate::model::{File, Shape};
use crate::record::{Cause, Excerpt, Explanation, FileProblem, Role};
use crate::suite::{Answer, OutputFile, Run};

/// A game's own account of a wrong output.
pub fn of_game(Feedback { sentence, kind, figure }: Feedback) -> Explanation {
    Explanation { figure, ..Explanation::of(Cause::Said(sentence)).like(kind) }
}

/// Whether `actual` is right, once `game` has taken out what its handout also allows.
pub fn accepts(answer: &Answer, actual: &[u8], game: Option<&Game>) -> bool {
    let forgive = game.and_then(|game| game.forgive);
    answer.accepts(actual) || forgive.is_some_and(|forgive| answer.accepts(&forgive(actual)))
}

/// How `actual` differs from `answer`, if it does and the answer is known.
pub fn mismatch(answer: &Answer, actual: &[u8]) -> Option<Mismatch> {
    if answer.accepts(actual) {
        return None;
    }
    Some(answer.expected.as_ref()?.explain(actual, answer.example.as_deref()))
}

/// Shows what a run that ended badly had `printed`, in the form that suits the right `answer`.
pub fn set_beside(answer: &Answer, printed: &[u8], explanation: &mut Explanation) {
    let is_printed = |excerpt: &Excerpt| excerpt.role == Role::Printed;
    if matches!(explanation.cause, Cause::Exit { .. }) {
        explanation.diff = mismatch(answer, printed).map(|mismatch| mismatch.diff);
        // Where only one output is right, the diff or its absence says all.
        if answer.expected.is_some() && !matches!(answer.comparison.mode, Mode::Regex | Mode::Any)
            || explanation.diff.is_some()
        {
            explanation.outputs.retain(|excerpt| !is_printed(excerpt));
        }
    } else if answer.expected.as_ref().is_some_and(Expected::is_binary)
        && let Some(excerpt) = explanation.outputs.iter_mut().find(|it| is_printed(it))
    {
        *excerpt = Excerpt::of_binary(Role::Printed, printed);
    }
}

/// What is wrong with `actual` as the output for `stdin`, if anything. A game may draw it.
pub fn wrong_output(
    answer: &Answer,
    stdin: &[u8],
    actual: &[u8],
    game: Option<&Game>,
) -> Option<Explanation> {
    if accepts(answer, actual, game) {
        return None;
    }
    let Some(expected) = &answer.expected else { return Some(Explanation::of(Cause::NoAnswer)) };
    let forgiven = game.and_then(|game| game.forgive).map(|forgive| forgive(actual));
    let actual = forgiven.as_deref().unwrap_or(actual);
    let place = match game.and_then(|game| game.illustrate?(stdin, &expected.text, actual)) {
        Some(Illustration::Drawn(feedback)) => return Some(of_game(feedback)),
        Some(Illustration::Place(place)) => Some(place),
        None => None,
    };
    let mismatch = expected.explain(actual, answer.example.as_deref());
    Some(Explanation::of_mismatch(mismatch, |difference| Cause::Differs { difference, place }))
}

pub fn first_wrong_file(run: &Run, written: &[File]) -> Option<Explanation> {
    run.output_files.iter().find_map(|wanted| wrong_file(wanted, written))
}

/// What is wrong with one file among those that a run left, if anything.
pub fn wrong_file(wanted: &OutputFile, written: &[File]) -> Option<Explanation> {
    let cause = |problem| Cause::File { name: wanted.name.to_string(), problem };
    let file = written.iter().find(|file| file.path == wanted.name && file.shape == Shape::Regular);
    Some(match (&wanted.answer, file) {
        (None, None) => return None,
        (None, Some(_)) => Explanation::of(cause(FileProblem::Unwanted)),
        (Some(_), None) => Explanation::of(cause(FileProblem::Missing)),
        (Some(Answer { expected: None, .. }), Some(_)) => Explanation::of(Cause::NoAnswer),
        (Some(answer), Some(file)) => {
            let Mismatch { difference, symptom, diff } = mismatch(answer, &file.bytes)?;
            let explanation = if file.bytes.is_empty() {
                Explanation::of(cause(FileProblem::Empty))
            } else {
                Explanation::of(cause(FileProblem::Differs(difference)))
                    .like((&wanted.name, symptom))
            };
            Explanation { diff: Some(diff), ..explanation }
        }
    })
}
