//! Reads a student's output as one answer for each command.

use crate::games::step::trimmed_lines;
use crate::games::{Feedback, Illustration};
use crate::model::figure::{Block, Layout, Panel};
use crate::text::visible_lines;

/// The labels and the ranks; with the lost units, all of a screen that is always there.
const BOARD_LINES: usize = 9;
const SCREEN_LINES: usize = BOARD_LINES + 2;
const CHECK: &str = "Check!";
const MESSAGES: [&str; 6] = [
    "Illegal move",
    "Invalid input",
    "Nothing to undo",
    "Nothing to redo",
    "Game saved",
    "No saved game",
];

pub fn is_prompt(line: &str) -> bool {
    matches!(line, "Player 1:" | "Player 2:")
}

/// Drops `Check!` where the handout leaves it open: before a checkmate, and again after a message.
pub fn forgive(output: &[u8]) -> Vec<u8> {
    let lines: Vec<&[u8]> = output.split_inclusive(|byte| *byte == b'\n').collect();
    let text = |index: usize| {
        lines.get(index).and_then(|line| str::from_utf8(line).ok()).unwrap_or_default().trim_end()
    };
    let mut is_in_check = false;
    let is_kept = |index: &usize| {
        let before = index.checked_sub(1).map_or("", text);
        if before.starts_with("Lost units (2):") {
            is_in_check = text(*index) == CHECK;
        }
        text(*index) != CHECK
            || !(text(index + 1).starts_with("Checkmate!")
                || (is_in_check && MESSAGES.contains(&before)))
    };
    (0..lines.len()).filter(is_kept).flat_map(|index| lines[index]).copied().collect()
}

/// Names the command whose answer is the first wrong one. A wrong ruling is drawn on the board that
/// it was about; a diff shows anything else best.
pub fn illustrate(input: &[u8], expected: &[u8], actual: &[u8]) -> Option<Illustration> {
    let [expected, actual] = [expected, actual].map(trimmed_lines);
    let [expected, actual] = [&expected, &actual]
        .map(|lines| lines.split_inclusive(|line| is_prompt(line)).collect::<Vec<_>>());
    let number = (0..expected.len()).find(|index| expected.get(*index) != actual.get(*index))?;
    let command = visible_lines(input).nth(number.checked_sub(1)?)?;
    let (right, given) = (expected[number], *actual.get(number)?);
    let named = format!("\"{command}\" (line {number} of the input)");

    let is_screen = |answer: &[String]| answer.first() == expected[0].first();
    let message = |answer: &'_ [String]| {
        MESSAGES.into_iter().find(|message| answer.first().is_some_and(|line| line == message))
    };
    let board_before = || expected[..number].iter().copied().rfind(|answer| is_screen(answer));
    let ruling =
        |answer: &[String]| answer.iter().skip(SCREEN_LINES).find(|line| !is_prompt(line)).cloned();
    let (sentence, kind, title, screen) = match (message(right), message(given)) {
        (Some(right), None) if is_screen(given) => (
            format!("Your program carried out {named}, but should say \"{right}\"."),
            right,
            "before",
            board_before()?,
        ),
        (None, Some(given)) => (
            format!("Your program says \"{given}\" to {named}, but should carry it out."),
            "refused",
            "before",
            board_before()?,
        ),
        (Some(right), Some(given)) if right != given => (
            format!("Your program says \"{given}\" to {named}, but should say \"{right}\"."),
            "message",
            "before",
            board_before()?,
        ),
        (None, None)
            if right.get(..SCREEN_LINES) == given.get(..SCREEN_LINES)
                && ruling(right).is_some() != ruling(given).is_some() =>
        {
            let sentence = match (ruling(right), ruling(given)) {
                (Some(right), _) => {
                    format!("After {named}, your program should say \"{right}\", but does not.")
                }
                (None, given) => {
                    format!("After {named}, your program says \"{}\", but should not.", given?)
                }
            };
            (sentence, "ruling", "after", right)
        }
        _ => {
            return Some(Illustration::Place(format!("It goes wrong at {named}.")));
        }
    };
    let board = Panel::of_lines(screen.iter().take(BOARD_LINES).cloned().collect());
    let caption = Block::Caption(format!("The board {title} that command:"));
    let blocks = vec![caption, Block::Panels(vec![board], Layout::default())];
    Some(Illustration::Drawn(Feedback::new(kind, sentence, blocks)))
}
