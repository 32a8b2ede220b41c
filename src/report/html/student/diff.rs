//! A diff's rows, with those that are evidently a board drawn as one.

use super::board::Table;
use crate::compare::{Diff, Line, Row};

/// One row of the diff's table.
#[derive(Debug)]
pub enum Part<'a> {
    Lines { expected: Option<&'a Line>, actual: Option<&'a Line>, is_changed: bool },
    Boards(Box<[Table; 2]>),
    Gap,
}

pub fn parts(diff: &Diff) -> Vec<Part<'_>> {
    let (mut parts, mut at) = (Vec::new(), 0);
    while let Some(row) = diff.rows.get(at) {
        let unbroken = diff.rows[at..].iter().take_while(|row| could_be_drawn(row)).count();
        let drawn = (at + 3..=at + unbroken).rev().find_map(|end| {
            let boards = boards(&diff.rows[at..end])?;
            is_whole(&diff.rows, at, end).then_some((Part::Boards(boards.into()), end))
        });
        let ([expected, actual], is_changed) = sides(row);
        let (part, end) = match (drawn, row) {
            (Some(drawn), _) => drawn,
            (None, Row::Gap) => (Part::Gap, at + 1),
            (None, _) => (Part::Lines { expected, actual, is_changed }, at + 1),
        };
        parts.push(part);
        at = end;
    }
    parts
}

fn could_be_drawn(row: &Row) -> bool {
    let expected = printed(&lines_of(std::slice::from_ref(row), 0));
    !matches!(row, Row::Gap) && expected.iter().all(|line| Table::could_hold(line))
}

/// Whether the expected board ends where these rows do. Half a board drawn would only puzzle.
fn is_whole(rows: &[Row], start: usize, end: usize) -> bool {
    let is_edge = |row: &Row| matches!(row, Row::Gap) || sides(row).0[0].is_some();
    let before = rows[..start].iter().rposition(is_edge).map(|edge| &rows[edge..end]);
    let after = rows[end..].iter().position(is_edge).map(|edge| &rows[start..=end + edge]);
    before.into_iter().chain(after).all(|wider| {
        wider.iter().any(|row| matches!(row, Row::Gap))
            || Table::recognise(&printed(&lines_of(wider, 0)), 3).is_none()
    })
}

/// One side's lines, and whether each is changed.
fn lines_of(rows: &[Row], side: usize) -> Vec<(&Line, bool)> {
    let all = rows.iter().map(sides);
    all.filter_map(|(lines, is_changed)| Some((lines[side]?, is_changed))).collect()
}

/// With the marked spaces as spaces again.
fn printed(lines: &[(&Line, bool)]) -> Vec<String> {
    let text = |line: &Line| {
        let spans = line.spans.iter();
        spans.map(|span| span.text.replace('·', if span.is_changed { " " } else { "·" })).collect()
    };
    lines.iter().map(|(line, _)| text(line)).collect()
}

/// Whether a `·` in the diff stands for a space.
pub fn shows_spaces(parts: &[Part<'_>]) -> bool {
    let lines = parts.iter().flat_map(|part| match part {
        Part::Lines { expected, actual, .. } => [*expected, *actual],
        _ => [None, None],
    });
    let lines = lines.flatten();
    lines.flat_map(|line| &line.spans).any(|span| span.is_changed && span.text.contains('·'))
}

pub fn is_blank(line: &Line) -> bool {
    line.text().trim_matches(' ').is_empty()
}

fn sides(row: &Row) -> ([Option<&Line>; 2], bool) {
    match row {
        Row::Same { expected, actual } => ([Some(expected), Some(actual)], false),
        Row::Changed { expected, actual } => ([expected.as_ref(), actual.as_ref()], true),
        Row::Gap => ([None, None], false),
    }
}

/// `None` unless every difference in `rows` shows as a marked square: a board hides its spacing.
fn boards(rows: &[Row]) -> Option<[Table; 2]> {
    let lines = [0, 1].map(|side| lines_of(rows, side));
    let texts = lines.each_ref().map(|side| printed(side));
    let mut expected = Table::recognise(&texts[0], 3)?;
    let shown: Vec<String> = lines[1].iter().map(|(line, _)| line.text()).collect();
    // Where every character is a square, a space must still be seen.
    let mut yours = expected.read_alike(if expected.is_dense { &shown } else { &texts[1] })?;
    let shape = |Table { board, starts, .. }: &Table| {
        let rows = board.rows.iter().map(|row| (row.label.clone(), row.cells.len()));
        (board.ruler.clone(), starts.clone(), rows.collect::<Vec<_>>())
    };
    if shape(&expected) != shape(&yours) {
        return None;
    }
    let first = usize::from(expected.board.ruler.as_ref().is_some_and(|ruler| !ruler.is_below));
    let is_changed = |line: usize| lines.iter().any(|side| side[line].1);
    expected.mark_differences(&mut yours, |row| is_changed(first + row));
    let is_marked = |line: usize| yours.board.marks.iter().any(|((row, _), _)| first + row == line);
    let all = || 0..texts[0].len();
    if all().any(|line| is_changed(line) && texts[0][line] != texts[1][line] && !is_marked(line))
        || (all().any(is_changed) && !all().any(is_marked))
    {
        return None;
    }
    let mut boards = [expected, yours];
    // The sentence above speaks of line numbers.
    for (table, lines) in boards.iter_mut().zip(&lines) {
        for (rank, (line, _)) in table.board.rows.iter_mut().zip(lines) {
            if rank.label.is_empty() {
                rank.label = line.number.to_string();
            }
        }
    }
    Some(boards)
}
