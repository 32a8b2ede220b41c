//! How each piece moves, whoever's turn it is and whatever becomes of its king.

use super::board::{Move, MoveKind};
use super::{Board, Piece, Role, Rules, Square};

impl Rules {
    /// `None` if no piece on `from` can go to `to`. A pawn that promotes becomes a queen.
    pub fn find_move(&self, board: &Board, from: Square, to: Square) -> Option<Move> {
        self.move_of(board, board.at(from)?, from, to)
    }

    /// Finds the move as if this piece stood on `from`.
    pub fn move_of(&self, board: &Board, piece: Piece, from: Square, to: Square) -> Option<Move> {
        // This also stops a piece from staying where it is.
        let may_land = board.at(to).is_none_or(|other| other.side != piece.side);
        if !self.changes.landing(board, piece, from, to).unwrap_or(may_land) {
            return None;
        }
        let kind = match piece.role {
            Role::Pawn => self.pawn_move(board, piece, from, to)?,
            _ if self.attacks(board, piece, from, to) => MoveKind::Ordinary,
            Role::King => self.castle(board, piece, from, to)?,
            _ => return None,
        };
        Some(Move { from, to, kind })
    }

    /// Every move from a square, in the order of their destinations: by row, then column.
    pub fn moves_from(&self, board: &Board, from: Square) -> impl Iterator<Item = Move> {
        Square::all().filter_map(move |to| self.find_move(board, from, to))
    }

    /// Whether the piece on `from` could capture an enemy that stood on `to`.
    #[inline]
    pub fn attacks(&self, board: &Board, piece: Piece, from: Square, to: Square) -> bool {
        let (rows, columns) = from.distance(to);
        let is_straight = rows == 0 || columns == 0;
        let is_diagonal = rows == columns;
        let has_shape = match piece.role {
            Role::King => rows <= 1 && columns <= 1,
            Role::Queen => is_straight || is_diagonal,
            Role::Rook => is_straight,
            Role::Bishop => is_diagonal,
            Role::Knight => matches!((rows, columns), (1, 2) | (2, 1)),
            Role::Pawn => to.row == from.row + piece.side.forward() && columns == 1,
        };
        let is_way_clear = || !piece.role.slides() || board.is_clear_between(from, to);
        self.changes.shape(piece, from, to).unwrap_or(has_shape)
            && self.changes.way(board, piece, from, to).unwrap_or_else(is_way_clear)
    }
}
