//! A crash, cut down to what concerns the student's own code.

use std::path::Path;

use crate::model::{File, RelPath};
use crate::runner::AREA_PREFIX;
use crate::text::resolve_dots;

/// How many of the student's frames are worth reading.
const MAX_FRAMES: usize = 5;

/// A line in one of the student's files.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub file: RelPath,
    pub line: usize,
}

impl Place {
    /// The place that a tool gives as `path` and `line`, if it is in one of `files`. The tool may
    /// have run in one of the submission's folders, or on another worker.
    pub fn named(path: &str, line: &str, files: &[File]) -> Option<Self> {
        let in_area = path.split_once(AREA_PREFIX).and_then(|(_, rest)| rest.splitn(3, '/').nth(2));
        let path = Some(in_area.unwrap_or(path)).filter(|it| !it.starts_with('/'))?;
        let path = resolve_dots(path)?;
        let matching = files.iter().filter(|file| Path::new(file.path.as_str()).ends_with(&path));
        let file = matching.min_by_key(|file| file.path.as_str().len())?.path.clone();
        Some(Self { file, line: line.parse().ok()? })
    }
}

/// What a runtime or a sanitizer said about a crash.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// The error, as the runtime names it.
    pub error: String,
    pub is_out_of_memory: bool,
    /// The error is about a class that is absent, or is not declared as its user expects.
    pub is_about_a_class: bool,
    /// A program goes on after such an error, so it is a crash only where the status is wrong.
    pub is_survivable: bool,
    /// The student's own frames, innermost first.
    pub frames: Vec<Place>,
    pub advice: Option<&'static str>,
}

impl Trace {
    pub fn new(error: &str, frames: impl Iterator<Item = Place>) -> Self {
        let mut distinct = Vec::new();
        for frame in frames {
            if distinct.len() < MAX_FRAMES && !distinct.contains(&frame) {
                distinct.push(frame);
            }
        }
        Self { error: error.trim().to_owned(), frames: distinct, ..Self::default() }
    }

    /// Takes the advice of the first row whose key the error contains.
    pub fn advised(mut self, table: &[(&str, &'static str)]) -> Self {
        self.advice =
            table.iter().find(|(key, _)| self.error.contains(key)).map(|(_, advice)| *advice);
        self
    }
}

pub fn leading_number(text: &str) -> Option<usize> {
    text[..text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len())].parse().ok()
}

/// The place in one of `files` that a line names as `path:number`.
pub fn place_in(line: &str, files: &[File]) -> Option<Place> {
    files.iter().find_map(|file| {
        let (before, after) = line.rsplit_once(&format!("{}:", file.path))?;
        let before = before.trim_end_matches("./");
        let is_whole_path = before.is_empty() || before.ends_with(' ');
        is_whole_path.then_some(Place { file: file.path.clone(), line: leading_number(after)? })
    })
}
