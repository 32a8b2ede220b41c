//! Smaller games in which the same things happen.

use super::board::{Board, Square};
use super::input::Input;
use super::level::Level;
use super::plan::Plan;
use crate::games::Script;

/// Boards with more rows or columns than this are not tried.
const LARGEST_SIDE: i64 = 21;
const BOARDS_TRIED: usize = 12;
const PLACES_TRIED: usize = 2;

pub fn smaller(script: &Script) -> Vec<Script> {
    let Some(plan) = Plan::read(script) else { return smaller_error(script).unwrap_or_default() };
    let (levels, moves) = (plan.levels(), plan.moves.len());
    let later_starts = (1..=moves)
        .rev()
        .map(|played| Plan { start: levels[played], moves: plan.moves[played..].to_vec() });
    let without = |width: usize| {
        let plan = &plan;
        (0..moves.saturating_sub(width)).map(move |at| Plan {
            start: plan.start,
            moves: [&plan.moves[..at], &plan.moves[at + width..]].concat(),
        })
    };
    let moved =
        smaller_boards(plan.start.board).into_iter().flat_map(|board| on_board(&plan, board));
    let plans = later_starts.chain(without(2)).chain(without(1)).chain(moved);
    plans.map(|plan| plan.script()).collect()
}

/// The first line alone, then with the lowest sizes that fail the same checks.
fn smaller_error(script: &Script) -> Option<Vec<Script>> {
    let board = Input::new(&mut script.stdin.as_slice()).first_line().ok()?;
    let (rows, columns) = board.smallest().unwrap_or((5, 5));
    let lowered = |size: i64, least: i64, period: i64| {
        if size > least { least + (size - least) % period } else { size }
    };
    let (rows, columns) = (lowered(board.rows, rows, 2), lowered(board.columns, columns, 6));
    let lowest = Board { rows, columns, ..board };
    let line =
        |board: Board| Script::of(format!("{} {} {}\n", board.pattern, board.rows, board.columns));
    Some(vec![line(lowest), line(board)])
}

/// Smaller boards with the same pattern, the smallest first.
fn smaller_boards(board: Board) -> Vec<Board> {
    let (rows, columns) = board.smallest().unwrap_or_default();
    let area = |board: &Board| board.rows * board.columns;
    let of_height =
        |rows| (columns..=LARGEST_SIDE).map(move |columns| Board { rows, columns, ..board });
    let mut boards: Vec<Board> = (rows..=LARGEST_SIDE).flat_map(of_height).collect();
    boards.retain(|each| each.refusals().is_empty() && area(each) < area(&board));
    boards.sort_by_key(area);
    boards.truncate(BOARDS_TRIED);
    boards
}

/// For the start and each move: who moved, who is on the goal, and what the next move meets.
fn events(plan: &Plan) -> Vec<[bool; 8]> {
    let levels = plan.levels();
    let event = |(index, level): (usize, &Level)| {
        let next = levels.get(index + 1).unwrap_or(level);
        let direction = plan.moves.get(index);
        let ahead = direction.map_or(level.player, |direction| direction.step_from(level.player));
        let met = match direction {
            Some(direction) if ahead == level.the_box => direction.step_from(ahead),
            _ => ahead,
        };
        [
            next.player != level.player,
            ahead == level.the_box,
            level.board.is_outer_wall(met),
            met == level.goal,
            level.player == level.goal,
            level.the_box.row == level.goal.row && index + 1 == levels.len(),
            level.the_box.column == level.goal.column && index + 1 == levels.len(),
            level.is_solved(),
        ]
    };
    levels.iter().enumerate().map(event).collect()
}

/// The plan on another board. The box and the goal keep their places beside the player if they
/// can, and otherwise go wherever they change nothing.
fn on_board(plan: &Plan, board: Board) -> Vec<Plan> {
    const MOST_MOVES: usize = 8;
    if plan.moves.len() > MOST_MOVES {
        return Vec::new();
    }
    let (old, wanted) = (plan.start, events(plan));
    let open: Vec<Square> = board.open_squares().collect();
    let corners = [open[open.len() - 1], open[0], open[open.len() / 2]];
    let placed = |player: Square| {
        let beside = |from: Square, to: Square, anchor: Square| Square {
            row: anchor.row + to.row - from.row,
            column: anchor.column + to.column - from.column,
        };
        let boxes = [beside(old.player, old.the_box, player)].into_iter().chain(corners);
        boxes.filter(|the_box| *the_box != player && !board.is_wall(*the_box)).find_map(|the_box| {
            let goals =
                [beside(old.player, old.goal, player), beside(old.the_box, old.goal, the_box)];
            let goals = goals.into_iter().chain(corners).filter(|goal| !board.is_wall(*goal));
            let starts = goals.map(|goal| Level::new(board, player, the_box, goal));
            starts.map(|start| Plan { start, ..plan.clone() }).find(|moved| events(moved) == wanted)
        })
    };
    open.iter().filter_map(|player| placed(*player)).take(PLACES_TRIED).collect()
}
