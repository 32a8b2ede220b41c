//! Where the pieces stand, and what a move does to them.

use super::{Piece, Role, Side, Square};

/// A move that the rules have allowed on some board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Square,
    pub to: Square,
    pub(super) kind: MoveKind,
}

/// What a move does besides carrying a piece to a square and capturing what stood there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    Ordinary,
    DoubleStep,
    Promotion(Role),
    EnPassant { pawn: Square },
    Castling { rook_from: Square, rook_to: Square },
}

/// The pieces on their squares. The default board is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Board {
    cells: [[Option<Piece>; 8]; 8],
    /// Where a pawn stands whose double step was the last change to the board.
    double_stepped: Option<Square>,
}

impl Board {
    pub fn start() -> Self {
        use Role::{Bishop, King, Knight, Pawn, Queen, Rook};
        let mut board = Self::default();
        for side in Side::BOTH {
            let row_of = |roles: [Role; 8]| roles.map(|role| Some(Piece::new(side, role)));
            board.cells[side.back_row() as usize] =
                row_of([Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook]);
            board.cells[side.pawn_row() as usize] = row_of([Pawn; 8]);
        }
        board
    }

    #[inline]
    pub fn at(&self, square: Square) -> Option<Piece> {
        self.cells[square.row as usize][square.column as usize]
    }

    pub(super) fn double_stepped(&self) -> Option<Square> {
        self.double_stepped
    }

    /// Every piece with its square, by row and then column.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        Square::all().filter_map(|square| Some((square, self.at(square)?)))
    }

    pub fn squares_of(&self, side: Side) -> impl Iterator<Item = Square> {
        Square::all().filter(move |square| self.at(*square).is_some_and(|piece| piece.side == side))
    }

    pub fn king(&self, side: Side) -> Option<Square> {
        let is_king = |piece: Piece| piece.role == Role::King && piece.side == side;
        Square::all().find(|square| self.at(*square).is_some_and(is_king))
    }

    pub fn is_clear_between(&self, from: Square, to: Square) -> bool {
        from.between(to).all(|square| self.at(square).is_none())
    }

    pub fn place(&mut self, square: Square, piece: Piece) {
        *self.cell(square) = Some(piece);
        self.double_stepped = None;
    }

    pub fn remove(&mut self, square: Square) {
        *self.cell(square) = None;
        self.double_stepped = None;
    }

    /// Leaves the board as if each piece had just been placed.
    pub fn forget_moves(&mut self) {
        for piece in self.cells.iter_mut().flatten().flatten() {
            *piece = Piece::new(piece.side, piece.role);
        }
        self.double_stepped = None;
    }

    /// Returns the piece that was captured.
    pub fn play(&mut self, Move { from, to, kind }: Move) -> Option<Piece> {
        let captured = match kind {
            MoveKind::EnPassant { pawn } => self.cell(pawn).take(),
            _ => self.at(to),
        };
        self.carry(from, to);
        match (kind, self.cell(to)) {
            (MoveKind::Castling { rook_from, rook_to }, _) => self.carry(rook_from, rook_to),
            (MoveKind::Promotion(role), Some(pawn)) => {
                *pawn = Piece { role, is_promoted: true, ..*pawn };
            }
            _ => {}
        }
        self.double_stepped = (kind == MoveKind::DoubleStep).then_some(to);
        captured
    }

    fn carry(&mut self, from: Square, to: Square) {
        *self.cell(to) = self.cell(from).take().map(|piece| Piece { has_moved: true, ..piece });
    }

    fn cell(&mut self, square: Square) -> &mut Option<Piece> {
        &mut self.cells[square.row as usize][square.column as usize]
    }
}
