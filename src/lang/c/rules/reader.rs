//! Finds whatever a rule asks about in a program in C or C++.

use std::collections::HashSet;

use super::arrays::arrays;
use super::cpp;
use super::exits::{self, exits, library_uses};
use super::functions::{functions, misplaced_returns};
use super::preprocessed::{self, Token};
use super::unit::Unit;
use crate::lang::c::C;
use crate::lang::c::includes::includes;
use crate::lang::code::{Code, Inspection, Reader, Subject};
use crate::lang::construct::Construct::{self, *};
use crate::lang::inventory::{Callee, Inventory};
use crate::lang::lexer::{self, Dialect};
use crate::lang::trace::Place;
use crate::model::File;

const LOOPS: [(&str, &str); 4] = [
    ("for_statement", "for"),
    ("for_range_loop", "for"),
    ("while_statement", "while"),
    ("do_statement", "do-while"),
];

/// The student's part of every translation unit, parsed.
struct Units<'a> {
    /// The names of all the student's files.
    own: HashSet<&'a str>,
    /// Every way to name a file that the preprocessor read.
    headers: HashSet<&'a str>,
    /// The sources and headers that the preprocessor read.
    files: Vec<&'a File>,
    units: Vec<Unit<'a>>,
    /// The calls, if any unit is in C++.
    cpp_calls: Option<Inventory>,
    /// Why the units may not hold all of the student's code.
    doubt: Option<String>,
}

pub fn read<'a>(code: Code<'a>, _: Vec<&'a File>) -> Box<dyn Reader + 'a> {
    read_units(code, false)
}

pub fn read_cpp<'a>(code: Code<'a>, _: Vec<&'a File>) -> Box<dyn Reader + 'a> {
    read_units(code, true)
}

fn read_units<'a>(code: Code<'a>, is_cpp: bool) -> Box<dyn Reader + 'a> {
    let (units, doubt) = preprocessed::own_tokens(&code);
    let (own, headers) = (
        HashSet::from_iter(code.files.iter().map(|it| it.path.file_name())),
        read_paths(code.preprocessed),
    );
    let files = code.files.iter().filter(|file| headers.contains(file.path.file_name())).collect();
    // A build in C++ takes the files in C along. A unit ends in its own file, as a rule.
    let parse = |tokens: Vec<Token<'a>>| {
        let is_cpp = is_cpp && !tokens.last().is_some_and(|last| C.is_source(last.file));
        Unit::parse(tokens, is_cpp)
    };
    let units = Vec::from_iter(units.into_iter().map(parse));
    let cpp_calls = is_cpp.then(|| cpp::calls(&units, &cpp::Library::of(code.preprocessed)));
    Box::new(Units { own, headers, files, units, cpp_calls, doubt })
}

/// The path in each line marker, and all of its ends, as `sys/types.h` and `types.h`.
fn read_paths(preprocessed: &str) -> HashSet<&str> {
    let markers = preprocessed.lines().filter(|line| line.starts_with("# "));
    let paths = markers.filter_map(|line| Some(line.split_once('"')?.1.rsplit_once('"')?.0));
    let ends = |path| std::iter::successors(Some(path), |it: &&str| Some(it.split_once('/')?.1));
    paths.flat_map(ends).collect()
}

impl Reader for Units<'_> {
    fn find(&self, subject: Subject) -> Inspection {
        let mut found = Inspection::in_doubt(self.doubt.clone());
        let mut inventory = Inventory::default();
        let mut search = |find: &dyn Fn(&Unit<'_>, &mut Inspection)| {
            self.units.iter().for_each(|unit| find(unit, &mut found));
        };
        match subject {
            Subject::Construct(Recursion) | Subject::LibraryCall(_) | Subject::AnyCall(_)
                if let Some(calls) = &self.cpp_calls =>
            {
                // Calls are kept under dotted names, as in every language.
                found.add(match subject {
                    Subject::LibraryCall(name) => {
                        calls.find(Subject::LibraryCall(&name.replace("::", ".")))
                    }
                    Subject::AnyCall(name) => {
                        calls.find(Subject::AnyCall(&name.replace("::", ".")))
                    }
                    _ => calls.find(subject),
                });
                if let Subject::LibraryCall(name) | Subject::AnyCall(name) = subject {
                    self.macro_calls(name, &mut inventory);
                }
            }
            Subject::Exit if let Some(calls) = &self.cpp_calls => {
                for name in exits::NAMES.split(' ') {
                    let mut uses = calls.find(Subject::LibraryCall(&format!("std.{name}")));
                    uses.findings
                        .iter_mut()
                        .for_each(|it| it.message = format!("This uses `{name}`."));
                    // What could not be read may be a use, or the declaration that excuses one.
                    if self
                        .units
                        .iter()
                        .any(|unit| unit.doubt_unread(unit.written(name), &mut found))
                    {
                        uses.findings.clear();
                    }
                    found.add(uses);
                }
            }
            Subject::Construct(Recursion) => self.own_calls(&mut inventory),
            Subject::Construct(Array) => search(&arrays),
            Subject::Construct(Function) => search(&functions),
            Subject::Construct(wanted) => search(&|unit, found| {
                for at in constructs(unit, wanted) {
                    found.report_use(&unit.place(at), subject, true);
                }
            }),
            Subject::Exit => search(&exits),
            Subject::BreakInLoop => search(&breaks_in_loops),
            Subject::EarlyReturn => search(&misplaced_returns),
            Subject::Import(name) => self.includes(name, &mut inventory),
            Subject::LibraryCall(name) | Subject::AnyCall(name)
                if self.defined().contains(name) =>
            {
                self.own_calls(&mut inventory);
            }
            Subject::LibraryCall(name) | Subject::AnyCall(name) => {
                search(&|unit, found| {
                    for at in library_uses(unit, name, found) {
                        found.report_use(&unit.place(at), subject, true);
                    }
                });
                self.macro_calls(name, &mut inventory);
            }
        }
        found.add(inventory.find(subject));
        found
    }

    fn doubt(&self) -> Option<String> {
        let mut found = Inspection::in_doubt(self.doubt.clone());
        for unit in &self.units {
            unit.doubt_unread(unit.written("{").chain(unit.written("=")), &mut found);
        }
        found.doubt
    }
}

impl Units<'_> {
    /// The names of the student's functions.
    fn defined(&self) -> HashSet<&str> {
        let names = self.units.iter().flat_map(|unit| {
            let functions = unit.parts_of_kind("function_definition");
            functions.filter_map(|part| Some(unit.tokens[unit.declared_name(part)?].text))
        });
        names.collect()
    }

    fn own_calls(&self, inventory: &mut Inventory) {
        let defined = self.defined();
        for unit in &self.units {
            let functions = unit.nearest(|part| part.kind == "function_definition");
            for call in unit.parts_of_kind("call_expression") {
                let Some(callee) = unit.child(call, "function") else { continue };
                let (kind, at) = (unit.parts[callee].kind, unit.parts[callee].first);
                let (name, place) = (unit.tokens[at].text, unit.place(at));
                if kind == "identifier" && defined.contains(name) {
                    if let Some(caller) = functions[call].and_then(|it| unit.declared_name(it)) {
                        inventory.edge(unit.tokens[caller].text, name, true, &place);
                    }
                    inventory.calls.push((vec![name.to_owned()], Callee::Own, place));
                }
            }
        }
    }

    fn includes(&self, wanted: &str, inventory: &mut Inventory) {
        for file in &self.files {
            for include in includes(file) {
                // One that `#if` switched off was never read.
                if self.headers.contains(include.path.as_str())
                    && !self.own.contains(include.path.rsplit('/').next().unwrap_or_default())
                {
                    let place = Place { file: file.path.clone(), line: include.line };
                    if self.cpp_calls.is_none() {
                        inventory.imports.push((include.path, place));
                    } else if include.path == wanted
                        || cpp::twin_of(&include.path).as_deref() == Some(wanted)
                    {
                        inventory.imports.push((wanted.to_owned(), place));
                    } else if include.path == "bits/stdc++.h" && self.headers.contains(wanted) {
                        inventory.unsure_imports.push((wanted.to_owned(), place));
                    }
                }
            }
        }
    }

    /// A call such as `isdigit(c)`, of which the library makes a macro, leaves no token behind.
    fn macro_calls(&self, name: &str, inventory: &mut Inventory) {
        if self.units.iter().any(|unit| unit.written(name).next().is_some()) {
            return;
        }
        let tokens = self.units.iter().flat_map(|unit| &unit.tokens);
        let expanded: HashSet<_> =
            tokens.filter(|token| token.from_library).map(|it| (it.file, it.line)).collect();
        for file in &self.files {
            let text = Dialect::Gnu.joined(&file.text());
            for line in lexer::lines(&lexer::tokens(&text, Dialect::Gnu)) {
                for call in line.windows(2).filter(|it| (it[0].text, it[1].text) == (name, "(")) {
                    let callee = match line[0].text {
                        // Whether a macro of the student's is ever expanded cannot be seen.
                        "#" => Callee::Either,
                        _ if expanded.contains(&(&file.path, call[0].line)) => Callee::Library,
                        _ => continue,
                    };
                    let place = Place { file: file.path.clone(), line: call[0].line };
                    inventory.calls.push((vec![name.to_owned()], callee, place));
                }
            }
        }
    }
}

/// The tokens at which the student uses a construct.
fn constructs(unit: &Unit<'_>, wanted: Construct) -> Vec<usize> {
    let kinds: &[&str] = match wanted {
        // These are keywords that no context excuses.
        Goto => return unit.written("goto").collect(),
        Continue => return unit.written("continue").collect(),
        Break => return unit.written("break").collect(),
        For => &["for_statement", "for_range_loop"],
        While => &["while_statement"],
        DoWhile => &["do_statement"],
        If => &["if_statement"],
        Switch => &["switch_statement"],
        Ternary => &["conditional_expression"],
        Global => &["declaration"],
        Class if unit.is_cpp => &["class_specifier", "struct_specifier"],
        Lambda => &["lambda_expression"],
        Try => &["try_statement"],
        _ => return Vec::new(),
    };
    let token = |index: usize| {
        let part = &unit.parts[index];
        let at = match (wanted, unit.child(index, "condition").map(|it| &unit.parts[it])) {
            (Global, _) => return is_global_variable(unit, index).then_some(part.first),
            (Class, _) => return cpp::is_class(unit, index).then_some(part.first),
            // `do { ... } while (0)` wraps a macro's statements, and repeats nothing.
            (DoWhile, Some(it))
                if it.last == it.first + 2
                    && matches!(unit.tokens[it.first + 1].text, "0" | "false") =>
            {
                return None;
            }
            // Its condition may be the student's even where its `?` is a library macro's.
            (Ternary, Some(condition)) => condition.last + 1,
            _ => part.first,
        };
        (!unit.tokens[at].from_library).then_some(at)
    };
    kinds.iter().flat_map(|kind| unit.parts_of_kind(kind)).filter_map(token).collect()
}

/// Constants and prototypes are no variables.
fn is_global_variable(unit: &Unit<'_>, declaration: usize) -> bool {
    let part = &unit.parts[declaration];
    let end_before = unit.tokens[..part.first].iter().rposition(|it| matches!(it.text, ";" | "}"));
    let start = end_before.map_or(0, |end| end + 1);
    let mut heading = unit.tokens[start..=part.last].iter().take_while(|token| token.text != "=");
    let is_variable = |child: &usize| {
        let Some(at) = unit.declared_name(*child) else { return false };
        // In C++, `int n(5)` is a variable, and `Counter::count` is a class's own.
        let is_given_a_value = unit.is_cpp && unit.parts[*child].kind == "init_declarator";
        unit.parts[*child].field == "declarator"
            && unit
                .tokens
                .get(at + 1)
                .is_some_and(|it| is_given_a_value || !matches!(it.text, "(" | "<"))
            && unit.tokens[..at].last().is_none_or(|it| it.text != ":")
    };
    (part.parent.is_none() || unit.parent_kind(part) == "declaration_list")
        && part.children.iter().any(is_variable)
        && !heading.any(|token| matches!(token.text, "const" | "constexpr" | "extern"))
}

fn breaks_in_loops(unit: &Unit<'_>, found: &mut Inspection) {
    unit.doubt_unread(unit.written("break"), found);
    let is_left = |kind| kind == "switch_statement" || LOOPS.iter().any(|(it, _)| *it == kind);
    let bodies = unit.nearest(|part| part.field == "body" && is_left(unit.parent_kind(part)));
    for at in unit.written("break") {
        let body = unit.owners[at].and_then(|part| bodies[part]);
        let left = body.map(|body| unit.parent_kind(&unit.parts[body]));
        if let Some((_, name)) = LOOPS.iter().find(|(kind, _)| Some(*kind) == left) {
            unit.report(at, format!("This break leaves a {name} loop."), found);
        }
    }
}
