//! The driver as it answers for classes with some of the catalogue's mistakes.
//!
//! An error says why programs with the same mistakes would go different ways from there.

use super::answer::{Answer, Cells};
use super::catalogue::{self, Mistake};
use super::command::Command;
use super::notation;
use crate::games::Mistakes;
use crate::games::chess::rules::{Board, Move, Piece, Role, Rules, Side, Square};

/// The driver and its board, over a student's classes.
pub struct Driver {
    rules: Rules,
    mistakes: Mistakes,
    board: Board,
    has_any_pawn_promoted: bool,
    /// Where each side's one pawn was last told that it stands, if a setup reused it.
    reused_pawns: [Option<Square>; 2],
}

impl Driver {
    pub fn new(mistakes: Mistakes) -> Self {
        let rules = Rules { changes: catalogue::changes(mistakes), ..Rules::FULL };
        let board = Board::default();
        Self { rules, mistakes, board, has_any_pawn_promoted: false, reused_pawns: [None; 2] }
    }

    fn has(&self, mistake: Mistake) -> bool {
        self.mistakes.has(mistake)
    }

    pub fn obey(&mut self, command: Command) -> Result<Option<Answer>, String> {
        if self.mistakes == Mistakes::NONE {
            return command.obey(&self.rules, &mut self.board);
        }
        match command {
            Command::Setup => self.set_up(),
            Command::Clear => (self.board, self.reused_pawns) = Default::default(),
            Command::Place(_, square) if self.board.at(square).is_some() => {
                return Ok(Some(Answer::Complaint(square, "is already taken")));
            }
            Command::Place(piece, _) if self.reused_square(piece).is_some() => {
                return Err("a new pawn stands among reused ones".to_owned());
            }
            Command::Place(piece, square) => self.board.place(square, piece),
            Command::Moves(from) | Command::Move(from, _) => {
                return Ok(Some(match (self.board.at(from), command) {
                    (None, _) => Answer::Complaint(from, "has no piece on it"),
                    (Some(piece), Command::Move(_, to)) => {
                        Answer::Moved(self.carry(piece, from, to)?)
                    }
                    (Some(piece), _) => {
                        let moves =
                            Square::all().filter_map(|to| self.ask(piece, from, to).transpose());
                        Answer::Squares(
                            moves.map(|each| Ok(each?.to)).collect::<Result<_, String>>()?,
                        )
                    }
                }));
            }
            Command::Show => return Ok(Some(Answer::Board(Cells::from_fn(|at| self.cell(at))))),
        }
        Ok(None)
    }

    fn set_up(&mut self) {
        self.board = Board::default();
        for (square, Piece { side, role, .. }) in Board::start().pieces() {
            let one_side = match side {
                Side::White => Mistake::RedRoyalsSwapped,
                Side::Black => Mistake::BlackRoyalsSwapped,
            };
            let swaps_royals = self.has(one_side) || self.has(Mistake::RoyalsSwapped);
            let role = match role {
                Role::King if swaps_royals => Role::Queen,
                Role::Queen if swaps_royals => Role::King,
                Role::Knight if self.has(Mistake::MinorPiecesSwapped) => Role::Bishop,
                Role::Bishop if self.has(Mistake::MinorPiecesSwapped) => Role::Knight,
                other => other,
            };
            let side = if self.has(Mistake::ColoursSwapped) { side.opponent() } else { side };
            self.board.place(square, Piece::new(side, role));
            if role == Role::Pawn && self.has(Mistake::OnePawnReused) {
                self.reused_pawns[side as usize] = Some(square);
            }
        }
    }

    fn reused_square(&self, piece: Piece) -> Option<Square> {
        if piece.role == Role::Pawn { self.reused_pawns[piece.side as usize] } else { None }
    }

    /// What the piece takes itself for. `unless` is the mistake that keeps a promotion from this use.
    fn role(&self, piece: Piece, square: Square, unless: Mistake) -> Role {
        if piece.role != Role::Pawn && !piece.is_promoted {
            return piece.role;
        }
        let is_promoted = match self.has(Mistake::PromotionWearsOff) {
            true => piece.side.promotes_on(square),
            false => {
                piece.is_promoted
                    || self.has(Mistake::PromotionIsShared) && self.has_any_pawn_promoted
            }
        };
        let is_queen = is_promoted && !self.has(unless) && !self.has(Mistake::NeverPromotes);
        if is_queen { Role::Queen } else { Role::Pawn }
    }

    /// The piece's `canMoveTo`.
    fn ask(&self, piece: Piece, from: Square, to: Square) -> Result<Option<Move>, String> {
        let mut acting = piece;
        acting.role = self.role(piece, from, Mistake::PromotesOnlyTheLetter);
        let believed = self.reused_square(piece).unwrap_or(from);
        let found = self.rules.move_of(&self.board, acting, believed, to);
        if acting.role == Role::Queen && (piece.role == Role::Pawn || piece.is_promoted) {
            let apart = Rules { changes: self.rules.changes.sparing(Role::Queen), ..self.rules };
            if apart.move_of(&self.board, acting, believed, to) != found {
                return Err("a promoted pawn may or may not share the queen's mistake".to_owned());
            }
        }
        Ok(found)
    }

    fn carry(&mut self, piece: Piece, from: Square, to: Square) -> Result<bool, String> {
        let Some(mut found) = self.ask(piece, from, to)? else { return Ok(false) };
        found.from = from;
        let (_, columns) = from.distance(to);
        let is_right = Rules::FULL.find_move(&self.board, from, to).is_some();
        let looks_like_a_bonus = match self.role(piece, from, Mistake::PromotesOnlyTheLetter) {
            Role::King => columns == 2,
            Role::Pawn => {
                let beside = from.shifted(0, to.column() as i8 - from.column() as i8);
                let victim = beside.and_then(|square| self.board.at(square));
                columns > 0 && self.board.at(to).is_none() && victim.is_some()
            }
            _ => false,
        };
        if looks_like_a_bonus && !is_right {
            return Err("code for a bonus move may take this move for its own".to_owned());
        }
        if self.reused_square(piece).is_some() {
            if found.promotion().is_some() {
                return Err("a reused pawn is promoted".to_owned());
            }
            self.reused_pawns[piece.side as usize] = Some(to);
        }
        self.has_any_pawn_promoted |= found.promotion().is_some();
        self.board.play(found);
        Ok(true)
    }

    fn cell(&self, square: Square) -> String {
        let Some(piece) = self.board.at(square) else { return notation::cell(&self.board, square) };
        let letter = match self.role(piece, square, Mistake::PromotesOnlyTheMoves) {
            Role::Knight if self.has(Mistake::KnightShowsN) => 'N',
            Role::Knight if self.has(Mistake::KnightShowsK) => 'K',
            role => notation::letter(role),
        };
        format!("{:.1}{letter}", notation::colour(piece.side))
    }
}
