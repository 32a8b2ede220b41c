//! Tells a student about the first wrong step, in the words that were typed and the program's own
//! symbols.

use super::course::{Command, EMPTY, End, Grid, Step, square_name};
use super::description::quoted;
use super::manner::{Manner, Standing};
use super::row::Tell;
use super::ruling::Seen;
use super::talk::Reply;
use crate::games::{Assessment, Feedback};
use crate::text::listed;

const PANEL: usize = 22;
const MOST_SQUARES: usize = 4;

pub fn drawing(board: &Grid, symbol: &dyn Fn(u8) -> char) -> Vec<String> {
    let rank = |(cells, rank): (&[u8], usize)| {
        cells.iter().fold(rank.to_string(), |line, cell| format!("{line} {}", symbol(*cell)))
    };
    let ranks = board.chunks(8).zip((1..=8).rev()).map(rank);
    ["  a b c d e f g h".to_owned()].into_iter().chain(ranks).collect()
}

/// The boards side by side, with a mark on each rank where the last two differ.
fn panels(manner: &Manner, boards: &[(&str, Grid)]) -> Vec<String> {
    let pieces = &manner.frame.pieces;
    let are_letters = manner.frame.style.tell == Tell::Symbol
        && pieces.iter().all(|(symbol, _)| symbol.text.chars().count() == 1);
    let symbol = |cell: u8| {
        let own = pieces.iter().find(|(_, piece)| are_letters && *piece == cell);
        own.and_then(|(symbol, _)| symbol.text.chars().next()).unwrap_or(char::from(cell))
    };
    let column = |(title, board): &(&str, Grid)| {
        [vec![format!("  {title}")], drawing(board, &symbol)].concat()
    };
    let columns: Vec<Vec<String>> = boards.iter().map(column).collect();
    let line = |row: usize| {
        let differs = matches!(&columns[..], [.., one, other] if row > 0 && one[row] != other[row]);
        let start = if differs { "> " } else { "  " }.to_owned();
        let line = columns.iter().fold(start, |line, each| format!("{line}{:PANEL$}", each[row]));
        line.trim_end().to_owned()
    };
    let legend = (!are_letters).then(|| "  White is drawn in small letters here.".to_owned());
    (0..columns[0].len()).map(line).chain(legend).collect()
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
    manner: &Manner,
    steps: &[Step],
    typed: &str,
    board: &Grid,
) -> (&'static str, String) {
    let (step, earlier) = (&steps[steps.len() - 1], steps.iter().rev().nth(1));
    let is_missing =
        manner.typing.key(step.command).is_some_and(|key| key.standing == Standing::Missing);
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
            return (
                kind,
                format!("Your program did not carry out {typed}, which is legal{when}."),
            );
        }
        Command::Move { to, .. } if step.promotes() && board[to] != EMPTY => {
            return (
                "promotion",
                format!("After the promotion {typed}, the board is wrong on {place}."),
            );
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
    match (right.map(End::word), given.map(End::word)) {
        (Some(right), Some(given)) => {
            format!("The move {typed} gives {right}, but your program calls it {given}.")
        }
        (Some(right), None) => {
            format!(
                "The move {typed} gives {right}, but your program prints no line with \"{right}\"."
            )
        }
        (None, given) => format!(
            "After {typed}, your program announces {}, but the game is not over.",
            given.unwrap_or_default()
        ),
    }
}

/// `reply` is `None` if the program never read the step.
pub fn assessment(
    manner: &Manner,
    steps: &[Step],
    at: usize,
    seen: &Seen,
    reply: Option<&Reply>,
) -> Assessment {
    let step = &steps[at];
    let typed = quoted(reply.map_or(&[][..], |reply| &reply.typed));
    let picture = |kind: &str, sentence: String, boards: &[(&str, Grid)]| Feedback {
        sentence,
        kind: kind.to_owned(),
        figure: crate::model::Figure::of_lines(if boards.is_empty() {
            Vec::new()
        } else {
            panels(manner, boards)
        }),
    };
    match seen {
        Seen::Unread(reason) => Assessment::Unreadable(reason.clone()),
        Seen::Gone => {
            let when = reply.map_or("too soon".to_owned(), |_| format!("after {typed}"));
            let sentence = format!("Your program ended {when}, but the game is not over.");
            Assessment::EndedEarly(picture("gone", sentence, &[("the position", step.after)]))
        }
        Seen::NotSaved => {
            let sentence =
                format!("After {typed}, no file in your program's folder holds the position.");
            Assessment::Wrong(picture("save", sentence, &[]))
        }
        Seen::Shown(board, end) if *board == step.after => {
            let kind = format!("{:?} for {:?}", end, step.end);
            let sentence = wrong_end(&typed, step.end, *end);
            Assessment::Wrong(picture(&kind, sentence, &[("the position", step.after)]))
        }
        Seen::Shown(board, _) => {
            let (kind, sentence) = wrong_board(manner, &steps[..=at], &typed, board);
            let boards =
                [("before", step.before), ("expected", step.after), ("yours, as read", *board)];
            let is_same = step.before == step.after;
            Assessment::Wrong(picture(kind, sentence, &boards[usize::from(is_same)..]))
        }
    }
}
