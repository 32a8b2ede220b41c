//! What a suite says about how outputs are compared.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Deserialize;

use super::kattis::Flags as KattisFlags;

/// When an output counts as right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// The bytes are equal.
    Exact,
    /// The lines are equal, apart from CRLF, blanks at line ends and blank lines at the end.
    #[default]
    Lines,
    /// The whitespace-separated tokens are equal.
    Tokens,
    /// As `lines`, in any order.
    Unordered,
    /// The expected text, as a regular expression, matches the whole output.
    Regex,
    /// As the default validator of Kattis decides, with `checker_args` as its flags.
    Kattis,
    /// Anything will do.
    Any,
}

impl Mode {
    /// Whether files are taken with the line ends and the encoding that they have.
    pub fn keeps_bytes(self) -> bool {
        matches!(self, Self::Exact | Self::Kattis)
    }
}

/// A mode, with its options.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub mode: Mode,
    pub ignore_case: bool,
    /// How far a number may be off, absolutely or relatively. Only [`Mode::Tokens`] uses it.
    pub tolerance: Option<f64>,
    /// Only [`Mode::Kattis`] uses these.
    pub kattis: KattisFlags,
}

impl Comparison {
    /// The same for what a call returns. That is compared as tokens are: with a tolerance, and
    /// whatever the spacing of its literal.
    pub fn of_values(self) -> Self {
        Self { mode: Mode::Tokens, kattis: KattisFlags::default(), ..self }
    }

    /// Whether its relative tolerance is 1 or more.
    pub fn accepts_zero_for_any_number(&self) -> bool {
        let relative = match self.mode {
            Mode::Tokens => self.tolerance,
            Mode::Kattis => self.kattis.relative,
            _ => None,
        };
        relative.is_some_and(|tolerance| tolerance >= 1.0)
    }

    /// `text` as it is compared.
    pub(super) fn key<'a>(&self, text: &'a [u8]) -> Cow<'a, [u8]> {
        if self.ignore_case { Cow::Owned(fold_case(text)) } else { Cow::Borrowed(text) }
    }

    pub(super) fn same(&self, one: &[u8], other: &[u8]) -> bool {
        one == other || (self.ignore_case && fold_case(one) == fold_case(other))
    }
}

pub fn fold_case(text: &[u8]) -> Vec<u8> {
    let mut folded = Vec::with_capacity(text.len());
    for chunk in text.utf8_chunks() {
        folded.extend(unicase::UniCase::new(chunk.valid()).to_folded_case().as_bytes());
        folded.extend(chunk.invalid());
    }
    folded
}
