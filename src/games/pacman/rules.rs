//! Pacman's moves and the score, as a program with some mistakes, or none, has them.

use super::board::{Key, SIZE, Square};
use super::catalogue::Mistake;
use crate::games::Mistakes;

/// The square that the key leads to.
pub fn target(from: Square, key: Key, mistakes: Mistakes) -> Square {
    from.step(match key {
        Key::Up if mistakes.has(Mistake::UpAndDownSwapped) => Key::Down,
        Key::Down if mistakes.has(Mistake::UpAndDownSwapped) => Key::Up,
        Key::Left if mistakes.has(Mistake::LeftAndRightSwapped) => Key::Right,
        Key::Right if mistakes.has(Mistake::LeftAndRightSwapped) => Key::Left,
        _ => key,
    })
}

/// Whether the move is taken as valid. `None` where programs with these mistakes differ.
pub fn is_valid(from: Square, to: Square, mistakes: Mistakes) -> Option<bool> {
    let squares_beyond = [
        (Mistake::TopEdgeOpen, to.y - (SIZE - 1)),
        (Mistake::LeftEdgeOpen, -to.x),
        (Mistake::BottomEdgeOpen, -to.y),
        (Mistake::RightEdgeOpen, to.x - (SIZE - 1)),
    ];
    if mistakes.has(Mistake::NoEdges) {
        Some(true)
    } else if squares_beyond.iter().any(|(open, beyond)| *beyond > 0 && !mistakes.has(*open)) {
        Some(false)
    } else if mistakes.has(Mistake::ZeroIsOffTheBoard) && (to.x == 0 || to.y == 0) {
        // A program that tests only the changed number lets him go along the edge.
        [(from.x, to.x), (from.y, to.y)].contains(&(1, 0)).then_some(false)
    } else {
        // An edge may be missing, or only one square too far out.
        squares_beyond.iter().all(|(_, beyond)| *beyond <= 1).then_some(true)
    }
}

/// Turns a square into what is printed for it, and back.
pub fn as_printed(square: Square, mistakes: Mistakes) -> Square {
    if mistakes.has(Mistake::PrintsYFirst) { Square { x: square.y, y: square.x } } else { square }
}

/// How many keys were taken as moves, and how many were refused.
#[derive(Default)]
pub struct Tally {
    pub moves: i64,
    pub refusals: i64,
}

impl Tally {
    /// `None` if no score is printed.
    pub fn score(&self, mistakes: Mistakes) -> Option<i64> {
        let extras = [
            (Mistake::ScoreOneShort, -1),
            (Mistake::ScoreOneOver, 1),
            (Mistake::ScoreCountsRefusals, self.refusals),
        ];
        let extras = extras.into_iter().filter(|(mistake, _)| mistakes.has(*mistake));
        let score = self.moves + extras.map(|(_, extra)| extra).sum::<i64>();
        (!mistakes.has(Mistake::NoScore)).then_some(score)
    }
}
