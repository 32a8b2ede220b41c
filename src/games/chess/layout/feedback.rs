//! Tells a student about the first wrong step, in the words that were typed and the program's own
//! symbols.

use super::conversation::Reply;
use super::description::quoted;
use super::dialect::{ChessDialect, Support};
use super::reference::{Command, EMPTY, End, Grid, Step, draw, square_name};
use super::row::SideCue;
use super::ruling::Seen;
use crate::games::{Assessment, Feedback};
use crate::model::figure::{Block, Layout, Panel};
use crate::text::listed;

const MOST_SQUARES: usize = 4;

/// The boards side by side, in the program's own letters if it has them.
fn drawn(dialect: &ChessDialect, boards: &[(&str, Grid)]) -> Vec<Block> {
    let pieces = &dialect.frame.pieces;
    let are_letters = dialect.frame.style.cue == SideCue::Symbol
        && pieces.iter().all(|(symbol, _)| symbol.text.chars().count() == 1);
    let symbol = |cell: u8| {
        let own = pieces.iter().find(|(_, piece)| are_letters && *piece == cell);
        own.and_then(|(symbol, _)| symbol.text.chars().next()).unwrap_or(char::from(cell))
    };
    let panels = boards.iter().map(|(title, grid)| Panel::from(draw(grid, &symbol)).titled(title));
    let layout =
        Layout { compares: true, gap: 5, is_even: false, has_margin: true, title_indent: 2 };
    let mut blocks = vec![Block::Panels(panels.collect(), layout)];
    if !are_letters {
        blocks.push(Block::Lines(vec!["  White is drawn in small letters here.".to_owned()]));
    }
    blocks
}

fn differences(one: &Grid, other: &Grid) -> String {
    let squares: Vec<String> =
        (0..64).filter(|at| one[*at] != other[*at]).map(square_name).collect();
    match squares.len() {
        count if count > MOST_SQUARES => format!("{count} squares"),
        _ => listed(squares, "and"),
    }
}

/// The kind of the failure, and its sentence.
fn wrong_board(
    dialect: &ChessDialect,
    steps: &[Step],
    typed: &str,
    board: &Grid,
) -> (&'static str, String) {
    let (step, earlier) = (&steps[steps.len() - 1], steps.iter().rev().nth(1));
    let is_missing =
        dialect.typing.key(step.command).is_some_and(|key| key.support == Support::Missing);
    let place = differences(&step.after, board);
    let feature = match step.command {
        Command::Undo => "undo",
        Command::Redo => "redo",
        Command::Load => "load",
        _ if step.is_refusal() => {
            return ("illegal", format!("Your program carried out {typed}, which is illegal."));
        }
        _ if *board == step.before => {
            let (kind, when) = match earlier.map(|step| (step.command, step.is_refusal())) {
                Some((_, true)) => ("refused after a refusal", " after the refused move"),
                Some((Command::Undo, _)) => ("refused after undo", " after the undo"),
                Some((Command::Redo, _)) => ("refused after redo", " after the redo"),
                Some((Command::Load, _)) => ("refused after load", " after the load"),
                _ => ("refused", ""),
            };
            let sentence = format!("Your program did not carry out {typed}, which is legal{when}.");
            return (kind, sentence);
        }
        Command::Move(request) if step.promotes() && board[request.to.index()] != EMPTY => {
            let sentence = format!("After the promotion {typed}, the board is wrong on {place}.");
            return ("promotion", sentence);
        }
        _ => return ("board", format!("After {typed}, the board is wrong on {place}.")),
    };
    let sentence = match is_missing {
        true => format!(
            "Your program seems to have no {feature}: neither {typed} nor its other spellings change the board."
        ),
        false if step.before == step.after && step.command != Command::Load => {
            format!("There is nothing to {feature}, but {typed} changes the board on {place}.")
        }
        false => format!("After the {feature} ({typed}), the board is wrong on {place}."),
    };
    (feature, sentence)
}

fn wrong_end(typed: &str, right: Option<End>, given: Option<End>) -> String {
    match (right, given) {
        (Some(right), Some(given)) => {
            format!("The move {typed} gives {right}, but your program calls it {given}.")
        }
        (Some(right), None) => format!(
            "The move {typed} gives {right}, but your program prints no line with \"{right}\"."
        ),
        (None, given) => {
            let given = given.map(|end| end.to_string()).unwrap_or_default();
            format!("After {typed}, your program announces {given}, but the game is not over.")
        }
    }
}

/// `reply` is `None` if the program never read the step.
pub fn assessment(
    dialect: &ChessDialect,
    steps: &[Step],
    at: usize,
    seen: &Seen,
    reply: Option<&Reply>,
) -> Assessment {
    let step = &steps[at];
    let typed = quoted(reply.map_or(&[][..], |reply| &reply.typed));
    let position = || drawn(dialect, &[("the position", step.after)]);
    Assessment::Wrong(match seen {
        Seen::Unread(reason) => return Assessment::Unreadable(reason.clone()),
        Seen::Gone => {
            let when = reply.map_or("too soon".to_owned(), |_| format!("after {typed}"));
            let sentence = format!("Your program ended {when}, but the game is not over.");
            return Assessment::EndedEarly(Feedback::new("gone", sentence, position()));
        }
        Seen::NotSaved => {
            let sentence =
                format!("After {typed}, no file in your program's folder holds the position.");
            Feedback::new("save", sentence, Vec::new())
        }
        Seen::Shown(board, end) if *board == step.after => {
            let kind = format!("{:?} for {:?}", end, step.end);
            Feedback::new(kind, wrong_end(&typed, step.end, *end), position())
        }
        Seen::Shown(board, _) => {
            let (kind, sentence) = wrong_board(dialect, &steps[..=at], &typed, board);
            let boards =
                [("before", step.before), ("expected", step.after), ("yours, as read", *board)];
            let is_same = step.before == step.after;
            Feedback::new(kind, sentence, drawn(dialect, &boards[usize::from(is_same)..]))
        }
    })
}
