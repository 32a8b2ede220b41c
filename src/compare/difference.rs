//! How a wrong output differs from the right one, as facts for a report to word.

use serde::{Deserialize, Serialize};

use super::diff::Diff;
use crate::model::Symptom;
use crate::text::glyphs;

/// The most characters that a quotation holds.
pub const QUOTE: usize = 40;

/// The start of `text` between quotation marks, safe to print. Every text in a [`Difference`] has
/// this form.
pub fn quoted(text: &[u8]) -> String {
    let mut shown = String::new();
    let mut all = glyphs(text);
    all.by_ref().take(QUOTE).for_each(|glyph| glyph.show(&mut shown));
    format!("\"{shown}{}\"", if all.next().is_some() { "..." } else { "" })
}

/// A wrong output, described.
#[derive(Clone, Debug)]
pub struct Mismatch {
    pub difference: Difference,
    pub symptom: Symptom,
    pub diff: Diff,
}

/// The first difference between two outputs. Lines are those of the wrong one, counted from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Difference {
    /// The output is empty.
    Nothing,
    /// Something is wrong in or before this line.
    Line(usize, LineProblem),
    /// The output ends after this line, and lacks `missing` more.
    Short { after: usize, missing: usize },
    /// The output has this many lines too many at its end.
    Long(usize),
    /// The output ends where this token should come.
    MissingToken(String),
    /// The output goes on with this token after the expected end.
    ExtraToken(String),
    /// In any order, the output has this line less often than it should, or not at all.
    TooFew { line: String, has_any: bool },
    /// In any order, the output has this line more often than it should, or should not have it.
    TooMany { line: String, wants_any: bool },
    /// The output does not match a regular expression, which the case may show by an example.
    NoMatch { has_example: bool },
    /// The output is the regular expression itself.
    RepeatsPattern,
    /// The output does not match a regular expression, and differs in this way from one that does.
    FromExample(Box<Difference>),
    /// Binary data first differs at this offset, counted from 0. It `has` and `wants` these sizes.
    Bytes { offset: usize, has: usize, wants: usize },
}

/// What is wrong with one line. Columns are counted from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LineProblem {
    /// It runs on into the next.
    Joined,
    /// It ends too soon, and the rest of it is on the next.
    Broken,
    /// From here on, the right lines come in another order.
    Reordered,
    /// This line, or else a blank one, is missing before it.
    MissingBefore(Option<String>),
    /// It holds this text, or else is blank, and should not be there.
    Unwanted(Option<String>),
    /// It has a character with no ink, or a byte that is not text. `glyph` is its escape.
    Invisible { glyph: String, is_byte: bool, column: Option<usize> },
    /// Only its capitals and small letters are wrong.
    LetterCase,
    /// It has characters that only look like the right ones. Both are spelled as escapes.
    LookAlike { has: String, wants: String, column: Option<usize> },
    /// Only its spaces and tabs are wrong, from this column on.
    Spacing(usize),
    /// The space between two tokens is wrong, where that counts. `None` is no space at all.
    Gap { has: Option<String>, wants: Option<String> },
    /// It starts with this extra text, which looks like a prompt.
    Prompt(String),
    /// It has text, and should have none.
    ShouldBeBlank,
    /// It is blank, and should be this.
    IsBlank(String),
    /// It lacks this text, at a column or else at its end.
    Lacks(String, Option<usize>),
    /// It has this extra text, at a column or else at its end.
    Extra(String, Option<usize>),
    /// The whole line is wrong.
    Is { has: String, wants: String },
    /// One piece of it is wrong.
    Has { has: String, wants: String, column: Option<usize> },
    /// A token is wrong, but only beyond the part that is quoted.
    LongToken,
    /// It is too long to quote, and is wrong from this column on.
    DiffersFrom(usize),
    /// A number is further from the right one than the tolerance allows.
    NotWithin { has: String, wants: String, tolerance: f64 },
    /// A number is expected, and this token is none.
    NotANumber { has: String, wants: String },
    /// Only its end is wrong.
    End(LineEnd),
}

/// What is wrong at the end of a line that is otherwise right.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum LineEnd {
    MissingNewline,
    ExtraNewline,
    CrlfForLf,
    LfForCrlf,
    ExtraBlanks,
    MissingBlanks,
}

impl Difference {
    /// Pairs it with the symptom that it shares with every difference that agrees in `features`.
    pub(super) fn like(self, features: impl std::hash::Hash) -> (Self, Symptom) {
        (self, Symptom::of(features))
    }
}

impl Mismatch {
    pub(super) fn new((difference, symptom): (Difference, Symptom), diff: Diff) -> Self {
        Self { difference, symptom, diff }
    }
}
