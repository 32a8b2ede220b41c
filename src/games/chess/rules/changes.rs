//! The ways in which a program can get a piece's rules wrong.
//!
//! The rules ask here before each decision, and `None` leaves it to them. Each game's catalogue
//! says which changes, to which pieces, make up one of its mistakes.

use super::{Board, Move, Piece, Role, Rules, Side, Square};

/// One change to a piece's rules. A mistake is made of one or more of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleChange {
    // The shape of a move.
    GoesAnywhere,
    AtMostOneRowOrColumn,
    ExactlyOneRowOrColumn,
    SignedRows,
    SignedColumns,
    GoesTwoSquares,
    /// Two columns along the row is left to the code for castling.
    CastlesFirst,
    /// The way to the rook is tested by the code that the rook moves by.
    CastlesByRooksPath,
    NoDiagonals,
    OnlyDiagonals,
    OneDiagonal,
    AnyThreeSteps,
    OnlyTwoRows,
    // What stands in its way.
    Hobbled,
    Jumps,
    JumpsStraight,
    JumpsFirstSquare,
    JumpsLastSquare,
    JumpsEnemies,
    JumpsFriends,
    BlockedByTarget,
    // Where it lands.
    TakesFriends,
    TakesNothing,
    Stays,
    // A pawn's own.
    AlwaysStepsTwo,
    StepsTwoUntilMoved,
    NeverStepsTwo,
    TakesAhead,
    TakesTwoAhead,
    StepsBack,
    TakesBack,
    StepsDiagonally,
    ChecksAhead,
    ChecksOnlyBack,
    // Turns and check.
    MovesOutOfTurn,
    GivesNoCheck,
    /// Check is found by code of its own, which the other changes do not reach.
    ChecksRightly,
    SafetyUntested,
    SafetyTestedOnlyInCheck,
    SafetyTestedBeforeMoving,
}

use RuleChange::*;

/// What one mistake does: these roles get these changes.
pub type Effect = (&'static [Role], &'static [RuleChange]);

/// A set of changes for each role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleChanges([u64; Role::ALL.len()]);

impl RuleChanges {
    pub const NONE: Self = Self([0; Role::ALL.len()]);

    pub fn with(mut self, roles: &[Role], changes: &[RuleChange]) -> Self {
        for role in roles {
            changes.iter().for_each(|change| self.0[*role as usize] |= 1 << *change as u64);
        }
        self
    }

    pub fn sparing(mut self, role: Role) -> Self {
        self.0[role as usize] = 0;
        self
    }

    #[inline]
    pub(super) fn has(&self, role: Role, change: RuleChange) -> bool {
        self.0[role as usize] >> change as u64 & 1 == 1
    }

    /// `None` for a role without changes, which keeps the right rules fast.
    #[inline(always)]
    fn of(&self, role: Role) -> Option<impl Fn(RuleChange) -> bool> {
        (self.0[role as usize] != 0).then_some(move |change| self.has(role, change))
    }

    /// Whether the piece may end its move on whatever stands on `to`.
    #[inline]
    pub fn landing(&self, board: &Board, piece: Piece, from: Square, to: Square) -> Option<bool> {
        let has = self.of(piece.role)?;
        Some(match board.at(to)?.side == piece.side {
            true if from == to => has(Stays),
            true => has(TakesFriends),
            false => !has(TakesNothing),
        })
    }

    /// Whether the piece would attack `to` on an empty board.
    #[inline]
    pub(super) fn shape(&self, piece: Piece, from: Square, to: Square) -> Option<bool> {
        let has = self.of(piece.role)?;
        let (down, right) = (to.row - from.row, to.column - from.column);
        let rows = if has(SignedRows) { down } else { down.abs() };
        let columns = if has(SignedColumns) { right } else { right.abs() };
        let is_straight = down == 0 || right == 0;
        match piece.role {
            _ if has(CastlesFirst) && (down, right.abs()) == (0, 2) => Some(false),
            _ if has(GoesAnywhere) => Some(true),
            _ if has(NoDiagonals) && !is_straight => Some(false),
            _ if has(OnlyDiagonals) => Some(rows == columns),
            _ if has(OneDiagonal) => Some(down == right),
            _ if has(AtMostOneRowOrColumn) => Some(rows <= 1 || columns <= 1),
            _ if has(ExactlyOneRowOrColumn) => Some(rows == 1 || columns == 1),
            _ if has(OnlyTwoRows) && rows < 2 => Some(false),
            _ if has(AnyThreeSteps) => Some(rows + columns == 3),
            Role::King => Some(rows.max(columns) <= if has(GoesTwoSquares) { 2 } else { 1 }),
            Role::Pawn => Some(match (down * piece.side.forward(), columns) {
                (1, 0) => has(ChecksAhead),
                (1, 1) => !has(ChecksOnlyBack),
                (-1, 1) => has(ChecksOnlyBack) || has(TakesBack),
                _ => false,
            }),
            _ => None,
        }
    }

    /// Whether nothing stops a move that has the right shape.
    #[inline]
    pub fn way(&self, board: &Board, piece: Piece, from: Square, to: Square) -> Option<bool> {
        let has = self.of(piece.role)?;
        if has(Hobbled) {
            let corner = from.shifted((to.row - from.row) / 2, (to.column - from.column) / 2)?;
            return Some(board.at(corner).is_none());
        }
        if !piece.role.slides() {
            return None;
        }
        let has_target = from != to && board.at(to).is_some();
        let is_unchecked =
            has(Jumps) || has(JumpsStraight) && (from.row == to.row || from.column == to.column);
        let is_beside = |one: Square, other| matches!(one.distance(other), (0..=1, 0..=1));
        let blocks = |square: Square| {
            board.at(square).is_some_and(|other| {
                !(has(if other.side == piece.side { JumpsFriends } else { JumpsEnemies })
                    || has(JumpsFirstSquare) && is_beside(from, square)
                    || has(JumpsLastSquare) && is_beside(to, square))
            })
        };
        let is_stopped = has(BlockedByTarget) && has_target || from.between(to).any(blocks);
        Some(is_unchecked || !is_stopped)
    }

    /// Whether a pawn may go to a square on which it may land.
    #[inline]
    pub fn pawn_move(&self, board: &Board, pawn: Piece, from: Square, to: Square) -> Option<bool> {
        let has = self.of(Role::Pawn)?;
        let (forward, sideways) = pawn.side.advance(from, to);
        if has(SignedColumns) && to.column < from.column {
            return Some(false);
        }
        let target = board.at(to);
        // Where a pawn takes its own side, that is a mistake in its test for a capture alone.
        let is_enemy = target.is_some_and(|other| other.side != pawn.side);
        let may_step_two = || {
            let is_due = match has(StepsTwoUntilMoved) {
                true => !pawn.has_moved,
                false => from.row == pawn.side.pawn_row(),
            };
            (is_due || has(AlwaysStepsTwo))
                && !has(NeverStepsTwo)
                && (has(Jumps) || board.is_clear_between(from, to))
        };
        match (forward, sideways, target) {
            (1, 0, Some(_)) => Some(is_enemy && has(TakesAhead)),
            (1, 1, None) => Some(has(StepsDiagonally)),
            (2, 0, None) => Some(may_step_two()),
            (2, 0, Some(_)) => Some(is_enemy && has(TakesTwoAhead) && may_step_two()),
            (-1, 0, None) => Some(has(StepsBack)),
            (-1, 1, Some(_)) => Some(has(TakesBack)),
            _ => None,
        }
    }
}

impl Rules {
    /// The rules by which a role is taken to give check, if it is at all.
    #[inline]
    pub(super) fn for_check(&self, role: Role) -> Option<&Self> {
        let rules = if self.changes.has(role, ChecksRightly) { &Self::FULL } else { self };
        (!self.changes.has(role, GivesNoCheck)).then_some(rules)
    }

    /// Whether a move is taken to leave the mover's king safe.
    #[inline]
    pub(super) fn changed_safety(&self, board: &Board, side: Side, the_move: Move) -> Option<bool> {
        let has = self.changes.of(board.at(the_move.from)?.role)?;
        if has(SafetyUntested) || has(SafetyTestedOnlyInCheck) && !self.is_in_check(board, side) {
            return Some(true);
        }
        has(SafetyTestedBeforeMoving)
            .then(|| !self.is_attacked(board, the_move.to, side.opponent()))
    }
}
