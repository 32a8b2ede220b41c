//! What a line of input asks for. Every line means something, if only `Invalid input`.

use std::io::{self, BufRead, Read};

use crate::games::chess::rules::{Request, Role, Square};

/// More than any command with its line end, so what follows need not be stored.
const BYTES_KEPT: u64 = 16;

/// One line of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Move(Request),
    Undo,
    Redo,
    Save,
    Load,
    Invalid,
}

/// A line and whether a newline ended it, or `None` at the end of the input. Unlike
/// `Console::read_line`, it takes lines of any length.
pub fn read_line(input: &mut dyn BufRead) -> io::Result<Option<(Vec<u8>, bool)>> {
    let mut line = Vec::new();
    let length = (&mut *input).take(BYTES_KEPT).read_until(b'\n', &mut line)? as u64;
    let is_ended = line.pop_if(|last| *last == b'\n').is_some();
    if !is_ended && length == BYTES_KEPT {
        input.skip_until(b'\n')?;
    }
    line.pop_if(|last| *last == b'\r');
    Ok((length > 0).then_some((line, is_ended)))
}

impl Command {
    pub fn parse(line: &[u8]) -> Self {
        match line.to_ascii_uppercase().as_slice() {
            b"U" => Self::Undo,
            b"D" => Self::Redo,
            b"S" => Self::Save,
            b"L" => Self::Load,
            other => request(other).map_or(Self::Invalid, Self::Move),
        }
    }
}

/// Any two squares, with or without one of the four letters of promotion.
fn request(upper_case: &[u8]) -> Option<Request> {
    let (&[from_file, from_rank, to_file, to_rank], rest) = upper_case.split_first_chunk()?;
    let role = |letter| Role::PROMOTIONS.into_iter().find(|role| role.letter() == letter);
    Some(Request {
        from: Square::named(from_file, from_rank)?,
        to: Square::named(to_file, to_rank)?,
        promotion: match *rest {
            [] => None,
            [letter] => Some(role(char::from(letter))?),
            _ => return None,
        },
    })
}

/// A move as it is typed, such as `e7e8q`.
pub fn written(Request { from, to, promotion }: Request) -> String {
    let mut line = from.name() + &to.name();
    line.extend(promotion.map(Role::letter));
    line.to_ascii_lowercase()
}
