//! Lays a figure out as text.

use super::page::{COLUMNS, PLAIN, Page, clip, pad};
use crate::model::figure::{Block, Figure, Layout, Panel};
use crate::text::width;

/// Draws the figure after a blank line. An empty figure draws nothing.
pub fn draw(page: &mut Page, figure: &Figure) {
    if !figure.is_empty() {
        page.gap();
    }
    for line in lines(figure) {
        page.line(&[(PLAIN, "  "), (PLAIN, &clip(&line, COLUMNS - 2))]);
    }
}

/// The figure's lines, not yet made safe to print.
pub fn lines(figure: &Figure) -> Vec<String> {
    let of_block = |block: &Block| match block {
        Block::Caption(text) => vec![text.clone()],
        Block::Lines(lines) => lines.clone(),
        Block::Panels(panels, layout) => side_by_side(panels, layout),
        Block::Legend(mark, meaning) => {
            let [left, right] = mark.signs();
            vec![format!("{left}  {right}  {meaning}")]
        }
    };
    figure.blocks.iter().flat_map(of_block).collect()
}

/// The panels as columns of text, under their titles if they have any.
pub fn side_by_side(panels: &[Panel], layout: &Layout) -> Vec<String> {
    let title_rows = usize::from(panels.iter().any(|panel| !panel.title.is_empty()));
    let column = |panel: &Panel| {
        let title = " ".repeat(layout.title_indent) + &panel.title;
        [vec![title; title_rows], panel.lines()].concat()
    };
    let columns: Vec<Vec<String>> = panels.iter().map(column).collect();
    let widest = |column: &Vec<String>| column.iter().map(|line| width(line)).max().unwrap_or(0);
    let least_width =
        if layout.is_even { columns.iter().map(widest).max().unwrap_or(0) } else { 0 };
    let line = |row: usize| {
        let cells = columns.iter().map(|column| column.get(row).map_or("", |cell| cell.trim_end()));
        let cells = Vec::from_iter(cells);
        let differs = row >= title_rows && matches!(cells[..], [.., one, other] if one != other);
        let mut line = String::new();
        if layout.has_margin {
            line += if differs { "> " } else { "  " };
        }
        for (cell, column) in cells.iter().zip(&columns) {
            line += &pad(cell, widest(column).max(least_width) + layout.gap);
        }
        line.trim_end().to_owned()
    };
    (0..columns.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
}
