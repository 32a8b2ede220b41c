//! Every format, written by the real binary and read back by other people's parsers.

mod delivery;
mod grades;
mod hostile;
mod unfinished;

use crate::support::project::{MARKWELL, Project, Run};
use serde_json::Value;

const SERVICES: [&str; 6] = ["junit", "tap", "markdown", "github", "gradescope", "classroom50"];
const OTHERS: [&str; 3] = ["text", "json", "html"];

/// The arguments that have one run write each format to `.reports/FORMAT`.
fn in_every_format(submission: &str) -> Vec<String> {
    let also = SERVICES.iter().chain(&OTHERS).map(|name| format!("--also={name}=.reports/{name}"));
    ["check", "suite.toml", submission].map(String::from).into_iter().chain(also).collect()
}

/// Without the variables of a service that may be running these very tests.
fn markwell(project: &Project) -> std::process::Command {
    let mut command = project.process(MARKWELL);
    command.env_remove("GITHUB_STEP_SUMMARY").env_remove("GITHUB_WORKSPACE");
    command
}

fn run(command: std::process::Command) -> Run {
    Run::of(&mut command.into())
}

/// What the parsers find in each report, by format.
#[track_caller]
fn reports(project: &Project, submission: &str, exit: i32) -> Value {
    let mut command = markwell(project);
    command.args(in_every_format(submission));
    run(command).exits(exit);
    parsed(project)
}

#[track_caller]
fn parsed(project: &Project) -> Value {
    let readers = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/readers.py");
    let python = concat!(env!("CARGO_MANIFEST_DIR"), "/target/report-parsers/bin/python");
    assert!(std::path::Path::new(python).exists(), "run scripts/test, which installs {python}");
    Run::of(project.command(python).args([readers, ".reports"])).exits(0).json()
}

fn raw(project: &Project, format: &str) -> String {
    project.read(&format!(".reports/{format}"))
}

/// One field of each item.
fn column(items: &Value, field: &str) -> Value {
    items.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

/// All the text that a parser found, with its lines joined again.
fn words(found: &Value) -> String {
    match found {
        Value::String(text) => text.split_whitespace().collect::<Vec<_>>().join(" "),
        Value::Array(items) => items.iter().map(words).collect::<Vec<_>>().join(" "),
        Value::Object(fields) => fields.values().map(words).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

#[track_caller]
fn every_service_says(reports: &Value, phrases: &[&str]) {
    for format in SERVICES {
        let said = words(&reports[format]);
        for phrase in phrases {
            assert!(said.contains(phrase), "no {phrase:?} in {format}: {said:.3000}");
        }
    }
}
