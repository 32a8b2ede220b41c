//! What a run must print beyond its expected output: `contains`, `lacks`, `stderr` and
//! `stderr_contains`.

use super::data::Answer;

/// The further checks on what one run prints.
#[derive(Default)]
pub struct Printed {
    pub phrases: Vec<Phrase>,
    /// All that it must print on stderr.
    pub stderr: Option<Answer>,
}

/// A text that an output must hold, or must not.
pub struct Phrase {
    pub text: String,
    pub pattern: Answer,
    pub is_wanted: bool,
    pub is_on_stderr: bool,
}

impl Printed {
    pub fn is_empty(&self) -> bool {
        self.phrases.is_empty() && self.stderr.is_none()
    }

    pub fn grades_stderr(&self) -> bool {
        self.stderr.is_some() || self.phrases.iter().any(|phrase| phrase.is_on_stderr)
    }

    pub fn answers(&self) -> impl Iterator<Item = &Answer> {
        self.phrases.iter().map(|phrase| &phrase.pattern).chain(&self.stderr)
    }
}
