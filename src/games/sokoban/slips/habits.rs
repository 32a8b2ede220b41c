//! Choices that make no difference to a right program, but shape what a wrong one prints.

use super::Slips;
use crate::games::Mistakes;
use crate::games::sokoban::catalogue::Mistake::{self, *};

#[derive(Clone, Copy)]
pub enum Habit {
    WallsDrawnOnTop,
    /// The box is looked for before the wall, so the player follows it into one.
    BoxTestedFirst,
    /// The outer wall is tested with `==`, so all beyond it is open.
    ThinOuterWall,
    BoxDrawnOverPlayer,
    /// A message names the way that the player went, not the key.
    LetterOfDirection,
    /// The box's symbol follows the variable that says whether the level is solved.
    StarFollowsFlag,
    /// Solving is noticed only on a push.
    StartNotChecked,
    /// A number that is no move repeats the last, instead of falling to the final `else`.
    StaleDirection,
    ThirdsCheckedFirst,
    /// Sizes are checked pattern by pattern, so an unknown one has none.
    SizesByPattern,
}

impl From<Habit> for usize {
    fn from(habit: Habit) -> Self {
        Mistake::CATALOGUE.len() + habit as usize
    }
}

/// Each habit, and the mistakes that bring it out.
const SHOWN_BY: [(Habit, &[Mistake]); 10] = [
    (
        Habit::WallsDrawnOnTop,
        &[
            BoxIgnoresInnerWalls,
            BoxIgnoresOuterWall,
            BoxIgnoresWalls,
            PlayerIgnoresInnerWalls,
            PillarsStopNothing,
            BlocksStopNothing,
            PlayerEntersFarWalls,
            PlayerEntersNearWalls,
            SizesSwapped,
            PositionsSwapped,
            MiddleRowTooHigh,
            MiddleColumnTooFarLeft,
            DoorwayTooHigh,
            MiddleWallTooFarLeft,
            NoDoorway,
            NoCorridor,
            BlocksStartEarly,
            CorridorRowsUnchecked,
        ],
    ),
    (Habit::BoxTestedFirst, &[BoxIgnoresInnerWalls, BoxIgnoresOuterWall, BoxIgnoresWalls]),
    (Habit::ThinOuterWall, &[SizesSwapped, PositionsSwapped, BoxIgnoresWalls, PushesFromAfar]),
    (Habit::BoxDrawnOverPlayer, &[WalksThroughBox, PlayerClimbsBox, BoxAndGoalSwapped]),
    (Habit::LetterOfDirection, &[UpAndDownSwapped, LeftAndRightSwapped]),
    (
        Habit::StarFollowsFlag,
        &[AlwaysSolved, StaysSolved, SolvedOnlyByPush, SolvedByRowOrColumn, SolvedByPlayer],
    ),
    (Habit::StartNotChecked, &[StaysSolved, StopsOnceSolved]),
    (Habit::StaleDirection, &[EndIsAMove]),
    (Habit::ThirdsCheckedFirst, &[CorridorNeedsOddColumns]),
    (
        Habit::SizesByPattern,
        &[LowPatternAccepted, NegativePatternAccepted, HighPatternAccepted, EveryError],
    ),
];

impl Slips {
    /// These mistakes under each mix of the habits that they bring out.
    pub fn variants(self) -> Vec<Mistakes> {
        let mut variants = vec![self.0];
        for (habit, _) in SHOWN_BY.iter().filter(|(_, by)| by.iter().any(|slip| self.has(*slip))) {
            variants.extend(variants.clone().into_iter().map(|each| each.with(*habit)));
        }
        variants
    }
}
