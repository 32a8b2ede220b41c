//! Short scripts for each required group of cases. As in those, a script uses one kind of block.
//!
//! Stored grades depend on every draw here, and on their order.

use std::ops::RangeInclusive;

use crate::rng::Rng;

pub const TOPICS: &[&str] = &["shapes", "moving", "spinning", "drawing"];
pub const REQUIRED_BLOCKS: [char; 3] = ['I', 'J', 'S'];

const MOVES: &[&str] = &["J", "L", "tick"];
const SPINS: &[&str] = &["K", "I"];

pub fn script(topic: &str, rng: &mut Rng) -> String {
    let letter = *rng.pick(&REQUIRED_BLOCKS).unwrap_or(&'J');
    let mut writer = Writer { rng, letter, text: String::new() };
    for _ in 0..writer.number(1..=2) {
        match topic {
            "moving" => writer.moving(),
            "spinning" => writer.spinning(),
            "drawing" => writer.drawing(),
            _ => writer.new_block(-3..=12, -3..=23),
        }
    }
    writer.text
}

struct Writer<'a> {
    rng: &'a mut Rng,
    letter: char,
    text: String,
}

impl Writer<'_> {
    /// Crosses an edge of the field, or wanders and stops.
    fn moving(&mut self) {
        let (x, y, commands): (_, _, &[&str]) = match self.number(0..=4) {
            0 => (0..=2, 4..=20, &["J"]),
            1 => (6..=9, 4..=20, &["L"]),
            2 => (0..=6, 1..=2, &["tick"]),
            _ => (0..=6, 4..=22, &["J", "L", "tick", "tick", "S"]),
        };
        self.new_block(x, y);
        self.some(3..=5, commands);
        self.some(1..=2, MOVES);
    }

    /// Goes round one way, or to and fro, now and then between moves.
    fn spinning(&mut self) {
        self.new_block(-1..=9, 1..=20);
        match self.number(0..=5) {
            0 => self.some(1..=5, &["K"]),
            1 => self.some(1..=5, &["I"]),
            2 => self.some(3..=6, &[MOVES, SPINS].concat()),
            _ => self.some(1..=5, SPINS),
        }
        self.some(1..=1, SPINS);
    }

    /// Mostly on the field, where every cell shows, and otherwise over an edge.
    fn drawing(&mut self) {
        match self.number(0..=7) {
            0 => self.new_block(-2..=-1, 4..=20),
            1 => self.new_block(8..=9, 4..=20),
            2 => self.new_block(0..=6, 1..=2),
            3 => self.new_block(0..=6, 20..=21),
            _ => self.new_block(0..=6, 4..=18),
        }
        self.text += "field\n";
        match self.number(0..=3) {
            0 => return,
            1 => self.some(0..=2, MOVES),
            _ => self.some(1..=3, SPINS),
        }
        self.text += "field\n";
    }

    fn new_block(&mut self, x: RangeInclusive<i32>, y: RangeInclusive<i32>) {
        let (x, y) = (self.number(x), self.number(y));
        self.text += &format!("new {} {x} {y}\n", self.letter);
    }

    fn some(&mut self, how_many: RangeInclusive<i32>, commands: &[&str]) {
        for _ in 0..self.number(how_many) {
            self.text.extend(self.rng.pick(commands).map(|command| format!("{command}\n")));
        }
    }

    fn number(&mut self, range: RangeInclusive<i32>) -> i32 {
        self.rng.between((*range.start()).into(), (*range.end()).into()) as i32
    }
}
