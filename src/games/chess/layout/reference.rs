//! A script, and what the game of `chess` answers to each of its commands.

pub use crate::games::chess::game::command::Command;
use derive_more::Display;

use crate::games::chess::game::{self, Answer, notation};
use crate::games::chess::rules::{Request, Rules, Square, Status};
use crate::games::{Mistakes, PlayError};
use crate::model::figure::{Board, Row};

/// The 64 squares from a8 to h1, in the reference's letters. White is lower case.
pub type Grid = [u8; 64];

pub const EMPTY: u8 = b'.';
pub const START: Grid = *b"RNBQKBNRPPPPPPPP................................pppppppprnbqkbnr";

/// The grid with its ranks and files named. `symbol` gives what stands for each cell.
pub fn draw(grid: &Grid, symbol: &dyn Fn(u8) -> char) -> Board {
    let rank = |(cells, rank): (&[u8], u8)| Row::new(rank, cells.iter().map(|cell| symbol(*cell)));
    Board::ruled(Row::new(" ", 'a'..='h'), grid.chunks(8).zip((1..=8).rev()).map(rank).collect())
}

pub fn square_name(square: usize) -> String {
    format!("{}{}", char::from(b'a' + square as u8 % 8), 8 - square / 8)
}

/// A way in which a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[display(rename_all = "kebab-case")]
pub enum End {
    Checkmate,
    Stalemate,
}

/// The board after an answer, given the board before it, and the end that it announces.
pub fn shown(answer: &Answer, mut grid: Grid) -> (Grid, Option<End>) {
    let Some(scene) = &answer.scene else { return (grid, None) };
    for (cell, square) in grid.iter_mut().zip(Square::all()) {
        *cell =
            scene.position.board.at(square).map_or(EMPTY, |piece| notation::letter(piece) as u8);
    }
    let end = match scene.status {
        Status::Checkmate => Some(End::Checkmate),
        Status::Stalemate => Some(End::Stalemate),
        Status::Quiet | Status::Check => None,
    };
    (grid, end)
}

/// The first screen and an answer for each command, as far as such a program can be foretold.
pub fn answers(mut script: &[u8], mistakes: Mistakes) -> (Vec<Answer>, Result<(), PlayError>) {
    let mut answers = Vec::new();
    let played = game::answer_each(&mut script, &mut Vec::new(), Rules::FULL, mistakes, |answer| {
        answers.push(answer);
        Ok(())
    });
    (answers, played)
}

/// One command of a script, and what it does in the reference.
pub struct Step {
    pub line: String,
    pub command: Command,
    pub before: Grid,
    pub after: Grid,
    pub end: Option<End>,
    /// What the reference prints for it.
    pub answer: String,
}

impl Step {
    pub fn is_legal_move(&self) -> bool {
        matches!(self.command, Command::Move(_)) && self.before != self.after
    }

    pub fn is_refusal(&self) -> bool {
        matches!(self.command, Command::Move(_) | Command::Invalid) && self.before == self.after
    }

    pub fn promotes(&self) -> bool {
        matches!(self.command, Command::Move(Request { promotion: Some(_), .. }))
            && self.is_legal_move()
    }
}

/// A script as the reference plays it.
pub struct Reference {
    pub opening: String,
    /// No step follows the end of the game.
    pub steps: Vec<Step>,
}

impl Reference {
    pub fn of(script: &[u8]) -> Result<Self, PlayError> {
        let (answers, played) = answers(script, Mistakes::NONE);
        played?;
        let mut answers = answers.into_iter();
        let opening = answers.next().map(|answer| answer.text).unwrap_or_default();
        let mut board = START;
        let step = |(line, answer): (&str, Answer)| {
            let (before, (after, end)) = (board, shown(&answer, board));
            board = after;
            let command = Command::parse(line.as_bytes());
            Step { line: line.to_owned(), command, before, after, end, answer: answer.text }
        };
        let steps = String::from_utf8_lossy(script).lines().zip(answers).map(step).collect();
        Ok(Self { opening, steps })
    }

    /// The steps of commands that are written with spaces between them.
    pub fn steps_of(commands: &str) -> Vec<Step> {
        let reference = Self::of(commands.replace(' ', "\n").as_bytes());
        reference.map(|reference| reference.steps).unwrap_or_default()
    }
}
