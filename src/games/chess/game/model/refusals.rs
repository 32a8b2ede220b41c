//! Moves that are illegal for just one reason, which a mistaken program might let through.

use std::collections::BTreeMap;

use super::plan::tries_a_bonus;
use super::walk::{Kind, RULES, Reason, Stage, Walk};
use crate::games::chess::game::command::written;
use crate::games::chess::rules::{Board, Piece, Position, Request, Role, Square};

impl Walk<'_> {
    /// Tries an illegal move of a kind that the game has not had, if there is one. A rare kind is
    /// as likely as a common one.
    pub fn refuse(&mut self, reason: Reason) {
        let position = self.position();
        let mut kinds: BTreeMap<Kind, Vec<Request>> = BTreeMap::new();
        for (from, piece) in
            position.board.pieces().filter(|(_, piece)| piece.side == position.to_move)
        {
            if !self.may_try(reason, piece.role) {
                continue;
            }
            for to in Square::all() {
                let Some(details) = details(reason, &position, piece, from, to) else { continue };
                let promotes = piece.role == Role::Pawn && piece.side.promotes_on(to);
                let request = Request { from, to, promotion: promotes.then_some(Role::Queen) };
                let is_sound = position.board.at(to).is_none_or(|other| other.role != Role::King)
                    && (!promotes || self.stage >= Stage::Promotion)
                    && !tries_a_bonus(&position, request);
                if is_sound && !self.refused.contains(&(reason, details)) {
                    kinds.entry((reason, details)).or_default().push(request);
                }
            }
        }
        let index = self.dice.below(kinds.len());
        if let Some((kind, requests)) = kinds.into_iter().nth(index)
            && let Some(request) = self.dice.pick(&requests)
        {
            self.refused.push(kind);
            self.say(written(request));
        }
    }

    fn may_try(&self, reason: Reason, role: Role) -> bool {
        match reason {
            Reason::PawnRule => role == Role::Pawn,
            Reason::Shape => role != Role::Pawn,
            Reason::Blocked => role.slides(),
            Reason::OwnSide => true,
            Reason::ExposesKing => self.stage >= Stage::Check,
        }
    }
}

/// `None` unless the move is illegal for this reason.
fn details(
    reason: Reason,
    position: &Position,
    piece: Piece,
    from: Square,
    to: Square,
) -> Option<[i8; 4]> {
    let board = &position.board;
    let role = piece.role as i8;
    let is_own = |square| board.at(square).is_some_and(|other| other.side == piece.side);
    match reason {
        Reason::OwnSide => (is_own(to) && from != to && RULES.attacks(board, piece, from, to))
            .then_some([role, 0, 0, 0]),
        _ if is_own(to) => None,
        Reason::PawnRule => pawn_rule(board, piece, from, to),
        Reason::Shape => {
            let (rows, columns) = from.distance(to);
            let (long, short) = (rows.max(columns), rows.min(columns));
            let is_tempting = match piece.role {
                Role::Knight => matches!((long, short), (2 | 3, 0) | (2, 2)),
                Role::King => matches!((long, short), (2, 0 | 1)),
                Role::Rook => matches!((long, short), (1, 1)),
                Role::Bishop => matches!((long, short), (1, 0) | (2, 1)),
                _ => matches!((long, short), (2, 1)),
            };
            is_tempting.then_some([role, long, short, 0])
        }
        Reason::Blocked => {
            if !RULES.attacks(&Board::default(), piece, from, to) {
                return None;
            }
            let mut blockers = from.between(to).filter(|square| board.at(*square).is_some());
            let (Some(blocker), None) = (blockers.next(), blockers.next()) else { return None };
            let is_straight = from.row() == to.row() || from.column() == to.column();
            Some([role, is_straight.into(), is_own(blocker).into(), 0])
        }
        Reason::ExposesKing => {
            let mut after = *position;
            after.play(RULES.find_move(board, from, to)?);
            let (king, enemy) = (after.board.king(piece.side)?, piece.side.opponent());
            let mut attackers = RULES.attackers(&after.board, king, enemy);
            let attacker = attackers.next()?;
            if attackers.next().is_some() {
                return Some([-1; 4]);
            }
            let was_seen = RULES.attackers(board, king, enemy).any(|square| square == attacker);
            let is_king = piece.role == Role::King;
            Some([is_king.into(), after.board.at(attacker)?.role as i8, was_seen.into(), 0])
        }
    }
}

fn pawn_rule(board: &Board, pawn: Piece, from: Square, to: Square) -> Option<[i8; 4]> {
    let (forward, sideways) = pawn.side.advance(from, to);
    let is_at_home = from.row() as i8 == pawn.side.pawn_row();
    let is_taken = board.at(to).is_some();
    let is_tempting = match (forward, sideways) {
        (1, 0 | 1) => true,
        (2, 0) => is_at_home || !is_taken && board.is_clear_between(from, to),
        (3, 0) => is_at_home && !is_taken,
        (-1, 0) | (0, 1) => !is_taken,
        (-1, 1) => is_taken,
        _ => false,
    };
    let details = [forward, sideways, is_taken.into(), (is_at_home && forward == 2).into()];
    (is_tempting && RULES.find_move(board, from, to).is_none()).then_some(details)
}
