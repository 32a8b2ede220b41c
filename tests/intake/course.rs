//! A suite that is quick to grade, and archives made by Python's own modules.

use std::fs;

use crate::support::project::{Project, Run};

/// Out of 100. Its students hand in a `main.sh` from [`scoring`].
pub const SUITE: &str = r#"
run = "sh main.sh"
case = [
    { name = "1", stdin = "20", stdout = "yes", points = 20 },
    { name = "2", stdin = "50", stdout = "yes", points = 30 },
    { name = "3", stdin = "100", stdout = "yes", points = 50 },
]
"#;

/// A program that earns 0, 20, 50 or 100 points.
pub fn scoring(points: u8) -> String {
    format!("read n\n[ $n -gt {points} ] || echo yes\n")
}

/// With a program that earns the given points at each path below `class`.
pub fn course(programs: &[(&str, u8)]) -> Project {
    let project = Project::with_suite(SUITE);
    for (path, points) in programs {
        project.write(&format!("class/{path}"), scoring(*points));
    }
    project
}

const PACKERS: &str = r#"
import io, pathlib, shutil, tarfile, zipfile

def zipped(files, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()

def tarred(files, mode="w:gz"):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode=mode) as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            if isinstance(data, tuple):
                member.type, member.linkname = data
                data = b""
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return out.getvalue()

def patched(data, offset, value):
    """Sets a field of the last member, in both of its headers."""
    data = bytearray(data)
    for at in data.rindex(b"PK\3\4") + offset, data.rindex(b"PK\1\2") + offset + 2:
        data[at : at + len(value)] = value
    return bytes(data)

def save(name, data):
    pathlib.Path(name).parent.mkdir(parents=True, exist_ok=True)
    pathlib.Path(name).write_bytes(data)
"#;

impl Project {
    /// Runs Python that can call the functions above, and use the programs `RIGHT` and `WRONG`.
    pub(super) fn pack(self, script: &str) -> Self {
        let (right, wrong) = (scoring(100), scoring(0));
        let script = format!("{PACKERS}\nRIGHT, WRONG = b{right:?}, b{wrong:?}\n{script}");
        Run::of(self.command("python3").args(["-c", &script])).exits(0);
        self
    }

    pub(super) fn grade(&self, class: &str, flags: &[&str]) -> Run {
        self.markwell(&[&["grade", "suite.toml", class, "--out", "out"], flags].concat())
    }

    /// Some columns of `grades.csv`, as one line for each row.
    pub(super) fn grades(&self, columns: &[&str]) -> Vec<String> {
        self.columns("out/grades.csv", columns)
    }

    pub(super) fn scores(&self) -> Vec<String> {
        self.grades(&["student", "score"])
    }

    pub(super) fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }
}

impl Run {
    #[track_caller]
    pub(super) fn warns(&self, phrases: &[&str]) -> &Self {
        let said = self.stderr.split_whitespace().collect::<Vec<_>>().join(" ");
        for phrase in phrases {
            assert!(said.contains(phrase), "no {phrase:?} on the stderr of {self}");
        }
        self
    }
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
