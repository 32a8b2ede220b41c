//! Programs made by editing a right solution, as the TOML files in `tests/fixtures/NAME` list them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

/// Each assignment, its right solution under `examples`, and what that scores with the bonus.
pub const ASSIGNMENTS: [(&str, &str, f64); 6] = [
    ("chess", "chess/correct", 110.0),
    ("chess-any-layout", "chess/correct", 100.0),
    ("chess-pieces", "chess-pieces/correct", 110.0),
    ("pacman", "pacman/correct", 100.0),
    ("sokoban", "sokoban/correct.c", 100.0),
    ("tetris", "tetris/correct", 108.0),
];

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// One file of variants. The wrong ones must fail, and the right ones must pass.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fixtures {
    pub wrong: Vec<Variant>,
    #[serde(default)]
    pub right: Vec<Variant>,
}

/// One program, and what grading it must find.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Variant {
    pub name: String,
    folder: Option<String>,
    edits: Vec<Edit>,
    remove: Vec<String>,
    pub verdict: String,
    pub groups: BTreeSet<String>,
    pub may_lose: BTreeSet<String>,
    /// For random games, whose feedback cannot be a snapshot: a phrase that it must hold.
    pub says: Option<String>,
    /// The catalogue's names for it; none where the catalogue has no name.
    pub mistakes: BTreeSet<String>,
    /// It may go without its names, though it may never get another.
    pub may_go_unnamed: bool,
    /// How many bugs it has, where `mistakes` does not tell.
    pub bugs: Option<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Edit {
    file: String,
    find: String,
    replace: String,
}

pub fn fixtures(assignment: &str, file: &str) -> Fixtures {
    let path = in_repository(&format!("tests/fixtures/{assignment}/{file}.toml"));
    toml::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

#[allow(dead_code, reason = "only the benchmarks need these")]
impl Variant {
    /// The right program that it was made from.
    pub fn unedited(&self) -> Self {
        Self { folder: self.folder.clone(), ..Self::default() }
    }

    /// Whether it builds and fails a case, and does not just break a source rule.
    pub fn misbehaves(&self) -> bool {
        !["passed", "build-failed"].contains(&self.verdict.as_str())
    }

    pub fn bug_count(&self) -> usize {
        self.bugs.unwrap_or(self.mistakes.len().max(1))
    }
}

impl Variant {
    pub fn write(&self, assignment: &str, folder: &Path) {
        let solution = ASSIGNMENTS.iter().find(|each| each.0 == assignment).unwrap().1;
        let source = in_repository(&match &self.folder {
            Some(own) => format!("tests/fixtures/{assignment}/{own}"),
            None => format!("examples/{solution}"),
        });
        let entries = walkdir::WalkDir::new(source).into_iter().map(Result::unwrap);
        for entry in entries.filter(|entry| entry.file_type().is_file()) {
            fs::copy(entry.path(), folder.join(entry.file_name())).unwrap();
        }
        for Edit { file, find, replace } in &self.edits {
            let text = fs::read_to_string(folder.join(file)).unwrap();
            assert_eq!(text.matches(find).count(), 1, "{}: {find}", self.name);
            fs::write(folder.join(file), text.replace(find, replace)).unwrap();
        }
        self.remove.iter().for_each(|file| fs::remove_file(folder.join(file)).unwrap());
    }
}

/// The ids in the `diagnoses` of a JSON report.
pub fn names_in(report: &serde_json::Value) -> BTreeSet<String> {
    let diagnoses = report["diagnoses"].as_array().unwrap().iter();
    diagnoses.map(|each| each["id"].as_str().unwrap().to_owned()).collect()
}
