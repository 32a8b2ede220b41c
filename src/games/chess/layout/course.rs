//! A script, and what the game of `chess` answers to each of its commands.

use crate::games::chess::game::Chess;
use crate::games::{Console, Mistakes, Model, PlayError};
use crate::model::figure::{Board, Row};

/// From a8 to h1, in the reference's letters: White is lower case.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// The squares are places in a [`Grid`], and the promotion is one of `qrbn`.
    Move {
        from: usize,
        to: usize,
        promotion: Option<u8>,
    },
    Undo,
    Redo,
    Save,
    Load,
    Other,
}

impl Command {
    fn parse(line: &str) -> Self {
        let square = |file: u8, rank: u8| usize::from(b'8' - rank) * 8 + usize::from(file - b'a');
        match *line.to_ascii_lowercase().as_bytes() {
            [b'u'] => Self::Undo,
            [b'd'] => Self::Redo,
            [b's'] => Self::Save,
            [b'l'] => Self::Load,
            [a @ b'a'..=b'h', b @ b'1'..=b'8', c @ b'a'..=b'h', d @ b'1'..=b'8', ref rest @ ..]
                if matches!(rest, [] | [b'q' | b'r' | b'b' | b'n']) =>
            {
                Self::Move {
                    from: square(a, b),
                    to: square(c, d),
                    promotion: rest.first().copied(),
                }
            }
            _ => Self::Other,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Checkmate,
    Stalemate,
}

impl End {
    pub fn word(self) -> &'static str {
        match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
        }
    }
}

/// What is printed for one command, in the reference's layout.
pub struct Answer(pub String);

impl Answer {
    pub fn board(&self) -> Option<Grid> {
        let ranks = self.0.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit()));
        let cells = ranks.flat_map(|line| line.bytes().skip(2).step_by(2));
        let cells: Vec<u8> = cells.map(|cell| if cell == b'-' { EMPTY } else { cell }).collect();
        cells.try_into().ok()
    }

    pub fn end(&self) -> Option<End> {
        let last = self.0.lines().next_back()?.to_ascii_lowercase();
        [End::Checkmate, End::Stalemate].into_iter().find(|end| last.starts_with(end.word()))
    }
}

/// The first screen and an answer for each command, as far as such a program can be foretold.
pub fn answers(mut script: &[u8], mistakes: Mistakes) -> (Vec<Answer>, Result<(), PlayError>) {
    let (mut output, mut folder) = (Vec::new(), Vec::new());
    let console =
        &mut Console { args: &[], input: &mut script, output: &mut output, folder: &mut folder };
    let played = Chess.play(console, mistakes);
    let text = String::from_utf8_lossy(&output);
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let answers = lines.split_inclusive(|line| line.starts_with("Player "));
    (answers.map(|lines| Answer(lines.concat())).collect(), played)
}

pub struct Step {
    pub line: String,
    pub command: Command,
    pub before: Grid,
    pub after: Grid,
    pub end: Option<End>,
    pub answer: Answer,
}

impl Step {
    pub fn is_legal_move(&self) -> bool {
        matches!(self.command, Command::Move { .. }) && self.before != self.after
    }

    pub fn is_refusal(&self) -> bool {
        matches!(self.command, Command::Move { .. } | Command::Other) && self.before == self.after
    }

    pub fn promotes(&self) -> bool {
        matches!(self.command, Command::Move { promotion: Some(_), .. }) && self.is_legal_move()
    }
}

pub struct Course {
    pub opening: String,
    /// None follows the end of the game.
    pub steps: Vec<Step>,
}

impl Course {
    pub fn of(script: &[u8]) -> Result<Self, PlayError> {
        let (answers, played) = answers(script, Mistakes::NONE);
        played?;
        let mut answers = answers.into_iter();
        let opening = answers.next().map(|answer| answer.0).unwrap_or_default();
        let mut board = START;
        let step = |(line, answer): (&str, Answer)| {
            let before = board;
            board = answer.board().unwrap_or(before);
            let (command, end) = (Command::parse(line), answer.end());
            Step { line: line.to_owned(), command, before, after: board, end, answer }
        };
        let steps = String::from_utf8_lossy(script).lines().zip(answers).map(step).collect();
        Ok(Self { opening, steps })
    }

    /// The steps of commands that are written with spaces between them.
    pub fn steps_of(commands: &str) -> Vec<Step> {
        let course = Self::of(commands.replace(' ', "\n").as_bytes());
        course.map(|course| course.steps).unwrap_or_default()
    }
}
