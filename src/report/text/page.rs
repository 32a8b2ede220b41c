//! Builds text for an 80-column terminal. Whatever passes through here is made safe to print.

use anstyle::{AnsiColor, Style};

use crate::report::inert::defused;
use crate::text::{visible, width, wrap};

pub const COLUMNS: usize = 80;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const NOTICE: Style = AnsiColor::Yellow.on_default();

/// A report for the terminal, as it is being written.
#[derive(Default)]
pub struct Page {
    text: String,
}

impl Page {
    pub fn lines(&self) -> usize {
        self.text.lines().count()
    }

    pub fn finish(self) -> String {
        self.text
    }

    /// Puts `other` after the opening paragraph, where it is sure to be on the first screen.
    pub fn insert(&mut self, other: Self) {
        self.text = after_opening(&self.text, &other.text);
    }

    /// One line, from pieces that each have a style.
    pub fn line(&mut self, pieces: &[(Style, &str)]) {
        let has_ink = |text: &str| !text.trim_end_matches(' ').is_empty();
        let last = pieces.iter().rposition(|(_, text)| has_ink(text)).unwrap_or(0);
        let mut line = String::new();
        for (index, (style, text)) in pieces.iter().enumerate().take(last + 1) {
            let text = visible(if index == last { text.trim_end_matches(' ') } else { text });
            line += &format!("{style}{text}{style:#}");
        }
        self.text += &defused(line);
        self.text.push('\n');
    }

    /// A blank line, unless the page is empty or already ends in one.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.line(&[]);
        }
    }

    /// A paragraph with no label.
    pub fn say(&mut self, style: Style, text: impl AsRef<str>) {
        self.paragraph("", style, text);
    }

    /// A paragraph that opens a new part of the page.
    pub fn section(&mut self, style: Style, text: impl AsRef<str>) {
        self.gap();
        self.say(style, text);
    }

    /// One item of a list.
    pub fn item(&mut self, text: impl AsRef<str>) {
        self.paragraph("- ", PLAIN, text);
    }

    /// Prose, with `label` before its first line and as much space before the others.
    pub fn paragraph(&mut self, label: &str, style: Style, text: impl AsRef<str>) {
        let indent = " ".repeat(width(label));
        let room = COLUMNS - indent.len().min(COLUMNS / 2);
        let lines = text.as_ref().lines().flat_map(|line| wrap(&visible(line), room));
        for (index, line) in lines.flat_map(|line| chop(&line, room)).enumerate() {
            self.line(&[(PLAIN, if index == 0 { label } else { &indent }), (style, &line)]);
        }
    }
}

/// `text` with the lines of `part` as its second paragraph.
pub fn after_opening(text: &str, part: &str) -> String {
    match text.split_once("\n\n") {
        _ if part.is_empty() => text.to_owned(),
        Some((opening, rest)) => format!("{opening}\n\n{}\n\n{rest}", part.trim_end()),
        None => format!("{}\n\n{part}", text.trim_end()),
    }
}

/// Breaks `text` wherever it reaches `columns`.
pub fn chop(text: &str, columns: usize) -> Vec<String> {
    let (mut pieces, mut used) = (vec![String::new()], 0);
    for c in text.chars() {
        let cells = width(c.encode_utf8(&mut [0; 4]));
        if used + cells > columns {
            pieces.push(String::new());
            used = 0;
        }
        pieces.last_mut().into_iter().for_each(|piece| piece.push(c));
        used += cells;
    }
    pieces
}

/// `text` cut to `columns`, with a mark if that loses anything.
pub fn clip(text: &str, columns: usize) -> String {
    let text = visible(text);
    if width(&text) <= columns {
        return text;
    }
    chop(&text, columns.saturating_sub(3)).swap_remove(0) + "..."
}

pub fn pad(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text))))
}
