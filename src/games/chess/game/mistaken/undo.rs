//! Mistakes in taking a move back.
//!
//! A program that keeps whole positions recovers from a wrong undo at the next. One that keeps its
//! moves, and plays them backwards and forwards, carries the fault along.

use super::{Habit, Match, Mistake, Reply};
use crate::games::chess::rules::{Board, Piece, Role, Square};

impl Match {
    pub(super) fn undo(&mut self) -> Reply {
        let later = self.history.now.clone();
        let is_too_deep = self.has(Mistake::UndoOnlyOnce) && !self.history.undone.is_empty();
        if is_too_deep || !self.history.undo() {
            return Reply::NOTHING_TO_UNDO;
        }
        let mut now = self.history.now.clone();
        if self.has(Mistake::UndoKeepsTheTurn) {
            now.position.to_move = later.position.to_move;
        }
        if self.has(Mistake::UndoKeepsLostUnits) {
            now.lost = later.lost;
        }
        if let Some(undone) = later.last {
            let board = &mut now.position.board;
            let captured = board.at(undone.to);
            if self.mistakes.has(Habit::HistoryHoldsMoves) {
                *board = later.position.board;
                carry(board, undone.to, undone.from, undone.promotion().map(|_| Role::Pawn));
                captured.into_iter().for_each(|piece| board.place(undone.to, piece));
            }
            if self.has(Mistake::UndoLosesTheCaptured) && captured.is_some() {
                board.remove(undone.to);
            }
            if self.has(Mistake::UndoKeepsThePromotion) && undone.promotion().is_some() {
                carry(board, undone.from, undone.from, undone.promotion());
            }
        }
        self.history.now = now;
        Reply::Screen
    }

    pub(super) fn redo(&mut self) -> Reply {
        let mut replayed = self.history.now.clone();
        if !self.history.redo() {
            return Reply::NOTHING_TO_REDO;
        }
        if let Some(redone) = self.history.now.last
            && self.mistakes.has(Habit::HistoryHoldsMoves)
        {
            replayed.lost.extend(replayed.position.board.at(redone.to));
            carry(&mut replayed.position.board, redone.from, redone.to, redone.promotion());
            replayed.position.to_move = replayed.position.to_move.opponent();
            replayed.last = Some(redone);
            self.history.now = replayed;
        }
        Reply::Screen
    }
}

/// Copies one square to another without asking what stands there, and empties the first.
fn carry(board: &mut Board, from: Square, to: Square, becomes: Option<Role>) {
    let piece = board.at(from);
    board.remove(from);
    match piece {
        Some(piece) => board.place(to, Piece::new(piece.side, becomes.unwrap_or(piece.role))),
        None => board.remove(to),
    }
}
