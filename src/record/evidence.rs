//! The pieces of text that a report shows beside a failure.

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use crate::lang;
use crate::model::File;
use crate::runner::Speaker;
use crate::text::{hex_line, looks_binary, visible_lines};

/// The most of any one text that a record keeps.
const EXCERPT_BYTES: usize = 8 * 1024;
/// How much of that goes to the end of a text whose end matters.
const END_BYTES: usize = 2 * 1024;
/// Binary data that is longer than this is not worth reading as escapes.
const READABLE_BYTES: usize = 32;
const BYTES_IN_A_ROW: usize = 16;
const SOURCE_LINE_BYTES: usize = 400;

/// One line of the student's code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceLine {
    pub file: String,
    pub line: usize,
    /// The cell of a notebook, from whose start `line` is then counted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<usize>,
    /// The line's start without its indent, safe to print. It is empty if there is no such line.
    pub text: String,
}

impl SourceLine {
    pub fn of(files: &[File], file: &str, line: usize) -> Self {
        let source = files.iter().find(|each| each.path.as_str() == file);
        let raw =
            source.and_then(|it| it.bytes.split(|byte| *byte == b'\n').nth(line.checked_sub(1)?));
        let raw = raw.unwrap_or_default().trim_ascii();
        let text = visible_lines(&raw[..raw.len().min(SOURCE_LINE_BYTES)]).next();
        let text = text.unwrap_or_default();
        match source.and_then(|it| lang::notebook::cell_line(it, line)) {
            Some(at) => {
                Self { file: at.notebook.to_owned(), line: at.line, cell: Some(at.cell), text }
            }
            None => Self { file: file.to_owned(), line, cell: None, text },
        }
    }

    /// Where it is, in short: `list.c:12`.
    pub fn place(&self) -> String {
        match self.cell {
            Some(cell) => format!("{}, cell {cell}, line {}", self.file, self.line),
            None => format!("{}:{}", self.file, self.line),
        }
    }
}

/// One place where a source rule is broken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub place: SourceLine,
    /// What is wrong there, in the rule's own words.
    pub message: String,
    /// Whether something is missing, so that `place` is only where it should have been.
    pub is_absence: bool,
}

impl Finding {
    /// What a rule found in `sources`, with the text of its line.
    pub fn of(found: lang::Finding, sources: &[File]) -> Self {
        let place = SourceLine::of(sources, &found.file, found.line);
        Self { place, message: found.message, is_absence: false }
    }
}

/// The start of some text, and its end if that matters, safe to print.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Excerpt {
    pub role: Role,
    pub lines: Vec<String>,
    /// Whether the text goes on after the last of the lines.
    pub is_cut: bool,
    /// How many of the lines come before a part that was left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gap: Option<usize>,
    /// The size of binary data, whose first bytes the lines then give in hexadecimal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub binary_size: Option<usize>,
}

/// What an excerpt is of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Role {
    /// The case's own command. It may stand `around` the program.
    Command {
        run: RunNumber,
        around: bool,
    },
    /// The variables that the case set for the run.
    Environment(RunNumber),
    /// The arguments that the run started with.
    Arguments(RunNumber),
    /// The call that was made, after its setup. A shrunk one `is_smallest`.
    Call {
        is_smallest: bool,
    },
    /// What the run was given to read.
    Stdin(RunNumber),
    /// A file that the run started with.
    InputFile(String, RunNumber),
    /// A case's input as it was typed in the program's own dialect.
    Typed,
    /// The input of a shrunk case. It is a game if a built-in game made it.
    Smallest {
        is_game: bool,
    },
    /// A conversation, with who said each line. Unless it `is_whole`, its start is left out.
    Conversation {
        speakers: Vec<Speaker>,
        is_whole: bool,
    },
    /// What a unit test says that it checks.
    TestDescription,
    /// Its code, up to the line that failed.
    TestCode,
    TestStart,
    /// What it said as it failed.
    TestMessage,
    /// What a compiler printed.
    Compiler,
    /// What the program had printed when it ended badly.
    Printed,
    /// What the program printed on stderr as it ended badly.
    Stderr,
    /// What it printed on stderr beside a wrong output.
    UngradedStderr,
    /// An output that a checker refused.
    Output,
    /// An output that the checker would accept.
    RightAnswer,
    /// What the checker wrote for the student.
    Checker,
    /// What an interactive judge wrote for the student.
    Judge,
    /// What a program printed first, when a game could not read it.
    Opening,
    /// The end of its answer to the last line that a game typed.
    LastAnswer,
    /// A format 1 store keeps only the title.
    Titled {
        title: String,
        keeps_layout: bool,
    },
}

/// Which run of a case an input belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RunNumber {
    Only,
    /// This run, counted from 1, went well.
    Earlier(usize),
    Failed(usize),
}

impl Role {
    /// Whether the end of such a text says as much as its start, as that of a traceback does.
    pub fn needs_its_end(&self) -> bool {
        matches!(self, Self::Printed | Self::Stderr | Self::UngradedStderr | Self::TestMessage)
    }

    /// Whether such bytes may be binary on purpose. Elsewhere an odd byte is a mistake to be seen.
    fn may_be_binary(&self) -> bool {
        matches!(self, Self::Stdin(_) | Self::InputFile(..) | Self::RightAnswer)
    }
}

/// The start of the character at `at`. Cutting inside one would show bytes that look like a mistake.
fn character_start(bytes: &[u8], at: usize) -> usize {
    let is_inside = |at: &usize| bytes.get(*at).is_some_and(|byte| byte & 0xc0 == 0x80);
    (at.saturating_sub(3)..=at).rfind(|at| !is_inside(at)).unwrap_or(at)
}

impl Excerpt {
    pub fn of(role: Role, bytes: &[u8]) -> Self {
        if role.may_be_binary() && bytes.len() > READABLE_BYTES && looks_binary(bytes) {
            return Self::of_binary(role, bytes);
        }
        let start = |most: usize| visible_lines(&bytes[..character_start(bytes, most)]).collect();
        if bytes.len() <= EXCERPT_BYTES {
            return Self::of_lines(role, visible_lines(bytes).collect());
        }
        if !role.needs_its_end() {
            return Self { is_cut: true, ..Self::of_lines(role, start(EXCERPT_BYTES)) };
        }
        let mut lines: Vec<String> = start(EXCERPT_BYTES - END_BYTES);
        let gap = Some(lines.len());
        let end = &bytes[character_start(bytes, bytes.len() - END_BYTES)..];
        // The output limit may have fallen inside a character too.
        let broken = end.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
        let end = &end[..end.len() - broken];
        let whole_lines = end.trim_ascii_end().split_once_str("\n").map_or(end, |(_, rest)| rest);
        lines.extend(visible_lines(whole_lines));
        Self { gap, ..Self::of_lines(role, lines) }
    }

    /// All of `lines`, which must be safe to print.
    pub fn of_lines(role: Role, lines: Vec<String>) -> Self {
        Self { role, lines, is_cut: false, gap: None, binary_size: None }
    }

    pub fn of_binary(role: Role, bytes: &[u8]) -> Self {
        let rows = bytes.chunks(BYTES_IN_A_ROW).take(READABLE_BYTES / BYTES_IN_A_ROW);
        let lines = rows.map(|row| hex_line(row, BYTES_IN_A_ROW)).collect();
        Self { binary_size: Some(bytes.len()), ..Self::of_lines(role, lines) }
    }

    /// An excerpt, unless there is nothing to show.
    pub fn if_any(role: Role, bytes: &[u8]) -> Option<Self> {
        (!bytes.is_empty()).then(|| Self::of(role, bytes))
    }

    /// Whether its lines must stay one under another, as those of a file must. Typed commands need not.
    pub fn keeps_layout(&self) -> bool {
        match self.role {
            Role::Titled { keeps_layout, .. } => keeps_layout,
            _ => matches!(
                self.role,
                Role::InputFile(..)
                    | Role::TestCode
                    | Role::TestStart
                    | Role::Call { .. }
                    | Role::Conversation { .. }
                    | Role::Command { .. }
            ),
        }
    }
}
