//! Short games that end in something which random play seldom reaches, and variations on them.

use super::walk::{RULES, Walk};
use crate::games::chess::dice::Dice;
use crate::games::chess::game::command::Command;
use crate::games::chess::rules::{Position, Request, Status};

pub const CHECKMATES: &[&str] = &[
    "f2f3 e7e5 g2g4 d8h4",
    "e2e4 e7e5 d1h5 e8e7 h5e5",
    "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7",
    // The only defender is pinned.
    "e2e4 c7c6 d2d4 d7d5 b1c3 d5e4 c3e4 b8d7 d1e2 g8f6 e4d6",
    // Double check.
    "e2e4 d7d5 b1c3 d5e4 c3e4 e7e5 f2f4 e5f4 d1e2 a7a6 e4f6",
    "e2e4 e7e5 g1f3 d7d6 f1c4 c8g4 b1c3 g7g6 f3e5 g4d1 c4f7 e8e7 c3d5",
];

pub const STALEMATES: &[&str] = &[
    "e2e3 a7a5 d1h5 a8a6 h5a5 h7h5 h2h4 a6h6 a5c7 f7f6 c7d7 e8f7 d7b7 d8d3 b7b8 d3h7 b8c8 f7g6 c8e6",
    "d2d4 d7d6 d1d2 e7e5 a2a4 e5e4 d2f4 f7f5 h2h3 f8e7 f4h2 c8e6 a1a3 c7c5 a3g3 d8a5 b1d2 e7h4 \
     f2f3 e6b3 d4d5 e4e3 c2c4 f5f4",
];

/// Only a block, a capture, a king's move or one pawn's step keeps the game going.
pub const NARROW_ESCAPES: &[&str] = &[
    "e2e4 f7f6 d1h5",
    "e2e4 f7f5 a2a3 g7g5 b2b3 g8f6 d1h5",
    "e2e4 e7e5 d1h5 b8c6 h5f7",
    "e2e4 d7d5 b1c3 d5e4 c3e4 e7e5 f2f4 e5f4 d1e2 a7a6 e4g5",
    "e2e4 e7e5 g1f3 g8f6 f3e5 f6e4 d1e2 e4f6 e5g4",
    "e2e3 a7a5 d1h5 a8a6 h5a5 h7h5 a2a3 a6h6 a5c7 f7f6 c7d7 e8f7 d7b7 d8d3 b7b8 d3h7 b8c8 f7g6 c8e6",
];

pub const CHECKS: &[&str] = &[
    // Double.
    "e2e4 d7d5 e4d5 e7e6 d5e6 f8d6 d1e2 g8f6 e6f7",
    // Discovered.
    "e2e4 e7e5 g1f3 g8f6 f3e5 f6e4 d1e2 e4f6 e5c6",
    "e2e4 e7e5 d1e2 d7d5 e4d5 d8d5 g1f3 a7a6 f3e5 a6a5 e5c4",
    "e2e4 d7d5 b1c3 d5e4 c3e4 e7e5 f2f4 e5f4 d1e2 a7a6 e4c3",
    // By a knight and by a pawn.
    "b1c3 a7a6 c3e4 a6a5 e4f6",
    "e2e4 d7d6 e4e5 a7a6 e5e6 a6a5 e6f7",
    // With an empty square behind the king.
    "e2e4 b7b6 e1e2 h7h6 e2d3 c8a6",
    "d2d4 e7e6 e1d2 h7h6 d2e3 d8g5",
    // A pawn in front of a king, and a pin.
    "e2e4 e7e6 e4e5 e8e7 d2d4 f7f6 e5f6 e7f7 h2h3 a7a6",
    "e2e4 e7e5 g1f3 b8c6 f1b5 d7d6 a2a3",
];

/// The player to move could step next to the other king.
pub const FACING_KINGS: &[&str] =
    &["e2e3 e7e6 e1e2 e8e7 e2d3 e7d6 d3d4", "d2d3 d7d6 e1d2 e8d7 d2e3 d7e6 e3e4"];

pub fn moves(line: &str) -> Vec<Request> {
    let request = |word: &str| match Command::parse(word.as_bytes()) {
        Command::Move(request) => Some(request),
        _ => None,
    };
    line.split(' ').filter_map(request).collect()
}

pub fn end_of(moves: &[Request]) -> Option<Position> {
    moves.iter().try_fold(Position::start(), |mut position, request| {
        position.play(RULES.legal_move(&position, *request)?);
        Some(position)
    })
}

impl Walk<'_> {
    /// Plays one of the lines, for either side, with moves added and reordered that leave its point.
    pub fn follow(&mut self, lines: &[&str]) {
        let mut line = moves(self.dice.pick(lines).unwrap_or_default());
        let point = point_of(&line);
        let mut attempt = |dice: &mut Dice<'_>, tries, change: Variation| {
            let mut changes = (0..tries).filter_map(|_| change(dice, &line));
            if let Some(changed) = changes.find(|changed| point_of(changed) == point) {
                line = changed;
            }
        };
        if self.dice.one_in(2) {
            attempt(&mut self.dice, 4, for_the_other_side);
        }
        for _ in 0..2 {
            attempt(&mut self.dice, 3, with_two_more);
            attempt(&mut self.dice, 3, reordered);
        }
        for request in line {
            if !self.play(request) {
                break;
            }
        }
    }
}

type Variation = fn(&mut Dice<'_>, &[Request]) -> Option<Vec<Request>>;

/// How the line ends, whether the last move is what gives check, and whether the king can move.
fn point_of(line: &[Request]) -> Option<(Status, Vec<bool>, bool)> {
    let end = end_of(line)?;
    let (king, last) = (end.board.king(end.to_move)?, line.last()?.to);
    let attackers = RULES.attackers(&end.board, king, end.to_move.opponent());
    let can_flee = RULES.moves_from(&end.board, king).any(|step| {
        RULES.legal_move(&end, Request { from: king, to: step.to, promotion: None }).is_some()
    });
    let mut moved: Vec<_> = attackers.map(|square| square == last).collect();
    moved.sort_unstable();
    Some((RULES.status(&end), moved, can_flee))
}

/// A move of a piece that is picked first, which is quicker than listing them all.
fn any_move(dice: &mut Dice<'_>, position: &mut Position) -> Option<Request> {
    let own: Vec<_> = position.board.squares_of(position.to_move).collect();
    let chosen = (0..8).find_map(|_| {
        let moves: Vec<_> = RULES.moves_from(&position.board, dice.pick(&own)?).collect();
        dice.pick(&moves)
    })?;
    let request = Request { from: chosen.from, to: chosen.to, promotion: None };
    position.play(RULES.legal_move(position, request)?);
    Some(request)
}

/// White waits a move, and then the two change places.
fn for_the_other_side(dice: &mut Dice<'_>, line: &[Request]) -> Option<Vec<Request>> {
    let mirrored =
        |each: &Request| Request { from: each.from.mirrored(), to: each.to.mirrored(), ..*each };
    let waiting = any_move(dice, &mut Position::start())?;
    Some([waiting].into_iter().chain(line.iter().map(mirrored)).collect())
}

fn with_two_more(dice: &mut Dice<'_>, line: &[Request]) -> Option<Vec<Request>> {
    let (head, tail) = line.split_at(dice.below(line.len()));
    let mut position = end_of(head)?;
    let pair = [any_move(dice, &mut position)?, any_move(dice, &mut position)?];
    Some([head, &pair, tail].concat())
}

/// Two of one player's moves in a row change places.
fn reordered(dice: &mut Dice<'_>, line: &[Request]) -> Option<Vec<Request>> {
    let mut line = line.to_vec();
    let first = dice.below(line.len().saturating_sub(3));
    (first + 3 < line.len()).then(|| {
        line.swap(first, first + 2);
        line
    })
}
