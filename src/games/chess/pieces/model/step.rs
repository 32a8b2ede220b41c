//! The first wrong answer, beside the board that it was about.

use crate::games::WrongStep;
use crate::games::chess::column::clipped;
use crate::games::chess::pieces::answer::{Answer, Cells};
use crate::games::chess::pieces::command::Command;
use crate::games::chess::pieces::illustrate::{WrongAnswer, without};
use crate::model::figure::Panel;
use crate::text::{visible_lines, wrap};

/// Text is folded to the width of a board, so that three panels fit on a line.
const WIDTH: usize = 25;

pub fn first_wrong(input: &[u8], expected: &[u8], actual: &[u8]) -> Option<WrongStep> {
    let WrongAnswer { number, command, board, previous, right, given, rest } =
        WrongAnswer::first(input, expected, actual)?;
    let mut place = format!("command {number} ({command})");
    let before = match (command, previous) {
        // A wrong board is the doing of the move before it.
        (Command::Show, Some((cause @ Command::Move(..), earlier))) if earlier != board => {
            place += &format!(", after {cause}");
            Cells::of(&earlier).board().into()
        }
        (Command::Show, _) => Panel::default(),
        _ => Cells::of(&board).board().into(),
    };
    let expected = drawn(&right);
    let actual = match given {
        Some(given) => Panel { below: differences(&right, &given), ..drawn(&given) },
        None => clipped(&visible_lines(rest).take(expected.lines().len()).collect::<Vec<_>>()),
    };
    Some(WrongStep { place, before, expected, actual })
}

fn drawn(answer: &Answer) -> Panel {
    match answer {
        Answer::Board(cells) => cells.board().into(),
        _ => Panel::of_lines(wrap(&answer.to_string(), WIDTH)),
    }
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
