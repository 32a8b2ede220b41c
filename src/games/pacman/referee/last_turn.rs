//! The turn on which a program crashed or never answered.

use super::evidence;
use super::log::GameLog;
use crate::games::Playthrough;
use crate::games::pacman::board::{GHOSTS, NAMES, Positions, Square};
use crate::model::figure::{Block, Figure};

pub fn draw(playthrough: &Playthrough<'_>) -> Figure {
    let game = GameLog::read(playthrough);
    let Some(((key, printout), earlier)) = game.turns.split_last() else {
        return Figure::default();
    };
    let printouts = || [&game.opening].into_iter().chain(earlier.iter().map(|(_, it)| it));
    let before: Positions =
        std::array::from_fn(|who| printouts().filter_map(|it| it.positions[who]).next_back());
    if before == [None; 5] || game.turns.len() < playthrough.turns.len() {
        return Figure::default();
    }
    let turn = game.turns.len();
    let caption = format!("It got as far as turn {turn} (key {}, {key}).", key.letter());
    let mut blocks = vec![Block::Caption(caption)];
    blocks.extend(evidence::boards([(&format!("before turn {turn}"), &before)], false));
    let is_unfinished = printout.positions[GHOSTS].contains(&None);
    for ghost in GHOSTS.filter(|ghost| is_unfinished && can_be_boxed_in(&before, *ghost)) {
        let name = NAMES[ghost];
        blocks.push(Block::Caption(format!(
            "{name} can be boxed in on this turn, and must then stay put."
        )));
    }
    blocks.extend(evidence::excerpt(printout, "after that key"));
    Figure { blocks }
}

/// Whether other ghosts stand on all the squares beside `ghost`, or can each step onto one.
fn can_be_boxed_in(positions: &Positions, ghost: usize) -> bool {
    let Some(square) = positions[ghost].filter(|it| it.is_on_board()) else { return false };
    let others = Vec::from_iter(GHOSTS.filter(|it| *it != ghost).filter_map(|it| positions[it]));
    can_fill(&Vec::from_iter(square.neighbours().filter(|it| !others.contains(it))), &others)
}

fn can_fill(squares: &[Square], ghosts: &[Square]) -> bool {
    let Some((square, rest)) = squares.split_first() else { return true };
    (0..ghosts.len()).any(|at| {
        ghosts[at].neighbours().any(|it| it == *square)
            && can_fill(rest, &[&ghosts[..at], &ghosts[at + 1..]].concat())
    })
}
