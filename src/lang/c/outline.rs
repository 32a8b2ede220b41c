//! What a C or C++ file defines, as far as its tokens tell. The linker has the last word.

use super::includes::quoted_names;
use crate::lang::language::Symbols;
use crate::lang::lexer::{self, Dialect, Kind, Lexeme};
use crate::model::File;

/// The standards under which `main` has no status if it ends without `return`.
const OLD_STANDARDS: [&str; 6] =
    ["-ansi", "-std=c89", "-std=c90", "-std=gnu89", "-std=gnu90", "-std=iso9899:1990"];

/// The tokens that are no part of a directive.
fn code(text: &str) -> Vec<Lexeme<'_>> {
    let tokens = lexer::tokens(text, Dialect::Gnu);
    lexer::lines(&tokens).filter(|line| line[0].text != "#").flatten().copied().collect()
}

/// The index of the name in each heading of a function `main`.
fn mains<'a>(tokens: &'a [Lexeme<'_>]) -> impl Iterator<Item = usize> + 'a {
    (1..tokens.len())
        .filter(|at| (tokens[at - 1].text, tokens[*at].text) == ("main", "("))
        .filter_map(|at| {
            let end = tokens[at..].iter().find(|token| matches!(token.text, ";" | "{"))?;
            (end.text == "{").then_some(at - 1)
        })
}

pub fn defines_main(source: &File) -> bool {
    mains(&code(&source.text())).next().is_some()
}

/// Whether `main` can end without a status: it is `void`, or under `flags` lacks a `return` that it needs.
pub fn leaves_status_undefined(source: &File, flags: &[String]) -> bool {
    let text = source.text();
    let tokens = code(&text);
    // Of several, the preprocessor keeps one, and which is not known here.
    let [name] = Vec::from_iter(mains(&tokens))[..] else { return false };
    let mut depth = 0;
    let from_brace = tokens[name..].iter().map(|token| token.text).skip_while(|it| *it != "{");
    let body = Vec::from_iter(from_brace.take_while(|text| {
        depth += i32::from(*text == "{") - i32::from(*text == "}");
        depth > 0
    }));
    let last = body.split_inclusive(|text| matches!(*text, ";" | "{" | "}")).next_back();
    let returns = matches!(last, Some(["return", ..]));
    tokens[..name].last().is_some_and(|before| before.text == "void")
        || body.windows(2).any(|pair| pair == ["return", ";"])
        || (!returns && flags.iter().any(|flag| OLD_STANDARDS.contains(&flag.as_str())))
}

/// Whether it has a number that could be the size of a large array.
pub fn has_large_number(source: &File) -> bool {
    let text = source.text();
    let is_large = |it: &Lexeme<'_>| {
        it.text == "<<"
            || (it.kind == Kind::Constant && it.text.len() > 3 && !it.text.contains('\''))
    };
    text.contains('[') && lexer::tokens(&text, Dialect::Gnu).iter().any(is_large)
}

/// A file defines its own name, for those that include it or its header.
pub fn symbols(source: &File, extensions: &[&str]) -> Symbols {
    let text = source.text();
    let mut defined = vec![source.path.file_name().to_owned()];
    if !crate::lang::is_header(&source.path) {
        defined.extend(exported_names(source));
    }
    let mut used = Vec::new();
    for name in quoted_names(source) {
        let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
        used.extend(extensions.iter().map(|extension| format!("{stem}.{extension}")));
        used.push(name);
    }
    used.extend(lexer::words(&text));
    Symbols { defined, used, is_always_needed: false }
}

/// The functions and variables that `source` defines for other files.
pub fn exported_names(source: &File) -> Vec<String> {
    definitions(&code(&source.text()))
}

/// The functions and variables that other files can use.
fn definitions(tokens: &[Lexeme<'_>]) -> Vec<String> {
    let (mut names, mut depth) = (Vec::new(), 0_i32);
    for part in tokens.split_inclusive(|token| matches!(token.text, ";" | "{" | "}")) {
        let end = part[part.len() - 1].text;
        if depth == 0 && !matches!(part[0].text, "static" | "extern" | "typedef" | "using") {
            // The name of a function or variable is the last word before any of these.
            let after = part.iter().position(|it| matches!(it.text, "(" | "=" | "[" | ";" | ","));
            let is_prototype = |at: &usize| part[*at].text == "(" && end != "{";
            let name = after.filter(|at| *at > 1 || end == "{").filter(|at| !is_prototype(at));
            names.extend(name.and_then(|at| part[..at].last()).map(|it| it.text.to_owned()));
        }
        depth += i32::from(end == "{") - i32::from(end == "}");
    }
    names
}

/// Every name that it gives a meaning outside a function's body: its functions, variables, types,
/// members and macros. A function that is only declared is not among them.
pub fn defined_names(source: &File) -> Vec<String> {
    let text = source.text();
    let all = lexer::tokens(&text, Dialect::Gnu);
    let macros = lexer::lines(&all).filter_map(|line| match line {
        [Lexeme { text: "#", .. }, Lexeme { text: "define", .. }, name, ..] => Some(name.text),
        _ => None,
    });
    let mut names = Vec::from_iter(macros);
    for part in outer_parts(&code(&text)) {
        let end = part[part.len() - 1].text;
        let bracket = part.iter().position(|it| it.text == "(");
        let is_function = bracket.is_some_and(|at| part[..at].iter().all(|it| it.text != "="));
        for (at, pair) in part.windows(2).enumerate().filter(|(_, pair)| pair[0].kind == Kind::Word)
        {
            let before = part[..at].last().map_or("", |it| it.text);
            let is_type = matches!(before, "struct" | "class" | "union" | "enum" | "namespace");
            let is_named = match bracket.filter(|_| is_function) {
                Some(bracket) => at + 1 == bracket && end == "{",
                None if is_type => end == "{" && matches!(pair[1].text, "{" | ":" | "final"),
                None => {
                    !matches!(part[0].text, "extern" | "friend")
                        && before != "namespace"
                        && matches!(pair[1].text, "=" | "[" | ";" | "," | "}")
                }
            };
            names.extend(is_named.then_some(pair[0].text));
        }
    }
    names.into_iter().map(str::to_owned).collect()
}

/// The functions and classes that it defines outside every class and namespace, and not as `static`.
pub fn outermost_names(source: &File) -> Vec<String> {
    let (text, mut names, mut depth) = (source.text(), Vec::new(), 0);
    for part in code(&text).split_inclusive(|token| matches!(token.text, ";" | "{" | "}")) {
        let words = Vec::from_iter(part.iter().map(|it| it.text));
        let end = words[words.len() - 1];
        let name = match words.iter().position(|it| matches!(*it, "(" | "=")) {
            _ if depth > 0 || end != "{" || words[0] == "static" => None,
            Some(at) => words[..at]
                .last()
                .filter(|name| words[at] == "(" && !words[..at].ends_with(&[":", name])),
            None => {
                words.windows(2).rfind(|it| matches!(it[0], "class" | "struct")).map(|it| &it[1])
            }
        };
        names.extend(name.map(|name| (*name).to_owned()));
        depth += i32::from(end == "{") - i32::from(end == "}");
    }
    names
}

/// The declarations and headings that are in no function's body and no initialiser. Each ends with
/// a semicolon or a brace.
fn outer_parts<'t, 'a>(tokens: &'t [Lexeme<'a>]) -> Vec<&'t [Lexeme<'a>]> {
    let (mut parts, mut depth) = (Vec::new(), 0);
    for part in tokens.split_inclusive(|token| matches!(token.text, ";" | "{" | "}")) {
        let end = part[part.len() - 1].text;
        if depth > 0 {
            depth += i32::from(end == "{") - i32::from(end == "}");
        } else {
            depth = i32::from(end == "{" && part.iter().any(|it| matches!(it.text, "(" | "=")));
            parts.push(part);
        }
    }
    parts
}

/// A declaration for each function called `name` that it defines for other files to use.
pub fn prototypes(source: &File, name: &str) -> Vec<String> {
    let text = source.text();
    let declaration = |part: &[Lexeme<'_>]| {
        let (last, heading) = part.split_last()?;
        let (called, before) =
            heading[..heading.iter().position(|it| it.text == "(")?].split_last()?;
        let is_plain = before.last()?.text != ":"
            && !matches!(before[0].text, "static" | "template" | "inline");
        let words = Vec::from_iter(heading.iter().map(|it| it.text));
        (last.text == "{" && called.text == name && is_plain)
            .then(|| words.join(" ").replace(": :", "::") + ";")
    };
    outer_parts(&code(&text)).into_iter().filter_map(declaration).collect()
}
