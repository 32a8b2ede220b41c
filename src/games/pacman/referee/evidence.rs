//! What is drawn under the sentence about a broken rule.

use super::printout::Printout;
use crate::games::pacman::board::{self, NAMES, Positions};
use crate::model::figure::{Block, Layout, Panel};
use crate::text::{visible, width};

const MOST_LINES: usize = 10;
const MOST_COLUMNS: usize = 70;

/// Boards side by side, each under its title. If it `compares`, the first is the expected one.
pub fn boards<const N: usize>(titled: [(&str, &Positions); N], compares: bool) -> Vec<Block> {
    let panels = titled.map(|(title, positions)| Panel::from(board::draw(positions)).titled(title));
    let mut blocks = vec![
        Block::Panels(panels.into(), Layout { compares, gap: 5, ..Layout::default() }),
        Block::Caption(NAMES.map(|name| format!("{} {name}", &name[..1])).join(", ")),
    ];
    for (title, positions) in titled {
        for (name, square) in NAMES.iter().zip(positions) {
            if let Some(square) = square.filter(|square| !square.is_on_board()) {
                let initial = &name[..1];
                blocks.push(Block::Caption(format!(
                    "Off the board ({title}): {initial} at {square}"
                )));
            }
        }
    }
    blocks
}

/// The printout, or its two ends if it is long. `when` is such as `after that key`.
pub fn excerpt(printout: &Printout, when: &str) -> Vec<Block> {
    let mut lines: Vec<&str> =
        printout.lines.iter().map(|line| line.trim_end()).filter(|line| !line.is_empty()).collect();
    if lines.is_empty() {
        return vec![Block::Caption(format!("Your program printed nothing {when}."))];
    }
    let mut title = format!("Your program printed {when}:");
    if lines.len() > MOST_LINES {
        title = format!("Part of what your program printed {when}:");
        // A drawn grid would crowd out the lines that are judged.
        if lines.iter().any(|line| has_word(line)) {
            lines.retain(|line| has_word(line));
        }
    }
    if lines.len() > MOST_LINES {
        lines.splice(MOST_LINES / 2 - 1..lines.len() - MOST_LINES / 2, ["..."]);
    }
    let printed = Panel::of_lines(lines.into_iter().map(quoted).collect());
    vec![Block::Caption(title), Block::Panels(vec![printed], Layout::default())]
}

fn has_word(line: &str) -> bool {
    line.as_bytes().windows(3).any(|letters| letters.iter().all(u8::is_ascii_alphabetic))
}

fn quoted(line: &str) -> String {
    let mut columns = 0;
    let too_far = line.char_indices().find(|(_, character)| {
        columns += width(&visible(character.to_string())).max(1);
        columns > MOST_COLUMNS
    });
    match too_far {
        Some((end, _)) => format!("  {}...", &line[..end]),
        None => format!("  {line}"),
    }
}
