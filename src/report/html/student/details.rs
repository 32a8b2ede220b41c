//! The body of one failure: the student's lines, the input, the diff and what to do.

use askama::Template;
use askama::filters::HtmlSafe;

use super::diff::{self, Part};
use super::figure::Drawing;
use crate::record::{Excerpt, Explanation};
use crate::report::words;
use crate::text::width;

const MOST_LINES: usize = 200;

#[derive(Template)]
#[template(path = "details.html")]
pub struct Details<'a> {
    explanation: &'a Explanation,
    diff: Vec<Part<'a>>,
}

impl HtmlSafe for Details<'_> {}

impl<'a> Details<'a> {
    pub fn of(explanation: &'a Explanation) -> Self {
        Self { explanation, diff: explanation.diff.as_ref().map(diff::parts).unwrap_or_default() }
    }
}

/// Many short lines, such as a game's moves, are numbered and put side by side.
fn is_packed(input: &Excerpt) -> bool {
    let is_short = |line: &String| (1..=24).contains(&width(line)) && line.trim() == line;
    !input.keeps_layout() && input.lines.len() > 6 && input.lines.iter().all(is_short)
}

fn shortened(excerpt: &Excerpt) -> words::Shortened {
    words::shortened(excerpt, words::lines(excerpt), MOST_LINES)
}
