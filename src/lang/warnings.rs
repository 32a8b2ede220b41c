//! The warnings in a build's log that are about the student's code.

use regex::regex;

use super::code::{Code, Inspection};
use super::lexer::{Dialect, lexemes};
use crate::model::File;

/// Reads the log of gcc, clang or javac.
pub fn check(code: &Code<'_>) -> Inspection {
    let diagnostic = regex!(r"^(.+?):(\d+)(?::\d+)?: (warning|note|remark): (.*)");
    let linker = regex!(r"^(?:\S*ld\S*: )?(.+?):(?:\d+:)?\(\.[^)]*\): warning: (.*)");
    // This is how gcc names the call that led into a library, before a warning in that library.
    let call = regex!(
        r"^(?: +inlined from .* at (.+?):(\d+):\d+[:,]|(.+?):(\d+):\d+: +required from here)$"
    );
    let mut found = Inspection::default();
    let place = |name: &str, line: &str| Some((code.file_called(name)?, line.parse().ok()?));
    let mut caller = None;
    // A warning in someone else's file, which a note may yet tie to the student's.
    let mut foreign = None;
    for line in without_echoes(code.compiler_log) {
        if let Some(parts) = linker.captures(line) {
            report_linker_warning(&parts[1], &parts[2], code, &mut found);
        } else if let Some(parts) = call.captures(line) {
            let (_, [name, line]) = parts.extract();
            caller = caller.or(place(name, line));
        } else if let Some(parts) = diagnostic.captures(line) {
            let (_, [name, line, severity, text]) = parts.extract();
            if severity == "warning" {
                foreign = None;
                match place(name, line).or(caller.take()) {
                    Some((file, line)) => found.report(&file.path, line, text),
                    None => foreign = Some(text),
                }
            } else if let Some((file, line)) = place(name, line)
                && let Some(warning) = foreign.take()
            {
                if text.starts_with("in expansion of macro") {
                    found.report(&file.path, line, warning);
                } else {
                    let doubt = "A warning outside the submission points to line";
                    found.doubt = Some(format!("{doubt} {line} of {}.", file.path));
                }
            }
        }
    }
    found
}

/// Drops quoted source, which gcc numbers, and which clang and javac follow with a caret.
fn without_echoes(log: &str) -> impl Iterator<Item = &str> {
    let is_caret = |line: &str| line.contains('^') && line.chars().all(|c| " \t~^".contains(c));
    log.lines()
        .zip(log.lines().skip(1).chain([""]))
        .filter(move |(line, next)| !is_caret(next) && !regex!(r"^ *[\d+]* \|( |$)").is_match(line))
        .map(|(line, _)| line)
}

/// A linker gives no folder and no line, so the place is the first use of the name that it quotes.
fn report_linker_warning(name: &str, text: &str, code: &Code<'_>, found: &mut Inspection) {
    let symbol = quoted_names(text).next();
    let repeats = |message: &str| quoted_names(message).any(|name| Some(name) == symbol);
    if found.findings.iter().any(|finding| repeats(&finding.message)) {
        return;
    }
    let first_use = |file: &File| {
        let text = file.text();
        lexemes(&text, Dialect::Gnu).find(|it| Some(it.text) == symbol).map(|it| it.line)
    };
    let places = code.namesakes(name).map(|file| (file, first_use(file)));
    if let Some((file, line)) = places.min_by_key(|(_, line)| line.is_none()) {
        found.report(&file.path, line.unwrap_or(1), text);
    }
}

fn quoted_names(text: &str) -> impl Iterator<Item = &str> {
    regex!(r"[`'‘](\w+)['’]").captures_iter(text).map(|found| found.extract::<1>().1[0])
}
