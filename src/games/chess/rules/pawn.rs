//! A pawn's steps, captures and promotion.

use super::board::MoveKind;
use super::{Board, Piece, Role, Rules, Side, Square};

impl Side {
    pub fn promotes_on(self, square: Square) -> bool {
        square.row == self.opponent().back_row()
    }

    /// How many rows forward a move goes, and how many columns to either side.
    pub fn advance(self, from: Square, to: Square) -> (i8, i8) {
        ((to.row - from.row) * self.forward(), (to.column - from.column).abs())
    }
}

impl Rules {
    /// `to` is empty or holds an enemy.
    pub(super) fn pawn_move(
        &self,
        board: &Board,
        pawn: Piece,
        from: Square,
        to: Square,
    ) -> Option<MoveKind> {
        let side = pawn.side;
        let (forward, sideways) = side.advance(from, to);
        let is_at_home = from.row == side.pawn_row();
        let is_allowed = match (forward, sideways, board.at(to)) {
            // One step forward onto an empty square, or a capture one step diagonally forward.
            (1, 0, None) | (1, 1, Some(_)) => true,
            (2, 0, None) => is_at_home && board.is_clear_between(from, to),
            (1, 1, None) => {
                // En passant captures an enemy pawn that has just made a double step over `to`.
                let beside = Square { row: from.row, column: to.column };
                if self.en_passant
                    && board.double_stepped() == Some(beside)
                    && board.at(beside).is_some_and(|other| other.side != side)
                {
                    return Some(MoveKind::EnPassant { pawn: beside });
                }
                false
            }
            _ => false,
        };
        self.changes.pawn_move(board, pawn, from, to).unwrap_or(is_allowed).then(|| match forward {
            _ if side.promotes_on(to) => MoveKind::Promotion(Role::Queen),
            2 if is_at_home => MoveKind::DoubleStep,
            _ => MoveKind::Ordinary,
        })
    }
}
