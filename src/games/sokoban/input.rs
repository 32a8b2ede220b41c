//! Reads a game's input a number at a time, and refuses what the handout promises never comes.

use std::io::{BufRead, Read};

use super::board::{Board, Square};
use super::level::{Direction, Level};
use crate::games::PlayError;
use crate::text::visible;

/// Enough for any `int`, so that a longer word is refused without being stored.
const LONGEST_WORD: usize = 24;

/// A reader of numbers, which knows the line that it is on.
pub struct Input<'a> {
    input: &'a mut dyn BufRead,
    line: usize,
    next_line: usize,
}

impl<'a> Input<'a> {
    pub fn new(input: &'a mut dyn BufRead) -> Self {
        Self { input, line: 1, next_line: 1 }
    }

    pub fn first_line(&mut self) -> Result<Board, PlayError> {
        let pattern = self.number("the board pattern")?;
        let rows = self.number("the number of rows")?;
        let board = Board { pattern, rows, columns: self.number("the number of columns")? };
        match board.smallest() {
            Some((least_rows, least_columns))
                if rows < least_rows || board.columns < least_columns =>
            {
                let needs = format!("at least {least_rows} rows and {least_columns} columns");
                let given = format!("{rows} and {}", board.columns);
                Err(self.outside(format!("pattern {pattern} needs {needs}, not {given}")))
            }
            _ => Ok(board),
        }
    }

    pub fn level(&mut self, board: Board) -> Result<Level, PlayError> {
        let player = self.open_square(board, "player")?;
        let the_box = self.open_square(board, "box")?;
        if the_box == player {
            return Err(self.outside(format!("the player and the box both start at {player}")));
        }
        Ok(Level::new(board, player, the_box, self.open_square(board, "goal")?))
    }

    pub fn next_move(&mut self) -> Result<Option<Direction>, PlayError> {
        let key = self.number("a move, or the -1 that ends the moves")?;
        let direction = Direction::ALL.into_iter().find(|each| *each as i64 == key);
        if direction.is_none() && key != -1 {
            let keys = "8 (up), 2 (down), 4 (left), 6 (right) or -1 (end)";
            return Err(self.outside(format!("{key} is not a move; use {keys}")));
        }
        Ok(direction)
    }

    fn open_square(&mut self, board: Board, what: &str) -> Result<Square, PlayError> {
        let row = self.number(&format!("the {what}'s row"))?;
        let square = Square { row, column: self.number(&format!("the {what}'s column"))? };
        if board.is_wall(square) {
            return Err(self
                .outside(format!("the {what} is at {square}, which is a wall or off the board")));
        }
        Ok(square)
    }

    fn number(&mut self, what: &str) -> Result<i64, PlayError> {
        let word = self.word()?;
        if word.is_empty() {
            return Err(self.outside(format!("the input ends where {what} should be")));
        }
        match std::str::from_utf8(&word).ok().and_then(|text| text.parse::<i32>().ok()) {
            Some(number) => Ok(number.into()),
            None => Err(self.outside(format!(
                "expected {what}, but \"{}\" is not a whole number that fits an int",
                visible(&word)
            ))),
        }
    }

    /// Reads no further than the blank after the word, so that a game can be played at a keyboard.
    fn word(&mut self) -> Result<Vec<u8>, PlayError> {
        let mut word = Vec::new();
        for byte in (&mut *self.input).bytes() {
            let byte = byte?;
            let is_blank = byte.is_ascii_whitespace() || byte == b'\x0b';
            if !is_blank {
                self.line = self.next_line;
                word.push(byte);
            }
            self.next_line += usize::from(byte == b'\n');
            if (is_blank && !word.is_empty()) || word.len() > LONGEST_WORD {
                break;
            }
        }
        Ok(word)
    }

    fn outside(&self, reason: String) -> PlayError {
        PlayError::OutsideContract(format!("line {} of the input: {reason}", self.line))
    }
}
