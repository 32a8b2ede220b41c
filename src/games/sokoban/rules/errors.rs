//! Mistakes in checking the first line.

use super::Rules;
use crate::games::sokoban::board::{Board, CORRIDOR, Refusal};
use crate::games::sokoban::catalogue::{Habit, Mistake::*};

impl Rules {
    /// The ERROR lines to print: by the handout, the first check that fails.
    pub fn refusals(self, board: Board) -> Vec<Refusal> {
        let board = self.board_as_read(board);
        let mut failed = board.refusals();
        if self.has(CorridorNeedsOddColumns) && board.pattern == CORRIDOR && board.columns % 2 == 0
        {
            let is_before_thirds =
                failed.contains(&Refusal::Thirds) && !self.has(Habit::ThirdsCheckedFirst);
            let place = failed.len() - usize::from(is_before_thirds);
            failed.insert(place, Refusal::OddColumns(CORRIDOR));
        }
        failed.retain(|refusal| !self.overlooks(board, *refusal));
        failed.sort_by_key(|refusal| match refusal {
            Refusal::Pattern(_) if self.has(SizesBeforePattern) => 4,
            Refusal::Pattern(_) => 0,
            Refusal::OddRows(_) if self.has(ColumnsBeforeRows) => 3,
            Refusal::OddRows(_) => 1,
            Refusal::OddColumns(_) | Refusal::Thirds => 2,
        });
        if !self.has(EveryError) {
            failed.truncate(1);
        }
        failed
    }

    fn overlooks(self, board: Board, refusal: Refusal) -> bool {
        match refusal {
            Refusal::Pattern(..0) => {
                self.has(LowPatternAccepted) || self.has(NegativePatternAccepted)
            }
            Refusal::Pattern(0) => self.has(LowPatternAccepted),
            Refusal::Pattern(_) => self.has(HighPatternAccepted),
            Refusal::OddRows(CORRIDOR) => self.has(CorridorRowsUnchecked),
            Refusal::Thirds => self.has(ThirdsUnchecked),
            _ => board.smallest().is_none() && self.has(Habit::SizesByPattern),
        }
    }

    pub fn plays_after(self, refusals: &[Refusal]) -> bool {
        (refusals.is_empty() || self.has(PlaysOnAfterError)) && !self.has(OnlyChecks)
    }
}
