//! Programs that meet a suite's classes, and programs that do not.

mod headers;
mod holdings;
mod members;
mod reading;

use super::*;
use crate::model::RelPath;

type Files<'a> = &'a [(&'a str, &'a str)];

const NOTHING: [&str; 0] = [];

fn class(name: &str) -> Class {
    let name = name.to_owned();
    Class { name, kind: None, extends: None, implements: vec![], members: vec![], holds: vec![] }
}

fn with_members(name: &str, members: &[&str]) -> Class {
    Class { members: members.iter().map(|it| Member::parse(it).unwrap()).collect(), ..class(name) }
}

fn files(files: Files<'_>) -> Vec<File> {
    files.iter().map(|(path, text)| File::new(RelPath::new(path).unwrap(), *text)).collect()
}

/// Each problem as `file:line: message`, or the sentence for a missing class.
fn problems(classes: &[Class], student: Files<'_>, support: Files<'_>) -> Vec<String> {
    let shown = |it: Finding| format!("{}:{}: {}", it.file, it.line, it.message);
    let lines = |report| match report {
        Report::Missing(sentence) => vec![sentence],
        Report::Found { findings, .. } => findings.into_iter().map(shown).collect(),
    };
    check(classes, &files(student), &files(support)).into_iter().flat_map(lines).collect()
}

/// The problems of a program that is all in `A.java`.
fn problems_in(class: &Class, text: &str) -> Vec<String> {
    problems(std::slice::from_ref(class), &[("A.java", text)], &[])
}
