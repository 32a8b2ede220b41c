//! Turns, legal moves, and the end of the game.

use super::board::{Move, MoveKind};
use super::{Board, Piece, Role, RuleChange, Rules, Side, Square};

/// A board, and whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub board: Board,
    pub to_move: Side,
}

impl Position {
    pub fn start() -> Self {
        Self { board: Board::start(), to_move: Side::White }
    }

    /// Returns the piece that was captured.
    pub fn play(&mut self, the_move: Move) -> Option<Piece> {
        self.to_move = self.to_move.opponent();
        self.board.play(the_move)
    }
}

/// A move as a player asks for it, legal or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    pub from: Square,
    pub to: Square,
    pub promotion: Option<Role>,
}

impl Move {
    pub fn promotion(self) -> Option<Role> {
        match self.kind {
            MoveKind::Promotion(role) => Some(role),
            _ => None,
        }
    }

    /// One move for each role that a promoting pawn may take, and otherwise the move itself.
    fn choices(self) -> Vec<Self> {
        let promoting_to = |role| Self { kind: MoveKind::Promotion(role), ..self };
        match self.kind {
            MoveKind::Promotion(_) => Role::PROMOTIONS.map(promoting_to).to_vec(),
            _ => vec![self],
        }
    }
}

/// How the player to move stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Quiet,
    Check,
    Checkmate,
    Stalemate,
}

impl Status {
    pub fn is_over(self) -> bool {
        matches!(self, Self::Checkmate | Self::Stalemate)
    }
}

impl Rules {
    pub fn legal_move(&self, position: &Position, request: Request) -> Option<Move> {
        let Position { board, to_move } = position;
        let piece = board.at(request.from)?;
        if piece.side != *to_move && !self.changes.has(piece.role, RuleChange::MovesOutOfTurn) {
            return None;
        }
        let found = self.find_move(board, request.from, request.to)?;
        // A role is named exactly when a pawn promotes.
        let the_move = match (found.promotion(), request.promotion) {
            (None, None) => found,
            (Some(_), Some(role)) => Move { kind: MoveKind::Promotion(role), ..found },
            _ => return None,
        };
        self.keeps_king_safe(board, *to_move, the_move).then_some(the_move)
    }

    pub fn legal_moves(&self, position: &Position) -> impl Iterator<Item = Move> {
        let Position { board, to_move } = position;
        let moves = board.squares_of(*to_move).flat_map(move |from| self.moves_from(board, from));
        moves.filter(move |it| self.keeps_king_safe(board, *to_move, *it)).flat_map(Move::choices)
    }

    pub fn status(&self, position: &Position) -> Status {
        let can_move = self.legal_moves(position).next().is_some();
        match (self.is_in_check(&position.board, position.to_move), can_move) {
            (false, true) => Status::Quiet,
            (true, true) => Status::Check,
            (true, false) => Status::Checkmate,
            (false, false) => Status::Stalemate,
        }
    }
}
