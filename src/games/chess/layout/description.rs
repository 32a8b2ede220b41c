//! Says in plain words how a program was understood, so that a person can see if it was not.

use super::dialect::{ChessDialect, Key, Promotion, Support, Typing};
use super::frame::Ranks;
use super::row::SideCue;
use crate::text::{listed, visible};

/// The lines as they are typed, such as `"s" then "game"`.
pub fn quoted(lines: &[String]) -> String {
    let quote = |line: &String| match line.is_empty() {
        true => "Enter".to_owned(),
        false => format!("\"{}\"", visible(line)),
    };
    lines.iter().map(quote).collect::<Vec<_>>().join(" then ")
}

fn board(ChessDialect { frame, is_flipped_for_black, .. }: &ChessDialect) -> String {
    let symbol = |letter: u8| frame.pieces.iter().find(|(_, piece)| *piece == letter);
    let white: Vec<&str> =
        b"kqrbnp".iter().filter_map(|letter| Some(symbol(*letter)?.0.text.as_str())).collect();
    let cue = match frame.style.cue {
        SideCue::Symbol => "",
        SideCue::Colour => ", told from Black by colour",
        SideCue::Neighbours => ", told from Black by the sign beside each",
    };
    let side = if frame.is_white_at_the_top { "top" } else { "bottom" };
    let flip = if *is_flipped_for_black { ", and the board turns for Black" } else { "" };
    let labels = match frame.ranks {
        Ranks::Labelled { .. } => "",
        Ranks::Spaced(_) => " No rank begins with its digit.",
    };
    format!("White is {} at the {side}{cue}{flip}.{labels}", white.join(" "))
}

fn promotion(typing: &Typing) -> String {
    let spellings = || b"qrbn".iter().filter_map(|piece| typing.promotions.get(piece));
    let each = |spelling: &Promotion| match spelling {
        Promotion::Suffix(text) | Promotion::Answer(text) => text.trim().to_owned(),
    };
    let words = super::words::distinct(spellings().map(each).filter(|word| !word.is_empty()));
    match spellings().next_back() {
        _ if typing.promotion_doubt.is_some() => {
            "The prompt for a promotion was not understood.".to_owned()
        }
        None => "No promotion could be tried.".to_owned(),
        Some(Promotion::Answer(_)) => {
            format!("A promotion is answered with {}.", listed(words, "or"))
        }
        Some(_) if words.is_empty() => "A promotion takes no letter.".to_owned(),
        Some(_) => format!("A promotion adds {} to the move.", listed(words, "or")),
    }
}

/// `when` follows the command's name wherever the program seems to have the command.
fn key(name: &str, when: &str, key: &Key) -> String {
    match key.support {
        Support::Found => format!("{name}{when} is {}", quoted(&key.lines)),
        Support::Missing => format!("no {name} was found"),
        Support::InDoubt(_) => format!("{name}{when} was not understood"),
    }
}

pub fn of(dialect: &ChessDialect) -> String {
    let typing = &dialect.typing;
    let mut sentences = vec![match dialect.hinted_by {
        Some(file) => format!("How your program was read, with the help of {file}:"),
        None => "How your program was read:".to_owned(),
    }];
    sentences.push(board(dialect));
    if !typing.start.is_empty() {
        sentences.push(format!("A game starts with {}.", quoted(&typing.start)));
    }
    let counting = if typing.counts_from_the_top { ", since its rank 1 is Black's" } else { "" };
    let (e2, e4) = (0o64, 0o44);
    sentences
        .push(format!("The move e2e4 is typed {}{counting}.", quoted(&typing.move_lines(e2, e4))));
    sentences.push(promotion(typing));
    let keys = [
        key("undo", "", &typing.undo),
        key("redo", "", &typing.redo),
        key("save", "", &typing.save),
        key("load", ", in a new run,", &typing.load),
    ];
    let keys = keys.join("; ");
    sentences.push(format!("{}{}.", keys[..1].to_uppercase(), &keys[1..]));
    sentences.join(" ")
}
