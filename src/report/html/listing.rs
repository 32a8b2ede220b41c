//! A student's files, highlighted, with each remark under its line.

use askama::Template;
use askama::filters::{Escaper, Html, HtmlSafe};

use super::document::shortened;
use crate::gradebook::marks::Remark;
use crate::lang::highlight::{self, Colour};
use crate::lang::notebook;
use crate::model::File;
use crate::record::SourceLine;

/// What lies beyond these is generated, and would only make the page slow.
const MOST_LINES: usize = 10_000;
const MOST_CHARACTERS: usize = 1_000;
const MOST_BYTES: usize = 1 << 20;

#[derive(Template)]
#[template(path = "listing.html")]
pub struct Listing<'a> {
    files: Vec<Listed<'a>>,
}

impl HtmlSafe for Listing<'_> {}

struct Listed<'a> {
    path: &'a str,
    lines: Vec<Line<'a>>,
    left_out: usize,
}

struct Line<'a> {
    markup: String,
    is_suspect: bool,
    remarks: Vec<Shown<'a>>,
}

/// A remark, as one reader sees it.
#[derive(Clone, Copy, Template)]
#[template(path = "remark.html")]
pub struct Shown<'a> {
    pub remark: &'a Remark,
    /// Who made it, unless that is the reader, or the reader is its student.
    pub by: Option<&'a str>,
    /// Its place among the reader's own marks.
    pub own: Option<usize>,
    /// Whether it stands away from its line, and so must say where that is.
    pub is_apart: bool,
}

impl HtmlSafe for Shown<'_> {}

impl<'a> Shown<'a> {
    pub fn to_student(remark: &'a Remark) -> Self {
        Self { remark, by: None, own: None, is_apart: true }
    }
}

/// The number that `place` has in a listing of `files`.
pub fn line_of(place: &SourceLine, files: &[File]) -> Option<usize> {
    let file = files.iter().find(|file| file.path.as_str() == place.file)?;
    match place.cell {
        Some(cell) => notebook::line_as_read(&notebook::as_read(file), cell, place.line),
        None => Some(place.line),
    }
}

impl<'a> Listing<'a> {
    pub fn of(files: &'a [File], remarks: &[Shown<'a>], suspects: &[&SourceLine]) -> Self {
        let (mut lines_left, mut bytes_left) = (MOST_LINES, MOST_BYTES);
        let mut listing = Self { files: Vec::new() };
        for file in files {
            let (path, text) = (file.path.as_str(), notebook::as_read(file));
            let all = Vec::from_iter(text.lines().map(|line| shortened(line, MOST_CHARACTERS)));
            let fits = |line: &&String| {
                (lines_left, bytes_left) =
                    (lines_left.saturating_sub(1), bytes_left.saturating_sub(line.len()));
                lines_left > 0 && bytes_left > 0
            };
            let kept = &all[..all.iter().take_while(fits).count()];
            let line = |markup| Line { markup, is_suspect: false, remarks: Vec::new() };
            let lines = highlighted(path, &kept.join("\n")).into_iter().take(kept.len()).map(line);
            listing.files.push(Listed {
                path,
                lines: lines.collect(),
                left_out: all.len() - kept.len(),
            });
        }
        for place in suspects {
            if let Some(line) = listing.line(&place.file, line_of(place, files)) {
                line.is_suspect = true;
            }
        }
        for shown @ Shown { remark, .. } in remarks {
            // In other code, the line of that number may be about something else.
            let number = remark.mark.line.filter(|_| !remark.is_stale);
            if let Some(line) = listing.line(&remark.mark.file, number) {
                line.remarks.push(Shown { is_apart: false, ..*shown });
            }
        }
        listing
    }

    fn line(&mut self, path: &str, number: Option<usize>) -> Option<&mut Line<'a>> {
        self.files.iter_mut().find(|it| it.path == path)?.lines.get_mut(number?.checked_sub(1)?)
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }
}

/// The markup of each line.
fn highlighted(path: &str, text: &str) -> Vec<String> {
    let mut markup = String::new();
    for (colour, piece) in highlight::pieces(path, text) {
        let (open, close) = match colour {
            Colour::Plain => ("", ""),
            Colour::Comment => ("<i>", "</i>"),
            Colour::Literal => ("<var>", "</var>"),
            Colour::Keyword => ("<b>", "</b>"),
        };
        for (at, part) in piece.split('\n').enumerate() {
            markup.extend([if at > 0 { "\n" } else { "" }, open]);
            // Writing to a string cannot fail.
            let _ = Html.write_escaped_str(&mut markup, part);
            markup += close;
        }
    }
    // A page spells out a bare tab, and markers must see the indents as their student did.
    markup.split('\n').map(|line| line.replace('\t', "&#9;")).collect()
}
