//! A game that is being made up, a command at a time.

use super::plan::Plan;
use crate::games::chess::dice::Dice;
use crate::games::chess::game::command::written;
use crate::games::chess::game::history::History;
use crate::games::chess::rules::{Move, Position, Request, Role, Rules, Status};

pub const RULES: &Rules = &Rules::NO_BONUS;

/// How much of the rules a script may need, in the order in which students write them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Pawns,
    Pieces,
    Captures,
    Check,
    Promotion,
    Endings,
}

impl Stage {
    /// Whether a game may come to this position.
    pub fn admits(self, position: &Position) -> bool {
        let status = RULES.status(position);
        match status {
            Status::Quiet => true,
            Status::Check => self >= Self::Check,
            _ => self >= Self::Endings && status == Rules::FULL.status(position),
        }
    }
}

/// Why a move is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    PawnRule,
    Shape,
    Blocked,
    OwnSide,
    ExposesKing,
}

/// Illegal moves of one kind would all be let through by the same mistakes.
pub type Kind = (Reason, [i8; 4]);

/// A move that is being weighed.
pub struct Choice<'a> {
    pub position: &'a Position,
    pub the_move: Move,
    pub role: Role,
}

impl Choice<'_> {
    pub fn captures(&self) -> bool {
        self.position.board.at(self.the_move.to).is_some()
    }

    pub fn gives_check(&self) -> bool {
        let mut after = *self.position;
        after.play(self.the_move);
        RULES.is_in_check(&after.board, after.to_move)
    }

    /// Whether it brings the piece nearer to the other king.
    pub fn closes_in(&self) -> bool {
        self.position.board.king(self.position.to_move.opponent()).is_some_and(|king| {
            let [from, to] = [self.the_move.from, self.the_move.to].map(|at| at.distance(king));
            to.0 + to.1 < from.0 + from.1
        })
    }

    /// How many ranks from its own end of the board it lands.
    pub fn rank(&self) -> usize {
        self.the_move.to.row().abs_diff(self.position.to_move.back_row() as usize)
    }
}

/// A plan that is being made at random, and the game that it has played so far.
pub struct Walk<'a> {
    pub dice: Dice<'a>,
    pub stage: Stage,
    pub game: Plan,
    pub history: History,
    /// The kinds of illegal move that have been tried.
    pub refused: Vec<Kind>,
    saved: Option<Position>,
}

impl<'a> Walk<'a> {
    pub fn new(dice: Dice<'a>, stage: Stage) -> Self {
        let history = History::new(Position::start());
        Self { dice, stage, game: Plan::default(), history, refused: Vec::new(), saved: None }
    }

    pub fn position(&self) -> Position {
        self.history.now.position
    }

    /// Adds a line to the plan, without playing it.
    pub fn say(&mut self, line: impl Into<String>) {
        self.game.lines.push(line.into());
    }

    /// Puts the last line in capitals, one time in `odds`.
    pub fn capitalise_last_line(&mut self, odds: usize) {
        if let (true, Some(line)) = (self.dice.one_in(odds), self.game.lines.last_mut()) {
            line.make_ascii_uppercase();
        }
    }

    /// Plays a move, unless it is illegal or needs more than the stage.
    pub fn play(&mut self, request: Request) -> bool {
        let mut after = self.position();
        let Some(legal) = RULES.legal_move(&after, request) else { return false };
        let is_pawn = after.board.at(legal.from).is_some_and(|piece| piece.role == Role::Pawn);
        let needs = match after.play(legal) {
            _ if request.promotion.is_some() => Stage::Promotion,
            Some(_) => Stage::Captures,
            None if is_pawn => Stage::Pawns,
            None => Stage::Pieces,
        };
        let is_admitted = needs <= self.stage && self.stage.admits(&after);
        if is_admitted {
            self.history.play(RULES, request);
            self.say(written(request));
        }
        is_admitted
    }

    /// Plays one of the moves that the stage admits, each as likely as its weight.
    pub fn advance(&mut self, weight: impl Fn(&Choice<'_>) -> usize) -> bool {
        let position = &self.position();
        let mut choices = Vec::new();
        for (from, piece) in position.board.pieces() {
            if piece.side == position.to_move
                && (self.stage > Stage::Pawns || piece.role == Role::Pawn)
            {
                choices.extend(RULES.moves_from(&position.board, from).map(|the_move| {
                    (weight(&Choice { position, the_move, role: piece.role }), the_move)
                }));
            }
        }
        while let Some(chosen) = self.dice.take(&mut choices) {
            let promotion = chosen.promotion().map(|_| self.dice.one_of(Role::PROMOTIONS));
            if self.play(Request { from: chosen.from, to: chosen.to, promotion }) {
                return true;
            }
        }
        false
    }

    pub fn undo(&mut self) {
        self.history.undo();
        self.say("u");
    }

    pub fn redo(&mut self) {
        self.history.redo();
        self.say("d");
    }

    pub fn supply(&mut self, position: Position) {
        (self.game.supplied, self.saved) = (Some(position), Some(position));
    }

    pub fn save(&mut self) {
        self.saved = Some(self.position());
        self.say("s");
    }

    pub fn load(&mut self) {
        if let Some(mut position) = self.saved {
            position.board.forget_moves();
            self.history = History::new(position);
        }
        self.say("l");
    }

    pub fn start_from(&mut self, position: Position) {
        self.supply(position);
        self.load();
    }
}
