//! How a game is played with a program that was not written to its handout's wording. The game
//! finds out the program's dialect, and then translates each case into it and the output back.

use super::{Feedback, PlayError};
use crate::model::File;

/// A student's built program. A game can run it as often as it needs, and sees only what it does.
pub trait BlackBox {
    /// Types each line when it is asked for. Without a `folder`, the program starts in a new one.
    fn run(&self, input: &[u8], folder: Option<&[File]>) -> Recording;
}

/// What a program printed and wrote in one run.
pub struct Recording {
    pub stdout: Vec<u8>,
    /// How much it had printed each time it waited for a line.
    pub marks: Vec<usize>,
    pub files: Vec<File>,
    pub run_end: RunEnd,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunEnd {
    /// It wanted more when the lines had run out.
    Waiting,
    Exited,
    /// It crashed, or passed a limit.
    Crashed,
}

/// Probes a program, given its submission's files. The error says why it cannot be read fairly.
pub type Interpret = fn(&dyn BlackBox, &[File]) -> Result<Box<dyn Dialect>, String>;

/// One program's way of taking commands and showing the game.
pub trait Dialect: Send + Sync {
    /// Says how the program was understood, in plain sentences.
    fn describe(&self) -> String;

    /// Plays a script that is written for the reference.
    fn read(&self, program: &dyn BlackBox, script: &[u8]) -> Result<Reading, PlayError>;
}

/// What happened when a script was played with a program in its own dialect.
pub struct Reading {
    /// What the reference prints, up to the first thing that the program does otherwise. The
    /// game's model predicts the same text.
    pub transcript: Vec<u8>,
    /// What was typed up to that point.
    pub typed: Vec<u8>,
    /// The end of what the program answered there, unless the figure shows it.
    pub last_words: Vec<u8>,
    pub assessment: Assessment,
}

/// Whether the program played a script rightly.
pub enum Assessment {
    Right,
    Wrong(Feedback),
    /// The last run came to an end too soon, perhaps by a crash.
    EndedEarly(Feedback),
    /// Neither a pass nor a failure would be fair, for this reason.
    Unreadable(String),
}
