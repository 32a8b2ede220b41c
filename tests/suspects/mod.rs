//! The line that is wrong. Each program here has its mistake put in on purpose, so its line is known.

mod belief;
mod evidence;
mod kinds_of_case;
mod staff;

use serde_json::Value;

use crate::support::project::{Project, Run};

const SUITE: &str = include_str!("../../examples/count/suite.toml");
const REFERENCE: &str = include_str!("../../examples/count/reference.c");
const WRONG: &str = include_str!("../../examples/count/count.c");

/// The assignment that counts positive numbers, with `top` before its keys.
fn counting(top: &str) -> Project {
    Project::with_suite(format!("{top}\n{SUITE}")).with("reference.c", REFERENCE)
}

/// Its right solution, with each text replaced by another.
fn count_c(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(WRONG.replace("i++);", "i++)"), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    })
}

/// A suite with a case for each input and its output.
fn cases(top: &str, pairs: &[(&str, &str)]) -> Project {
    let case = |(index, (stdin, stdout)): (usize, &(&str, &str))| {
        format!("[[case]]\nname = '{index}'\nstdin = {stdin:?}\nstdout = {stdout:?}\n")
    };
    Project::with_suite(format!("{top}\n{}", String::from_iter(pairs.iter().enumerate().map(case))))
}

fn check(project: &Project, submission: &str) -> Run {
    project.markwell(&["check", "suite.toml", submission, "--format=json", "--jobs=1"])
}

/// Each suspect as `file:line evidence kind`.
fn listed(report: &Value) -> Vec<String> {
    let word = |it: &Value, field: &str| it[field].as_str().unwrap().to_owned();
    let suspects = report["suspects"].as_array().unwrap().iter();
    let line = |it| {
        format!("{}:{} {} {}", word(it, "file"), it["line"], word(it, "evidence"), word(it, "kind"))
    };
    suspects.map(line).collect()
}

#[track_caller]
fn suspects(project: &Project, submission: &str, expected: &[&str]) -> Value {
    let run = check(project, submission);
    assert_eq!(listed(&run.json()), expected, "{run}");
    run.json()
}
