//! Simpler scripts that keep a script's last command.
//!
//! Each has fewer lines, or as many and a block that starts nearer to `PLAIN`, so no chain is endless.

use crate::games::Mistakes;
use crate::games::tetris::block::Block;
use crate::games::tetris::classes::Classes;
use crate::games::tetris::command::{Action, Command};

/// Every block is wholly on the field here, even if it is drawn a little out of place.
const PLAIN: (i32, i32) = (3, 10);

pub fn smaller(script: &str) -> Vec<String> {
    let lines: Vec<String> = script.lines().map(|line| format!("{line}\n")).collect();
    let Some(last) = lines.len().checked_sub(1) else { return Vec::new() };
    let replaced = |from: usize, to: usize, new: &str| {
        [lines[..from].concat(), new.to_owned(), lines[to..].concat()].concat()
    };
    let starts: Vec<(usize, Block)> = (0..=last)
        .filter_map(|at| match Command::parse(&lines[at]) {
            Ok(Command::New(block)) => Some((at, block)),
            _ => None,
        })
        .collect();

    let mut scripts = Vec::new();
    if let Some((at, block)) = starts.last().filter(|(at, _)| *at < last) {
        let (reached, turns) = follow(block, &lines[at + 1..last]);
        for spins in ["", ["", "K\n", "K\nK\n", "I\n"][turns]] {
            scripts.push(replaced(0, last, &(new_line(&reached) + spins)));
        }
    }
    scripts.extend(starts.iter().rev().map(|(at, _)| replaced(0, *at, "")));
    for length in [4, 2, 1] {
        scripts.extend((length + 1..=last).map(|end| replaced(end - length, end, "")));
    }
    scripts.retain(|each| each.lines().count() < lines.len());

    for (at, block) in &starts {
        let places = plainer(block.x, PLAIN.0).map(|x| (x, block.y));
        let places = places.chain(plainer(block.y, PLAIN.1).map(|y| (block.x, y)));
        for (x, y) in [PLAIN].into_iter().chain(places).filter(|each| *each != (block.x, block.y)) {
            scripts.push(replaced(*at, at + 1, &new_line(&Block { x, y, ..block.clone() })));
        }
    }
    let mut seen = std::collections::BTreeSet::new();
    scripts.retain(|each| seen.insert(each.clone()));
    scripts
}

/// Where the commands take a falling block, and how many quarter turns to the right they make.
fn follow(start: &Block, lines: &[String]) -> (Block, usize) {
    let mut classes = Classes::new(Mistakes::NONE);
    let (mut block, mut turns, mut is_falling) = (start.clone(), 0, true);
    for line in lines {
        match Command::parse(line) {
            Ok(Command::Act(Action::SpinRight)) => turns += 1,
            Ok(Command::Act(Action::SpinLeft)) => turns += 3,
            Ok(Command::Act(Action::StopOrRestart)) => is_falling = !is_falling,
            Ok(Command::Act(action)) if is_falling || action != Action::Tick => {
                block = classes.call(action, &block).unwrap_or(block);
            }
            _ => {}
        }
    }
    (block, turns % 4)
}

/// All the way, half of the way, and one step.
fn plainer(from: i32, plain: i32) -> impl Iterator<Item = i32> {
    [plain, from.midpoint(plain), from + plain.cmp(&from) as i32].into_iter()
}

fn new_line(block: &Block) -> String {
    format!("new {} {} {}\n", block.letter, block.x, block.y)
}
