//! Makes a throw-away copy of a program that counts its steps, and holds many edits at once.
//!
//! Each run reads three numbers from the file [`SWITCH`]: the edit to switch on, a [`Mode`], and the
//! step at which to stop. A budget in steps ends an endless loop at once, and alike on every machine.
//! The copy adds lines of a letter and two numbers to the instruments' log, which [`Log`] reads.

mod braces;
mod log;
mod python;
mod unset;

use std::ops::Range;

pub use braces::{Switched, can_switch};
pub use log::{Log, printer_of};
pub use python::{probed, stand_in, variant};
pub use unset::Reads;

use super::edits::{Kind, LOOPS, Node, Source, Syntax};
use crate::model::{File, RelPath};

const SWITCH: &str = ".markwell-switch";

/// What a run of the copy reports.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Quiet = 0,
    /// It logs the statements that it reaches, and how often.
    Trace = 1,
    /// It prints a mark before and after each of its prints.
    Prints = 2,
}

/// The file that sets up one run. `edit` is an index among those that were woven in.
pub fn switch(edit: Option<usize>, mode: Mode, most_steps: u64) -> File {
    let text = format!("{} {} {most_steps}", edit.map_or(0, |it| it + 1), mode as u8);
    File::new(RelPath::literal(SWITCH), text)
}

/// The further files and flags with which a copy is built.
pub fn additions(syntax: Syntax) -> (Vec<File>, &'static [&'static str]) {
    match syntax {
        Syntax::C | Syntax::Cpp => (Vec::new(), &["-w", "-O0"]),
        Syntax::Java => {
            let path = RelPath::literal(".markwell/Probe.java");
            (
                vec![File::new(path, include_str!("Probe.java"))],
                &["-nowarn", "-Xlint:none", "-Xmaxerrs", "9999", "-XDshould-stop.ifError=FLOW"],
            )
        }
        Syntax::Python => (Vec::new(), &[]),
    }
}

/// The statements that have a probe. Each has a number, which is its index and one.
pub struct Sites<'a>(Vec<Node<'a>>);

impl<'a> Sites<'a> {
    pub fn of(sources: &'a [Source]) -> Self {
        let has_one = |it: &Node<'_>| {
            if it.is_python() { python::is_site(*it) } else { braces::is_site(*it) }
        };
        Self(sources.iter().flat_map(Source::nodes).filter(has_one).collect())
    }

    pub fn get(&self, number: usize) -> Option<Node<'a>> {
        self.0.get(number.checked_sub(1)?).copied()
    }

    fn numbered(&self, source: &Source) -> impl Iterator<Item = (usize, Node<'a>)> {
        (1..).zip(self.0.iter().copied()).filter(move |(_, it)| it.source.index == source.index)
    }

    /// The site that must be reached for this part of a file to run, if there is one.
    pub fn round(&self, source: &Source, part: &Range<usize>) -> Option<usize> {
        let holds = |it: Node<'_>| it.start() <= part.start && part.end <= it.end();
        let innermost = self.numbered(source).filter(|(_, it)| holds(*it)).last();
        // A function in Python has no probe of its own.
        let opens_it =
            |(_, it): &(usize, Node<'a>)| it.inside(&[Kind::Function]).is_some_and(holds);
        innermost.or_else(|| self.numbered(source).find(opens_it)).map(|(number, _)| number)
    }

    /// The loop that was not ending, given the steps at each site since the run was half as long.
    /// Loops round that one took no turn then, and those in it or called from it are left again.
    pub fn endless_loop(&self, counts: &[(usize, u64)]) -> Option<Node<'a>> {
        let mut turning = Vec::new();
        for (site, count) in
            counts.iter().filter_map(|(number, count)| Some((self.get(*number)?, *count)))
        {
            let own = site.inside(LOOPS).filter(|own| {
                own.get("body").is_some_and(|body| {
                    body == site
                        || (site.is_python()
                            && site.parent() == Some(body)
                            && site.kind() != Kind::While)
                })
            });
            turning.extend(own.map(|own| (own, count)));
        }
        // A loop that is entered again and again does end. In Python a `while` counts each test.
        let is_entered = |own: Node<'a>| {
            counts.iter().any(|(number, _)| self.get(*number) == Some(own))
                && !(own.is_python() && own.kind() == Kind::While)
        };
        let is_inner =
            |own: Node<'a>| turning.iter().any(|(other, _)| *other != own && other.contains(own));
        let outer = turning.iter().filter(|(own, _)| !is_entered(*own) && !is_inner(*own));
        outer.min_by_key(|(_, count)| *count).map(|(own, _)| *own)
    }
}

/// Text to put into a file, round the nodes that it concerns.
#[derive(Default)]
struct Insertions(Vec<Insertion>);

struct Insertion {
    /// Its byte, and its place among others there: inner ends, outer ends, outer starts, inner starts.
    order: (usize, isize),
    text: String,
    /// The edit of which it is the text.
    edit: Option<usize>,
}

impl Insertions {
    /// Outer nodes must be given before inner ones.
    fn open(&mut self, at: usize, text: String, edit: Option<usize>) {
        self.0.push(Insertion { order: (at, self.0.len() as isize + 1), text, edit });
    }

    fn close(&mut self, at: usize, text: &str) {
        let order = (at, -(self.0.len() as isize));
        self.0.push(Insertion { order, text: text.to_owned(), edit: None });
    }

    fn wrap(&mut self, node: Node<'_>, before: String, after: &str) {
        self.open(node.start(), before, None);
        self.close(node.end(), after);
    }

    /// The text with all of them in it, and the lines that each edit takes up.
    fn into_text(mut self, text: &str) -> (String, Vec<(usize, Range<usize>)>) {
        self.0.sort_by_key(|it| it.order);
        let (mut result, mut lines, mut at, mut line) = (String::new(), Vec::new(), 0, 1);
        for Insertion { order: (next, _), text: new, edit } in self.0 {
            let first = line + text[at..next].matches('\n').count();
            line = first + new.matches('\n').count();
            result.extend([&text[at..next], &new]);
            lines.extend(edit.map(|edit| (edit, first + 1..line)));
            at = next;
        }
        (result + &text[at..], lines)
    }
}
