//! What a game can say about a student's output.

use crate::model::figure::{Block, Figure};

/// What a game says of a wrong output, in a sentence and a figure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Feedback {
    pub sentence: String,
    /// The kind is the same for failures that look like one mistake repeated.
    pub kind: String,
    /// It may be empty. A student's text in it is made safe when it is printed.
    pub figure: Figure,
}

impl Feedback {
    pub fn new(kind: impl Into<String>, sentence: impl Into<String>, blocks: Vec<Block>) -> Self {
        Self { sentence: sentence.into(), kind: kind.into(), figure: Figure { blocks } }
    }
}

/// What a game says of an output that differs from the expected one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Illustration {
    /// The game explains the difference, and no diff is needed.
    Drawn(Feedback),
    /// A sentence that says where the difference is. It goes before the diff's own sentence.
    Place(String),
}

/// Judges a program whose output is its own to choose, by the rules of the game.
#[derive(Clone, Copy)]
pub struct Referee {
    /// The parts of the rules that a case can ask about.
    pub aspects: &'static [&'static str],
    /// Finds the first broken rule among the given aspects.
    pub judge: fn(&Playthrough<'_>, &[&str]) -> Option<Feedback>,
    /// Draws the turn on which a program crashed or was stopped. It is empty if there was none.
    pub last_turn: fn(&Playthrough<'_>) -> Figure,
    /// The arguments that make the reference play another game in each repeat of a case.
    pub args: fn(repeat: u16) -> Vec<String>,
}

/// A run that was given its input a line at a time, cut into turns.
#[derive(Debug)]
pub struct Playthrough<'a> {
    /// What it printed before it first read.
    pub opening: &'a [u8],
    /// Each line that it read, without its end, and what it printed before it read again or ended.
    pub turns: Vec<(&'a [u8], &'a [u8])>,
    /// Whether it asked for more when the input had run out. Otherwise it ended by itself.
    pub wanted_more: bool,
}

impl<'a> Playthrough<'a> {
    /// `marks` holds how much had been printed each time the program asked for a line.
    pub fn new(input: &'a [u8], output: &'a [u8], marks: &[usize]) -> Self {
        let mark =
            |index: usize| marks.get(index).map_or(output.len(), |mark| output.len().min(*mark));
        let lines = input.split_inclusive(|byte| *byte == b'\n').map(<[u8]>::trim_ascii_end);
        let after = |index: usize| output.get(mark(index)..mark(index + 1)).unwrap_or_default();
        let turns: Vec<_> =
            lines.take(marks.len()).enumerate().map(|(index, line)| (line, after(index))).collect();
        Self { opening: &output[..mark(0)], wanted_more: marks.len() > turns.len(), turns }
    }
}

#[cfg(test)]
impl Feedback {
    /// The figure as the text report lays it out.
    pub fn lines(&self) -> Vec<String> {
        crate::report::text::figure::lines(&self.figure)
    }
}
