//! The lines that are probably wrong, each among the student's own code.

use askama::Template;
use askama::filters::HtmlSafe;

use super::sentence::Sentence;
use crate::record::{Explanation, Record, Suspect};
use crate::report::words::{self, Claim};

/// How many lines stand on each side of a suspect that is one of several.
const FEW_LINES: usize = 2;

#[derive(Template)]
#[template(path = "suspects.html")]
pub struct Suspects<'a> {
    claims: Vec<Claim<'a>>,
    is_one: bool,
}

impl HtmlSafe for Suspects<'_> {}

/// One line of code.
struct Line<'a> {
    number: usize,
    /// This is `None` for the suspect itself.
    text: Option<&'a str>,
}

impl<'a> Suspects<'a> {
    /// Leaves out those that a failure `shown` has told already.
    pub fn of(record: &'a Record, shown: &[&Explanation]) -> Self {
        let mut claims = words::claims(record);
        claims.retain(|claim| !claim.suspects.iter().all(|it| it.is_told_by(shown)));
        Self { claims, is_one: record.suspects.len() == 1 }
    }

    pub fn is_empty(&self) -> bool {
        self.claims.is_empty()
    }

    fn lines(&self, suspect: &'a Suspect) -> Vec<Line<'a>> {
        let Suspect { place, context, position, .. } = suspect;
        let line = |at: usize| Line {
            number: (place.line + at).saturating_sub(*position),
            text: context.get(at).filter(|_| at != *position).map(String::as_str),
        };
        let is_near = |at: &usize| self.is_one || at.abs_diff(*position) <= FEW_LINES;
        (0..context.len().max(position + 1)).filter(is_near).map(line).collect()
    }
}
