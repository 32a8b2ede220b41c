//! Simpler scripts that end in the same command.
//!
//! Each has fewer commands other than `place`, or as many and fewer pieces, so no chain of them is
//! endless.

use crate::games::chess::pieces::command::{Command, are_fair};
use crate::games::chess::rules::{Board, Piece, Rules, Square};

/// A longer list of `place` commands is harder to read than the game that it stands for.
const MOST_PLACED: usize = 8;

pub fn smaller(commands: &[Command]) -> Vec<Vec<Command>> {
    let Some((last, earlier)) = commands.split_last() else { return Vec::new() };
    let changes =
        earlier.iter().copied().filter(|each| !matches!(each, Command::Moves(_) | Command::Show));
    let tidy: Vec<_> = changes.chain([*last]).collect();

    let mut lists = Vec::new();
    for first in (1..tidy.len()).rev().take(3) {
        lists.extend(started_later(&tidy[..first], &tidy[first..]));
    }
    lists.extend([vec![Command::Setup, *last], tidy]);
    let mut length = earlier.len();
    while length > 0 {
        for start in (0..earlier.len()).step_by(length) {
            let end = earlier.len().min(start + length);
            lists.push([&commands[..start], &commands[end..]].concat());
        }
        length /= 2;
    }

    let setups = |list: &[Command]| list.contains(&Command::Setup);
    let mut distinct = Vec::new();
    for list in lists {
        // A setup would bring in classes that the script did not need.
        let is_simpler = size(&list) < size(commands) && setups(&list) <= setups(commands);
        if is_simpler && !distinct.contains(&list) && are_fair(&list) {
            distinct.push(list);
        }
    }
    distinct
}

fn size(commands: &[Command]) -> (usize, usize) {
    (commands.iter().filter(|each| !matches!(each, Command::Place(..))).count(), commands.len())
}

/// The tail, after placing the pieces that it names: alone, with each neighbour, and with them all.
fn started_later(head: &[Command], tail: &[Command]) -> Vec<Vec<Command>> {
    let mut board = Board::default();
    if head.iter().any(|command| command.obey(&Rules::FULL, &mut board).is_err()) {
        return Vec::new();
    }
    let squares = |command: &Command| match *command {
        Command::Moves(from) => vec![from],
        Command::Move(from, to) => vec![from, to],
        _ => Vec::new(),
    };
    let named: Vec<_> = tail.iter().flat_map(squares).collect();
    let (needed, mut others): (Vec<_>, Vec<_>) =
        board.pieces().partition(|(at, _)| named.contains(at));
    let distance = |square: Square| {
        let apart = named.iter().map(|each| each.distance(square));
        let in_sight = apart.filter(|&(rows, columns)| rows == columns || rows * columns <= 2);
        in_sight.map(|(rows, columns)| rows.max(columns)).min()
    };
    others.retain(|(square, _)| named.is_empty() || distance(*square).is_some());
    others.sort_by_key(|(square, _)| distance(*square));
    others.truncate(MOST_PLACED);

    let with = |extra: &[(Square, Piece)]| {
        let place = |(square, piece): &(Square, Piece)| {
            Command::Place(Piece::new(piece.side, piece.role), *square)
        };
        needed.iter().chain(extra).map(place).chain(tail.iter().copied()).collect()
    };
    [&[][..]].into_iter().chain(others.chunks(1)).chain([&others[..]]).map(with).collect()
}
