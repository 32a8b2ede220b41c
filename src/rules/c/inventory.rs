//! What a C program holds, for an instructor's own rules.

use std::collections::HashSet;

use super::exits::library_uses;
use super::lexer::{Dialect, Kind, Lexeme, lexemes};
use super::unit::Unit;
use super::{Program, arrays};
use crate::model::RelPath;
use crate::rules::own::Construct::{self, *};
use crate::rules::own::{Callee, Found, Place};
use crate::rules::{Code, Inspection};

const CONSTRUCTS: [(&str, Construct); 9] = [
    ("for_statement", For),
    ("while_statement", While),
    ("do_statement", DoWhile),
    ("if_statement", If),
    ("switch_statement", Switch),
    ("conditional_expression", Ternary),
    ("break_statement", Break),
    ("continue_statement", Continue),
    ("goto_statement", Goto),
];

impl Program<'_> {
    /// `called` holds the names that some rule asks about.
    pub fn inventory(&self, called: &[&str], evidence: &Code<'_>) -> Found {
        let mut found = Found::default();
        let mut doubts = Inspection { findings: Vec::new(), doubt: self.doubt.clone() };
        let defined: HashSet<&str> = (self.units.iter())
            .flat_map(|unit| {
                unit.parts_of_kind("function_definition")
                    .filter_map(|part| Some(unit.tokens[unit.declared_name(part)?].text))
            })
            .collect();
        for unit in &self.units {
            unit.doubt_unread(unit.written("{").chain(unit.written("=")), &mut doubts);
            constructs(unit, &mut found);
            own_calls(unit, &defined, &mut found);
            for name in called.iter().filter(|name| !defined.contains(**name)) {
                for at in library_uses(unit, name, &mut doubts) {
                    found.call(vec![(*name).to_owned()], Callee::Library, place(unit, at));
                }
            }
        }
        for finding in self.search(arrays).findings {
            let file = RelPath::new(&finding.file);
            file.into_iter()
                .for_each(|file| found.construct(Array, Place { file, line: finding.line }, true));
        }
        self.before_preprocessing(called, evidence, &mut found);
        found.doubt = doubts.doubt;
        found
    }

    /// Includes, and calls such as `isdigit` that the library makes macros of, leave no token behind.
    fn before_preprocessing(&self, called: &[&str], evidence: &Code<'_>, found: &mut Found) {
        let tokens = || self.units.iter().flat_map(|unit| &unit.tokens);
        let expanded: HashSet<_> = tokens()
            .filter(|token| token.from_library)
            .map(|token| (token.file.as_str(), token.line))
            .collect();
        let is_compiled =
            |path: &RelPath| evidence.preprocessed.contains(&format!("{}\"", path.file_name()));
        for file in evidence.files.iter().filter(|file| {
            matches!(file.path.extension(), Some("c" | "h")) && is_compiled(&file.path)
        }) {
            let text = Dialect::Gnu.joined(&file.text());
            let code: Vec<Lexeme<'_>> =
                lexemes(&text, Dialect::Gnu).filter(|it| it.kind != Kind::Comment).collect();
            for line in code.chunk_by(|_, next| !next.starts_line) {
                let place = |word: &Lexeme<'_>| Place { file: file.path.clone(), line: word.line };
                let words: Vec<&str> = line.iter().map(|word| word.text).collect();
                if let ["#", "include", header @ ..] = &words[..] {
                    let header = header.concat().replace(['<', '>', '"'], "");
                    // One that `#if` switched off was never read.
                    if evidence.preprocessed.contains(&format!("/{header}\""))
                        && evidence.namesakes(&header).next().is_none()
                    {
                        found.import(header, place(&line[0]));
                    }
                }
                for pair in line
                    .windows(2)
                    .filter(|pair| pair[1].text == "(" && called.contains(&pair[0].text))
                {
                    let is_left =
                        tokens().any(|token| token.text == pair[0].text && !token.from_library);
                    // In a macro of the student's, whether it is ever expanded cannot be seen.
                    let callee = match (
                        words[0] == "#",
                        expanded.contains(&(file.path.as_str(), pair[0].line)),
                    ) {
                        (true, _) if !is_left => Callee::Either,
                        (false, true) if !is_left => Callee::Library,
                        _ => continue,
                    };
                    found.call(vec![pair[0].text.to_owned()], callee, place(&pair[0]));
                }
            }
        }
    }
}

fn place(unit: &Unit<'_>, token: usize) -> Place {
    Place { file: unit.tokens[token].file.clone(), line: unit.tokens[token].line }
}

fn constructs(unit: &Unit<'_>, found: &mut Found) {
    for (index, part) in unit.parts.iter().enumerate() {
        let name = || unit.declared_name(index).map(|at| unit.tokens[at].text);
        let (construct, at) = match part.kind {
            "function_definition" if name() != Some("main") => (Function, part.first),
            "declaration" if part.parent.is_none() && declares_a_variable(unit, index) => {
                (Global, part.first)
            }
            // `do { ... } while (0)` wraps a macro's statements, and repeats nothing.
            "do_statement"
                if unit.child(index, "condition").is_some_and(|it| {
                    unit.parts[it].last == unit.parts[it].first + 2
                        && unit.tokens[unit.parts[it].first + 1].text == "0"
                }) =>
            {
                continue;
            }
            kind => match CONSTRUCTS.iter().find(|(known, _)| *known == kind) {
                // Its condition may be the student's even where its `?` is a library macro's.
                Some((_, Ternary)) => (
                    Ternary,
                    unit.child(index, "condition")
                        .map_or(part.first, |condition| unit.parts[condition].last + 1),
                ),
                Some((_, construct)) => (*construct, part.first),
                None => continue,
            },
        };
        if !unit.tokens[at].from_library || matches!(construct, Function | Global) {
            found.construct(construct, place(unit, at), true);
        }
    }
}

/// Constants and prototypes are no variables.
fn declares_a_variable(unit: &Unit<'_>, declaration: usize) -> bool {
    let part = &unit.parts[declaration];
    let start = unit.tokens[..part.first]
        .iter()
        .rposition(|token| matches!(token.text, ";" | "}"))
        .map_or(0, |end| end + 1);
    let mut heading = unit.tokens[start..=part.last].iter().take_while(|token| token.text != "=");
    let is_variable = |child: &usize| {
        let name = unit.declared_name(*child).filter(|_| unit.parts[*child].field == "declarator");
        name.is_some_and(|at| unit.tokens.get(at + 1).is_some_and(|next| next.text != "("))
    };
    part.children.iter().any(is_variable)
        && !heading.any(|token| matches!(token.text, "const" | "extern"))
}

fn own_calls(unit: &Unit<'_>, defined: &HashSet<&str>, found: &mut Found) {
    let functions = unit.nearest(|part| part.kind == "function_definition");
    for call in unit.parts_of_kind("call_expression") {
        let Some(callee) = unit.child(call, "function").map(|part| &unit.parts[part]) else {
            continue;
        };
        let name = unit.tokens[callee.first].text;
        if callee.kind == "identifier" && defined.contains(name) {
            found.call(vec![name.to_owned()], Callee::Own, place(unit, callee.first));
            if let Some(caller) = functions[call].and_then(|function| unit.declared_name(function))
            {
                found.edge(
                    unit.tokens[caller].text.to_owned(),
                    name.to_owned(),
                    true,
                    place(unit, callee.first),
                );
            }
        }
    }
}
