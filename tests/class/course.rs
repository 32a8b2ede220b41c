//! A small course whose programs are shell scripts, which cost little and can log their runs.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::project::{Project, Run};

pub const SUITE: &str = r#"name = "double"
run = "sh main.sh"

[limits]
time = "30s"

[[case]]
name = "two"
stdin = "2\n"
stdout = "4\n"

[[case]]
name = "three"
stdin = "3\n"
stdout = "6\n"
points = 2

[[case]]
name = "zero"
stdin = "0\n"
stdout = "0\n"
hidden = true
points = 4
"#;

/// Each student's formula for twice `n`.
const FORMULAS: [(&str, &str); 4] =
    [("ann", "n * 2"), ("ben", "n * n"), ("cat", "n + 2"), ("dan", "n + 3")];
/// Worked out from the formulas and the cases.
pub const SCORES: [&str; 4] = ["ann 7", "ben 5", "cat 1", "dan 2"];

/// Only uncontained programs can write to the log of runs. A search for suspects would add to it.
pub const UNCONTAINED: [&str; 4] =
    ["--containment", "plain", "--trust-submissions", "--no-suspects"];

pub fn course() -> Project {
    let project = Project::empty().with("suite/suite.toml", SUITE);
    FORMULAS.iter().for_each(|(student, formula)| project.hand_in(student, formula));
    project
}

pub trait Course {
    fn hand_in(&self, student: &str, formula: &str);
    fn grade(&self, out: &str, flags: &[&str]) -> Run;
    fn edit(&self, name: &str, from: &str, to: &str);
    /// Each run since the last call, as the student and the input.
    fn runs(&self) -> Vec<String>;
    /// `student` and one more column of each row of grades.csv.
    fn column(&self, out: &str, name: &str) -> Vec<String>;
    /// Everything but the store.
    fn reports(&self, out: &str) -> BTreeMap<PathBuf, String>;

    fn scores(&self, out: &str) -> Vec<String> {
        self.column(out, "score")
    }
}

impl Course for Project {
    fn hand_in(&self, student: &str, formula: &str) {
        let (log, pause) = (self.path("runs.log"), self.path(&format!("pause-{student}")));
        let (log, pause) = (log.display(), pause.display());
        let script = format!(
            "read n\n(echo \"{student} $n\" >> '{log}') 2> /dev/null\nwhile [ -e '{pause}' ]; do sleep 0.05; done\necho $(({formula}))\n"
        );
        self.write(&format!("class/{student}/main.sh"), script);
        // Scripts are not among the sources that are exported.
        self.write(&format!("class/{student}/formula.h"), formula);
    }

    fn grade(&self, out: &str, flags: &[&str]) -> Run {
        self.markwell(&[&["grade", "suite", "class", "--out", out], flags].concat())
    }

    #[track_caller]
    fn edit(&self, name: &str, from: &str, to: &str) {
        let text = self.read(name);
        assert!(text.contains(from), "no {from:?} in {name}");
        self.write(name, text.replacen(from, to, 1));
    }

    fn runs(&self) -> Vec<String> {
        let log = fs::read_to_string(self.path("runs.log")).unwrap_or_default();
        self.write("runs.log", "");
        let mut runs: Vec<String> = log.lines().map(str::to_owned).collect();
        runs.sort();
        runs
    }

    fn column(&self, out: &str, name: &str) -> Vec<String> {
        let mut reader = csv::Reader::from_path(self.path(out).join("grades.csv")).unwrap();
        let rows = reader.deserialize::<BTreeMap<String, String>>().map(Result::unwrap);
        rows.map(|row| format!("{} {}", row["student"], row[name])).collect()
    }

    fn reports(&self, out: &str) -> BTreeMap<PathBuf, String> {
        let folder = self.path(out);
        let inside = |(path, bytes): (PathBuf, Vec<u8>)| {
            Some((
                path.strip_prefix(&folder).ok()?.to_owned(),
                String::from_utf8(bytes)
                    .unwrap_or_else(|zip| zip.as_bytes().escape_ascii().to_string()),
            ))
        };
        let files = self.contents().into_iter().filter_map(inside);
        files.filter(|(path, _)| !path.starts_with("markwell-store")).collect()
    }
}

#[track_caller]
pub fn assert_same_reports(project: &Project, one: &str, other: &str) {
    let (one, other) = (project.reports(one), project.reports(other));
    assert!(one.contains_key(Path::new("index.html")));
    assert_eq!(Vec::from_iter(one.keys()), Vec::from_iter(other.keys()));
    for (path, text) in &one {
        assert!(*text == other[path], "{} differs", path.display());
    }
}
