//! How the protocol writes sides, pieces and squares.

use crate::games::chess::rules::{Board, Piece, Role, Side, Square};

pub fn colour(side: Side) -> &'static str {
    match side {
        Side::White => "red",
        Side::Black => "black",
    }
}

/// A knight is a horse, because `K` is the king.
pub fn letter(role: Role) -> char {
    if role == Role::Knight { 'H' } else { role.letter() }
}

/// What a square holds, such as `bK`, `rP` or `..`.
pub fn cell(board: &Board, square: Square) -> String {
    match board.at(square) {
        Some(Piece { side, role, .. }) => format!("{:.1}{}", colour(side), letter(role)),
        None => "..".to_owned(),
    }
}

/// A square as the driver prints it, such as `2,0`.
pub fn coordinates(square: Square) -> String {
    format!("{},{}", square.row(), square.column())
}

pub fn square(row: &str, column: &str) -> Option<Square> {
    let digit = |word: &str| if word.len() == 1 { word.parse().ok() } else { None };
    Square::new(digit(row)?, digit(column)?)
}
