//! Whether a program with some mistakes could have moved its ghosts so.

use super::require;
use crate::games::Mistakes;
use crate::games::pacman::board::{GHOSTS, PACMAN, Square};
use crate::games::pacman::catalogue::Mistake;
use crate::games::pacman::ghosts::Movement;
use crate::games::pacman::referee::ghosts::{Displacements, free_neighbour};

/// Runs longer than these have a cause other than bad luck: a ghost in a corner picks a blocked
/// step half of the time, and one that jumps lands near its own square a fifth of the time.
const MOST_BLOCKED_TURNS: usize = 20;
const MOST_JUMPS_ON_THE_SPOT: usize = 8;
const MOST_TURNS_WITHOUT_A_JUMP: usize = 3;

/// What is known of the suspected program's ghosts so far.
#[derive(Default)]
pub struct Ghosts {
    mistakes: Mistakes,
    /// Whether they may have moved since they were last shown.
    pub are_unseen: bool,
    turns: usize,
    turns_without_a_jump: usize,
    /// For how many turns each has stayed, up to now.
    stays: [usize; 5],
    /// The ghosts whose staying is explained only if they never move.
    forgotten: [bool; 5],
    displacements: Displacements,
}

fn distance(one: Square, other: Square) -> u64 {
    one.x.abs_diff(other.x) + one.y.abs_diff(other.y)
}

impl Ghosts {
    pub fn new(mistakes: Mistakes) -> Self {
        Self { mistakes, ..Self::default() }
    }

    pub fn follow(&mut self, before: &[Square; 5], after: &[Square; 5]) -> Option<()> {
        let (mistakes, movement) = (self.mistakes, Movement::of(self.mistakes));
        let were_seen = !std::mem::take(&mut self.are_unseen);
        self.turns += 1;
        for ghost in GHOSTS {
            let square = after[ghost];
            let has_stayed = square == before[ghost];
            self.stays[ghost] = if has_stayed { self.stays[ghost] + 1 } else { 0 };
            require(square.is_on_board() || mistakes.has(Mistake::GhostsLeave))?;
            let overlaps = after[GHOSTS.start..ghost].contains(&square);
            require(!overlaps || mistakes.has(Mistake::GhostsOverlap))?;
            require(has_stayed || !self.forgotten[ghost])?;
            if has_stayed && were_seen && !self.may_stay(ghost, before, after) {
                require(self.has_never_moved(ghost) && mistakes.has(Mistake::GhostNeverMoves))?;
                self.forgotten[ghost] = true;
            }
        }
        let is_one_still = GHOSTS.into_iter().any(|ghost| self.has_never_moved(ghost));
        require(is_one_still || !mistakes.has(Mistake::GhostNeverMoves))?;

        let farthest = GHOSTS.map(|ghost| distance(before[ghost], after[ghost])).max()?;
        self.turns_without_a_jump = if farthest > 1 { 0 } else { self.turns_without_a_jump + 1 };
        if were_seen || movement != Movement::Pattern {
            self.displacements.record(&before.map(Some), &after.map(Some));
        }
        require(match movement {
            Movement::AnyFreeSquare => true,
            Movement::OneTryAtAStep => farthest <= 1 || !were_seen,
            Movement::JumpOrStay => {
                farthest > 0 && self.turns_without_a_jump <= MOST_TURNS_WITHOUT_A_JUMP
            }
            Movement::Pattern => !self.displacements.are_varied(),
        })
    }

    fn has_never_moved(&self, ghost: usize) -> bool {
        self.stays[ghost] == self.turns
    }

    fn may_stay(&self, ghost: usize, before: &[Square; 5], after: &[Square; 5]) -> bool {
        let square = after[ghost];
        let is_empty =
            |each: &Square| ![before, after].iter().any(|all| all[GHOSTS].contains(each));
        free_neighbour(square, &before.map(Some), &after.map(Some)).is_none()
            || match Movement::of(self.mistakes) {
                Movement::OneTryAtAStep => {
                    square.neighbours().filter(is_empty).count() < 4
                        && self.stays[ghost] <= MOST_BLOCKED_TURNS
                }
                Movement::JumpOrStay => self.stays[ghost] <= MOST_JUMPS_ON_THE_SPOT,
                Movement::AnyFreeSquare | Movement::Pattern => false,
            }
    }

    /// Whether one could reach Pacman's square, going by how they have moved so far.
    pub fn could_catch(&self, squares: &[Square; 5]) -> bool {
        let only_step = self.turns > 0 && self.turns_without_a_jump == self.turns;
        let is_near = |ghost: &Square| distance(*ghost, squares[PACMAN]) <= 1;
        !only_step || self.are_unseen || squares[GHOSTS].iter().any(is_near)
    }

    pub fn are_random_enough(&self) -> bool {
        !self.displacements.are_a_pattern()
            || Movement::of(self.mistakes) == Movement::Pattern
            || self.forgotten[GHOSTS] == [true; 4]
    }
}
