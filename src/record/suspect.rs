//! The lines of a wrong program that are probably at fault, and how that is known.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::cause::Cause;
use super::evidence::SourceLine;
use super::explanation::Explanation;
use crate::model::{File, MistakeKind, Points};
use crate::text::visible_lines;

/// How many lines are kept on each side of a suspect, and how much of each.
const CONTEXT_LINES: usize = 4;
const LINE_BYTES: usize = 400;

/// A line that is probably wrong.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Suspect {
    pub place: SourceLine,
    pub kind: MistakeKind,
    pub evidence: Evidence,
    /// The part of the line to point at, as a range of bytes in `place.text`. It may be empty.
    pub span: Option<Range<usize>>,
    /// The lines just above it, the line itself and those below, with their indents, safe to print.
    pub context: Vec<String>,
    /// Which of `context` is the line itself.
    pub position: usize,
}

/// How it is known that a line is at fault.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Evidence {
    /// An edit here is part of the record's [`Repair`]. A view that may not show it has `None`.
    Edit(Option<Change>),
    /// A visible case crashed here.
    Crash,
    /// A sanitizer saw this in a case that failed without crashing. The words complete "Here, ...".
    Sanitizer(String),
    /// In a failed case, the variable of this name was read here before it had a value.
    Unset(String),
    /// The program was turning in this loop when it passed a limit.
    Loop,
    /// This print wrote the first wrong text, in an output whose values are right.
    Print,
}

/// Whole lines of code before and after an edit, without their common indent, safe to print.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub before: Vec<String>,
    pub after: Vec<String>,
}

/// What was checked of the program with the edits of all its suspects made.
#[derive(Clone, Serialize, Deserialize)]
pub struct Repair {
    /// How many visible required cases it passed, which is all that use the edited files.
    pub cases: usize,
    /// Whether the suite has further visible required cases, for another program of a lab.
    pub is_of_one_program: bool,
    /// On how many fresh inputs it agreed with the reference. It disagreed on none.
    pub fresh_inputs: usize,
    /// How many characters the edits add, remove or replace. Only staff are told.
    pub characters: Option<usize>,
    /// What it would have scored, hidden cases included. Only `grade` finds out, for staff.
    pub score: Option<Points>,
}

impl Suspect {
    /// The line's text before its span, in it and after it. With no span, all of it comes after.
    pub fn pieces(&self) -> [&str; 3] {
        let text = self.place.text.as_str();
        let span = self.span.clone().filter(|span| text.get(span.clone()).is_some());
        let Range { start, end } = span.unwrap_or_default();
        [&text[..start], &text[start..end], &text[end..]]
    }

    /// How many spaces stand before the line's text.
    pub fn indent(&self) -> usize {
        let own = self.context.get(self.position).map_or("", String::as_str);
        own.len() - own.trim_start_matches(' ').len()
    }

    /// The edit, if there is one and it may be shown.
    pub fn change(&self) -> Option<&Change> {
        match &self.evidence {
            Evidence::Edit(change) => change.as_ref(),
            _ => None,
        }
    }

    /// Whether it is only the line of a crash that one of the failures `shown` gives too.
    pub fn is_told_by(&self, shown: &[&Explanation]) -> bool {
        let gives_it = |failure: &&Explanation| {
            failure.frames.contains(&self.place)
                || matches!(&failure.cause, Cause::Crash { sanitizer: Some((at, _)), .. } if *at == self.place)
        };
        self.evidence == Evidence::Crash && shown.iter().any(gives_it)
    }

    /// The suspect at this range of bytes in `file`, which is one of `files`.
    pub fn within(
        files: &[File],
        file: &File,
        part: Range<usize>,
        kind: MistakeKind,
        evidence: Evidence,
    ) -> Self {
        let before = &file.bytes[..part.start];
        let start = before.iter().rposition(|byte| *byte == b'\n').map_or(0, |at| at + 1);
        let line = before.iter().filter(|byte| **byte == b'\n').count() + 1;
        let span = Some(part.start - start..part.end - start);
        Self::at(files, (file.path.as_str(), line, span), kind, evidence)
    }

    /// The suspect at a place that a report has given already.
    pub fn on(files: &[File], place: &SourceLine, kind: MistakeKind, evidence: Evidence) -> Self {
        let found = Self::at(files, (&place.file, place.line, None), kind, evidence);
        match place.cell {
            None => found,
            Some(_) => Self {
                place: place.clone(),
                context: vec![place.text.clone()],
                position: 0,
                ..found
            },
        }
    }

    /// The suspect at `line` of `file`. `span` is a range of bytes from the start of that line.
    pub fn at(
        files: &[File],
        (file, line, span): (&str, usize, Option<Range<usize>>),
        kind: MistakeKind,
        evidence: Evidence,
    ) -> Self {
        let place = SourceLine::of(files, file, line);
        let bytes =
            files.iter().find(|it| it.path.as_str() == file).map_or(&[][..], |it| &it.bytes);
        // In a notebook, what lies above the cell's first line is another cell's.
        let position = (place.line.max(1) - 1).min(CONTEXT_LINES);
        let lines = bytes.split(|byte| *byte == b'\n').skip(line.saturating_sub(position + 1));
        let lines = Vec::from_iter(lines.take(position + 1 + CONTEXT_LINES));
        let shown = |text: &[u8]| {
            visible_lines(&text[..text.len().min(LINE_BYTES)]).next().unwrap_or_default()
        };
        let span = span.zip(lines.get(position)).and_then(|(span, own)| {
            let indent = own.len() - own.trim_ascii_start().len();
            let shown_at = |at: usize| shown(&own[indent..at.clamp(indent, own.len())]).len();
            let [start, end] = [span.start, span.end].map(|at| shown_at(at).min(place.text.len()));
            place.text.get(start..end).map(|_| start..end)
        });
        let mut context = Vec::from_iter(lines.iter().map(|it| shown(it.trim_ascii_end())));
        while context.len() > position + 1 && context.last().is_some_and(String::is_empty) {
            context.pop();
        }
        Self { place, kind, evidence, span, context, position }
    }
}
