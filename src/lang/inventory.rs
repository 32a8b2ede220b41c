//! What a program holds, in terms that are the same for every language.

use std::collections::HashMap;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::code::{Inspection, Reader, Subject};
use super::construct::Construct;
use super::syntax::{self, Grammar, Parsed, Unread};
use super::trace::Place;
use crate::model::File;

/// Whose function a call reaches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Callee {
    Library,
    Own,
    /// The student has something of that name, and only types could tell whether this is it.
    Either,
    /// A library's function is named without being called, and may be called under another name.
    Passed,
}

/// A call from one of the student's functions to another, each known by a number.
struct Edge {
    from: u32,
    to: u32,
    is_sure: bool,
    /// This is `None` where it leads from a group of functions to one of them.
    place: Option<Place>,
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
    /// Imports that may reach a file of the student's instead.
    pub unsure_imports: Vec<(String, Place)>,
    edges: Vec<Edge>,
    /// The number of each function, or group of them, by its key.
    numbers: HashMap<String, u32>,
    unread: Unread,
    pub doubt: Option<String>,
}

impl Inventory {
    /// The files that can be searched. One that cannot be, or not all of it, raises a doubt.
    pub fn parse<'a>(&mut self, grammar: Grammar, files: &[&'a File]) -> Vec<Parsed<'a>> {
        let parse = |file: &&'a File| {
            let parsed = grammar.parse(file);
            if parsed.as_ref().is_none_or(|it| it.root().has_error()) {
                self.doubt.get_or_insert_with(|| syntax::unreadable(file));
            }
            parsed.filter(|parsed| self.unread.confines_errors_of(parsed))
        };
        files.iter().filter_map(parse).collect()
    }

    /// Notes a call. `to` is the key of a function, or of a group of which it may call any.
    pub fn edge(&mut self, from: &str, to: &str, is_sure: bool, place: &Place) {
        let (from, to) = (self.number(from), self.number(to));
        self.edges.push(Edge { from, to, is_sure, place: Some(place.clone()) });
    }

    /// With groups, many calls of many methods of one name need no edge for each pair.
    pub fn add_to_group(&mut self, group: &str, function: &str) {
        let (from, to) = (self.number(group), self.number(function));
        self.edges.push(Edge { from, to, is_sure: false, place: None });
    }

    fn number(&mut self, key: &str) -> u32 {
        let next = self.numbers.len() as u32;
        *self.numbers.entry(key.to_owned()).or_insert(next)
    }

    /// For each function, a number that it shares with those that it can both reach and be reached by.
    fn cycles(&self, only_sure: bool) -> Vec<usize> {
        let edges = self.edges.iter().filter(|edge| edge.is_sure || !only_sure);
        let graph = DiGraph::<(), ()>::from_edges(edges.map(|edge| (edge.from, edge.to)));
        let mut cycles = vec![usize::MAX; self.numbers.len()];
        for (cycle, members) in kosaraju_scc(&graph).into_iter().enumerate() {
            members.into_iter().for_each(|member| cycles[member.index()] = cycle);
        }
        cycles
    }

    /// Reports the calls that can lead back to the function that makes them.
    fn recursions(&self, mut report: impl FnMut(&Place, bool)) {
        let (possible, sure) = (self.cycles(false), self.cycles(true));
        for Edge { from, to, is_sure, place } in &self.edges {
            let is_in = |cycles: &[usize]| cycles[*from as usize] == cycles[*to as usize];
            if let Some(place) = place.as_ref().filter(|_| is_in(&possible)) {
                // Past an error, a call can seem to stand in another function than it does.
                report(place, *is_sure && is_in(&sure) && !self.unread.is_in(&place.file));
            }
        }
    }
}

impl Reader for Inventory {
    fn find(&self, subject: Subject) -> Inspection {
        let mut found = Inspection::default();
        let mut report = |place: &Place, is_sure| {
            found.report_use(place, subject, is_sure && !self.unread.holds(place));
        };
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
                        // What could not be read may define the name.
                        let is_known = || !names.iter().any(|each| self.unread.mentions(each));
                        let is_sure = match callee {
                            Callee::Library => counts_own || is_known(),
                            Callee::Own | Callee::Either => counts_own,
                            Callee::Passed => false,
                        };
                        report(place, is_sure);
                    }
                }
            }
            Subject::Import(name) => {
                let is_within = |(it, _): &&(String, Place)| {
                    it.strip_prefix(name)
                        .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
                };
                let possible = self.possible_imports.iter().filter(|(it, _)| it == name);
                let sure = self.imports.iter().filter(is_within).chain(possible);
                sure.for_each(|(_, at)| report(at, true));
                self.unsure_imports.iter().filter(is_within).for_each(|(_, at)| report(at, false));
            }
            Subject::Exit | Subject::BreakInLoop | Subject::EarlyReturn => {}
        }
        found
    }

    fn doubt(&self) -> Option<String> {
        self.doubt.clone()
    }
}
