//! Reads what the tracker and AddressSanitizer wrote during some runs.

use std::collections::BTreeMap;

use regex::regex;

use super::errors::{self, MemoryError};
use super::sources::Sources;
use crate::lang::trace::Place;
use crate::model::File;
use crate::text::count;

/// What one line of the student's allocated in one process, and never freed.
#[derive(Clone, Copy, Default)]
pub struct Leak {
    bytes: usize,
    blocks: usize,
    is_file: bool,
}

impl Leak {
    /// Says what was lost at `place`. The amounts depend on the case, and so may be secret.
    pub fn message(self, Place { file, line }: &Place, shows_amounts: bool) -> String {
        let (amount, verb) = match (shows_amounts, self.bytes) {
            (false, _) => ("Memory".to_owned(), "was"),
            (true, bytes) => (
                format!("{} in {}", count(bytes, "byte"), count(self.blocks, "block")),
                if bytes == 1 { "was" } else { "were" },
            ),
        };
        let why = if self.is_file { ": what is opened there is never closed" } else { "" };
        format!("{amount}, allocated at {file}:{line}, {verb} never freed{why}")
    }
}

/// What the instruments found.
#[derive(Default)]
pub struct Log {
    /// Whether any instrumented program started.
    pub has_started: bool,
    /// Whether any came to a normal exit, at which its leaks were listed.
    pub has_ended: bool,
    /// Whether addresses could not be turned into lines, so that nothing would be found.
    pub is_blind: bool,
    /// For each line, the leak of the first process that has one.
    pub leaks: Vec<(Place, Leak)>,
    pub errors: Vec<MemoryError>,
}

impl Log {
    pub fn read(text: &str, own: &[File], support: &[File]) -> Self {
        let sources = Sources { own, support };
        let mut log = Self { errors: errors::read(text, sources), ..Self::default() };
        // One line of code can hold several calls.
        let mut of_process: BTreeMap<_, Leak> = BTreeMap::new();
        for line in text.lines() {
            log.has_started |= line == "start";
            log.has_ended |= line == "end";
            log.is_blind |= line == "blind";
            if let Some(found) = regex!(r"^leak (\d{1,18}) (\d{1,18}) (\w+) (.*)").captures(line)
                && let Some(Place { file, line }) = sources.place(&found[4])
            {
                let leak = of_process.entry((file, line)).or_default();
                let number = |at: usize| found[at].parse().unwrap_or_default();
                leak.bytes = leak.bytes.saturating_add(number(1));
                leak.blocks = leak.blocks.saturating_add(number(2));
                leak.is_file |= &found[3] == "file";
            } else if line == "end" {
                let ended = std::mem::take(&mut of_process).into_iter();
                log.leaks.extend(ended.map(|((file, line), leak)| (Place { file, line }, leak)));
            }
        }
        log
    }

    /// `text` with each frame cut down to its line in the student's files, as the student names them.
    pub fn with_own_paths(text: &str, own: &[File], support: &[File]) -> String {
        let named = |line: &str| match line.trim_start().starts_with('#') {
            true => match (Sources { own, support }).of_frame(line) {
                Some(Place { file, line }) => format!("# {file}:{line}\n"),
                None => "#\n".to_owned(),
            },
            false => format!("{line}\n"),
        };
        text.lines().map(named).collect()
    }
}
