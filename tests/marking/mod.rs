//! Marking by hand, and what goes back to the students. The page itself is tested in `pages`.

mod files;
mod returning;
mod rubric;
mod server;

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Stdio};

use crate::support::project::{MARKWELL, Project, Run};

/// The cases are worth 10, and the required criteria 8.
pub const SUITE: &str = r#"name = "double"
run = "sh main.sh"
case = [
    { name = "two", stdin = "2\n", stdout = "4\n", points = 4 },
    { name = "secret", stdin = "1234\n", stdout = "2468\n", points = 6, hidden = true },
]

[[rubric]]
name = "style"
points = 5
item = [
    { id = "magic", points = -1, text = "Name your constants." },
    { id = "mess", points = -4.5, text = "Indent it." },
]

[[rubric]]
name = "design"
points = 3

[[rubric]]
name = "flair"
points = 2
bonus = true
item = [{ id = "neat", points = 1.5 }]
"#;
const HEADER: &str = "student,criterion,item,points,file,line,comment\n";
/// These earn 10, 4 and 0.
pub const RIGHT: &str = "read n\necho $((n * 2))\n";
pub const SQUARE: &str = "read n\necho $((n * n))\n";
pub const ZERO: &str = "echo 0\n";

fn class() -> Project {
    Project::with_suite(SUITE)
        .with("class/ann/main.sh", RIGHT)
        .with("class/ben/main.sh", SQUARE)
        .with("class/cat/main.sh", ZERO)
}

pub fn grade(project: &Project, flags: &[&str]) -> Run {
    project.markwell(
        &[&["grade", "suite.toml", "class", "--out=out", "--no-diagnosis"], flags].concat(),
    )
}

fn mark(project: &Project, marker: &str, rows: &str) {
    project.write(&format!("out/marks/{marker}.csv"), format!("{HEADER}{rows}"));
}

pub fn grades(project: &Project) -> Vec<String> {
    project.columns("out/grades.csv", &["score", "status"])
}

/// The files in `feedback.zip`, by their names.
pub fn feedback(project: &Project) -> BTreeMap<String, Vec<u8>> {
    unzipped(&std::fs::read(project.path("out/feedback.zip")).unwrap())
}

fn unzipped(bytes: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(bytes)).unwrap();
    let (length, member) = (zip.len(), |index| {
        let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (String::from_utf8(file.name_raw().to_vec()).unwrap(), bytes)
    });
    (0..length).map(member).collect()
}

#[track_caller]
pub fn assert_has(text: impl AsRef<[u8]>, phrases: &[&str]) {
    let text = String::from_utf8_lossy(text.as_ref());
    for phrase in phrases {
        assert!(
            text.contains(phrase),
            "no {phrase:?} in {}",
            text.rsplit("</style>").next().unwrap()
        );
    }
}

/// A running `markwell mark`, which is killed when this is dropped.
pub struct Served {
    process: Child,
    pub address: String,
}

impl Served {
    pub fn start(project: &Project, flags: &[&str]) -> Self {
        let mut command = project.process(MARKWELL);
        let mut process =
            command.args(["mark", "out"]).args(flags).stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        Self { process, address: line.split_whitespace().last().expect("an address").to_owned() }
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
