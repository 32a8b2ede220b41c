//! A kind of game for each required group. Stored grades depend on every draw made here.

use super::plan::Plan;
use super::walk::{Choice, RULES, Reason, Stage, Walk};
use super::{book, positions};
use crate::games::Setup;
use crate::games::chess::dice::Dice;
use crate::games::chess::game::command::written;
use crate::games::chess::rules::{Request, Role, Square, Status};

pub const ALL: &[&str] =
    &["screen", "pawns", "pieces", "captures", "check", "promotion", "endings", "undo", "save"];

const NO_COMMANDS: [&str; 12] =
    ["", "x", "help", "undo", "save", "quit", "e2", "e2e", "e2 e4", "e2-e4", "e2e4 e7e5", "2e4e"];

pub fn generate(topic: &str, mut dice: Dice<'_>, setup: Setup) -> Plan {
    let may_load = setup == Setup::Any && dice.one_in(2);
    let (stage, make): (_, fn(&mut Walk<'_>, bool)) = match topic {
        "pawns" => (Stage::Pawns, pawns),
        "pieces" => (Stage::Pieces, pieces),
        "captures" => (Stage::Captures, captures),
        "check" => (Stage::Check, check),
        "promotion" => (Stage::Promotion, promotion),
        "endings" => (Stage::Endings, endings),
        "undo" => (Stage::Promotion, undo),
        "save" => (Stage::Check, save),
        _ => (Stage::Pawns, screen),
    };
    let mut walk = Walk::new(dice, stage);
    make(&mut walk, may_load);
    walk.game
}

fn any(_: &Choice<'_>) -> usize {
    1
}

/// Opens lines, and brings every kind of piece into the middle.
fn developing(choice: &Choice<'_>) -> usize {
    match choice.role {
        Role::Pawn => 2,
        Role::King | Role::Rook => 16,
        _ if choice.closes_in() => 4,
        _ => 1,
    }
}

fn greedy(choice: &Choice<'_>) -> usize {
    if choice.captures() { 60 } else { developing(choice) }
}

/// The pawn in front goes on, and is seldom taken.
fn racing(choice: &Choice<'_>) -> usize {
    if choice.role == Role::Pawn { 1 << (3 * choice.rank()) } else { 1 }
}

fn start_scattered(walk: &mut Walk<'_>) {
    let position = positions::scattered(&mut walk.dice, walk.stage);
    walk.start_from(position);
}

fn screen(walk: &mut Walk<'_>, _: bool) {
    for _ in 0..walk.dice.within(3..=5) {
        let position = walk.position();
        let (home, from) = (position.to_move.opponent().back_row(), walk.dice.square());
        let request = |from, to| written(Request { from, to, promotion: None });
        match walk.dice.below(6) {
            0 => {
                let line = walk.dice.one_of(NO_COMMANDS);
                walk.say(line);
            }
            1 => {
                let mut line = request(from, walk.dice.square());
                let (at, wrong) =
                    walk.dice.one_of([(0, "i"), (1, "9"), (2, "j"), (3, "0"), (4, "x")]);
                line.replace_range(at..line.len().min(at + 1), wrong);
                walk.say(line);
            }
            2 => {
                let to = walk.dice.square();
                walk.say(request(from, if position.board.at(from).is_none() { to } else { from }));
            }
            // The other player's knight, or the pawn in front of it.
            3 | 4 => {
                let (column, is_pawn) = (walk.dice.one_of([1, 6]), walk.dice.one_in(3));
                let (ahead, aside) =
                    (position.to_move.opponent().forward(), walk.dice.one_of([-1, 1]));
                let at = |rows, columns| {
                    Square::new((home + rows * ahead) as u8, (column + columns) as u8)
                };
                let squares =
                    if is_pawn { at(1, 0).zip(at(2, 0)) } else { at(0, 0).zip(at(2, aside)) };
                walk.game.lines.extend(squares.map(|(from, to)| request(from, to)));
            }
            _ => {}
        }
        walk.advance(any);
        walk.capitalise_last_line(4);
    }
    walk.game.lacks_last_line_break = walk.dice.one_in(8);
}

/// The pawns of a few files run into each other.
fn pawns(walk: &mut Walk<'_>, _: bool) {
    let (file, runner) = (walk.dice.below(8), walk.dice.side());
    for ply in 0..walk.dice.within(6..=10) {
        walk.advance(|choice| match choice.the_move.from.column().abs_diff(file) {
            0 if choice.position.to_move == runner => 200,
            1 => 12,
            _ => 1,
        });
        if ply > 1 {
            walk.refuse(Reason::PawnRule);
        }
    }
}

fn pieces(walk: &mut Walk<'_>, may_load: bool) {
    if may_load {
        start_scattered(walk);
    }
    wander(walk, developing, if may_load { 0 } else { 4 });
}

fn captures(walk: &mut Walk<'_>, may_load: bool) {
    if may_load {
        start_scattered(walk);
    }
    wander(walk, greedy, if may_load { 0 } else { 8 });
}

/// An opening, and then moves with illegal ones between them.
fn wander(walk: &mut Walk<'_>, weight: fn(&Choice<'_>) -> usize, opening: usize) {
    use Reason::{Blocked, OwnSide, PawnRule, Shape};
    for ply in 0..opening + 8 {
        if ply >= opening {
            let reason =
                walk.dice.one_of([Blocked, Blocked, Blocked, Shape, Shape, OwnSide, PawnRule]);
            walk.refuse(reason);
        }
        walk.advance(weight);
    }
}

fn check(walk: &mut Walk<'_>, may_load: bool) {
    let mut plies = 5;
    if may_load {
        start_scattered(walk);
    } else if walk.dice.one_in(8) {
        plies = 14;
    } else if walk.dice.one_in(3) {
        walk.follow(book::FACING_KINGS);
        plies = 1;
    } else {
        walk.follow(book::CHECKS);
    }
    for _ in 0..plies {
        (0..3).for_each(|_| walk.refuse(Reason::ExposesKing));
        walk.advance(|choice| match choice.role {
            _ if choice.gives_check() => 80,
            Role::King if choice.closes_in() => 40,
            _ => developing(choice),
        });
    }
}

fn has_just_promoted(walk: &Walk<'_>) -> bool {
    walk.history.now.last.is_some_and(|last| last.promotion().is_some())
}

fn promotion(walk: &mut Walk<'_>, may_load: bool) {
    if may_load {
        start_scattered(walk);
    }
    let mut promotions = 0;
    for _ in 0..16 {
        if promotions == 2 || !walk.advance(racing) {
            break;
        }
        // The move is first tried with the wrong fifth letter.
        let Some(line) = walk.game.lines.pop() else { break };
        let promotes = has_just_promoted(walk);
        let letter = match promotes {
            true => walk.dice.one_of([None, None, Some(""), Some(""), Some("k"), Some("p")]),
            false => walk.dice.one_in(12).then(|| walk.dice.one_of(["q", "r", "b", "n"])),
        };
        walk.game.lines.extend(letter.map(|letter| format!("{line:.4}{letter}")));
        walk.say(line);
        if promotes {
            promotions += 1;
            walk.capitalise_last_line(3);
        }
    }
    for _ in 0..2 {
        walk.advance(|choice| {
            let ends = [choice.the_move.from, choice.the_move.to];
            let mut pieces = ends.into_iter().filter_map(|square| choice.position.board.at(square));
            if pieces.any(|piece| piece.is_promoted) { 40 } else { 1 }
        });
    }
}

fn endings(walk: &mut Walk<'_>, may_load: bool) {
    let (end, lines) = walk.dice.one_of([
        (Status::Checkmate, book::CHECKMATES),
        (Status::Checkmate, book::CHECKMATES),
        (Status::Stalemate, book::STALEMATES),
        (Status::Stalemate, book::STALEMATES),
        (Status::Check, book::NARROW_ESCAPES),
    ]);
    match may_load.then(|| positions::before_the_end(&mut walk.dice, end)).flatten() {
        Some((position, request)) => {
            walk.start_from(position);
            walk.play(request);
        }
        None => walk.follow(lines),
    }
    if !RULES.status(&walk.position()).is_over() {
        walk.advance(any);
    } else if walk.dice.one_in(3) {
        // Nothing is read once the game is over.
        walk.say("a2a3");
    }
}

fn undo(walk: &mut Walk<'_>, _: bool) {
    let races = walk.dice.one_in(2);
    for _ in 0..12 {
        walk.advance(if races { racing } else { greedy });
        let has_captured = !walk.history.now.lost.is_empty();
        if has_just_promoted(walk) || has_captured && !races {
            break;
        }
    }
    for _ in 0..2 {
        for _ in 0..walk.dice.within(1..=3) {
            walk.undo();
            walk.capitalise_last_line(8);
        }
        match walk.dice.below(4) {
            0 | 1 => _ = walk.advance(greedy),
            2 => walk.refuse(Reason::Blocked),
            _ => {}
        }
        for _ in 0..walk.dice.within(1..=3) {
            walk.redo();
        }
        walk.advance(greedy);
    }
}

fn save(walk: &mut Walk<'_>, _: bool) {
    let play = |walk: &mut Walk<'_>, plies| {
        for _ in 0..walk.dice.within(plies) {
            walk.advance(greedy);
        }
    };
    if walk.dice.one_in(2) {
        start_scattered(walk);
        play(walk, 1..=4);
    } else if walk.dice.one_in(2) {
        walk.follow(book::FACING_KINGS);
    } else {
        if walk.dice.one_in(3) {
            walk.load();
        }
        play(walk, 3..=9);
    }
    walk.save();
    walk.capitalise_last_line(8);
    play(walk, 1..=3);
    if walk.dice.one_in(3) {
        walk.save();
    }
    walk.load();
    // A load must bring back where the kings stand, too.
    (0..2).for_each(|_| walk.refuse(Reason::ExposesKing));
    if walk.dice.one_in(2) {
        walk.undo();
        walk.undo();
        walk.redo();
    }
    play(walk, 1..=2);
}
