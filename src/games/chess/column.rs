//! Fits what a program printed into a panel.

use crate::model::figure::Panel;
use crate::text::width;

const COLUMN_WIDTH: usize = 36;
const COLUMN_HEIGHT: usize = 16;
const MORE: &str = "...";

/// A panel with as much of the lines as fits.
pub fn clipped(lines: &[String]) -> Panel {
    let mut column: Vec<_> = lines.iter().take(COLUMN_HEIGHT).map(|line| narrowed(line)).collect();
    column.extend((lines.len() > COLUMN_HEIGHT).then(|| MORE.to_owned()));
    Panel::of_lines(column)
}

fn narrowed(line: &str) -> String {
    if width(line) <= COLUMN_WIDTH {
        return line.to_owned();
    }
    let mut kept: String = line.chars().take(COLUMN_WIDTH).collect();
    while width(&kept) + MORE.len() > COLUMN_WIDTH {
        kept.pop();
    }
    kept + MORE
}
