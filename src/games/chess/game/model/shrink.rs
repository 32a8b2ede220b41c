//! Simpler games that end in the same command.
//!
//! Each has fewer lines, or as many and fewer pieces to load, so no chain of them is endless. A run
//! of a student's program is dear, so the rules first weed out those that have lost the point.

use super::plan::{Plan, Turn};
use crate::games::Setup;
use crate::games::chess::game::command::Command;
use crate::games::chess::game::reply::Reply;
use crate::games::chess::rules::{Piece, Position, Role, Rules, Square, Status};

const MOST_CUTS: usize = 40;
/// How far apart two lines may be that are dropped together.
const WIDEST_PAIR: usize = 9;

pub fn smaller(game: &Plan, setup: Setup) -> Vec<Plan> {
    let Some(turns) = game.turns() else { return Vec::new() };
    let Some(point) = turns.last().map(Point::of) else { return Vec::new() };
    let refusals =
        |turns: &[Turn]| turns.iter().filter(|turn| turn.reply == Reply::ILLEGAL).count();
    let point_of = |other: &Plan| {
        let others = other.turns()?;
        let last = others.last()?;
        let is_read = last.reply == Reply::Screen || !Rules::FULL.status(&last.before).is_over();
        (is_read && refusals(&others) <= refusals(&turns)).then(|| Point::of(last))
    };
    let is_exact = |other: &Plan| point_of(other) == Some(point);
    let is_alike = |other: &Plan| point_of(other).is_some_and(|other| other.reply == point.reply);

    let mut games = Vec::new();
    if setup == Setup::Any {
        for later in started_later(game, &turns).filter(is_alike) {
            games.extend([pared(&later, with_fewer_pieces, is_exact), later]);
        }
    }
    games.extend(Some(Plan { supplied: None, ..game.clone() }).filter(is_alike));
    let tidy = without_refusals(game, &turns);
    // Once the refused moves are gone, a cut must not bring new ones.
    let is_clean = |other: &Plan| {
        other
            .turns()
            .is_some_and(|others| refusals(&others) == usize::from(point.reply == Reply::ILLEGAL))
    };
    games.push(pared(&tidy, with_fewer_lines, |other| is_clean(other) && is_exact(other)));
    games.push(pared(game, with_fewer_pieces, is_exact));
    games.push(tidy);
    games.extend(with_fewer_lines(game).into_iter().filter(is_alike).take(MOST_CUTS));
    games.extend(with_fewer_pieces(game).into_iter().filter(is_alike));

    let mut distinct = Vec::new();
    for mut other in games {
        let uses_the_file =
            |line: &String| line.eq_ignore_ascii_case("l") || line.eq_ignore_ascii_case("s");
        if !other.lines.iter().any(uses_the_file) {
            other.supplied = None;
        }
        if other != *game && !distinct.contains(&other) {
            distinct.push(other);
        }
    }
    distinct
}

/// What the last command is about.
#[derive(Clone, Copy, PartialEq)]
struct Point {
    reply: Reply,
    status: Status,
    /// For a move: what stands on its two squares, and whether only check forbids it.
    ends: [Option<Role>; 2],
    is_within_reach: bool,
    /// For an undo or a redo: whether a piece comes or goes.
    changes_the_count: bool,
}

impl Point {
    fn of(turn: &Turn) -> Self {
        let Turn { command, before, reply, after } = turn;
        let role = |square| before.board.at(square).map(|piece| piece.role);
        let (ends, is_within_reach) = match command {
            Command::Move(asked) => (
                [asked.from, asked.to].map(role),
                Rules::FULL.find_move(&before.board, asked.from, asked.to).is_some(),
            ),
            _ => ([None; 2], false),
        };
        let changes_the_count =
            matches!(command, Command::Undo | Command::Redo) && turn.changes_the_count();
        let status = Rules::FULL.status(after);
        Self { reply: *reply, status, ends, is_within_reach, changes_the_count }
    }
}

/// Takes the first of the cuts that passes the test, again and again.
fn pared(game: &Plan, cuts: fn(&Plan) -> Vec<Plan>, test: impl Fn(&Plan) -> bool) -> Plan {
    let mut game = game.clone();
    while let Some(cut) = cuts(&game).into_iter().find(&test) {
        game = cut;
    }
    game
}

/// A load in place of two lines or more: near the end, or just before a capture.
fn started_later<'a>(game: &'a Plan, turns: &'a [Turn]) -> impl Iterator<Item = Plan> + 'a {
    let is_worth_it = |first: &usize| first + 4 >= turns.len() || turns[*first].changes_the_count();
    (2..turns.len()).rev().filter(is_worth_it).take(6).map(|first| {
        let mut position = turns[first].before;
        position.board.forget_moves();
        let lines = [&["l".to_owned()], &game.lines[first..]].concat();
        Plan { supplied: Some(position), lines, ..*game }
    })
}

fn keeping(game: &Plan, is_kept: impl Fn(usize) -> bool) -> Plan {
    let lines = game.lines.iter().enumerate().filter(|(index, _)| is_kept(*index));
    Plan { lines: lines.map(|(_, line)| line.clone()).collect(), ..*game }
}

fn without_refusals(game: &Plan, turns: &[Turn]) -> Plan {
    let took_effect = |index: usize| matches!(turns[index].reply, Reply::Screen | Reply::SAVED);
    keeping(game, |index| index + 1 == turns.len() || took_effect(index))
}

/// Without a run of lines, the longest first, or without two that lie apart. The last line stays.
fn with_fewer_lines(game: &Plan) -> Vec<Plan> {
    let last = game.lines.len().saturating_sub(1);
    let mut games = Vec::new();
    let without = |run: std::ops::Range<usize>| keeping(game, |index| !run.contains(&index));
    games.extend((last > 0).then(|| without(0..last)));
    for length in (0..usize::BITS).rev().map(|power| 1 << power).filter(|length| *length < last) {
        let starts = (0..=last - length).rev().step_by(if length > 8 { length / 2 } else { 1 });
        games.extend(starts.map(|start| without(start..start + length)));
    }
    // A long game is first cut down by runs.
    for second in (0..last).rev().take(MOST_CUTS) {
        for first in (3..=WIDEST_PAIR).step_by(2).filter_map(|gap| second.checked_sub(gap)) {
            games.push(keeping(game, |index| index != first && index != second));
        }
    }
    games
}

/// Without all, half, a quarter or one of the pieces that no command moves.
fn with_fewer_pieces(game: &Plan) -> Vec<Plan> {
    let Some(position) = game.supplied else { return Vec::new() };
    let mut moved = Vec::new();
    for line in &game.lines {
        if let Command::Move(request) = Command::parse(line.as_bytes()) {
            moved.push(request.from);
        }
    }
    let is_spare =
        |(square, piece): &(Square, Piece)| piece.role != Role::King && !moved.contains(square);
    let spare: Vec<_> =
        position.board.pieces().filter(is_spare).map(|(square, _)| square).collect();
    let mut sizes = vec![spare.len(), spare.len().div_ceil(2), spare.len().div_ceil(4), 1];
    sizes.retain(|size| *size > 0);
    sizes.dedup();
    let without = |squares: &[Square]| {
        let mut board = position.board;
        squares.iter().for_each(|square| board.remove(*square));
        Plan { supplied: Some(Position { board, ..position }), ..game.clone() }
    };
    sizes.into_iter().flat_map(|size| spare.chunks(size)).map(without).collect()
}
