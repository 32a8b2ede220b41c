//! Puts AddressSanitizer's reports into plain words, each at a line of the student's.

use std::collections::HashSet;

use regex::{Captures, regex};

use super::sources::Sources;
use crate::lang::c::crash;
use crate::lang::trace::Place;
use crate::text::count;

/// One wrong use of memory.
pub struct MemoryError {
    pub place: Place,
    /// What happened, with the sizes and names that a case can decide.
    pub message: String,
    /// The same without those.
    pub message_without_amounts: String,
}

pub fn read(log: &str, sources: Sources<'_>) -> Vec<MemoryError> {
    let reports = log.split("ERROR: AddressSanitizer: ").skip(1);
    let reports = reports.map(|text| Report { text, sources });
    // What overflows a block is then read from it, and the first error is the one to mend.
    let mut victims = HashSet::new();
    let errors = reports.filter_map(|report| Some((report.error()?, report.victim())));
    let firsts = errors.filter(|(_, victim)| victim.is_none() || victims.insert(victim.clone()));
    firsts.map(|(error, _)| error).collect()
}

struct Report<'a> {
    text: &'a str,
    sources: Sources<'a>,
}

impl Report<'_> {
    /// The student's innermost line in the first stack that follows `heading`.
    fn place_under(&self, heading: &str) -> Option<Place> {
        let is_frame = |line: &&str| line.trim_start().starts_with('#');
        let lines = self.text.split_once(heading)?.1.lines();
        let mut stack = lines.skip_while(|line| !is_frame(line)).take_while(is_frame);
        stack.find_map(|frame| self.sources.of_frame(frame))
    }

    fn at(&self, done: &str, heading: &str) -> String {
        let place = self.place_under(heading);
        place.map_or(String::new(), |Place { file, line }| format!(", {done} at {file}:{line}"))
    }

    fn variable(&self) -> Option<&str> {
        let named =
            regex!(r"'(\w+)'.*<== Memory access|(\d+) bytes [a-z ]+ global variable '(\w+)'");
        let distance = |it: &Captures<'_>| it.get(2).and_then(|it| it.as_str().parse::<u64>().ok());
        let nearest = named.captures_iter(self.text).min_by_key(distance)?;
        Some(nearest.get(1).or(nearest.get(3))?.as_str())
    }

    /// The kind of error, and the variable or the origin of the block that it befell.
    fn victim(&self) -> Option<(String, String)> {
        let block =
            || Some(self.at("allocated", "allocated by thread")).filter(|it| !it.is_empty());
        Some((self.kind()?.to_owned(), self.variable().map(str::to_owned).or_else(block)?))
    }

    fn kind(&self) -> Option<&str> {
        self.text.trim_start_matches("attempting ").split([' ', ':', '\n']).next()
    }

    /// If the course's code stumbled, the student's part is in how the block was freed or allocated.
    fn error(&self) -> Option<MemoryError> {
        let own = self.place_under("");
        let subject = if own.is_some() { "This line" } else { "The course's code" };
        let place = own
            .or_else(|| self.place_under("freed by thread"))
            .or_else(|| self.place_under("allocated by thread"))
            .or_else(|| self.place_under("in frame"))?;
        let say = |shows_amounts| Some(format!("{subject} {}", self.deed(shows_amounts)?));
        Some(MemoryError { place, message: say(true)?, message_without_amounts: say(false)? })
    }

    /// Gives `None` for a crash that has nothing to do with pointers.
    fn deed(&self, shows_amounts: bool) -> Option<String> {
        let text = self.text;
        let uses = if text.contains("WRITE") { "writes" } else { "reads" };
        let side = crash::side(text);
        let (allocated, freed) =
            (self.at("allocated", "allocated by thread"), self.at("freed", "freed by thread"));
        // It may be a variable of the case's.
        let variable = self
            .variable()
            .filter(|_| shows_amounts)
            .map_or("a variable".to_owned(), |it| format!("`{it}`"));
        let size = regex!(r"(\d+)-byte region").captures(text).and_then(|it| it[1].parse().ok());
        let size = size.filter(|_| shows_amounts);
        let size = size.map_or(String::new(), |size| format!(" of {}", count(size, "byte")));
        let kind = self.kind()?;
        Some(match kind {
            "heap-buffer-overflow" => format!("{uses} {side} of a block{size}{allocated}"),
            "heap-use-after-free" => {
                format!("{uses} memory that was already freed{}", freed.replace(", freed", ""))
            }
            "double-free" => {
                format!("frees the same memory twice{}", freed.replace("freed", "first"))
            }
            "free" => "frees memory that malloc or new did not give it".to_owned(),
            "alloc-dealloc-mismatch" => format!(
                "frees a block in the wrong way{allocated}: malloc goes with free, new with delete, and new[] with delete[]"
            ),
            "new-delete-type-mismatch" => format!(
                "deletes an object as another type than it has{allocated}: a base class needs a virtual destructor, and an array needs delete[]"
            ),
            "stack-use-after-return" | "stack-use-after-scope" => {
                format!("{uses} {variable}, a local variable that no longer exists")
            }
            "SEGV" | "BUS" if text.contains("zero page") => "uses a null pointer".to_owned(),
            "SEGV" | "BUS" | "unknown-crash" | "use-after-poison" | "container-overflow" => {
                format!("{uses} memory that is not the program's own")
            }
            "negative-size-param" => "gives a negative size".to_owned(),
            _ if kind.ends_with("-param-overlap") => {
                "copies between two ranges that overlap, which only memmove may do".to_owned()
            }
            _ if kind.contains("-buffer-") => format!("{uses} {side} of {variable}"),
            _ => return None,
        })
    }
}
