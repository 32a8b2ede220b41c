//! A throw-away folder of files, and what the real binary says when it is run there.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fmt, fs, iter, process};

use serde_json::Value;
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

pub const MARKWELL: &str = env!("CARGO_BIN_EXE_markwell");
/// This is only there to turn a hang into a failure.
pub const TIMEOUT: Duration = Duration::from_secs(180);

pub struct Project(TempDir);

impl Project {
    pub fn empty() -> Self {
        let project = Self(TempDir::new().unwrap());
        fs::create_dir(project.folder()).unwrap();
        project
    }

    /// A project with `text` as its `suite.toml`.
    pub fn with_suite(text: impl AsRef<[u8]>) -> Self {
        Self::empty().with("suite.toml", text)
    }

    pub fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.write(name, bytes);
        self
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// A suite is named after its folder, and a random name could hold a phrase under test.
    fn folder(&self) -> PathBuf {
        self.0.path().join("project")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Some columns of a CSV file, as one line for each row.
    pub fn columns(&self, file: &str, names: &[&str]) -> Vec<String> {
        let mut reader = csv::Reader::from_path(self.path(file)).unwrap();
        let header = reader.headers().unwrap().clone();
        let line = |row: csv::Result<csv::StringRecord>| {
            let row = row.unwrap();
            let cell = |name: &&str| &row[header.iter().position(|each| each == *name).unwrap()];
            names.iter().map(cell).collect::<Vec<_>>().join("|")
        };
        reader.records().map(line).collect()
    }

    /// Every file with its contents, to show that a command changed nothing.
    pub fn contents(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let entries = walkdir::WalkDir::new(self.folder()).sort_by_file_name().into_iter();
        let files = entries.map(Result::unwrap).filter(|entry| entry.file_type().is_file());
        files.map(|file| (file.path().to_owned(), fs::read(file.path()).unwrap())).collect()
    }

    /// Starts in this folder, with `markwell` on the PATH and no wishes about colour.
    pub fn process(&self, program: &str) -> process::Command {
        let own_folder = Path::new(MARKWELL).parent().unwrap().to_owned();
        let inherited = env::var_os("PATH").unwrap();
        let search_path = iter::once(own_folder).chain(env::split_paths(&inherited));
        let mut command = process::Command::new(program);
        command.current_dir(self.folder());
        command.env("PATH", env::join_paths(search_path).unwrap()).env("TERM", "xterm");
        command.env_remove("NO_COLOR").env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn command(&self, program: &str) -> assert_cmd::Command {
        self.process(program).into()
    }

    pub fn markwell(&self, arguments: &[&str]) -> Run {
        Run::of(self.command(MARKWELL).args(arguments))
    }

    /// Like most tests, it spares itself the search for the line at fault.
    pub fn check(&self, submission: &str) -> Run {
        self.markwell(&["check", "suite.toml", submission, "--no-suspects"])
    }

    pub fn check_json(&self, submission: &str) -> Run {
        self.markwell(&["check", "suite.toml", submission, "--format", "json", "--no-suspects"])
    }

    pub fn bless(&self) -> Run {
        self.markwell(&["bless", "suite.toml"])
    }
}

/// A finished command. Each check returns it, so that checks can be chained.
pub struct Run {
    command: String,
    code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Reports wrap their sentences, so phrases are compared with all spacing made alike.
fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Run {
    /// Fails on a panic or a hang, which would satisfy any test of what is not said.
    #[track_caller]
    pub fn of(command: &mut assert_cmd::Command) -> Self {
        let output = command.timeout(TIMEOUT).output().unwrap();
        let run = Self {
            command: format!("{:?}", command.get_args().collect::<Vec<_>>()),
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).expect("stdout is UTF-8"),
            stderr: String::from_utf8(output.stderr).expect("stderr is UTF-8"),
        };
        assert!(run.code.is_some(), "a signal or the timeout ended {run}");
        assert!(!run.stderr.contains("panicked at"), "a panic in {run}");
        run
    }

    #[track_caller]
    pub fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, Some(code), "the exit code of {self}");
        self
    }

    /// How often stdout holds `phrase`.
    pub fn count(&self, phrase: &str) -> usize {
        unwrapped(&self.stdout).matches(phrase).count()
    }

    #[track_caller]
    pub fn says(&self, phrases: &[&str]) -> &Self {
        for phrase in phrases {
            assert!(self.count(phrase) > 0, "no {phrase:?} on the stdout of {self}");
        }
        self
    }

    /// The tool's own errors go to stderr, and no report comes with them.
    #[track_caller]
    pub fn complains(&self, phrases: &[&str]) -> &Self {
        for phrase in phrases {
            assert!(unwrapped(&self.stderr).contains(phrase), "no {phrase:?} in {self}");
        }
        assert!(self.stdout.is_empty(), "a report came with the error of {self}");
        self
    }

    #[track_caller]
    pub fn never_says(&self, phrases: &[&str]) -> &Self {
        let both = unwrapped(&format!("{} {}", self.stdout, self.stderr));
        for phrase in phrases {
            assert!(!both.contains(phrase), "{phrase:?} is in {self}");
        }
        self
    }

    #[track_caller]
    pub fn fits_80_columns(&self) -> &Self {
        for line in self.stdout.lines().chain(self.stderr.lines()) {
            assert!(line.width() <= 80, "{line:?} is too wide in {self}");
        }
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self}"))
    }

    /// One text field of each case in a JSON report, or "" where a case has none.
    #[track_caller]
    pub fn of_each_case(&self, field: &str) -> Vec<String> {
        let text = |case: &Value| case[field].as_str().unwrap_or_default().to_owned();
        let texts: Vec<String> =
            self.json()["cases"].as_array().unwrap().iter().map(text).collect();
        assert!(!texts.is_empty(), "no cases in {self}");
        texts
    }

    #[track_caller]
    pub fn gives(&self, verdicts: &[&str]) -> &Self {
        assert_eq!(self.of_each_case("verdict"), verdicts, "the verdicts of {self}");
        self
    }

    #[track_caller]
    pub fn scores(&self, score: f64, max_score: f64) -> &Self {
        let report = self.json();
        let scored = (report["score"].as_f64(), report["max_score"].as_f64());
        assert_eq!(scored, (Some(score), Some(max_score)), "the score of {self}");
        self
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { command, stdout, stderr, .. } = self;
        write!(f, "{command}\n--- stdout\n{stdout:.4000}\n--- stderr\n{stderr:.4000}")
    }
}
