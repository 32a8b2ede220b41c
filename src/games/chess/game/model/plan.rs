//! A script as a list of commands, and what the right rules make of each.

use crate::games::chess::game::command::Command;
use crate::games::chess::game::history::History;
use crate::games::chess::game::reply::{self, Reply};
use crate::games::chess::game::save;
use crate::games::chess::rules::{Position, Request, Role, Rules};
use crate::games::{Folder, Script};
use crate::model::{File, RelPath};

/// The handout's promises.
const LONGEST_LINE: usize = 80;
const MOST_LINES: usize = 999;

/// A script as data: the saved game that it starts with, and its lines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan {
    /// What `save.txt` holds before the run.
    pub supplied: Option<Position>,
    pub lines: Vec<String>,
    pub lacks_last_line_break: bool,
}

/// One command of a plan, and what the right rules make of it.
#[derive(Clone, Copy)]
pub struct Turn {
    pub command: Command,
    pub before: Position,
    pub reply: Reply,
    pub after: Position,
}

impl Turn {
    pub fn changes_the_count(&self) -> bool {
        self.before.board.pieces().count() != self.after.board.pieces().count()
    }
}

pub fn folder(saved_game: &str) -> Vec<File> {
    vec![File::new(RelPath::literal(save::FILE), saved_game)]
}

impl Plan {
    pub fn read(script: &Script) -> Option<Self> {
        let text = std::str::from_utf8(&script.stdin).ok()?;
        let file = Folder::read(&script.files, save::FILE).ok()?;
        Some(Self {
            supplied: file.map(|bytes| save::read(&bytes)).transpose().ok()?,
            lines: text.split_terminator('\n').map(str::to_owned).collect(),
            lacks_last_line_break: !text.is_empty() && !text.ends_with('\n'),
        })
    }

    pub fn script(&self) -> Script {
        let mut stdin = self.lines.join("\n");
        if self.lines.last().is_some_and(|last| last.is_empty() || !self.lacks_last_line_break) {
            stdin.push('\n');
        }
        Script { stdin: stdin.into_bytes(), files: self.folder() }
    }

    fn folder(&self) -> Vec<File> {
        self.supplied.map(|position| folder(&save::write(&position))).unwrap_or_default()
    }

    /// One for each line, even after the game is over. `None` if a bad position is loaded.
    pub fn turns(&self) -> Option<Vec<Turn>> {
        let (mut history, mut folder) = (History::new(Position::start()), self.folder());
        let turn = |line: &String| {
            let (command, before) = (Command::parse(line.as_bytes()), history.now.position);
            let reply = reply::obey(command, &Rules::FULL, &mut history, &mut folder).ok()?;
            Some(Turn { command, before, reply, after: history.now.position })
        };
        self.lines.iter().map(turn).collect()
    }

    pub fn is_fair(&self) -> bool {
        let is_promised = |line: &String| {
            line.len() <= LONGEST_LINE
                && line.trim() == line
                && line.bytes().all(|byte| byte == b' ' || byte.is_ascii_graphic())
        };
        let needs_no_bonus = |turn: &Turn| {
            !matches!(turn.command, Command::Move(request) if tries_a_bonus(&turn.before, request))
                && Rules::FULL.status(&turn.after) == Rules::NO_BONUS.status(&turn.after)
        };
        self.lines.len() <= MOST_LINES
            && self.lines.iter().all(is_promised)
            && self.turns().is_some_and(|turns| turns.iter().all(needs_no_bonus))
    }
}

/// Whether it looks like castling or en passant, legal or not. The handout promises neither.
pub fn tries_a_bonus(Position { board, .. }: &Position, Request { from, to, .. }: Request) -> bool {
    let Some(piece) = board.at(from) else { return false };
    match (piece.role, piece.side.advance(from, to)) {
        (Role::King, (0, 2)) => from.is_on_an_end_row() && from.column() == 4,
        (Role::Pawn, (1, 1)) => {
            let beside = to.shifted(-piece.side.forward(), 0).and_then(|square| board.at(square));
            board.at(to).is_none()
                && beside.is_some_and(|other| other.role == Role::Pawn && other.side != piece.side)
        }
        _ => false,
    }
}
