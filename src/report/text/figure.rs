//! Lays a figure out as text.

use super::page::{COLUMNS, PLAIN, Page, clip};
use crate::model::figure::{Block, Figure};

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
    figure.blocks.iter().flat_map(|Block::Lines(lines)| lines.clone()).collect()
}
