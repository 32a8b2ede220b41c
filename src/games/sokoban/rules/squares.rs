//! Mistakes about what is on a square, and how it is drawn.

use super::{Mover, Rules};
use crate::games::sokoban::board::{Board, CORRIDOR, DOORWAY, Landmarks, PILLARS, Square};
use crate::games::sokoban::catalogue::{Habit, Mistake::*};
use crate::games::sokoban::level::Level;

impl Rules {
    fn landmarks(self, board: Board) -> Landmarks {
        let mut marks = board.landmarks();
        let in_pattern = |pattern: i64, mistake| board.pattern == pattern && self.has(mistake);
        if self.has(MiddleRowTooHigh) || in_pattern(DOORWAY, DoorwayTooHigh) {
            marks.middle_row = board.rows / 2;
        }
        if self.has(MiddleColumnTooFarLeft) || in_pattern(DOORWAY, MiddleWallTooFarLeft) {
            marks.middle_column = board.columns / 2;
        }
        if in_pattern(DOORWAY, NoDoorway) || in_pattern(CORRIDOR, NoCorridor) {
            marks.middle_row = i64::MIN;
        }
        marks.first_block -= i64::from(self.has(BlocksStartEarly));
        marks.last_block -= i64::from(self.has(BlocksEndEarly));
        marks
    }

    fn is_outer_wall(self, board: Board, square: Square) -> bool {
        match self.has(Habit::ThinOuterWall) {
            true => {
                [1, board.rows].contains(&square.row) || [1, board.columns].contains(&square.column)
            }
            false => board.is_outer_wall(square),
        }
    }

    pub fn is_wall(self, board: Board, square: Square) -> bool {
        self.is_outer_wall(board, square) || board.is_inner_wall(square, self.landmarks(board))
    }

    /// By the handout: whether the square is a wall.
    pub fn stops(self, mover: Mover, level: &Level, square: Square) -> bool {
        let board = level.board;
        let is_inner = board.is_inner_wall(square, self.landmarks(board))
            && !(board.pattern == PILLARS && self.has(PillarsStopNothing))
            && !(board.pattern == CORRIDOR && self.has(BlocksStopNothing));
        match mover {
            Mover::Player if square == level.the_box && self.has(Habit::BoxTestedFirst) => false,
            Mover::Player => {
                self.is_outer_wall_to_player(board, square)
                    || (is_inner && !self.has(PlayerIgnoresInnerWalls))
                    || (square == level.goal
                        && square != level.the_box
                        && self.has(GoalStopsPlayer))
            }
            Mover::Box if self.has(BoxSticksToGoal) && level.is_solved() => true,
            Mover::Box if self.has(BoxIgnoresWalls) => false,
            Mover::Box => {
                (self.is_outer_wall(board, square) && !self.has(BoxIgnoresOuterWall))
                    || (is_inner && !self.has(BoxIgnoresInnerWalls))
            }
        }
    }

    fn is_outer_wall_to_player(self, board: Board, Square { row, column }: Square) -> bool {
        let (near, far) =
            (i64::from(self.has(PlayerEntersNearWalls)), i64::from(self.has(PlayerEntersFarWalls)));
        let wider =
            Board { rows: board.rows + near + far, columns: board.columns + near + far, ..board };
        self.is_outer_wall(wider, Square { row: row + near, column: column + near })
    }

    /// By the handout: whether the box is on the square.
    pub fn meets_box(self, level: &Level, ahead: Square) -> bool {
        match level.the_box {
            _ if self.has(WalksThroughBox) => false,
            Square { row, column } if self.has(PushesFromAfar) => {
                ahead.row == row || ahead.column == column
            }
            the_box => ahead == the_box,
        }
    }

    pub(super) fn is_solved(self, level: &Level) -> bool {
        let (Level { the_box, goal, past, .. }, counts_start) =
            (level, !self.has(Habit::StartNotChecked));
        match () {
            () if self.has(AlwaysSolved) => true,
            () if self.has(NeverSolved) => false,
            () if self.has(StaysSolved) => {
                level.is_solved() || past.was_pushed_home || (past.started_solved && counts_start)
            }
            () if self.has(SolvedOnlyByPush) => level.is_solved() && past.was_pushed,
            () if self.has(SolvedByRowOrColumn) => {
                the_box.row == goal.row || the_box.column == goal.column
            }
            () if self.has(SolvedByPlayer) => level.player == *goal,
            () => level.is_solved(),
        }
    }

    /// What is drawn where the handout asks for `right`.
    pub fn symbol(self, level: &Level, square: Square, right: char) -> char {
        let of_box = || match level.is_solved() {
            true if self.has(GoalOverBox) => 'X',
            _ if self.has(PlainBoxOnGoal) || self.has(NeverSolved) => 'B',
            _ if self.has(Habit::StarFollowsFlag) => {
                if self.is_solved(level) {
                    '*'
                } else {
                    'B'
                }
            }
            true => '*',
            false => 'B',
        };
        match right {
            'O' | 'B' | '*' | 'X'
                if self.has(Habit::WallsDrawnOnTop) && self.is_wall(level.board, square) =>
            {
                'W'
            }
            'O' if square == level.the_box && self.has(Habit::BoxDrawnOverPlayer) => of_box(),
            'O' if square == level.goal && self.has(GoalOverPlayer) => 'X',
            'O' if self.has(ZeroForPlayer) => '0',
            'B' | '*' => of_box(),
            _ => right,
        }
    }

    pub fn after_square(self) -> &'static str {
        if self.has(SpacesBetweenSquares) { " " } else { "" }
    }

    pub fn after_row(self) -> &'static str {
        if self.has(NoLineBreaks) { "" } else { "\n" }
    }
}
