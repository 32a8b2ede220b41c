//! Any bytes as text that is safe to print and hides nothing.

use std::fmt::Write;

use bstr::ByteSlice;
use unicode_normalization::char::is_combining_mark;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// One character, or one byte that belongs to none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Glyph {
    Char(char),
    Byte(u8),
}

pub fn glyphs(bytes: &[u8]) -> impl Iterator<Item = Glyph> + '_ {
    bytes.utf8_chunks().flat_map(|chunk| {
        let stray = chunk.invalid().iter().map(|byte| Glyph::Byte(*byte));
        chunk.valid().chars().map(Glyph::Char).chain(stray)
    })
}

impl Glyph {
    /// Whether a terminal shows this as itself: something with ink, or a plain space.
    pub fn is_plain(self) -> bool {
        match self {
            Self::Char(' ') => true,
            // Joiners, fillers, variation selectors and braille's empty cell have no ink.
            Self::Char(
                '\u{34f}'
                | '\u{115f}'
                | '\u{17b4}'
                | '\u{17b5}'
                | '\u{180b}'..='\u{180f}'
                | '\u{2800}'
                | '\u{3164}',
            )
            | Self::Char(
                '\u{fe00}'..='\u{fe0f}' | '\u{ffa0}' | '\u{fffc}' | '\u{e0100}'..='\u{e01ef}',
            )
            | Self::Byte(_) => false,
            Self::Char(c) => {
                !c.is_whitespace()
                    && (c.width().is_some_and(|cells| cells > 0) || is_combining_mark(c))
            }
        }
    }

    pub fn show(self, out: &mut String) {
        match self {
            Self::Char(c) if self.is_plain() => out.push(c),
            _ => self.escape(out),
        }
    }

    /// Writes the glyph in ASCII, as source code would spell it.
    pub fn escape(self, out: &mut String) {
        // Writing to a string cannot fail.
        let _ = match self {
            Self::Char('\t') => out.write_str("\\t"),
            Self::Char('\r') => out.write_str("\\r"),
            Self::Char('\n') => out.write_str("\\n"),
            Self::Char('\0') => out.write_str("\\0"),
            Self::Char('\\') => out.write_str("\\\\"),
            Self::Char(c @ ' '..='~') => out.write_char(c),
            Self::Char(c) if c.is_ascii() => write!(out, "\\x{:02x}", u32::from(c)),
            Self::Char(c) => write!(out, "\\u{{{:04x}}}", u32::from(c)),
            Self::Byte(byte) => write!(out, "\\x{byte:02x}"),
        };
    }
}

/// `bytes` on one line, with whatever a terminal would obey or hide written as an escape.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    let mut out = String::new();
    glyphs(bytes.as_ref()).for_each(|glyph| glyph.show(&mut out));
    out
}

/// The lines of `bytes` for reading, not for comparing: tabs become spaces and CRLF is a line end.
pub fn visible_lines(bytes: &[u8]) -> impl Iterator<Item = String> + '_ {
    bytes.lines().map(|line| visible(line.replace("\t", "    ")))
}

/// Whether so many of the first bytes are no text that a reader is better served by numbers.
pub fn looks_binary(bytes: &[u8]) -> bool {
    const SAMPLE: usize = 4096;
    let is_odd = |glyph: &Glyph| match glyph {
        Glyph::Char(c) => c.is_ascii_control() && !c.is_ascii_whitespace() && *c != '\x1b',
        Glyph::Byte(_) => true,
    };
    let start = &bytes[..bytes.len().min(SAMPLE)];
    // A text in an old code page has stray bytes too, but few control characters.
    let share = if start.contains(&0) { 20 } else { 3 };
    glyphs(start).filter(is_odd).count() * share > start.len()
}

/// `bytes` in hexadecimal, in a column that has room for `most`, and then the letters among them.
pub fn hex_line(bytes: &[u8], most: usize) -> String {
    let digits = String::from_iter(bytes.iter().map(|byte| format!("{byte:02x} ")));
    let letter = |byte: &u8| if byte.is_ascii_graphic() { char::from(*byte) } else { '.' };
    format!("{digits:<0$} {1}", 3 * most, String::from_iter(bytes.iter().map(letter)))
}

/// `line` without the spaces, tabs and line end at its end.
pub fn trim_blanks(line: &[u8]) -> &[u8] {
    let length = line.iter().rposition(|byte| !matches!(byte, b' ' | b'\t' | b'\r' | b'\n'));
    &line[..length.map_or(0, |last| last + 1)]
}

/// How many terminal columns `text` takes.
pub fn width(text: &str) -> usize {
    text.width()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_terminal_would_hide_or_obey_is_escaped() {
        assert_eq!(visible(b"a\0\t\x1b[31m\xff"), r"a\0\t\x1b[31m\xff");
        assert_eq!(visible("\u{a0}\u{200b}\u{202e}\u{9b}"), r"\u{00a0}\u{200b}\u{202e}\u{009b}");
    }

    #[test]
    fn letters_of_any_script_stay() {
        assert_eq!(visible("Zoë 棋 ♔ कुछ"), "Zoë 棋 ♔ कुछ");
    }
}
