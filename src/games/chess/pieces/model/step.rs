//! The first wrong answer, beside the board that it was about.

use super::Command;
use crate::games::WrongStep;
use crate::games::chess::column::clipped;
use crate::games::chess::pieces::answer::{Answer, Answers, Cells};
use crate::games::chess::pieces::mistake::without;
use crate::games::chess::rules::{Board, Rules};
use crate::text::{visible_lines, wrap};

/// That of a board, so that three columns fit on a line.
const WIDTH: usize = 25;

pub fn first_wrong(commands: &[Command], expected: &[u8], actual: &[u8]) -> Option<WrongStep> {
    let (mut expected, mut actual) = (Answers(expected), Answers(actual));
    let mut board = Board::default();
    let mut last_move = None;
    for (number, command) in (1..).zip(commands) {
        let before = board;
        if let Some(right) = command.obey(&Rules::FULL, &mut board).ok()? {
            // The replayed board would mislead in a case that expects something else.
            expected.next_like(&right).filter(|each| *each == right)?;
            let rest = actual.0;
            let given = actual.next_like(&right);
            if given.as_ref() != Some(&right) {
                let mut place = format!("command {number} ({command})");
                // A wrong board is the doing of the move before it.
                let before = match (command, last_move) {
                    (Command::Show, Some((cause, earlier))) => {
                        place += &format!(", after {cause}");
                        drawn(&Answer::Board(Cells::of(&earlier)))
                    }
                    (Command::Show, None) => Vec::new(),
                    _ => drawn(&Answer::Board(Cells::of(&before))),
                };
                let actual = match given {
                    Some(given) => [drawn(&given), differences(&right, &given)].concat(),
                    None => {
                        clipped(&visible_lines(rest).take(drawn(&right).len()).collect::<Vec<_>>())
                    }
                };
                return Some(WrongStep { place, before, expected: drawn(&right), actual });
            }
        }
        last_move =
            (matches!(command, Command::Move(..)) && board != before).then_some((command, before));
    }
    None
}

fn drawn(answer: &Answer) -> Vec<String> {
    let text = answer.to_string();
    let Answer::Board(_) = answer else { return wrap(&text, WIDTH) };
    let rows = text.lines().enumerate().map(|(row, line)| format!("{row} {line}"));
    ["  0  1  2  3  4  5  6  7".to_owned()].into_iter().chain(rows).collect()
}

/// Two long lists of squares are hard to compare by eye.
fn differences(right: &Answer, given: &Answer) -> Vec<String> {
    let (Answer::Squares(right), Answer::Squares(given)) = (right, given) else {
        return Vec::new();
    };
    let lists = [("missing", without(right, given)), ("extra", without(given, right))];
    let lists = lists.into_iter().filter(|(_, squares)| !squares.is_empty());
    lists
        .flat_map(|(word, squares)| wrap(&format!("({word}: {})", Answer::Squares(squares)), WIDTH))
        .collect()
}
