//! Keeps the end of a conversation, which is the part that matters.

use std::collections::VecDeque;

use crate::record::{Excerpt, Role};
use crate::runner::Speaker;
use crate::text::visible;

/// A report shows this many lines of a file.
const KEPT_LINES: usize = 12;
const KEPT_BYTES: usize = 400;

/// The last lines of a conversation, with who said each.
pub struct Conversation<'a> {
    lines: VecDeque<(Speaker, &'a [u8])>,
    is_whole: bool,
}

impl<'a> Conversation<'a> {
    /// An empty conversation. It `is_whole` unless its start has been lost already.
    pub fn new(is_whole: bool) -> Self {
        Self { lines: VecDeque::new(), is_whole }
    }

    pub fn add(&mut self, speaker: Speaker, text: &'a [u8]) {
        for line in text.split_inclusive(|byte| *byte == b'\n') {
            self.lines.push_back((speaker, line.trim_ascii_end()));
            if self.lines.len() > KEPT_LINES {
                self.lines.pop_front();
                self.is_whole = false;
            }
        }
    }

    pub fn excerpt(&self) -> Excerpt {
        let shown = |(speaker, line): &(Speaker, &[u8])| {
            (*speaker, visible(&line[..line.len().min(KEPT_BYTES)]))
        };
        let (speakers, lines) = self.lines.iter().map(shown).unzip();
        let role = Role::Conversation { speakers, is_whole: self.is_whole };
        Excerpt::of_lines(role, lines)
    }
}
