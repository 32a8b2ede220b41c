//! Compares what a run printed and wrote with what is expected. `None` means that it is right.

use crate::games::{Feedback, Game, Illustration};
use crate::model::{File, Shape};
use crate::record::Explanation;
use crate::suite::{Answer, OutputFile, Run};

pub fn pictured(picture: Feedback) -> Explanation {
    Explanation {
        sentence: picture.sentence,
        kind: picture.kind,
        figure: picture.figure,
        ..Explanation::default()
    }
}

pub fn compare_stdout(run: &Run, actual: &[u8]) -> Option<Explanation> {
    compare(run.stdout.as_ref()?, actual, run.example.as_deref())
}

/// Lets a built-in game forgive, or draw, an output that the comparison found `wrong`.
pub fn as_the_game_sees_it(
    game: &Game,
    run: &Run,
    actual: &[u8],
    mut wrong: Explanation,
) -> Option<Explanation> {
    let forgiven =
        game.forgive.map(|forgive| forgive(actual)).filter(|forgiven| forgiven != actual);
    if let Some(forgiven) = &forgiven {
        wrong = compare_stdout(run, forgiven)?;
    }
    let draw = || {
        game.illustrate?(
            &run.stdin,
            &run.stdout.as_ref()?.expected.as_ref()?.text,
            forgiven.as_deref().unwrap_or(actual),
        )
    };
    Some(match draw() {
        Some(Illustration::Place(place)) => {
            Explanation { sentence: format!("{place} {}", wrong.sentence), ..wrong }
        }
        Some(Illustration::Drawn(picture)) => pictured(picture),
        None => wrong,
    })
}

fn compare(answer: &Answer, actual: &[u8], example: Option<&str>) -> Option<Explanation> {
    if answer.accepts(actual) {
        return None;
    }
    let Some(expected) = &answer.expected else {
        return Some(Explanation::saying("There is no expected output."));
    };
    let mismatch = expected.explain(actual, example);
    Some(Explanation {
        sentence: mismatch.sentence,
        kind: mismatch.kind,
        diff: Some(mismatch.diff),
        ..Explanation::default()
    })
}

pub fn compare_file(wanted: &OutputFile, written: &[File]) -> Option<Explanation> {
    let name = &wanted.name;
    match (
        &wanted.answer,
        written.iter().find(|file| file.path == *name && file.shape == Shape::Regular),
    ) {
        (None, None) => None,
        (None, Some(_)) => Some(Explanation::saying(format!(
            "Your program left the file {name}, which should not exist."
        ))),
        (Some(_), None) => Some(
            Explanation::saying(format!("Your program did not write the file {name}.")).advising(
                "Use exactly that name, starting from the current folder. Links do not count.",
            ),
        ),
        (Some(answer), Some(file)) => {
            compare(answer, &file.bytes, None).map(|wrong| match file.bytes.is_empty() {
                true => Explanation {
                    diff: wrong.diff,
                    ..Explanation::saying(format!("The file {name} is empty."))
                }
                .advising("Close the file before the program ends."),
                false => Explanation {
                    sentence: format!(
                        "The file {name} is wrong. {}",
                        wrong.sentence.replacen("Your output", "It", 1)
                    ),
                    kind: format!("{name} {}", wrong.kind),
                    ..wrong
                },
            })
        }
    }
}
