//! The warnings in a build's log that are about the student's code.

use std::sync::LazyLock;

use regex::Regex;

use super::c::{self, Dialect, lexemes};
use super::{Code, Inspection};
use crate::model::File;

static DIAGNOSTIC: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(.+?):(\d+)(?::\d+)?: (warning|note|remark): (.*)"));
/// How gcc names the call that led into a library, before a warning in that library.
static CALLER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?: +inlined from .* at (.+?):(\d+):\d+[:,]|(.+?):(\d+):\d+: +required from here)$")
});
static LINKER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:\S*ld\S*: )?(.+?):(?:\d+:)?\(\.[^)]*\): warning: (.*)"));
static QUOTED_NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"[`'‘](\w+)['’]"));
static NUMBERED_SOURCE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^ *[\d+]* \|( |$)"));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

pub fn check(evidence: &Code<'_>) -> Inspection {
    let mut outcome = Inspection::default();
    let place = |name: &str, line: &str| Some((evidence.file_called(name)?, line.parse().ok()?));
    let mut caller = None;
    // A warning in someone else's file, which a note may yet tie to the student's.
    let mut foreign = None;
    for line in without_echoes(evidence.compiler_log) {
        if let Some(found) = LINKER.captures(line) {
            report_linker_warning(&found[1], &found[2], evidence, &mut outcome);
        } else if let Some(found) = CALLER.captures(line) {
            let (_, [name, line]) = found.extract();
            caller = caller.or(place(name, line));
        } else if let Some(found) = DIAGNOSTIC.captures(line) {
            let (_, [name, line, severity, text]) = found.extract();
            if severity == "warning" {
                foreign = None;
                match place(name, line).or(caller.take()) {
                    Some((file, line)) => outcome.report(&file.path, line, text),
                    None => foreign = Some(text),
                }
            } else if let Some((file, line)) = place(name, line)
                && let Some(warning) = foreign.take()
            {
                if text.starts_with("in expansion of macro") {
                    outcome.report(&file.path, line, warning);
                } else {
                    outcome.doubt = Some(format!(
                        "A warning outside the submission points to line {line} of {}.",
                        file.path
                    ));
                }
            }
        }
    }
    if evidence.language != "java" {
        outcome.doubt = outcome.doubt.or_else(|| c::silenced_warnings(evidence.files));
    }
    outcome
}

/// Drops quoted source, which gcc numbers, and which clang and javac follow with a caret.
fn without_echoes(log: &str) -> impl Iterator<Item = &str> {
    let is_caret = |line: &str| line.contains('^') && line.chars().all(|c| " \t~^".contains(c));
    log.lines()
        .zip(log.lines().skip(1).chain([""]))
        .filter(move |(line, next)| !is_caret(next) && !NUMBERED_SOURCE.is_match(line))
        .map(|(line, _)| line)
}

/// A linker gives no folder and no line, so the place is the first use of the name that it quotes.
fn report_linker_warning(name: &str, text: &str, evidence: &Code<'_>, outcome: &mut Inspection) {
    let symbol = quoted_names(text).next();
    let repeats = |message: &str| quoted_names(message).any(|name| Some(name) == symbol);
    if outcome.findings.iter().any(|finding| repeats(&finding.message)) {
        return;
    }
    let first_use = |file: &File| {
        let text = file.text();
        lexemes(&text, Dialect::Gnu).find(|it| Some(it.text) == symbol).map(|it| it.line)
    };
    let places = evidence.namesakes(name).map(|file| (file, first_use(file)));
    if let Some((file, line)) = places.min_by_key(|(_, line)| line.is_none()) {
        outcome.report(&file.path, line.unwrap_or(1), text);
    }
}

fn quoted_names(text: &str) -> impl Iterator<Item = &str> {
    QUOTED_NAME.captures_iter(text).map(|found| found.extract::<1>().1[0])
}
