//! Draws a board as a table, and recognises one in what a program printed, by its shape alone.

use std::collections::HashSet;

use askama::Template;
use askama::filters::HtmlSafe;
use unicode_security::skeleton;

use crate::model::figure::{Board, Mark, Row, Ruler};
use crate::text::{Glyph, visible, width};

const MOST_COLUMNS: usize = 40;
const WIDEST_CELL: usize = 3;

/// A board on the page. One that a program printed also keeps how it was spaced.
#[derive(Clone, Debug, Default, Template)]
#[template(path = "board.html")]
pub struct Table {
    pub board: Board,
    /// Each character is a cell, with no spaces between them.
    pub is_dense: bool,
    /// Otherwise, this is where each column starts in a line, in characters.
    pub starts: Vec<usize>,
}

impl HtmlSafe for Table {}

/// A run of characters between spaces, after where it starts in its line.
type Word<'a> = (usize, &'a str);

/// The mark's class in the style sheet.
pub fn class(mark: &Mark) -> &'static str {
    match mark {
        Mark::Expected | Mark::Missing => "wanted",
        Mark::Wrong | Mark::Extra => "wrong",
        Mark::Noted => "noted",
    }
}

/// What tells the marks apart without colour.
pub fn sign(mark: &Mark) -> Option<char> {
    matches!(mark, Mark::Missing | Mark::Extra).then(|| mark.signs()[0])
}

fn meaning(mark: &Mark) -> &'static str {
    if matches!(mark, Mark::Expected | Mark::Wrong) { "differs" } else { "marked" }
}

fn words(line: &str) -> Vec<Word<'_>> {
    let mut column = 0;
    let word = |text| {
        let start = column;
        column += str::chars(text).count() + 1;
        (start, text)
    };
    line.split(' ').map(word).filter(|(_, text)| !text.is_empty()).collect()
}

fn row(label: &[Word<'_>], cells: &[Word<'_>]) -> Row {
    let label: Vec<&str> = label.iter().map(|word| word.1).collect();
    Row::new(label.join(" "), cells.iter().map(|word| word.1))
}

/// Whether these count up or down by one, as numbers or as letters.
fn are_in_sequence<'a>(words: impl Iterator<Item = &'a Word<'a>>) -> bool {
    let place = |(_, text): &Word<'_>| match text.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(1000 + i32::from(*letter)),
        _ => text.parse::<i8>().ok().map(i32::from),
    };
    let Some(places) = words.map(place).collect::<Option<Vec<_>>>() else { return false };
    [1, -1].iter().any(|step| places.windows(2).all(|pair| pair[1] - pair[0] == *step))
}

/// `text` with its spaces shown, and spelled out if it would pass for `other`.
pub fn told_apart(text: &str, other: &str) -> String {
    let (mut shown, is_alike) = (String::new(), skeleton(text).eq(skeleton(other)));
    for character in text.chars() {
        match character {
            ' ' => shown.push('·'),
            _ if is_alike && !character.is_ascii() => Glyph::Char(character).escape(&mut shown),
            _ => shown.push(character),
        }
    }
    shown
}

impl Table {
    /// The board that `lines` evidently are. `least` is the fewest rows and columns that will do.
    pub fn recognise(lines: &[String], least: usize) -> Option<Self> {
        let length = lines.first()?.chars().count();
        let is_dense = |line: &String| !line.contains(' ') && line.chars().count() == length;
        let board = if lines.iter().all(is_dense) {
            Self::dense(lines)
        } else if lines.iter().all(|line| line.contains(' ') && Self::could_hold(line)) {
            Self::spaced(lines)
        } else {
            None
        };
        board.filter(|board| board.is_evident(least))
    }

    /// A quick test that rules out sentences.
    pub fn could_hold(line: &str) -> bool {
        !line.contains(' ') || line.split(' ').all(|word| word.chars().count() <= WIDEST_CELL)
    }

    /// Reads a board that stands beside this one, and may be wrong in any way.
    pub fn read_alike(&self, lines: &[String]) -> Option<Self> {
        if self.is_dense { Self::dense(lines) } else { Self::spaced(lines) }
    }

    fn dense(lines: &[String]) -> Option<Self> {
        let row = |line: &String| {
            let row = Row::new("", line.chars().take(MOST_COLUMNS + 1));
            (row.cells.len() <= MOST_COLUMNS && row.cells.iter().all(|cell| width(cell) > 0))
                .then_some(row)
        };
        let board =
            Board { rows: lines.iter().map(row).collect::<Option<_>>()?, ..Board::default() };
        (!lines.is_empty()).then(|| Self { board, is_dense: true, starts: Vec::new() })
    }

    fn spaced(lines: &[String]) -> Option<Self> {
        let lines: Vec<_> = lines.iter().map(|line| words(line)).collect();
        let ((first, after), (last, before)) = (lines.split_first()?, lines.split_last()?);
        Self::ruled(first, after, false).or_else(|| Self::ruled(last, before, true)).or_else(|| {
            let starts = lines.iter().filter_map(|line| line.first());
            let has_labels = lines.len() > 2 && are_in_sequence(starts);
            let table = Self::aligned(first.get(usize::from(has_labels)..)?, &lines)?;
            (has_labels || !table.has_labels()).then_some(table)
        })
    }

    fn ruled(ruler: &[Word<'_>], lines: &[Vec<Word<'_>>], is_below: bool) -> Option<Self> {
        // Up to two words, such as `x =`, may stand before the names.
        let mut splits = (0..=2).filter_map(|at| ruler.split_at_checked(at));
        let (corner, names) =
            splits.find(|(_, names)| names.len() > 2 && are_in_sequence(names.iter()))?;
        let mut table = Self::aligned(names, lines)?;
        table.board.ruler = Some(Ruler { names: row(corner, names), is_below });
        let is_labelled = table.board.rows.iter().all(|row| !row.label.is_empty());
        (!lines.is_empty() && is_labelled).then_some(table)
    }

    /// Every line must end in cells that stand exactly under `columns`.
    fn aligned(columns: &[Word<'_>], lines: &[Vec<Word<'_>>]) -> Option<Self> {
        let starts: Vec<usize> = columns.iter().map(|word| word.0).collect();
        let read = |line: &Vec<Word<'_>>| {
            let (label, cells) = line.split_at(line.len().checked_sub(starts.len())?);
            let fits = |(cell, start): (&Word<'_>, &usize)| {
                cell.0 == *start && width(cell.1) <= WIDEST_CELL
            };
            (label.len() <= 3 && cells.len() <= MOST_COLUMNS && cells.iter().zip(&starts).all(fits))
                .then(|| row(label, cells))
        };
        let board =
            Board { rows: lines.iter().map(read).collect::<Option<_>>()?, ..Board::default() };
        Some(Self { board, is_dense: false, starts })
    }

    /// Words, sums and tables of numbers line up too, but are not made of a few symbols repeated.
    fn is_evident(&self, least: usize) -> bool {
        let Board { rows, ruler, .. } = &self.board;
        let columns = rows.first().map_or(0, |row| row.cells.len());
        if columns < least || rows.iter().any(|row| row.cells.len() != columns) {
            return false;
        }
        let cells = || rows.iter().flat_map(|row| &row.cells);
        let symbols = cells().filter(|cell| !cell.contains(char::is_alphanumeric)).count();
        let numbers = cells().filter(|cell| cell.contains(char::is_numeric)).count();
        let all = columns * rows.len();
        let is_walled = self.wall().is_some() && rows.iter().any(|row| row.cells != rows[0].cells);
        ruler.is_some()
            || rows.len() >= least
                && 2 * cells().collect::<HashSet<_>>().len() <= all
                && 4 * numbers < all
                && (4 * symbols >= all || is_walled)
    }

    /// The symbol that begins and ends every row.
    fn wall(&self) -> Option<&str> {
        let wall = self.board.rows.iter().find_map(|row| row.cells.first())?;
        let mut ends = self.board.rows.iter().flat_map(|row| [row.cells.first(), row.cells.last()]);
        (self.is_dense && ends.all(|end| end == Some(wall))).then_some(wall)
    }

    /// Each row's label, and its cells with their marks.
    fn rows(&self) -> impl Iterator<Item = (&str, Vec<(&String, Option<Mark>)>)> {
        self.board.rows.iter().enumerate().map(|(y, row)| {
            let marks = (0..).map(|x| self.board.mark(y, x));
            (row.label.trim(), row.cells.iter().zip(marks).collect())
        })
    }

    fn look(&self, cell: &str) -> &'static str {
        if cell.chars().all(|character| ".-_ ·".contains(character)) {
            "floor"
        } else if cell == "#" || Some(cell) == self.wall() {
            "solid"
        } else {
            "piece"
        }
    }

    fn has_labels(&self) -> bool {
        self.board.rows.iter().any(|row| !row.label.is_empty())
    }

    /// Marks the cells in which `yours` is not as this board is, in the rows that `is_compared`.
    pub fn mark_differences(&mut self, yours: &mut Self, is_compared: impl Fn(usize) -> bool) {
        let compare = |board: &mut Board, other: &Board, mark: Mark| {
            for (y, row) in board.rows.iter_mut().enumerate().filter(|(y, _)| is_compared(*y)) {
                for (x, cell) in row.cells.iter_mut().enumerate() {
                    let twin = other.rows.get(y).and_then(|row| row.cells.get(x));
                    if twin != Some(cell) {
                        board.marks.push(((y, x), mark));
                        if let (Some(twin), Mark::Wrong) = (twin, mark) {
                            *cell = told_apart(cell, twin);
                        }
                    }
                }
            }
        };
        compare(&mut self.board, &yours.board, Mark::Expected);
        compare(&mut yours.board, &self.board, Mark::Wrong);
    }
}
