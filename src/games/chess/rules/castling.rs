//! Castling, a bonus feature. What check has to say about it is in `check.rs`.

use super::board::MoveKind;
use super::changes::RuleChange;
use super::{Board, Piece, Role, Rules, Square};

const KING_COLUMN: i8 = 4;

impl Rules {
    /// The king moves two columns towards a rook, which lands on the square that the king crossed.
    /// Both are unmoved on their home squares, and nothing stands between them.
    pub fn castle(&self, board: &Board, king: Piece, from: Square, to: Square) -> Option<MoveKind> {
        let home = |column| Square { row: king.side.back_row(), column };
        let (rook_from, rook_to) = match to.column - KING_COLUMN {
            -2 => (home(0), home(KING_COLUMN - 1)),
            2 => (home(7), home(KING_COLUMN + 1)),
            _ => return None,
        };
        let rook = board.at(rook_from)?;
        let as_a_rook_sees_it = || {
            let shares_code = self.changes.has(Role::King, RuleChange::CastlesByRooksPath);
            shares_code.then(|| self.changes.way(board, rook, from, rook_from))?
        };
        let is_allowed = self.castling
            && from == home(KING_COLUMN)
            && to.row == from.row
            && (rook.side, rook.role) == (king.side, Role::Rook)
            && !king.has_moved
            && !rook.has_moved
            && as_a_rook_sees_it().unwrap_or_else(|| board.is_clear_between(from, rook_from));
        is_allowed.then_some(MoveKind::Castling { rook_from, rook_to })
    }
}
