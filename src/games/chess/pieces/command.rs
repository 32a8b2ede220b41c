//! The six commands and what each does. An error is the reason why a line is outside the protocol.

use std::fmt;

use super::answer::{Answer, Cells};
use super::notation::{self, colour, coordinates, letter};
use crate::games::chess::rules::{Board, Piece, Role, Rules, Side, Square};
use crate::text::visible;

/// One line of the driver's input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Setup,
    Clear,
    Place(Piece, Square),
    Moves(Square),
    Move(Square, Square),
    Show,
}

impl Command {
    pub fn parse(line: &str) -> Result<Self, String> {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["setup"] => Ok(Self::Setup),
            ["clear"] => Ok(Self::Clear),
            ["place", colour, letter, row, column] => {
                Ok(Self::Place(Piece::new(side(colour)?, role(letter)?), square(row, column)?))
            }
            ["moves", row, column] => Ok(Self::Moves(square(row, column)?)),
            ["move", row, column, to_row, to_column] => {
                Ok(Self::Move(square(row, column)?, square(to_row, to_column)?))
            }
            ["show"] => Ok(Self::Show),
            _ => Err(format!(
                "{} is not a command; use one like `setup`, `clear`, `place black H 4 4`, \
                 `moves 0 1`, `move 0 1 2 2` or `show`, with single spaces",
                quoted(line)
            )),
        }
    }

    pub fn obey(self, rules: &Rules, board: &mut Board) -> Result<Option<Answer>, String> {
        self.check(board)?;
        match self {
            Self::Setup => *board = Board::start(),
            Self::Clear => *board = Board::default(),
            Self::Place(piece, square) => board.place(square, piece),
            Self::Moves(from) => {
                let squares = rules.moves_from(board, from).map(|each| each.to).collect();
                return Ok(Some(Answer::Squares(squares)));
            }
            Self::Move(from, to) => {
                let found = rules.find_move(board, from, to);
                if let Some(the_move) = found {
                    board.play(the_move);
                }
                return Ok(Some(Answer::Moved(found.is_some())));
            }
            Self::Show => return Ok(Some(Answer::Board(Cells::of(board)))),
        }
        Ok(None)
    }

    fn check(self, board: &Board) -> Result<(), String> {
        match self {
            Self::Place(_, square) if board.at(square).is_some() => {
                Err(format!("there is already a piece at {}", coordinates(square)))
            }
            // Right programs differ here: some promote on arriving, others only after a move.
            Self::Place(Piece { side, role: Role::Pawn, .. }, square)
                if side.promotes_on(square) =>
            {
                let (colour, row) = (colour(side), square.row());
                Err(format!(
                    "a {colour} pawn cannot be placed on row {row}, where it would be a queen"
                ))
            }
            Self::Moves(from) | Self::Move(from, _) if board.at(from).is_none() => {
                Err(format!("there is no piece at {}", coordinates(from)))
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = |square: Square| format!("{} {}", square.row(), square.column());
        match *self {
            Self::Setup => write!(f, "setup"),
            Self::Clear => write!(f, "clear"),
            Self::Place(Piece { side, role, .. }, square) => {
                write!(f, "place {} {} {}", colour(side), letter(role), words(square))
            }
            Self::Moves(from) => write!(f, "moves {}", words(from)),
            Self::Move(from, to) => write!(f, "move {} {}", words(from), words(to)),
            Self::Show => write!(f, "show"),
        }
    }
}

pub fn are_fair(commands: &[Command]) -> bool {
    let mut board = Board::default();
    commands.iter().all(|command| obey_if_fair(*command, &mut board))
}

/// Whether the command is inside the contract and has one answer, with or without the bonus.
pub fn obey_if_fair(command: Command, board: &mut Board) -> bool {
    let is_fair = match command {
        Command::Place(piece, square) => piece.role != Role::Pawn || !square.is_on_an_end_row(),
        Command::Moves(from) => {
            Rules::FULL.moves_from(board, from).eq(Rules::NO_BONUS.moves_from(board, from))
        }
        Command::Move(from, to) => {
            Rules::FULL.find_move(board, from, to) == Rules::NO_BONUS.find_move(board, from, to)
        }
        _ => true,
    };
    is_fair && command.obey(&Rules::FULL, board).is_ok()
}

fn side(word: &str) -> Result<Side, String> {
    let found = Side::BOTH.into_iter().find(|side| colour(*side) == word);
    found.ok_or_else(|| format!("{} is not a colour; use black or red", quoted(word)))
}

fn role(word: &str) -> Result<Role, String> {
    let found = Role::ALL.into_iter().find(|role| word.chars().eq([letter(*role)]));
    found.ok_or_else(|| format!("{} is not a piece; use K, Q, R, B, H or P", quoted(word)))
}

fn square(row: &str, column: &str) -> Result<Square, String> {
    notation::square(row, column).ok_or_else(|| {
        let words = quoted(&format!("{row} {column}"));
        format!("{words} is not a square; rows and columns go from 0 to 7")
    })
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", visible(text.as_bytes()))
}
