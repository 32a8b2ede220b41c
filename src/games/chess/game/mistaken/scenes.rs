//! Mistakes in what the players are told about a position.

use super::{Match, Mistake, unless};
use crate::games::chess::game::notation;
use crate::games::chess::game::screen::Scene;
use crate::games::chess::rules::{Move, Position, Role, Square, Status};
use crate::games::{Mistakes, PlayError};

impl Match {
    pub fn scene(&self) -> Result<Scene, PlayError> {
        let mut scene = Scene::of(&self.history.now, &self.rules);
        if self.mistakes == Mistakes::NONE {
            return Ok(scene);
        }
        scene.status = self.ruling(&scene.position, scene.status)?;
        if self.has(Mistake::LoserWins) {
            scene.winner = scene.winner.opponent();
        }
        if self.has(Mistake::LostUnderTheCaptor) {
            scene.lost.reverse();
        }
        for units in &mut scene.lost {
            if self.has(Mistake::LostNeverListed) {
                units.clear();
            } else if self.has(Mistake::OnlyLastLostKept) {
                *units = units.pop().into_iter().collect();
            } else if self.has(Mistake::LostNewestFirst) {
                units.reverse();
            }
        }
        Ok(scene)
    }

    fn ruling(&self, position: &Position, status: Status) -> Result<Status, PlayError> {
        let is_king =
            |square| position.board.at(square).is_some_and(|piece| piece.role == Role::King);
        let can = |test: &dyn Fn(Move) -> bool| self.rules.legal_moves(position).any(test);
        match status.is_over() {
            true => unless(
                self.has(Mistake::MovesOutOfTurn),
                "only the other player's pieces can move",
            )?,
            false => unless(!can(&|each| !is_king(each.to)), "every move captures a king")?,
        }
        let status = match status {
            Status::Check
                if self.has(Mistake::MateLooksOnlyAtTheKing)
                    && !can(&|each| is_king(each.from)) =>
            {
                Status::Checkmate
            }
            Status::Checkmate if self.has(Mistake::CheckmateMissed) => Status::Check,
            Status::Stalemate if self.has(Mistake::StalemateMissed) => Status::Quiet,
            Status::Stalemate if self.has(Mistake::StalemateCalledCheckmate) => {
                return Ok(Status::Checkmate);
            }
            other => other,
        };
        if matches!(status, Status::Check | Status::Checkmate)
            && self.has(Mistake::DiscoveredCheckMissed)
            && !self.has_last_mover_given_check(position)
        {
            let is_plain = status == Status::Check && self.history.now.last.is_some();
            unless(!is_plain, "a mate is discovered, or a check is loaded")?;
            return Ok(Status::Quiet);
        }
        let is_silent = status == Status::Check && self.has(Mistake::CheckNeverAnnounced);
        Ok(if is_silent { Status::Quiet } else { status })
    }

    fn has_last_mover_given_check(&self, Position { board, to_move }: &Position) -> bool {
        board.king(*to_move).zip(self.history.now.last).is_some_and(|(king, last)| {
            self.rules.attackers(board, king, to_move.opponent()).any(|from| from == last.to)
        })
    }

    pub(super) fn marks_left_squares(&self) -> bool {
        self.has(Mistake::LeftSquaresLight) || self.has(Mistake::LeftSquaresDark)
    }

    /// How each square is drawn while it is empty.
    pub fn empty_squares(&self) -> impl Fn(Square) -> char {
        let mut left = Vec::new();
        if self.marks_left_squares() {
            let moments = self.history.past.iter().chain([&self.history.now]);
            left.extend(moments.filter_map(|moment| Some(moment.last?.from)));
        }
        move |square| {
            notation::shade(match left.contains(&square) {
                true => self.has(Mistake::LeftSquaresLight),
                false => square.is_light() != self.has(Mistake::ShadesSwapped),
            })
        }
    }
}
