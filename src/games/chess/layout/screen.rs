//! What a terminal would show of some output, as lines of letters in columns.

use std::iter::Peekable;

use unicode_width::UnicodeWidthChar;

const WIDEST: usize = 400;
const TAB: usize = 8;
const ESCAPE: char = '\x1b';

/// One character on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Letter {
    pub symbol: char,
    pub column: usize,
    pub ink: Ink,
}

/// A letter's colour and weight. Some programs tell the sides apart by nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ink {
    colour: u32,
    is_bold: bool,
}

/// The letters of one line, without its blanks.
pub type Line = Vec<Letter>;

/// A small terminal, which keeps what is written to it.
#[derive(Default)]
struct Terminal {
    lines: Vec<Line>,
    line: Line,
    column: usize,
    /// The row that the cursor was last sent to.
    row: Option<u32>,
    ink: Ink,
}

impl Terminal {
    fn new_line(&mut self) {
        self.lines.push(std::mem::take(&mut self.line));
        (self.column, self.row) = (0, None);
    }

    fn write(&mut self, symbol: char) {
        // An empty square is often a zero byte, for which Windows leaves a blank.
        let width = if symbol == '\0' { 1 } else { symbol.width().unwrap_or(0) };
        if width > 0 && self.column < WIDEST && symbol != '\0' && !symbol.is_whitespace() {
            self.line.push(Letter { symbol, column: self.column, ink: self.ink });
        }
        self.column += width;
    }

    fn move_to(&mut self, column: usize) {
        self.column = column.min(WIDEST);
        self.line.retain(|letter| letter.column < column);
    }

    fn escape(&mut self, rest: &mut Peekable<impl Iterator<Item = char>>) {
        let kind = rest.next();
        match kind {
            Some('c') => self.new_line(),
            Some('(' | ')') => _ = rest.next(),
            Some(']') => _ = rest.find(|c| matches!(*c, '\x07' | '\\' | '\n')),
            _ => {}
        }
        if kind != Some('[') {
            return;
        }
        let written: String =
            std::iter::from_fn(|| rest.next_if(|c| matches!(c, ' '..='?'))).collect();
        let numbers: Vec<u32> = written.split(';').map(|each| each.parse().unwrap_or(0)).collect();
        let at = |index: usize| numbers.get(index).map_or(1, |number| *number.max(&1));
        match rest.next() {
            Some('m') => self.set_ink(&numbers),
            Some('H' | 'f') => {
                if self.row != Some(at(0)) {
                    self.new_line();
                }
                self.row = Some(at(0));
                self.move_to(at(1) as usize - 1);
            }
            Some('C') => self.move_to(self.column + at(0) as usize),
            Some('G') => self.move_to(at(0) as usize - 1),
            Some('J') if !self.line.is_empty() => self.new_line(),
            _ => {}
        }
    }

    fn set_ink(&mut self, mut numbers: &[u32]) {
        while let [first, rest @ ..] = numbers {
            numbers = rest;
            match first {
                0 => self.ink = Ink::default(),
                1 | 22 => self.ink.is_bold = *first == 1,
                30..=37 | 90..=97 => self.ink.colour = *first,
                39 => self.ink.colour = 0,
                38 | 48 => {
                    let length = if rest.first() == Some(&2) { 4 } else { 2 };
                    let (colour, after) = rest.split_at(length.min(rest.len()));
                    if *first == 38 {
                        self.ink.colour = colour.iter().fold(0, |all, part| all << 8 ^ part);
                    }
                    numbers = after;
                }
                _ => {}
            }
        }
    }
}

/// Bytes that are not UTF-8 are the borders and shades of the Windows console.
fn symbols(bytes: &[u8]) -> impl Iterator<Item = char> {
    let drawn = |byte: &u8| if matches!(byte, 179 | 186) { '│' } else { '▒' };
    bytes
        .utf8_chunks()
        .flat_map(move |chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(drawn)))
}

pub fn lines(bytes: &[u8]) -> Vec<Line> {
    let (mut terminal, mut rest) = (Terminal::default(), symbols(bytes).peekable());
    while let Some(symbol) = rest.next() {
        match symbol {
            ESCAPE => terminal.escape(&mut rest),
            '\r' if rest.peek() == Some(&'\n') || terminal.line.is_empty() => terminal.column = 0,
            '\n' | '\r' | '\x0c' => terminal.new_line(),
            '\t' => terminal.column += TAB - terminal.column % TAB,
            '\x08' => terminal.move_to(terminal.column.saturating_sub(1)),
            _ => terminal.write(symbol),
        }
    }
    terminal.new_line();
    terminal.lines
}

/// The lines that are not blank.
pub fn text(lines: &[Line]) -> String {
    let mut text = String::new();
    for line in lines.iter().filter(|line| !line.is_empty()) {
        let mut column = 0;
        for letter in line {
            text.extend(std::iter::repeat_n(' ', letter.column.saturating_sub(column)));
            text.push(letter.symbol);
            column = letter.column + letter.symbol.width().unwrap_or(1);
        }
        text.push('\n');
    }
    text
}
