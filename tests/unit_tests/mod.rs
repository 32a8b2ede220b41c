//! `[[tests]]`: a course's unit tests as cases, under each real framework.

mod cargo;
mod command;
mod hidden;
mod junit;
mod libraries;
mod native;
mod python;
mod suites;

use crate::support::project::{Project, Run};

/// A blessed suite of one table, whose `solution` folder is among the `files`.
fn blessed(table: &str, files: &[(&str, &str)]) -> Project {
    let project = Project::with_suite(format!("reference = 'solution'\n[[tests]]\n{table}"));
    files.iter().for_each(|(name, text)| project.write(name, text));
    project.bless().exits(0);
    project
}

/// Each case that did not pass, as its name and verdict, in the alphabet's order.
fn failures(run: &Run) -> Vec<String> {
    let all = run.of_each_case("name").into_iter().zip(run.of_each_case("verdict"));
    let failed = all.filter(|(_, verdict)| verdict != "passed");
    let mut failed = Vec::from_iter(failed.map(|(name, verdict)| format!("{name}: {verdict}")));
    failed.sort();
    failed
}
