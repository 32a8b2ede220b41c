//! Finds the first wrong answer in an output, and says and draws what is wrong with it.

use super::answer::{Answer, Answers, Cells};
use super::command::Command;
use super::notation::{colour, coordinates};
use crate::games::Feedback;
use crate::games::chess::rules::{Board, Rules, Square};
use crate::model::figure::{self, Block, Layout, Mark, Panel};
use crate::text::count;

/// The first command that a program answers wrongly.
pub struct WrongAnswer<'a> {
    /// The command's line in the input.
    pub number: usize,
    pub command: Command,
    /// The board before the command.
    pub board: Board,
    /// The command before this one, and the board before that.
    pub previous: Option<(Command, Board)>,
    pub right: Answer,
    /// This is `None` if the program printed something that is no answer.
    pub given: Option<Answer>,
    /// The program's output from this answer on.
    pub rest: &'a [u8],
}

/// Squares that get a mark, and what the legend says of them.
type Marked<'a> = (Mark, &'a [Square], &'a str);

/// `None` if every answer is right, or if the output stops being answers before one is wrong.
pub fn illustrate(input: &[u8], expected: &[u8], actual: &[u8]) -> Option<Feedback> {
    let wrong = WrongAnswer::first(input, expected, actual)?;
    match (wrong.command, &wrong.right, wrong.given.as_ref()?) {
        (Command::Moves(from), Answer::Squares(right), Answer::Squares(given)) => {
            wrong.of_moves(from, &without(right, given), &without(given, right))
        }
        (Command::Move(from, to), Answer::Moved(true), _) => wrong.of_moves(from, &[to], &[]),
        (Command::Move(from, to), Answer::Moved(false), _) => wrong.of_moves(from, &[], &[to]),
        (_, Answer::Board(right), Answer::Board(given)) => wrong.of_board(right, given),
        _ => None,
    }
}

impl<'a> WrongAnswer<'a> {
    pub fn first(input: &[u8], expected: &[u8], actual: &'a [u8]) -> Option<Self> {
        let (mut expected, mut actual) = (Answers(expected), Answers(actual));
        let (mut now, mut previous) = (Board::default(), None);
        for (number, line) in (1..).zip(std::str::from_utf8(input).ok()?.lines()) {
            let (command, board, rest) = (Command::parse(line).ok()?, now, actual.0);
            if let Some(right) = command.obey(&Rules::FULL, &mut now).ok()? {
                // The replayed board would mislead in a case that expects something else.
                if expected.next_like(&right)? != right {
                    return None;
                }
                let given = actual.next_like(&right);
                if given.as_ref() != Some(&right) {
                    return Some(Self { number, command, board, previous, right, given, rest });
                }
            }
            previous = Some((command, board));
        }
        None
    }

    fn of_moves(&self, from: Square, missing: &[Square], extra: &[Square]) -> Option<Feedback> {
        let piece = self.board.at(from)?;
        let role = piece.role;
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
        let marks: [Marked<'_>; 3] = [
            (Mark::Noted, &[from], &format!("the {role}")),
            (Mark::Missing, missing, "missing: yours cannot move here, but should"),
            (Mark::Extra, extra, "extra: yours can move here, but should not"),
        ];
        let kind = format!("{role} misses {} and reaches {}", occupant(missing), occupant(extra));
        let sentence = format!("{subject} {}.", faults.join(". It "));
        Some(Feedback::new(kind, sentence, self.drawn(&[("", &Cells::of(&self.board))], &marks)))
    }

    fn of_board(&self, right: &Cells, given: &Cells) -> Option<Feedback> {
        let differing: Vec<_> =
            Square::all().filter(|square| right.at(*square) != given.at(*square)).collect();
        let first = *differing.first()?;
        let (should, does) = (right.at(first), given.at(first));
        let when =
            self.previous.map_or("At the start".to_owned(), |(line, _)| format!("After `{line}`"));
        let sentence = format!(
            "{when}, your board differs at {}: {} should show `{should}`, but yours shows `{does}`.",
            count(differing.len(), "square"),
            coordinates(first),
        );
        let boards = [("Expected", right), ("Yours", given)];
        let blocks = self.drawn(&boards, &[(Mark::Noted, &differing, "differs")]);
        Some(Feedback::new(format!("board shows {does} for {should}"), sentence, blocks))
    }

    /// A caption, the boards under their titles, and a legend of the marks that are in use.
    fn drawn(&self, boards: &[(&str, &Cells)], marked: &[Marked<'_>]) -> Vec<Block> {
        let (mut marks, mut legend) = (Vec::new(), Vec::new());
        for &(mark, squares, meaning) in marked.iter().filter(|each| !each.1.is_empty()) {
            marks.extend(squares.iter().map(|square| ((square.row(), square.column()), mark)));
            legend.push(Block::Legend(mark, meaning.to_owned()));
        }
        let panel = |(title, cells): &(&str, &Cells)| {
            Panel::from(figure::Board { marks: marks.clone(), ..cells.board() }).titled(title)
        };
        let caption =
            format!("The board at line {} of the input, `{}`:", self.number, self.command);
        let layout = Layout { gap: 4, title_indent: 3, ..Layout::default() };
        let panels = Block::Panels(boards.iter().map(panel).collect(), layout);
        [vec![Block::Caption(caption), panels], legend].concat()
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
