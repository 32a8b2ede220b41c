//! The two sides and the six kinds of piece.

use derive_more::Display;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// White starts at the bottom. `chess-pieces` calls it red.
    White,
    Black,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    pub fn opponent(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }

    /// The row on which its king starts.
    pub fn back_row(self) -> i8 {
        match self {
            Self::White => 7,
            Self::Black => 0,
        }
    }

    /// What a step forward adds to the row.
    pub fn forward(self) -> i8 {
        match self {
            Self::White => -1,
            Self::Black => 1,
        }
    }

    /// The row on which its pawns start.
    pub fn pawn_row(self) -> i8 {
        self.back_row() + self.forward()
    }
}

/// A kind of piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[display(rename_all = "kebab-case")]
pub enum Role {
    King,
    Queen,
    Rook,
    Bishop,
    Knight,
    Pawn,
}

impl Role {
    pub const ALL: [Self; 6] =
        [Self::King, Self::Queen, Self::Rook, Self::Bishop, Self::Knight, Self::Pawn];
    pub const PROMOTIONS: [Self; 4] = [Self::Queen, Self::Rook, Self::Bishop, Self::Knight];
    pub const SLIDERS: [Self; 3] = [Self::Queen, Self::Rook, Self::Bishop];

    pub fn slides(self) -> bool {
        matches!(self, Self::Queen | Self::Rook | Self::Bishop)
    }

    pub fn letter(self) -> char {
        match self {
            Self::King => 'K',
            Self::Queen => 'Q',
            Self::Rook => 'R',
            Self::Bishop => 'B',
            Self::Knight => 'N',
            Self::Pawn => 'P',
        }
    }
}

/// A piece, with the little of its past that the rules ask about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub side: Side,
    pub role: Role,
    pub(super) has_moved: bool,
    pub is_promoted: bool,
}

impl Piece {
    /// A piece that is set up, placed or loaded counts as unmoved.
    pub fn new(side: Side, role: Role) -> Self {
        Self { side, role, has_moved: false, is_promoted: false }
    }
}
