//! What a program holds, in terms that are the same for every language.

use std::collections::{HashMap, HashSet};

use super::code::{Inspection, Reader, Subject};
use super::construct::Construct;
use super::trace::Place;

/// Whose function a call reaches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Callee {
    Library,
    Own,
    /// The student has something of that name, and only types could tell whether this is it.
    Either,
}

/// A call from one of the student's functions to another, each known by a key.
struct Edge {
    from: String,
    to: String,
    is_sure: bool,
    place: Place,
}

/// The constructs, calls and imports of a program, each with its place.
#[derive(Default)]
pub struct Inventory {
    pub constructs: Vec<(Construct, Place)>,
    /// Each call has all the dotted names that it may stand for.
    pub calls: Vec<(Vec<String>, Callee, Place)>,
    /// Each import also counts for the packages around it.
    pub imports: Vec<(String, Place)>,
    /// Names that the code may mean. They count only for a rule that gives the whole name.
    pub possible_imports: Vec<(String, Place)>,
    edges: Vec<Edge>,
    pub doubt: Option<String>,
}

impl Inventory {
    pub fn edge(&mut self, from: &str, to: &str, is_sure: bool, place: &Place) {
        self.edges.push(Edge { from: from.into(), to: to.into(), is_sure, place: place.clone() });
    }

    /// Reports the calls that can lead back to the function that makes them.
    fn recursions(&self, mut report: impl FnMut(&Place, bool)) {
        let mut onward: HashMap<&str, Vec<&Edge>> = HashMap::new();
        for edge in &self.edges {
            onward.entry(&edge.from).or_default().push(edge);
        }
        let mut reachable = HashMap::new();
        for Edge { from, to, is_sure, place } in &self.edges {
            let mut leads_back = |surely: bool| {
                let reached =
                    reachable.entry((to, surely)).or_insert_with(|| reach(&onward, to, surely));
                reached.contains(from.as_str())
            };
            if leads_back(false) {
                report(place, *is_sure && leads_back(true));
            }
        }
    }
}

impl Reader for Inventory {
    fn find(&self, subject: Subject) -> Inspection {
        let mut found = Inspection::default();
        let mut report = |place: &Place, is_sure| found.report_use(place, subject, is_sure);
        match subject {
            Subject::Construct(Construct::Recursion) => self.recursions(report),
            Subject::Construct(wanted) => {
                let uses = self.constructs.iter().filter(|(construct, _)| *construct == wanted);
                uses.for_each(|(_, place)| report(place, true));
            }
            Subject::LibraryCall(name) | Subject::AnyCall(name) => {
                let (counts_own, end) =
                    (matches!(subject, Subject::AnyCall(_)), format!(".{name}"));
                for (names, callee, place) in &self.calls {
                    let is_named = names.iter().any(|each| each == name || each.ends_with(&end));
                    if is_named && (counts_own || *callee != Callee::Own) {
                        report(place, counts_own || *callee == Callee::Library);
                    }
                }
            }
            Subject::Import(name) => {
                let inner =
                    self.imports.iter().filter(|(it, _)| it.starts_with(&format!("{name}.")));
                let all = self.imports.iter().chain(&self.possible_imports);
                all.filter(|(it, _)| it == name).chain(inner).for_each(|(_, at)| report(at, true));
            }
            Subject::Exit | Subject::BreakInLoop | Subject::EarlyReturn => {}
        }
        found
    }

    fn doubt(&self) -> Option<String> {
        self.doubt.clone()
    }
}

fn reach<'a>(
    onward: &HashMap<&str, Vec<&'a Edge>>,
    start: &'a str,
    surely: bool,
) -> HashSet<&'a str> {
    let (mut seen, mut pending) = (HashSet::from([start]), vec![start]);
    while let Some(function) = pending.pop() {
        let next =
            onward.get(function).into_iter().flatten().filter(|edge| edge.is_sure || !surely);
        pending.extend(next.map(|edge| edge.to.as_str()).filter(|to| seen.insert(to)));
    }
    seen
}
