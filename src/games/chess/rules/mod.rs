//! The rules of chess, in two layers.
//!
//! [`Rules::find_move`] knows how the pieces move on a [`Board`], which is all of `chess-pieces`.
//! [`Rules::legal_move`] adds what a [`Position`] needs: turns, check and a choice of promotion.

mod board;
mod castling;
mod check;

mod changes;
mod movement;
mod pawn;
mod piece;
mod position;
mod square;
#[cfg(test)]
mod tests;

pub use board::{Board, Move};
pub use changes::{Effect, RuleChange, RuleChanges};

pub use piece::{Piece, Role, Side};
pub use position::{Position, Request, Status};
pub use square::Square;

/// Which bonus features are on. Every question about a move is asked of this type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub castling: bool,
    pub en_passant: bool,
    /// There are no changes, except when playing as a mistaken program would.
    pub changes: RuleChanges,
}

impl Rules {
    pub const FULL: Self = Self { castling: true, en_passant: true, changes: RuleChanges::NONE };
    pub const NO_BONUS: Self = Self { castling: false, en_passant: false, ..Self::FULL };
}

#[cfg(test)]
impl Rules {
    pub const NO_CASTLING: Self = Self { castling: false, ..Self::FULL };
    pub const NO_EN_PASSANT: Self = Self { en_passant: false, ..Self::FULL };
}
