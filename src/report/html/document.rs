//! What every page shares: its head, its security policy, and the last word on students' text.

use askama::Template;

use crate::model::Points;
use crate::text::Glyph;

const BASE_STYLE: &str = include_str!("assets/base.css");

/// The style sheet and the script of one kind of page.
pub struct Assets {
    pub style: &'static str,
    pub script: Option<&'static str>,
    /// Whether the script talks to the server that the page came from.
    pub is_served: bool,
}

#[derive(Template)]
#[template(path = "document.html")]
struct Document<'a> {
    title: String,
    body: String,
    nonce: &'a str,
    assets: &'a Assets,
}

pub fn render(title: &str, body: &impl Template, assets: &Assets) -> String {
    let (title, body) = (revealed(title), revealed(&body.to_string()));
    // No text can hold its own hash, so nothing in the page can know the nonce, and yet equal
    // results give equal files.
    let hash = blake3::Hasher::new().update(title.as_bytes()).update(body.as_bytes()).finalize();
    Document { title, body, nonce: &hash.to_hex()[..32], assets }.to_string()
}

/// Spells out control characters and those that reorder text. It runs over the finished markup, so
/// that no field can be forgotten.
pub fn revealed(markup: &str) -> String {
    let mut shown = String::with_capacity(markup.len());
    let mut previous = ' ';
    for character in markup.chars() {
        let follows_ink = || !previous.is_ascii() && Glyph::Char(previous).is_plain();
        match character {
            // Names need these. In a program's output they have been spelled out already.
            '\n' | ' '..='~' | '\u{a0}' | '\u{3000}' => shown.push(character),
            '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}'
                if follows_ink() =>
            {
                shown.push(character)
            }
            _ => Glyph::Char(character).show(&mut shown),
        }
        previous = character;
    }
    shown
}

/// At most `most` characters of `text`.
pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

pub fn number(points: Points) -> f64 {
    points.thousandths() as f64 / 1000.0
}

/// The length of a bar, from 0 to 100.
pub fn percent(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { (1000.0 * part / whole).round().clamp(0.0, 1000.0) / 10.0 } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_would_reorder_or_hide_text_is_spelled_out() {
        assert_eq!(revealed("a\u{202e}b\0\x1b\r\n"), "a\\u{202e}b\\0\\x1b\\r\n");
        assert_eq!(revealed("ad\u{200d}min"), r"ad\u{200d}min");
    }

    #[test]
    fn names_keep_the_spaces_and_joiners_of_their_scripts() {
        for name in ["山田\u{3000}太郎", "علی\u{200c}رضا", "Zoë\u{a0}Ng"] {
            assert_eq!(revealed(name), name);
        }
    }
}
