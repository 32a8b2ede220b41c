//! Draws the first answer in which a student's blocks differ from the reference's.

use super::block::{Block, Grid};
use super::command::{Action, Command};
use super::field::Field;
use crate::games::Feedback;
use crate::model::figure::{self, Layout, Panel};
use crate::text::{count, listed};

/// `None` if the first answer that differs is missing, or is not an answer at all.
pub fn illustrate(input: &[u8], expected: &[u8], actual: &[u8]) -> Option<Feedback> {
    let [input, expected, actual] = [input, expected, actual].map(String::from_utf8_lossy);
    let [mut expected, mut actual] = [&expected, &actual].map(|all| all.lines().map(str::trim_end));
    let mut block = None;
    for (index, line) in input.lines().enumerate() {
        let caption = || figure::Block::Caption(format!("At line {} of the input:", index + 1));
        let action = match Command::parse(line).ok()? {
            Command::Quit => break,
            Command::Field => {
                let (right, yours) = (Field::parse(&mut expected)?, Field::parse(&mut actual)?);
                if right != yours {
                    return Some(wrong_field(caption(), &block?, &right, &yours));
                }
                continue;
            }
            Command::New(_) => None,
            Command::Act(action) => Some((action, block?)),
        };
        let (right_line, your_line) = (expected.next()?, actual.next()?);
        let right = Block::parse(right_line)?;
        if right_line != your_line {
            return wrong_state(caption(), action, &right, &Block::parse(your_line)?);
        }
        block = Some(right);
    }
    None
}

/// `action` comes with the block before it, and is `None` for a new block.
fn wrong_state(
    caption: figure::Block,
    action: Option<(Action, Block)>,
    right: &Block,
    yours: &Block,
) -> Option<Feedback> {
    let letter = Some(right.letter).filter(|letter| *letter == yours.letter)?;
    let command = action.as_ref().map_or("new", |(action, _)| action.described());
    let subject = match action {
        Some(_) => format!("After {command} the {letter} block"),
        None => format!("A new {letter} block"),
    };
    let before = action.as_ref().map(|(_, before)| ("before", before));
    let blocks = before.into_iter().chain([("expected", right), ("yours", yours)]);
    let misplaced = (right.position() != yours.position())
        .then(|| format!("is at {}, but should be at {}", yours.position(), right.position()));
    if right.grid == yours.grid {
        let lines = blocks.map(|(title, block)| format!("{title:<10}{}", block.position()));
        let sentence = format!("{subject} {}.", misplaced?);
        let blocks = vec![caption, figure::Block::Lines(lines.collect())];
        return Some(Feedback::new(format!("position after {command}"), sentence, blocks));
    }
    let how = how_shape_differs(action.as_ref(), &right.grid, &yours.grid);
    let how = how.map(|how| format!(": {how}")).unwrap_or_default();
    let also = misplaced.map(|misplaced| format!(" It also {misplaced}.")).unwrap_or_default();
    let panels = blocks.map(|(title, block)| Panel::from(block.grid.board()).titled(title));
    let kind = format!("shape of {letter} after {command}{how}");
    let sentence = format!("{subject} has the wrong shape{how}.{also}");
    Some(Feedback::new(kind, sentence, vec![caption, side_by_side(panels.collect())]))
}

fn how_shape_differs(
    action: Option<&(Action, Block)>,
    right: &Grid,
    yours: &Grid,
) -> Option<String> {
    let (size, right_size) = (yours.size(), right.size());
    if size != right_size {
        return Some(format!("its grid is {size} x {size}, not {right_size} x {right_size}"));
    }
    if yours.is_empty() {
        return Some("no cell of its grid is set".into());
    }
    let (action, Block { grid: before, .. }) = action?;
    let how = match action {
        Action::SpinLeft | Action::SpinRight if yours == before => "it did not turn",
        Action::SpinRight if *yours == before.spun_left() => "it turned left instead",
        Action::SpinLeft if *yours == before.spun_right() => "it turned right instead",
        Action::SpinLeft | Action::SpinRight if *yours == before.spun_right().spun_right() => {
            "it made a half turn instead of a quarter turn"
        }
        Action::SpinLeft | Action::SpinRight => return None,
        _ => "only a spin may change the shape",
    };
    Some(how.into())
}

fn wrong_field(caption: figure::Block, block: &Block, right: &Field, yours: &Field) -> Feedback {
    let how = match (right.painted(), yours.painted()) {
        (_, painted) if painted.is_empty() => "painted nothing on the field".to_owned(),
        (right, painted) => shift(&right, &painted).map_or_else(
            || "painted the wrong cells".to_owned(),
            |shift| format!("painted the right shape, but {shift}"),
        ),
    };
    let panel = |title, own: &Field, other| {
        Panel::from(own.board(other, "x =   ", |y| format!("y = {y:<2}"))).titled(title)
    };
    let sentence = format!("For the {} block at {}, draw() {how}.", block.letter, block.position());
    let panels = vec![panel("expected", right, yours), panel("yours", yours, right)];
    Feedback::new(format!("draw() {how}"), sentence, vec![caption, side_by_side(panels)])
}

/// How far `yours` lies from `right`, if that is all that differs. Both are in reading order.
fn shift(right: &[(i32, i32)], yours: &[(i32, i32)]) -> Option<String> {
    let mut offsets = right.iter().zip(yours).map(|(from, to)| (to.0 - from.0, to.1 - from.1));
    let (across, up) = offsets.next()?;
    if right.len() != yours.len() || offsets.any(|offset| offset != (across, up)) {
        return None;
    }
    let ways = [
        (across, "column", "too far right"),
        (-across, "column", "too far left"),
        (up, "row", "too high"),
        (-up, "row", "too low"),
    ];
    let phrases = ways
        .into_iter()
        .filter(|(distance, ..)| *distance > 0)
        .map(|(distance, unit, way)| format!("{} {way}", count(distance as usize, unit)));
    Some(listed(phrases, "and"))
}

fn side_by_side(panels: Vec<Panel>) -> figure::Block {
    let layout = Layout { compares: true, gap: 4, is_even: true, ..Layout::default() };
    figure::Block::Panels(panels, layout)
}
