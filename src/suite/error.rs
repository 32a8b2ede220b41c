//! An author's mistake, shown where it stands.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use derive_more::Display;

use crate::text::{count, listed, visible, visible_lines, wrap};

/// How many lines are quoted from each end of a long error.
const QUOTED_LINES: usize = 100;

/// What reading a suite gives.
pub type Result<T, E = SuiteError> = std::result::Result<T, E>;

/// One TOML file of a suite, as text with LF line ends.
#[derive(Debug)]
pub struct Document {
    pub path: PathBuf,
    pub text: String,
}

/// A place in one of a suite's files.
#[derive(Clone, Debug, Display)]
#[display("{}:{}", document.path.display(), self.line_number())]
pub struct Location {
    pub document: Arc<Document>,
    pub span: Range<usize>,
}

impl Location {
    pub fn error(&self, message: impl Into<String>) -> SuiteError {
        SuiteError { location: Some(self.clone()), ..SuiteError::new(message) }
    }

    fn start(&self) -> usize {
        self.document.text.floor_char_boundary(self.span.start)
    }

    pub(super) fn line_number(&self) -> usize {
        self.document.text[..self.start()].matches('\n').count() + 1
    }
}

/// A mistake of the suite's author. It ends the command, and is never a student's failure.
#[derive(Clone, Debug)]
pub struct SuiteError {
    message: String,
    help: Option<String>,
    location: Option<Location>,
    /// A title, and then the lines of a text that goes with it, which are safe to show.
    quoted: Box<[String]>,
}

impl SuiteError {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, location: None, quoted: Box::default() }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Adds what a program that failed had printed on stderr.
    pub fn quoting(self, stderr: &[u8]) -> Self {
        self.showing("On stderr it said:", stderr)
    }

    /// Adds a text under its title, unless it is empty. A flood loses its middle.
    pub fn showing(self, title: &str, text: &[u8]) -> Self {
        let mut lines: Vec<String> = visible_lines(text.trim_ascii_end()).collect();
        if let Some(surplus @ 1..) = lines.len().checked_sub(2 * QUOTED_LINES) {
            let gap = format!("[... {} ...]", count(surplus, "line"));
            lines.splice(QUOTED_LINES..QUOTED_LINES + surplus, [gap]);
        }
        let title = (!lines.is_empty()).then(|| title.to_owned());
        let indented = lines.iter().map(|line| format!("    {line}"));
        Self { quoted: title.into_iter().chain(indented).collect(), ..self }
    }

    /// Offers the valid name that `typed` is a slip for, or else all of them.
    pub fn suggest(self, typed: &str, valid: &[impl AsRef<str>]) -> Self {
        let quoted = valid.iter().map(|name| format!("`{}`", name.as_ref()));
        match meant_by(typed, valid.iter().map(AsRef::as_ref)) {
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None if valid.is_empty() || valid.len() > 40 => self,
            None => self.help(format!("use {}", listed(quoted, "or"))),
        }
    }

    /// The error with its source line. It holds colour codes, which the stream may drop.
    pub fn render(&self) -> String {
        let short = |text: &str| visible(text.chars().take(600).collect::<String>());
        let title = wrap(&short(&self.message), 73).join("\n");
        let mut group = Group::with_title(Level::ERROR.primary_title(title));
        if let Some(location) = &self.location {
            let Document { path, text } = &*location.document;
            let start = location.start();
            let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
            let line_end = text[start..].find('\n').map_or(text.len(), |at| start + at);
            let end = text.floor_char_boundary(location.span.end).clamp(start, line_end);
            // The renderer shows ASCII's control characters as pictures, and would pass on the others.
            let line =
                text[line_start..line_end].replace(|c: char| c.is_control() && !c.is_ascii(), "¿");
            let snippet = Snippet::source(line)
                .line_start(location.line_number())
                .path(short(&path.to_string_lossy()));
            let mark = AnnotationKind::Primary.span(start - line_start..end - line_start);
            group = group.element(snippet.annotation(mark));
        }
        let help =
            self.help.as_deref().map(|help| Level::HELP.message(wrap(&short(help), 66).join("\n")));
        let mut rendered = Renderer::styled().term_width(80).render(&[group.elements(help)]);
        if !self.quoted.is_empty() {
            rendered += &format!("\n{}", self.quoted.join("\n"));
        }
        rendered
    }
}

/// The one valid name from which `typed` differs only by a slip of the fingers or by its ending. A
/// name that is merely similar, as `stderr` is to `stdin`, means something else.
pub fn meant_by<'a>(typed: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
    let stem = |name: &str| regex::regex!("(e?s|e?d|ing|e)$").replace(name, "").into_owned();
    let typed = plain(&typed.chars().take(200).collect::<String>());
    let distance = |name: &'a str| {
        let (candidate, length) = (plain(name), typed.len().max(name.len()));
        let allowed = usize::from(length > 3) + usize::from(length > 9);
        let distance = strsim::osa_distance(&typed, &candidate);
        let is_inflected = length > 3 && stem(&typed) == stem(&candidate);
        (distance <= allowed || is_inflected).then_some((distance, name))
    };
    let mut near: Vec<(usize, &str)> = valid.into_iter().filter_map(distance).collect();
    near.sort_unstable();
    match near[..] {
        [(one, _), (other, _), ..] if one == other => None,
        _ => Some(near.first()?.1),
    }
}
