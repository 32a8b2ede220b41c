//! The body of one failure: the student's lines, the input, the diff and what to do.

use askama::Template;
use askama::filters::HtmlSafe;

use super::diff::{self, Part};
use super::picture::{self, Block};
use crate::record::{Excerpt, Explanation};
use crate::text::width;

const MOST_LINES: usize = 200;

#[derive(Template)]
#[template(path = "details.html")]
pub struct Details<'a> {
    explanation: &'a Explanation,
    diff: Vec<Part<'a>>,
    picture: Vec<Block>,
}

impl HtmlSafe for Details<'_> {}

impl<'a> Details<'a> {
    pub fn of(explanation: &'a Explanation) -> Self {
        Self {
            explanation,
            diff: explanation.diff.as_ref().map(diff::parts).unwrap_or_default(),
            picture: picture::blocks(&crate::report::text::figure::lines(&explanation.figure)),
        }
    }
}

/// A sentence with its quotations in the font of code, where `l` is not like `I`.
#[derive(Template)]
#[template(
    ext = "html",
    source = "{% for piece in pieces %}\
        {% if loop.index % 2 == 0 %}<code>{{ quote }}{{ piece }}{{ quote }}</code>\
        {% else %}{{ piece }}{% endif %}{% endfor %}"
)]
pub struct Sentence<'a> {
    /// Every second one is quoted.
    pieces: Vec<&'a str>,
    quote: &'static str,
}

impl HtmlSafe for Sentence<'_> {}

impl<'a> Sentence<'a> {
    pub fn of(text: &'a str) -> Self {
        // A backtick between quotation marks is the student's, and must stay.
        let (sign, quote) = if text.contains('"') { ('"', "\"") } else { ('`', "") };
        let pieces: Vec<&str> = text.split(sign).collect();
        Self { pieces: if pieces.len().is_multiple_of(2) { vec![text] } else { pieces }, quote }
    }
}

/// Many short lines, such as a game's moves, are numbered and put side by side.
fn is_packed(input: &Excerpt) -> bool {
    let is_short = |line: &String| (1..=24).contains(&width(line)) && line.trim() == line;
    !input.is_file && input.lines.len() > 6 && input.lines.iter().all(is_short)
}

fn first_lines(excerpt: &Excerpt) -> &[String] {
    &excerpt.lines[..excerpt.lines.len().min(MOST_LINES)]
}

fn is_cut(excerpt: &Excerpt) -> bool {
    excerpt.is_cut || excerpt.lines.len() > MOST_LINES
}
