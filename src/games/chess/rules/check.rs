//! Check, and the moves that it forbids.

use super::board::{Move, MoveKind};
use super::{Board, Rules, Side, Square};

impl Rules {
    pub fn is_in_check(&self, board: &Board, side: Side) -> bool {
        board.king(side).is_some_and(|king| self.is_attacked(board, king, side.opponent()))
    }

    /// No move may leave the mover's king in check, and no king castles out of or through check.
    pub(super) fn keeps_king_safe(&self, board: &Board, side: Side, the_move: Move) -> bool {
        if let MoveKind::Castling { rook_to: crossed, .. } = the_move.kind
            && (self.is_in_check(board, side) || self.is_attacked(board, crossed, side.opponent()))
        {
            return false;
        }
        if let Some(verdict) = self.changed_safety(board, side, the_move) {
            return verdict;
        }
        let mut after = *board;
        after.play(the_move);
        !self.is_in_check(&after, side)
    }

    pub(super) fn is_attacked(&self, board: &Board, square: Square, by: Side) -> bool {
        self.attackers(board, square, by).next().is_some()
    }

    pub fn attackers(
        &self,
        board: &Board,
        square: Square,
        by: Side,
    ) -> impl Iterator<Item = Square> {
        board.pieces().filter_map(move |(from, piece)| {
            let reaches = |rules: &Self| rules.attacks(board, piece, from, square);
            let attacks = piece.side == by
                && from != square
                && self.for_check(piece.role).is_some_and(reaches);
            attacks.then_some(from)
        })
    }
}
