//! Decides whether an output is right, in linear time, and explains it when it is not.
//!
//! [`Expected::accepts`] alone sets the grade. [`Expected::explain`] only describes a refusal.

mod align;
mod binary;
mod classify;
mod comparison;
mod diff;
mod difference;
mod exact;
mod example;
mod kattis;
mod lines;
mod marks;
mod outcome;
mod pattern;
#[cfg(test)]
mod tests;
mod tokens;
mod unordered;
mod value;

use crate::text::looks_binary;
pub use comparison::{Comparison, Mode};
pub use diff::{Diff, Row};
pub use difference::{Difference, LineEnd, LineProblem, Mismatch, quoted};
pub use kattis::Flags as KattisFlags;
pub use marks::Line;
pub use outcome::{Outcome, simple_name};
pub use pattern::{is_literal, literal_pattern};
pub use value::{Equality, Sort, Value};

/// A right output, and the way in which others are compared with it.
#[derive(Clone, Debug)]
pub struct Expected {
    pub comparison: Comparison,
    pub text: Vec<u8>,
    pattern: Option<regex::bytes::Regex>,
}

impl Expected {
    /// Fails, with the reason, if `text` should be a regular expression and is not.
    pub fn new(comparison: Comparison, text: Vec<u8>) -> Result<Self, String> {
        let pattern = (comparison.mode == Mode::Regex)
            .then(|| pattern::compile(&text, comparison.ignore_case));
        Ok(Self { comparison, text, pattern: pattern.transpose()? })
    }

    pub fn accepts(&self, actual: &[u8]) -> bool {
        let Self { comparison, text, pattern } = self;
        match comparison.mode {
            Mode::Regex => {
                pattern.as_ref().is_some_and(|pattern| pattern::matches(pattern, actual))
            }
            _ if text == actual => true,
            Mode::Any => true,
            Mode::Exact => comparison.same(text, actual),
            Mode::Lines => lines::equal(comparison, text, actual),
            Mode::Tokens => tokens::equal(comparison, text, actual),
            Mode::Kattis => {
                tokens::equal(comparison, text, actual)
                    && (!comparison.kattis.space_change_sensitive
                        || tokens::is_spaced_alike(text, actual))
            }
            Mode::Unordered => unordered::equal(comparison, text, actual),
        }
    }

    pub fn is_binary(&self) -> bool {
        self.comparison.mode == Mode::Exact && looks_binary(&self.text)
    }

    /// Describes an output that was not accepted. `example` is shown in place of a regular expression.
    pub fn explain(&self, actual: &[u8], example: Option<&str>) -> Mismatch {
        let Self { comparison, text, pattern } = self;
        let mut mismatch = match comparison.mode {
            _ if self.is_binary() => binary::explain(comparison, text, actual),
            Mode::Exact => exact::explain(comparison, text, actual),
            Mode::Lines | Mode::Any => lines::explain(comparison, text, actual),
            Mode::Kattis if tokens::equal(comparison, text, actual) => {
                tokens::explain_spacing(comparison, text, actual)
            }
            Mode::Tokens | Mode::Kattis => tokens::explain(comparison, text, actual),
            Mode::Unordered => unordered::explain(comparison, text, actual),
            Mode::Regex => match pattern.as_ref().zip(example) {
                Some((pattern, example)) => {
                    pattern::explain_by_example(comparison, pattern, example, actual)
                }
                None => pattern::explain(comparison, text, actual),
            },
        };
        if actual.is_empty() {
            (mismatch.difference, mismatch.symptom) = Difference::Nothing.like("nothing");
        }
        mismatch
    }
}
