//! The body of one failure: the student's lines, the input, the diff and what to do.

use super::page::{BOLD, COLUMNS, FAINT, PLAIN, Page, chop, clip};
use super::{diff, figure};
use crate::record::{Excerpt, Explanation, SourceLine};
use crate::text::{width, wrap};

const FEW_LINES: usize = 6;

/// How much room excerpts get.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Room {
    Little,
    /// For a compiler's messages, which are all that there is to show.
    More,
    All,
}

pub fn draw(page: &mut Page, explanation: &Explanation, room: Room) {
    if !explanation.frames.is_empty() {
        page.gap();
    }
    for (index, frame) in explanation.frames.iter().enumerate() {
        source_line(page, if index == 0 { "At " } else { "Called from " }, frame, "");
    }
    explanation.inputs.iter().for_each(|input| excerpt(page, &packed(input, room), room));
    if let Some(diff) = &explanation.diff {
        page.gap();
        diff::draw(page, diff, "yours");
    }
    figure::draw(page, &explanation.figure);
    explanation.outputs.iter().for_each(|output| excerpt(page, output, room));
    page.gap();
    explanation.advice.iter().for_each(|advice| page.paragraph("", PLAIN, advice));
}

pub fn source_line(page: &mut Page, label: &str, place: &SourceLine, remark: &str) {
    let indent = " ".repeat(label.len() - label.trim_start().len());
    // A missing file has no line to point at.
    let is_nowhere = place.text.is_empty() && remark.contains(&place.file);
    let text = if is_nowhere {
        remark.to_owned()
    } else {
        format!("{}{}:{}: {remark}", label.trim_start(), place.file, place.line)
    };
    page.paragraph(&indent, PLAIN, &text);
    if !place.text.is_empty() {
        page.line(&[
            (PLAIN, &indent),
            (PLAIN, "    "),
            (BOLD, &clip(&place.text, COLUMNS - 4 - indent.len())),
        ]);
    }
}

/// Many short lines, such as a game's moves, are put side by side so that all of them can be seen.
fn packed(input: &Excerpt, room: Room) -> Excerpt {
    const SHORT: usize = 20;
    const SEPARATOR: &str = " | ";
    let is_short = |line: &String| {
        (1..=SHORT).contains(&width(line)) && !line.contains('|') && line.trim() == line
    };
    if room == Room::All
        || input.is_file
        || input.lines.len() <= FEW_LINES + 1
        || !input.lines.iter().all(is_short)
    {
        return input.clone();
    }
    let mut lines: Vec<String> = Vec::new();
    for line in &input.lines {
        match lines.last_mut() {
            Some(row) if width(row) + width(line) + 2 * SEPARATOR.len() <= COLUMNS - 2 => {
                *row += &format!("{SEPARATOR}{line}")
            }
            full => {
                full.into_iter().for_each(|row| *row += SEPARATOR);
                lines.push(line.clone());
            }
        }
    }
    Excerpt { title: format!("{} (| stands for a new line)", input.title), lines, ..input.clone() }
}

fn excerpt(page: &mut Page, excerpt: &Excerpt, room: Room) {
    let (most_lines, rows_per_line) = match room {
        Room::Little if excerpt.is_file => (2 * FEW_LINES, 1),
        Room::Little => (FEW_LINES, 1),
        Room::More => (15, 5),
        Room::All => (200, usize::MAX),
    };
    page.gap();
    page.paragraph("", PLAIN, &format!("{}:", excerpt.title));
    if excerpt.lines.is_empty() {
        page.line(&[(FAINT, "  (nothing)")]);
    }
    // A note that one line is left out would take the room of that line.
    let shown = if excerpt.lines.len() == most_lines + 1 { most_lines + 1 } else { most_lines };
    for line in excerpt.lines.iter().take(shown) {
        // A compiler's sentences break best at spaces; its indented lines are code, and must keep their columns.
        let parts = if room == Room::More && !line.starts_with(' ') {
            wrap(line, COLUMNS - 2)
        } else {
            vec![line.clone()]
        };
        let mut rows: Vec<String> = parts.iter().flat_map(|part| chop(part, COLUMNS - 2)).collect();
        if rows.len() > rows_per_line {
            let rest =
                rows.split_off(rows_per_line - 1).join(if parts.len() > 1 { " " } else { "" });
            rows.push(clip(&rest, COLUMNS - 2));
        }
        rows.iter().for_each(|row| page.line(&[(PLAIN, "  "), (PLAIN, row)]));
    }
    if excerpt.is_cut {
        page.line(&[(FAINT, "  (the rest is cut)")]);
    } else if excerpt.lines.len() > shown {
        page.line(&[(FAINT, &format!("  ({} more lines are cut)", excerpt.lines.len() - shown))]);
    }
}
