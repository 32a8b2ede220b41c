//! The rules for how the ghosts move.

use std::collections::BTreeSet;

use super::aspect::{self, Asked, Ruling};
use super::turn::Turn;
use crate::games::Feedback;
use crate::games::pacman::board::{GHOSTS, NAMES, Positions, Square};
use crate::model::figure::Block;
use crate::text::listed;

const TURNS_TO_JUDGE_RANDOMNESS: usize = 12;
/// Ghosts that keep to this many displacements each are following a pattern.
const PATTERN_DISPLACEMENTS: usize = 2;

pub fn judge_move(turn: &Turn<'_>, asked: Asked<'_>) -> Ruling {
    for ghost in GHOSTS {
        let (name, Some(square)) = (NAMES[ghost], turn.after[ghost]) else { continue };
        if !square.is_on_board() {
            asked.fault(&[aspect::GHOSTS], || {
                let what = format!("{name} is off the board, at {square}: x and y go from 0 to 4.");
                turn.drawn("ghost off the board", &what)
            })?;
        } else if turn.before[ghost] == Some(square)
            && let Some(free) = free_neighbour(square, &turn.before, &turn.after)
        {
            asked.fault(&[aspect::GHOSTS], || {
                let what = format!(
                    "{name} stayed at {square}, although {free} was free. Every ghost must move \
                     unless other ghosts box it in."
                );
                turn.drawn("ghost stayed", &what)
            })?;
        }
        if let Some(other) = (GHOSTS.start..ghost).find(|other| turn.after[*other] == Some(square))
        {
            asked.fault(&[aspect::OVERLAP], || {
                let what = format!(
                    "{} and {name} both ended on {square}. Two ghosts may not share a square.",
                    NAMES[other]
                );
                turn.drawn("ghosts overlap", &what)
            })?;
        }
    }
    Ok(())
}

/// A neighbour that is neither the old nor the new square of any ghost.
pub fn free_neighbour(square: Square, before: &Positions, after: &Positions) -> Option<Square> {
    let taken = [&before[GHOSTS], &after[GHOSTS]].concat();
    // A ghost whose position was not printed could be on any of them.
    square.neighbours().find(|each| !taken.contains(&Some(*each)) && !taken.contains(&None))
}

/// The different changes in (x, y) that each ghost has made. Staying is one of them.
#[derive(Default)]
pub struct Displacements {
    turns: usize,
    made: [BTreeSet<(i64, i64)>; 5],
}

impl Displacements {
    pub fn record(&mut self, before: &Positions, after: &Positions) {
        for ghost in GHOSTS {
            let (Some(old), Some(new)) = (before[ghost], after[ghost]) else { return };
            self.made[ghost].insert((new.x - old.x, new.y - old.y));
        }
        self.turns += 1;
    }

    pub fn are_varied(&self) -> bool {
        self.made.iter().any(|made| made.len() > PATTERN_DISPLACEMENTS)
    }

    pub fn are_a_pattern(&self) -> bool {
        self.turns >= TURNS_TO_JUDGE_RANDOMNESS && !self.are_varied()
    }

    pub fn judge(&self, asked: Asked<'_>) -> Ruling {
        if !self.are_a_pattern() {
            return Ok(());
        }
        let line = |ghost: usize| {
            let made = self.made[ghost].iter().map(|(x, y)| format!("({x:+},{y:+})"));
            format!("  {:15}{}", NAMES[ghost], listed(made, "and"))
        };
        let title = "The only changes in (x,y) that each ghost made:".to_owned();
        let sentence = format!(
            "In {} turns no ghost moved in more than two different ways. The ghosts must move at \
             random.",
            self.turns
        );
        let blocks = vec![Block::Caption(title), Block::Lines(GHOSTS.map(line).collect())];
        asked.fault(&[aspect::RANDOM], || Feedback::new("ghosts not random", sentence, blocks))
    }
}
