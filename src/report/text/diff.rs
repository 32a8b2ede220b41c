//! Draws a diff: side by side where that fits, so that a board stays a board.

use anstyle::Style;

use super::page::{BAD, BOLD, COLUMNS, FAINT, GOOD, PLAIN, Page, pad};
use crate::compare::{Diff, Line, Row};
use crate::text::width;

/// Carets under more rows than this would pull a board apart.
const ROWS_WITH_CARETS: usize = 3;
const GUTTER: usize = 3;

type Pieces = Vec<(Style, String)>;

/// One side of one row.
struct Cell {
    number: String,
    pieces: Pieces,
    carets: String,
}

impl Cell {
    fn new(line: Option<&Line>, is_changed: bool, colour: Style) -> Self {
        let note = |number: String, text: &str| Self {
            number,
            pieces: vec![(FAINT, text.to_owned())],
            carets: String::new(),
        };
        let Some(line) = line else { return note(String::new(), "(no line)") };
        if is_changed && line.text().trim_matches(' ').is_empty() {
            return note(line.number.to_string(), "(blank line)");
        }
        let style = |is_marked: bool| match (is_marked, is_changed) {
            (true, _) => colour.bold().invert(),
            (false, true) => colour,
            (false, false) => PLAIN,
        };
        let (mut pieces, mut carets) = (Vec::new(), String::new());
        for span in &line.spans {
            pieces.push((style(span.is_changed), span.text.clone()));
            carets += &if span.is_changed { "^" } else { " " }.repeat(width(&span.text));
        }
        Self { number: line.number.to_string(), pieces, carets: carets.trim_end().to_owned() }
    }

    fn width(&self) -> usize {
        self.pieces.iter().map(|(_, text)| width(text)).sum()
    }

    fn numbered(&self, digits: usize) -> Pieces {
        [vec![(FAINT, format!("{:>digits$}  ", self.number))], self.pieces.clone()].concat()
    }
}

/// Whether a row is changed, and its two sides. `None` stands for lines that are left out.
type Cells = Option<(bool, Cell, Cell)>;

fn put(page: &mut Page, parts: &[Pieces]) {
    let pieces = parts.iter().flatten().map(|(style, text)| (*style, text.as_str()));
    page.line(&pieces.collect::<Vec<_>>());
}

fn plain(text: impl Into<String>) -> Pieces {
    vec![(PLAIN, text.into())]
}

/// Draws `diff`, with `actual_title` over its right-hand side.
pub fn draw(page: &mut Page, diff: &Diff, actual_title: &str) {
    let cells = |row: &Row| {
        let (is_changed, old, new) = match row {
            Row::Same { expected, actual } => (false, Some(expected), Some(actual)),
            Row::Changed { expected, actual } => (true, expected.as_ref(), actual.as_ref()),
            Row::Gap => return None,
        };
        Some((is_changed, Cell::new(old, is_changed, GOOD), Cell::new(new, is_changed, BAD)))
    };
    let rows: Vec<Cells> = diff.rows.iter().map(cells).collect();
    let widest =
        |measure: fn(&(bool, Cell, Cell)) -> usize| rows.iter().flatten().map(measure).max();
    let Some(digits) = widest(|row| row.1.number.len().max(row.2.number.len())) else { return };
    let left = widest(|row| row.1.width()).unwrap_or(0).max(diff.expected_title.len());
    let right = widest(|row| row.2.width()).unwrap_or(0);
    let titles = [&diff.expected_title, actual_title];
    if 2 + (digits + 2) + left + GUTTER + (digits + 2) + right <= COLUMNS {
        side_by_side(page, &rows, titles, digits, left + GUTTER);
    } else {
        stacked(page, &rows, titles, digits);
    }
    let sides = rows.iter().flatten().flat_map(|(_, one, other)| [one, other]);
    let is_marked = |style: &Style| style.get_effects().contains(anstyle::Effects::INVERT);
    if sides.flat_map(|it| &it.pieces).any(|(style, text)| is_marked(style) && text.contains('·'))
    {
        page.line(&[(FAINT, "  (· stands for a space)")]);
    }
    if diff.is_cut {
        page.line(&[(FAINT, "  (only the first differences are shown)")]);
    }
}

fn side_by_side(page: &mut Page, rows: &[Cells], titles: [&str; 2], digits: usize, left: usize) {
    let margin = " ".repeat(digits + 2);
    let columns = |one: &str, other: &str| format!("  {margin}{}{margin}{other}", pad(one, left));
    page.line(&[(BOLD, &columns(titles[0], titles[1]))]);
    let mut caret_rows = 0;
    for row in rows {
        let Some((is_changed, one, other)) = row else {
            page.line(&[(FAINT, &columns("...", "..."))]);
            continue;
        };
        let sign = vec![(BAD, if *is_changed { "> " } else { "  " }.to_owned())];
        let gap = plain(" ".repeat(left - one.width()));
        put(page, &[sign, one.numbered(digits), gap, other.numbered(digits)]);
        if caret_rows < ROWS_WITH_CARETS && !(one.carets.is_empty() && other.carets.is_empty()) {
            page.line(&[(BAD, &columns(&one.carets, &other.carets))]);
            caret_rows += 1;
        }
    }
}

/// Each run of changed rows is shown as expected and then as it is, so that its rows stay together.
fn stacked(page: &mut Page, rows: &[Cells], titles: [&str; 2], digits: usize) {
    let labels = titles.iter().map(|title| title.len()).max().unwrap_or(0) + 1;
    let margin = " ".repeat(labels + digits + 2);
    let is_changed = |row: &Cells| row.as_ref().is_some_and(|row| row.0);
    for run in rows.chunk_by(|one, other| is_changed(one) && is_changed(other)) {
        match &run[0] {
            None => page.line(&[(FAINT, &margin), (FAINT, "...")]),
            Some((false, _, same)) => {
                put(page, &[plain(" ".repeat(labels)), same.numbered(digits)])
            }
            Some(_) => {
                for (side, title) in titles.iter().enumerate() {
                    let all: Vec<&Cell> =
                        run.iter().flatten().map(|(_, one, other)| [one, other][side]).collect();
                    let shown = all.iter().enumerate().filter(|(index, cell)| {
                        !cell.number.is_empty()
                            || (*index == 0 && all.iter().all(|cell| cell.number.is_empty()))
                    });
                    for (index, cell) in shown {
                        put(page, &[vec![(BOLD, pad(title, labels))], cell.numbered(digits)]);
                        if index == 0 && !cell.carets.is_empty() {
                            page.line(&[(BAD, &margin), (BAD, &cell.carets)]);
                        }
                    }
                }
            }
        }
    }
}
