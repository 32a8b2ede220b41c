//! The game so far, with undo and redo.

use std::mem;

use crate::games::chess::rules::{Move, Piece, Position, Request, Rules};

/// All that an undo brings back.
#[derive(Clone, Debug)]
pub struct Moment {
    pub position: Position,
    /// Both players' lost pieces, in order of capture.
    pub lost: Vec<Piece>,
    /// The move that led here, unless the game began here.
    pub last: Option<Move>,
}

/// The moments before this one, and the moments that were undone.
#[derive(Debug)]
pub struct History {
    pub past: Vec<Moment>,
    pub now: Moment,
    pub undone: Vec<Moment>,
}

impl History {
    pub fn new(position: Position) -> Self {
        let now = Moment { position, lost: Vec::new(), last: None };
        Self { past: Vec::new(), now, undone: Vec::new() }
    }

    /// Whether the move was legal. One that is not changes nothing.
    pub fn play(&mut self, rules: &Rules, request: Request) -> bool {
        let Some(legal) = rules.legal_move(&self.now.position, request) else { return false };
        self.past.push(self.now.clone());
        self.now.lost.extend(self.now.position.play(legal));
        self.now.last = Some(legal);
        self.undone.clear();
        true
    }

    /// Whether there was a move to undo.
    pub fn undo(&mut self) -> bool {
        let Some(earlier) = self.past.pop() else { return false };
        self.undone.push(mem::replace(&mut self.now, earlier));
        true
    }

    /// Whether there was a move to redo.
    pub fn redo(&mut self) -> bool {
        let Some(later) = self.undone.pop() else { return false };
        self.past.push(mem::replace(&mut self.now, later));
        true
    }
}
