//! Finds the first wrong answer in an output, and says and draws what is wrong with it.

use super::answer::{Answer, Answers, Cells};
use super::command::Command;
use super::drawing::{self, Mark};
use super::notation::{colour, coordinates};
use crate::games::Feedback;
use crate::games::chess::rules::{Board, Rules, Square};
use crate::text::count;

/// `None` if every answer is right, or if the output stops being answers before one is wrong.
pub fn illustrate(input: &[u8], expected: &[u8], actual: &[u8]) -> Option<Feedback> {
    let (mut expected, mut actual) = (Answers(expected), Answers(actual));
    let mut board = Board::default();
    let mut previous = None;
    for (number, line) in (1..).zip(std::str::from_utf8(input).ok()?.lines()) {
        let step = Step { number, line, previous, board };
        let command = Command::parse(line).ok()?;
        if let Some(right) = command.obey(&Rules::FULL, &mut board).ok()? {
            // The replayed board would mislead in a case that expects something else.
            if expected.next_like(&right)? != right {
                return None;
            }
            let given = actual.next_like(&right)?;
            if given != right {
                return step.picture(command, &right, &given);
            }
        }
        previous = Some(line);
    }
    None
}

/// A line of the input, and how things stood before it.
struct Step<'a> {
    number: usize,
    line: &'a str,
    previous: Option<&'a str>,
    board: Board,
}

impl Step<'_> {
    fn picture(&self, command: Command, right: &Answer, given: &Answer) -> Option<Feedback> {
        match (command, right, given) {
            (Command::Moves(from), Answer::Squares(right), Answer::Squares(given)) => {
                self.wrong_moves(from, &without(right, given), &without(given, right))
            }
            (Command::Move(from, to), Answer::Moved(true), _) => self.wrong_moves(from, &[to], &[]),
            (Command::Move(from, to), Answer::Moved(false), _) => {
                self.wrong_moves(from, &[], &[to])
            }
            (_, Answer::Board(right), Answer::Board(given)) => self.wrong_board(right, given),
            _ => None,
        }
    }

    fn wrong_moves(&self, from: Square, missing: &[Square], extra: &[Square]) -> Option<Feedback> {
        let piece = self.board.at(from)?;
        let role = piece.role.name();
        let lacks =
            named(missing).map(|to| format!("should be able to move to {to}, but yours cannot"));
        let adds =
            named(extra).map(|to| format!("should not be able to move to {to}, but yours can"));
        let faults: Vec<_> = lacks.into_iter().chain(adds).collect();
        let subject = format!("The {} {role} at {}", colour(piece.side), coordinates(from));

        // Failing to capture, say, is seldom the same mistake as failing to move.
        let occupant = |squares: &[Square]| match squares.first().map(|to| self.board.at(*to)) {
            None => "nothing",
            Some(None) => "an empty square",
            Some(Some(other)) if other.side == piece.side => "its own side",
            Some(Some(_)) => "an enemy",
        };
        let marks = [
            Mark { squares: &[from], signs: ('[', ']'), meaning: &format!("the {role}") },
            Mark {
                squares: missing,
                signs: ('+', '+'),
                meaning: "missing: yours cannot move here, but should",
            },
            Mark {
                squares: extra,
                signs: ('!', '!'),
                meaning: "extra: yours can move here, but should not",
            },
        ];
        Some(Feedback {
            sentence: format!("{subject} {}.", faults.join(". It ")),
            kind: format!("{role} misses {} and reaches {}", occupant(missing), occupant(extra)),
            figure: crate::model::Figure::of_lines(
                self.framed(drawing::board(&Cells::of(&self.board), &marks), &marks),
            ),
        })
    }

    fn wrong_board(&self, right: &Cells, given: &Cells) -> Option<Feedback> {
        let differing: Vec<_> =
            Square::all().filter(|square| right.at(*square) != given.at(*square)).collect();
        let first = *differing.first()?;
        let (should, does) = (right.at(first), given.at(first));
        let when =
            self.previous.map_or("At the start".to_owned(), |line| format!("After `{line}`"));
        let marks = [Mark { squares: &differing, signs: ('[', ']'), meaning: "differs" }];
        Some(Feedback {
            sentence: format!(
                "{when}, your board differs at {}: {} should show `{should}`, but yours shows `{does}`.",
                count(differing.len(), "square"),
                coordinates(first),
            ),
            kind: format!("board shows {does} for {should}"),
            figure: crate::model::Figure::of_lines(
                self.framed(drawing::side_by_side(right, given, &marks), &marks),
            ),
        })
    }

    fn framed(&self, boards: Vec<String>, marks: &[Mark<'_>]) -> Vec<String> {
        let caption = format!("The board at line {} of the input, `{}`:", self.number, self.line);
        [vec![caption], boards, drawing::legend(marks)].concat()
    }
}

pub fn without(squares: &[Square], others: &[Square]) -> Vec<Square> {
    squares.iter().copied().filter(|square| !others.contains(square)).collect()
}

/// A longer list of squares is hard to read, with its commas, and the drawing has them all.
fn named(squares: &[Square]) -> Option<String> {
    let (first, rest) = squares.split_first()?;
    let first = coordinates(*first);
    Some(match rest {
        [] => first,
        [second] => format!("{first} or {}", coordinates(*second)),
        _ => format!("{first} or {} other squares", rest.len()),
    })
}
