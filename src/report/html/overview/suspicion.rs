//! One student's suspects, in brief enough for a page that holds thousands.

use askama::Template;
use askama::filters::HtmlSafe;

use crate::record::{Record, Suspect};
use crate::report::html::document::shortened;
use crate::report::words;

/// How many characters are kept of the part of some code that matters, and on each side of it.
const MARKED: usize = 120;
const AROUND: usize = 50;

/// The suspect lines, their edits, and what those would score.
#[derive(Clone, Debug, Template)]
#[template(path = "suspicion.html")]
pub struct Suspicion {
    lines: Vec<Line>,
    distance: Option<String>,
}

impl HtmlSafe for Suspicion {}

/// Some code before the part that matters, that part, and the code after it.
type Marked = [String; 3];

#[derive(Clone, Debug)]
struct Line {
    place: String,
    code: Marked,
    /// The code after the edit, if there is one.
    edited: Option<Marked>,
}

impl Suspicion {
    pub fn of(record: &Record) -> Option<Self> {
        let lines = Vec::from_iter(record.suspects.iter().map(Line::of));
        (!lines.is_empty()).then(|| Self { lines, distance: words::distance(record) })
    }
}

impl Line {
    fn of(suspect: &Suspect) -> Self {
        let place = shortened(&suspect.place.place(), MARKED);
        let Some(change) = suspect.change() else {
            return Self { place, code: clipped(suspect.pieces()), edited: None };
        };
        let [before, after] = [&change.before, &change.after].map(|lines| lines.join("\n"));
        let start = shared_bytes(before.chars(), after.chars());
        let end = shared_bytes(before[start..].chars().rev(), after[start..].chars().rev());
        let marked = |code: &str| {
            let end = code.len() - end;
            clipped([&code[..start], &code[start..end], &code[end..]])
        };
        Self { place, code: marked(&before), edited: Some(marked(&after)) }
    }
}

fn shared_bytes(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).map(|(it, _)| it.len_utf8()).sum()
}

fn clipped([before, marked, after]: [&str; 3]) -> Marked {
    let before = match before.char_indices().nth_back(AROUND) {
        Some((start @ 1.., _)) => format!("...{}", &before[start..]),
        _ => before.to_owned(),
    };
    [before, shortened(marked, MARKED), shortened(after, AROUND)]
}
