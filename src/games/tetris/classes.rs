//! What a student's classes do when the driver calls them, with or without mistakes.

use super::block::{Block, Grid};
use super::catalogue::{Habit, Mistake};
use super::command::Action;
use super::field::{Field, WIDTH};
use crate::games::Mistakes;

/// A student's block classes, with some mistakes or none.
pub struct Classes {
    mistakes: Mistakes,
    /// Quarter turns to the right, by every block so far.
    all_turns: usize,
}

impl Classes {
    pub fn new(mistakes: Mistakes) -> Self {
        Self { mistakes, all_turns: 0 }
    }

    fn has(&self, switch: impl Into<usize>) -> bool {
        self.mistakes.has(switch)
    }

    /// Gives the block its starting shape.
    pub fn construct(&self, block: &Block) -> Block {
        let start = block.unspun().grid;
        let last = start.size() - 1;
        let grid = start.redrawn(|row, column| {
            let (row, column) =
                if self.has(Mistake::ShapesTransposed) { (column, row) } else { (row, column) };
            let row = if self.has(Mistake::ShapesUpsideDown) { last - row } else { row };
            match block.letter {
                _ if self.has(Mistake::ShapesEmpty) => false,
                'I' if self.has(Mistake::IInTopRow) => row == 0,
                'J' if self.has(Mistake::JMirrored) => start.get(row, last - column),
                'S' if self.has(Mistake::SMirrored) => start.get(row, last - column),
                _ => start.get(row, column),
            }
        });
        Block { grid, ..*block }
    }

    /// The block after the action's method. `None` if its position no longer fits.
    pub fn call(&mut self, action: Action, block: &Block) -> Option<Block> {
        let right = if self.has(Mistake::LeftAndRightSwapped) { -1 } else { 1 };
        match action {
            Action::MoveLeft => self.moved(block, -right, 0),
            Action::MoveRight => self.moved(block, right, 0),
            Action::Tick => self.moved(block, 0, if self.has(Mistake::FallsUp) { 1 } else { -1 }),
            Action::SpinLeft if self.has(Mistake::LeftSpinLost) => Some(block.clone()),
            Action::SpinLeft => Some(Block { grid: self.spun(block, false), ..*block }),
            Action::SpinRight => Some(Block { grid: self.spun(block, true), ..*block }),
            Action::StopOrRestart => Some(block.clone()),
        }
    }

    /// Whether this change to one block would show in another.
    pub fn shares(&self, old: &Block, new: &Block) -> bool {
        self.has(Mistake::SharedPosition) && (old.x, old.y) != (new.x, new.y)
            || self.has(Mistake::SharedGrid) && old.grid != new.grid
    }

    fn moved(&self, block: &Block, across: i32, up: i32) -> Option<Block> {
        let (x, y) = (block.x.checked_add(across)?, block.y.checked_add(up)?);
        let extent = if self.has(Habit::StopsWholeGrid) { block.grid.size() as i32 } else { 1 };
        let obstacles = [
            (Mistake::MovesLost, true),
            (Mistake::LeftWall, across < 0 && x < 0),
            (Mistake::RightWall, across > 0 && x > WIDTH - extent),
            (Mistake::Floor, up < 0 && y < extent - i32::from(self.has(Habit::FloorIsAtZero))),
        ];
        let is_stopped = obstacles.into_iter().any(|(mistake, is_met)| is_met && self.has(mistake));
        Some(if is_stopped { block.clone() } else { Block { x, y, ..block.clone() } })
    }

    fn spun(&mut self, block: &Block, is_right: bool) -> Grid {
        let is_right = self.has(Mistake::BothSpinsRight)
            || !self.has(Mistake::BothSpinsLeft) && is_right != self.has(Mistake::SpinsSwapped);
        let right_turns = if is_right { 1 } else { 3 };
        self.all_turns = (self.all_turns + right_turns) % 4;
        let turned_right = |grid: Grid, turns: usize| {
            (0..turns).fold(grid, |grid, _| self.quarter_turn(&grid, true))
        };
        if self.has(Mistake::SpinsLost) {
            block.grid.clone()
        } else if self.has(Mistake::TwoOrientations) && matches!(block.letter, 'I' | 'S') {
            let start = self.construct(block).grid;
            let turns = usize::from(block.grid == start);
            turned_right(start, turns)
        } else if self.has(Mistake::SharedSpinCount) {
            turned_right(self.construct(block).grid, self.all_turns)
        } else if self.has(Habit::LeftIsThreeRights) {
            turned_right(block.grid.clone(), right_turns)
        } else {
            self.quarter_turn(&block.grid, is_right)
        }
    }

    /// Cell by cell and in reading order, which matters to a spin that reads what it has written.
    fn quarter_turn(&self, old: &Grid, is_right: bool) -> Grid {
        if self.has(Mistake::SpinClearsFirst) {
            return old.redrawn(|_, _| false);
        }
        let last = old.size() - 1;
        let turned = |(row, column): (usize, usize), is_right: bool| match is_right {
            _ if self.has(Mistake::SpinTransposes) => (column, row),
            true => (column, last - row),
            false => (last - column, row),
        };
        let is_in_place = self.has(Mistake::SpinInPlace);
        let keeps_old_cells = is_in_place || self.has(Mistake::SpinKeepsOldCells);
        let mut new = old.redrawn(|row, column| keeps_old_cells && old.get(row, column));
        for cell in (0..=last).flat_map(|row| (0..=last).map(move |column| (row, column))) {
            let (from, to) = if self.has(Habit::FetchesCells) {
                (turned(cell, !is_right), cell)
            } else {
                (cell, turned(cell, is_right))
            };
            let is_set = if is_in_place { &new } else { old }.get(from.0, from.1);
            if is_set || self.has(Habit::CopiesEmptyCells) {
                new.put(to.0, to.1, is_set);
            }
        }
        new
    }

    pub fn draw(&self, block: &Block) -> Field {
        let last = block.grid.size() - 1;
        let is_upside_down = self.has(Mistake::DrawsUpsideDown);
        let grid = block.grid.redrawn(|down, across| {
            let down = if is_upside_down { last - down } else { down };
            let (row, column) =
                if self.has(Mistake::DrawsTransposed) { (across, down) } else { (down, across) };
            let reach = if self.has(Habit::DrawsSquare) { row.max(column) } else { row };
            let is_skipped = self.has(Mistake::DrawsNothing)
                || self.has(Mistake::DrawsThreeRows) && reach >= 3
                || self.has(Mistake::DrawsOneShort) && row.max(column) == last;
            !is_skipped && (block.grid.get(row, column) || self.has(Mistake::DrawsEveryCell))
        });
        let y = if is_upside_down { block.y.saturating_add(last as i32) } else { block.y };
        Field::showing(&Block { y, grid, ..*block })
    }
}
