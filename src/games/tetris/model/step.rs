//! Draws a script's last command: the block before it, and the two answers to it.

use crate::games::WrongStep;
use crate::games::tetris::block::Block;
use crate::games::tetris::command::Command;
use crate::games::tetris::field::{Field, HEIGHT};
use crate::model::figure::Panel;
use crate::text::{visible, width, wrap};

/// A field's row with its y. Three of these fit side by side.
const COLUMNS: usize = 22;
const MOST_QUOTED_LINES: usize = 6;

/// `None` unless the answers agree up to the last command, and differ there.
pub fn step(input: &[u8], expected: &[u8], actual: &[u8]) -> Option<WrongStep> {
    let [input, expected, actual] = [input, expected, actual].map(String::from_utf8_lossy);
    let [expected, actual] =
        [&expected, &actual].map(|all| Vec::from_iter(all.trim_end().lines().map(str::trim_end)));
    let commands = input.lines().map_while(|line| Command::parse(line).ok());
    let (index, command) =
        commands.take_while(|each| !matches!(each, Command::Quit)).enumerate().last()?;
    let length = if matches!(command, Command::Field) { HEIGHT as usize } else { 1 };
    let (earlier, right) = expected.split_at(expected.len().checked_sub(length)?);
    let yours = actual.strip_prefix(earlier).filter(|yours| *yours != right)?;

    let before = earlier.iter().rev().find_map(|line| Block::parse(line));
    let (what, [expected, actual]) = match command {
        Command::Field => ("field (draw the block)".to_owned(), fields(right, yours)?),
        Command::Act(action) => (action.described().to_owned(), [right, yours].map(state)),
        Command::New(block) => {
            (format!("new {} {} {}", block.letter, block.x, block.y), [right, yours].map(state))
        }
        Command::Quit => return None,
    };
    let place = format!("line {} of the input, {what}", index + 1);
    let nothing = || Panel::of_lines(vec!["(no block yet)".to_owned()]);
    let before = before.map_or_else(nothing, |block| drawn(&block));
    Some(WrongStep { place, before, expected, actual })
}

fn drawn(block: &Block) -> Panel {
    let above = wrap(&format!("{} at {}", block.letter, block.position()), COLUMNS);
    Panel { above, ..block.grid.board().into() }
}

/// The block, and whatever was printed after it.
fn state(lines: &[&str]) -> Panel {
    // A state that is only written differently would be drawn like the right one.
    let exact = |line: &&str| Block::parse(line).filter(|block| block.to_string() == *line);
    match lines.first().and_then(exact) {
        Some(block) if lines.len() == 1 => drawn(&block),
        Some(block) => Panel { below: quoted(&lines[1..]), ..drawn(&block) },
        None => Panel::of_lines(quoted(lines)),
    }
}

/// The rows in which either field has paint, under their x and beside their y.
fn fields(right: &[&str], yours: &[&str]) -> Option<[Panel; 2]> {
    let right = Field::parse(&mut right.iter().copied())?;
    let drawn = |own: &Field, other: &Field| own.board(other, "  ", |y| format!("{y:2}")).into();
    Some(match Field::parse(&mut yours.iter().copied()) {
        Some(field) if yours.len() == HEIGHT as usize => {
            [drawn(&right, &field), drawn(&field, &right)]
        }
        _ => [drawn(&right, &right), Panel::of_lines(quoted(yours))],
    })
}

/// The beginning of text that is no answer, folded to fit.
fn quoted(lines: &[&str]) -> Vec<String> {
    if lines.is_empty() {
        return vec!["(nothing)".to_owned()];
    }
    let shortened = |mut line: String| {
        if width(&line) > COLUMNS {
            while width(&line) > COLUMNS - 3 {
                line.pop();
            }
            line += "...";
        }
        line
    };
    let folded = lines.iter().flat_map(|line| {
        let beginning: String = line.chars().take(COLUMNS * (MOST_QUOTED_LINES + 1)).collect();
        wrap(&visible(beginning), COLUMNS)
    });
    let mut folded: Vec<_> = folded.take(MOST_QUOTED_LINES + 1).map(shortened).collect();
    if let Some(extra) = folded.get_mut(MOST_QUOTED_LINES) {
        *extra = "...".to_owned();
    }
    folded
}
