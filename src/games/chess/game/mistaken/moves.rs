//! Mistakes in taking turns and promoting. Mistakes in how the pieces move are rule changes.

use super::{Habit, History, Match, Mistake, Reply, unless};
use crate::games::PlayError;
use crate::games::chess::rules::{Piece, Position, Request, Role, Side};

impl Match {
    pub(super) fn make_move(&mut self, asked: Request, line: &[u8]) -> Result<Reply, PlayError> {
        let Position { board, to_move } = self.history.now.position;
        let Some(piece) = board.at(asked.from) else { return Ok(self.refuse()) };
        let target = board.at(asked.to);
        if self.has(Mistake::MovesOutOfTurn) && piece.side != to_move && asked.from != asked.to {
            let is_delicate =
                piece.role == Role::King || piece.role == Role::Pawn && target.is_some();
            unless(is_delicate, "the other player's king moves, or their pawn captures")?;
            if self.mistakes.has(Habit::PlayerGivesTheColour) {
                return self.borrow(piece, asked, line);
            }
        }
        let promotes = piece.role == Role::Pawn && piece.side.promotes_on(asked.to);
        let request = Request { promotion: self.promotion(promotes, asked.promotion), ..asked };

        let mut kept = Vec::new();
        if self.has(Mistake::RedoListKept) {
            kept.clone_from(&self.history.undone);
        } else if self.has(Mistake::RedoLimitKept) {
            // The new position takes the place of the next one in the list.
            kept.clone_from(&self.history.undone);
            kept.pop();
        }
        if !self.history.play(&self.rules, request) {
            return Ok(self.refuse());
        }
        self.history.undone = kept;
        unless(target.is_some_and(|taken| taken.role == Role::King), "a king is captured")?;

        let changed = match (promotes, request.promotion, asked.promotion) {
            (true, Some(role), _) => Piece::new(self.colour_promoted(piece.side, line), role),
            (false, _, Some(role)) if self.has(Mistake::AnyMovePromotes) => {
                Piece::new(piece.side, role)
            }
            _ => return Ok(Reply::Screen),
        };
        let board = &mut self.history.now.position.board;
        board.place(asked.to, changed);
        let turns_on_its_king =
            changed.side != piece.side && self.rules.is_in_check(board, piece.side);
        let concerns_the_king = piece.role == Role::King || turns_on_its_king;
        unless(concerns_the_king, "a promotion harms the mover's king")?;
        Ok(Reply::Screen)
    }

    /// Moves one of the other player's pieces by the rules for the mover's own.
    fn borrow(&mut self, piece: Piece, asked: Request, line: &[u8]) -> Result<Reply, PlayError> {
        let (mover, before) = (self.to_move(), self.history.now.position.board);
        self.history.now.position.board.place(asked.from, Piece::new(mover, piece.role));
        let reply = self.make_move(asked, line)?;
        let History { past, now, .. } = &mut self.history;
        match past.last_mut() {
            Some(earlier) if reply == Reply::Screen => {
                earlier.position.board = before;
                now.position.board.place(asked.to, piece);
                let is_exposed = self.rules.is_in_check(&now.position.board, mover);
                unless(is_exposed, "a player gives check to their own king")?;
            }
            _ => now.position.board = before,
        }
        Ok(reply)
    }

    fn refuse(&mut self) -> Reply {
        if self.has(Mistake::IllegalMoveCostsTheTurn) {
            self.history.now.position.to_move = self.to_move().opponent();
        }
        Reply::ILLEGAL
    }

    fn promotion(&self, promotes: bool, letter: Option<Role>) -> Option<Role> {
        match (promotes, letter) {
            (true, Some(_)) if self.has(Mistake::NeverPromotes) => Some(Role::Pawn),
            (true, Some(_)) if self.has(Mistake::AlwaysQueen) => Some(Role::Queen),
            (true, None) if self.has(Mistake::QueenWithoutLetter) => Some(Role::Queen),
            (true, None) if self.has(Mistake::PawnWithoutLetter) => Some(Role::Pawn),
            (false, _)
                if self.has(Mistake::SpareLetterIgnored) || self.has(Mistake::AnyMovePromotes) =>
            {
                None
            }
            _ => letter,
        }
    }

    fn colour_promoted(&self, side: Side, line: &[u8]) -> Side {
        match line.get(4) {
            Some(_) if self.has(Mistake::PromotedAlwaysWhite) => Side::White,
            Some(letter) if self.has(Mistake::PromotedAsTyped) => match letter.is_ascii_lowercase()
            {
                true => Side::White,
                false => Side::Black,
            },
            _ => side,
        }
    }
}
