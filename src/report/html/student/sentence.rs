//! A sentence of a report, with what it quotes set as code.

use askama::Template;
use askama::filters::HtmlSafe;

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
