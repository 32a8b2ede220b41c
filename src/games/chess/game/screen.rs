//! The board, the lost units and whose turn it is.

use std::fmt::{self, Write};

use derive_more::Display;

use super::history::Moment;
use super::notation::{letter, player};
use crate::games::chess::rules::{Piece, Position, Rules, Side, Square, Status};

/// All that a screen tells the players, however it is laid out.
pub struct Scene {
    pub position: Position,
    /// White's lost pieces and then Black's, each in order of capture.
    pub lost: [Vec<Piece>; 2],
    pub status: Status,
    /// Who has won, if the status is checkmate.
    pub winner: Side,
}

impl Scene {
    pub fn of(Moment { position, lost, .. }: &Moment, rules: &Rules) -> Self {
        let lost_by = |side| lost.iter().copied().filter(|piece| piece.side == side).collect();
        let (status, winner) = (rules.status(position), position.to_move.opponent());
        Self { position: *position, lost: Side::BOTH.map(lost_by), status, winner }
    }
}

/// The line that asks this side for a command.
#[derive(Display)]
#[display("Player {}:", player(*_0))]
pub struct Prompt(pub Side);

/// A scene as text. `empty` gives the symbol for each empty square.
pub struct Screen<'a> {
    pub scene: &'a Scene,
    pub empty: &'a dyn Fn(Square) -> char,
}

impl fmt::Display for Screen<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Scene { position: Position { board, to_move }, lost, status, winner } = self.scene;
        writeln!(f, "  A B C D E F G H")?;
        for (rank, squares) in (1..=8).rev().zip(Square::rows()) {
            write!(f, "{rank}")?;
            for square in squares {
                f.write_char(' ')?;
                f.write_char(board.at(square).map_or_else(|| (self.empty)(square), letter))?;
            }
            writeln!(f)?;
        }
        for (side, units) in Side::BOTH.into_iter().zip(lost) {
            write!(f, "Lost units ({}):", player(side))?;
            for piece in units {
                write!(f, " {}", letter(*piece))?;
            }
            writeln!(f)?;
        }
        match status {
            Status::Quiet => writeln!(f, "{}", Prompt(*to_move)),
            Status::Check => writeln!(f, "Check!\n{}", Prompt(*to_move)),
            Status::Checkmate => {
                writeln!(f, "Checkmate! Player {} wins.", player(*winner))
            }
            Status::Stalemate => writeln!(f, "Stalemate!"),
        }
    }
}
