//! How the ghosts move, with some mistakes or none.

use super::board::{GHOSTS, Key, SIZE, Square};
use super::catalogue::Mistake;
use crate::games::Mistakes;
use crate::rng::Rng;

/// The ways of choosing a square, of which a program has only one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Movement {
    AnyFreeSquare,
    OneTryAtAStep,
    JumpOrStay,
    Pattern,
}

impl Movement {
    pub fn of(mistakes: Mistakes) -> Self {
        let movements = [
            (Mistake::GhostsNotRandom, Self::Pattern),
            (Mistake::JumpingGhostStays, Self::JumpOrStay),
            (Mistake::BlockedGhostStays, Self::OneTryAtAStep),
        ];
        let found = movements.into_iter().find(|(mistake, _)| mistakes.has(*mistake));
        found.map_or(Self::AnyFreeSquare, |(_, movement)| movement)
    }
}

/// Each ghost in turn steps to a neighbour that has no ghost, if it has one.
pub fn step_ghosts(squares: &mut [Square; 5], rng: &mut Rng, mistakes: Mistakes) {
    let last = if mistakes.has(Mistake::GhostsLeave) { SIZE } else { SIZE - 1 };
    for ghost in GHOSTS.skip(mistakes.has(Mistake::GhostNeverMoves).into()) {
        let here = squares[ghost];
        let is_free = |square: &Square| {
            [square.x, square.y].iter().all(|each| (0..=last).contains(each))
                && (*square == here
                    || mistakes.has(Mistake::GhostsOverlap)
                    || !squares[GHOSTS].contains(square))
        };
        // A seed's game depends on their order.
        let steps = Key::ALL.map(|key| here.step(key));
        let mut choices = match Movement::of(mistakes) {
            Movement::AnyFreeSquare => steps.to_vec(),
            Movement::OneTryAtAStep => Vec::from_iter(rng.pick(&steps).copied()),
            Movement::JumpOrStay => {
                (0..=last).flat_map(|x| (0..=last).map(move |y| Square { x, y })).collect()
            }
            // To and fro, between columns 0 and 1 or columns 3 and 4.
            Movement::Pattern => {
                vec![Square { x: if here.x < 2 { 1 } else { 7 } - here.x, ..here }]
            }
        };
        choices.retain(is_free);
        if let Some(square) = rng.pick(&choices) {
            squares[ghost] = *square;
        }
    }
}
