//! The languages beyond C, C++ and Java, and the libraries that a suite declares.

mod built_in;
mod forking;
mod notebooks;
mod own;
mod precedence;
mod requirements;

use crate::support::programs::SUM_SUITE;
use crate::support::project::Project;

const SUM_JS: &str = "const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').split(' ');
console.log(Number(a) + Number(b));
";

/// The sum suite with further `keys`, and `files` in the folder `work`.
fn handed_in(keys: &str, files: &[(&str, &str)]) -> Project {
    let project = Project::with_suite(format!("{keys}\n{SUM_SUITE}"));
    files.iter().fold(project, |project, (name, text)| project.with(&format!("work/{name}"), text))
}
