//! One line of a board: the tokens on it that could be pieces, and where its eight cells lie.

use std::ops::Range;

use super::screen::{Ink, Letter, Line};

const BARS: [char; 6] = ['|', '│', '║', '┃', '¦', '▏'];

/// How the two sides' pieces differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SideCue {
    Symbol,
    Colour,
    /// By a sign next to the letter, as in `*R` or `(R)`.
    Neighbours,
}

/// How a program writes its pieces.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Whether letters that touch make one symbol, such as `wK`.
    pub has_words: bool,
    pub cue: SideCue,
}

/// How one piece looks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Symbol {
    pub text: String,
    ink: Ink,
    neighbours: [Option<char>; 2],
}

/// Something on a line that could be a piece.
#[derive(Clone)]
pub struct Token {
    pub symbol: Symbol,
    pub columns: Range<usize>,
}

pub fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}

fn columns(letters: &[Letter]) -> Range<usize> {
    let column = |letter: Option<&Letter>| letter.map_or(0, |letter| letter.column);
    column(letters.first())..column(letters.last()) + 1
}

pub fn at(line: &Line, column: usize) -> Option<char> {
    line.iter().find(|letter| letter.column == column).map(|letter| letter.symbol)
}

impl Style {
    pub fn all() -> impl Iterator<Item = Self> {
        let both = |cue| [true, false].map(|has_words| Self { has_words, cue });
        [SideCue::Symbol, SideCue::Colour, SideCue::Neighbours].into_iter().flat_map(both)
    }

    pub fn tokens(self, line: &Line) -> Vec<Token> {
        let may_be_a_piece =
            |letter: &Letter| letter.symbol.is_alphabetic() || ('♔'..='♟').contains(&letter.symbol);
        let touch = |one: &Letter, next: &Letter| {
            let are_adjacent = one.column + 1 == next.column;
            self.has_words && are_adjacent && may_be_a_piece(one) && may_be_a_piece(next)
        };
        let token = |letters: &[Letter]| {
            let columns = columns(letters);
            let text = letters.iter().map(|letter| letter.symbol).collect();
            let mut symbol = Symbol { text, ..Symbol::default() };
            match self.cue {
                SideCue::Symbol => {}
                SideCue::Colour => symbol.ink = letters[0].ink,
                SideCue::Neighbours => {
                    let sides = [columns.start.wrapping_sub(1), columns.end];
                    symbol.neighbours = sides.map(|column| at(line, column));
                }
            }
            Token { symbol, columns }
        };
        line.chunk_by(touch).filter(|letters| may_be_a_piece(&letters[0])).map(token).collect()
    }
}

/// How a line is cut into cells. Only columns show a blank cell that has no border, and only the
/// other two cope with cells that change their width.
#[derive(Clone, Debug)]
pub enum Cut {
    Columns(Vec<Range<usize>>),
    /// At each upright bar. So many fields come before the first cell.
    Bars(usize),
    /// At blanks and bars.
    Blanks(usize),
}

fn between_bars(line: &Line) -> Vec<Range<usize>> {
    let bars = line.iter().filter(|letter| BARS.contains(&letter.symbol)).map(|bar| bar.column);
    let mut start = 0;
    let field = |end: usize| std::mem::replace(&mut start, end.saturating_add(1))..end;
    bars.chain([usize::MAX]).map(field).filter(|field| !field.is_empty()).collect()
}

fn between_blanks(line: &Line) -> Vec<Range<usize>> {
    let is_bar = |letter: &Letter| BARS.contains(&letter.symbol);
    let touch = |one: &Letter, next: &Letter| {
        one.column + 1 == next.column && !is_bar(one) && !is_bar(next)
    };
    line.chunk_by(touch).filter(|field| !is_bar(&field[0])).map(columns).collect()
}

impl Cut {
    /// The ways to cut a board whose full ranks hold these tokens, the first rank being `line`.
    pub fn all(line: &Line, ranks: [&[Token]; 4]) -> Vec<Self> {
        let span = |file: usize| {
            let each = ranks.map(|tokens| tokens[file].columns.clone());
            each.into_iter().reduce(|one, next| one.start.min(next.start)..one.end.max(next.end))
        };
        let first = |fields: Vec<Range<usize>>| {
            fields.iter().position(|field| overlap(field, &ranks[0][0].columns))
        };
        let columns = Self::Columns((0..8).filter_map(span).collect());
        let bars = first(between_bars(line)).map(Self::Bars);
        let blanks = first(between_blanks(line)).map(Self::Blanks);
        [Some(columns), bars, blanks].into_iter().flatten().collect()
    }

    pub fn cells(&self, line: &Line) -> Option<Vec<Range<usize>>> {
        let (fields, first) = match self {
            Self::Columns(cells) => return Some(cells.clone()),
            Self::Bars(first) => (between_bars(line), *first),
            Self::Blanks(first) => (between_blanks(line), *first),
        };
        fields.get(first..first + 8).map(<[_]>::to_vec)
    }
}
