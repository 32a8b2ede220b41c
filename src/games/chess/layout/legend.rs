//! Learns how a program draws its board from the first one, whose position is known.

use super::frame::{Frame, Ranks, label, upright};
use super::reference::START;
use super::row::{Cut, Style, Token};
use super::screen::Line;

/// Why no frame was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FrameError {
    NoBoard,
    SidesAlike,
    WrongStart,
}

/// A full rank: its line's number, and its eight tokens.
type Rank = (usize, Vec<Token>);

fn is_back_rank(tokens: &[Token]) -> bool {
    let symbol = |file: usize| &tokens[file].symbol;
    (0..3).all(|file| symbol(file) == symbol(7 - file))
        && (0..5).all(|file| (0..file).all(|other| symbol(file) != symbol(other)))
}

fn is_pawn_rank(tokens: &[Token]) -> bool {
    tokens.iter().all(|token| token.symbol == tokens[0].symbol)
}

/// The four full ranks of the last starting position, from the top.
fn full_ranks(lines: &[Line], style: Style) -> Option<[Rank; 4]> {
    let tokens: Vec<Vec<Token>> = lines.iter().map(|line| style.tokens(line)).collect();
    let find = |at: usize, test: fn(&[Token]) -> bool| {
        tokens[at].windows(8).find(|eight| test(eight)).map(|eight| (at, eight.to_vec()))
    };
    let mut backs = (0..lines.len()).rev().filter_map(|at| find(at, is_back_rank));
    let (bottom, top) = (backs.next()?, backs.next()?);
    let mut pawns = (top.0 + 1..bottom.0).filter_map(|at| find(at, is_pawn_rank));
    let (upper, lower) = (pawns.next()?, pawns.next_back()?);
    Some([top, upper, lower, bottom])
}

fn ranks(lines: &[Line], full: &[Rank; 4]) -> Vec<Ranks> {
    let labelled = (0..full[0].1[0].columns.start).find_map(|column| {
        let is_one_at_the_top = match full.each_ref().map(|(at, _)| label(&lines[*at], column)) {
            [Some(8), Some(7), Some(2), Some(1)] => false,
            [Some(1), Some(2), Some(7), Some(8)] => true,
            _ => return None,
        };
        Some(Ranks::Labelled { column, is_one_at_the_top })
    });
    labelled.into_iter().chain([Ranks::Spaced(full[1].0 - full[0].0)]).collect()
}

/// The back ranks that these symbols could spell. The king's place is open in a language whose
/// queen has no Q.
fn back_ranks(tokens: &[Token]) -> Vec<[u8; 8]> {
    let is = |file: usize, symbols: &[char]| tokens[file].symbol.text.contains(symbols);
    let is_queen = |file| is(file, &['q', 'Q', '♕', '♛']);
    let is_knight = |file| is(file, &['n', 'N', '♘', '♞']) && tokens[file].symbol.text.len() <= 3;
    let orders = [(4, *b"rnbqkbnr"), (3, *b"rnbkqbnr")].into_iter();
    let fits = |king: usize| !is_queen(king) && (!is_knight(2) || is_knight(1));
    orders.filter(|(king, _)| fits(*king)).map(|(_, order)| order).collect()
}

fn frames_of(lines: &[Line], style: Style) -> Result<Vec<Frame>, FrameError> {
    let full = full_ranks(lines, style).ok_or(FrameError::NoBoard)?;
    let [top, upper, lower, bottom] = full.each_ref().map(|(_, tokens)| &tokens[..]);
    let is_at_the_top =
        |token: &Token| top.iter().chain(upper).any(|one| one.symbol == token.symbol);
    if bottom.iter().chain(lower).any(is_at_the_top) {
        return Err(FrameError::SidesAlike);
    }
    let inside = top[0].columns.start.saturating_sub(1)..top[7].columns.end + 1;
    let middle = lines[full[1].0 + 1..full[2].0].iter().flatten();
    let fillers = middle.filter(|letter| inside.contains(&letter.column));
    let mut frames = Vec::new();
    for order in back_ranks(top).into_iter().filter(|order| back_ranks(bottom).contains(order)) {
        for is_white_at_the_top in [false, true] {
            let mut pieces = Vec::new();
            for (back, pawns, is_top) in [(top, upper, true), (bottom, lower, false)] {
                let tokens = back.iter().zip(order).take(5).chain([(&pawns[0], b'p')]);
                pieces.extend(tokens.map(|(token, letter)| match is_top == is_white_at_the_top {
                    true => (token.symbol.clone(), letter),
                    false => (token.symbol.clone(), letter.to_ascii_uppercase()),
                }));
            }
            for ranks in ranks(lines, &full) {
                let cuts = Cut::all(&lines[full[0].0], [top, upper, lower, bottom]);
                frames.extend(cuts.into_iter().map(|cut| Frame {
                    style,
                    cut,
                    ranks,
                    pieces: pieces.clone(),
                    fillers: fillers.clone().map(|letter| letter.symbol).collect(),
                    is_white_at_the_top,
                }));
            }
        }
    }
    let board = &lines[full[0].0..=full[3].0];
    frames.retain(|frame| frame.boards(board).iter().any(|grid| upright(grid, &START) == START));
    if frames.is_empty() { Err(FrameError::WrongStart) } else { Ok(frames) }
}

/// Every way to read the starting position that `lines` hold. Only play can tell which is right.
pub fn frames(lines: &[Line]) -> Result<Vec<Frame>, FrameError> {
    let mut error = FrameError::NoBoard;
    for style in Style::all() {
        match frames_of(lines, style) {
            Ok(frames) => return Ok(frames),
            Err(another) => error = error.max(another),
        }
    }
    Err(error)
}
