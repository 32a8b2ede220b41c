//! A throw-away folder with a suite, a class and a home, and a way to run markwell in it as anyone.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{PermissionsExt, lchown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

/// Makes tests out of a function that takes a [`Setting`]. Each level gets one test as whoever runs
/// the tests, and one that root runs as an ordinary user.
macro_rules! at_levels_and_users {
    ($test:ident: $($level:ident),+) => {
        mod $test {
            use $crate::containment::workspace::{NOBODY, Setting};

            fn as_this_user(level: &'static str) {
                super::$test(Setting { level, user: None });
            }
            $crate::support::at_levels!(as_this_user: $($level),+);

            mod as_nobody {
                $(
                    #[test]
                    #[ignore = "needs root"]
                    fn $level() {
                        let level = stringify!($level);
                        super::super::$test(super::Setting { level, user: Some(super::NOBODY) });
                    }
                )+
            }
        }
    };
}
pub(super) use at_levels_and_users;

pub const NOBODY: u32 = 65534;

/// How markwell is run.
#[derive(Clone, Copy)]
pub struct Setting {
    pub level: &'static str,
    /// `None` is whoever runs the tests.
    pub user: Option<u32>,
}

pub struct Workspace {
    root: TempDir,
    pub level: &'static str,
    user: Option<u32>,
}

impl Workspace {
    pub fn new(Setting { level, user }: Setting) -> Self {
        let open = fs::Permissions::from_mode(0o755);
        let workspace = Self {
            root: tempfile::Builder::new().permissions(open).tempdir_in("/tmp").unwrap(),
            level,
            user,
        };
        for folder in ["bin", "home", "scratch"] {
            fs::create_dir(workspace.path(folder)).unwrap();
        }
        fs::set_permissions(workspace.path("scratch"), fs::Permissions::from_mode(0o1777)).unwrap();
        // Another user may not be able to reach the build folder.
        let (built, own) = (env!("CARGO_BIN_EXE_markwell"), workspace.path("bin/markwell"));
        if fs::hard_link(built, &own).is_err() {
            assert!(Command::new("cp").arg(built).arg(&own).status().unwrap().success());
        }
        fs::set_permissions(&own, fs::Permissions::from_mode(0o755)).unwrap();
        workspace
    }

    pub fn is_root(&self) -> bool {
        self.user.is_none() && rustix::process::geteuid().is_root()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().canonicalize().unwrap().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, self.expand(text)).unwrap();
        self
    }

    pub fn write_script(&self, name: &str, text: &str) {
        self.write(name, text);
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    /// `text` with the workspace's path for each `@/`.
    pub fn expand(&self, text: &str) -> String {
        text.replace("@/", self.path("").to_str().unwrap())
    }

    /// Writes `course/suite.toml`, with a case for each row of arguments and expected output.
    pub fn suite<T: AsRef<str>>(&self, top: &str, cases: &[(T, &str)]) {
        let case = |(arguments, stdout): &(T, &str)| {
            let (name, words): (&str, Vec<&str>) =
                (arguments.as_ref(), arguments.as_ref().split(' ').collect());
            format!(
                "[[case]]\nname = {:?}\nargs = {words:?}\nstdout = {stdout:?}\n",
                name.replace("@/", "")
            )
        };
        self.write(
            "course/suite.toml",
            &format!("{top}\n{}", cases.iter().map(case).collect::<String>()),
        );
    }

    /// `program`, as the workspace's user and with a small environment that holds one secret.
    pub fn command(&self, program: impl Into<PathBuf>) -> Command {
        let mut command = Command::new(program.into());
        command.current_dir(self.path("")).env_clear();
        let settings = [
            ("PATH", "@/home/shims:@/bin:/usr/local/bin:/usr/bin:/bin"),
            ("HOME", "@/home"),
            ("TMPDIR", "@/scratch"),
            ("COURSE_TOKEN", "opensesame"),
        ];
        command.envs(settings.map(|(name, value)| (name, self.expand(value))));
        if let Some(user) = self.user {
            let entries = WalkDir::new(self.path("")).into_iter().flatten();
            entries
                .filter(|entry| entry.file_name() != "markwell")
                .for_each(|entry| drop(lchown(entry.path(), Some(user), Some(user))));
            command.uid(user).gid(user);
        }
        command
    }

    pub fn check_command(&self, submission: &str) -> Command {
        let mut command = self.command(self.path("bin/markwell"));
        command.args([
            "check",
            "course",
            submission,
            "--format",
            "json",
            "--containment",
            self.level,
        ]);
        command
    }

    pub fn check(&self, submission: &str) -> Report {
        self.report(self.check_command(submission).output().unwrap())
    }

    pub fn report(&self, output: Output) -> Report {
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        let context = format!("level {}, user {:?}", self.level, self.user);
        assert!(!stderr.contains("panicked at"), "{context}: {stderr}");
        let json = serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| panic!("{context}: {stderr}"));
        Report { json, status: output.status.code(), stderr, context }
    }
}

pub struct Report {
    pub json: Value,
    pub status: Option<i32>,
    pub stderr: String,
    context: String,
}

impl Report {
    fn cases(&self) -> BTreeMap<&str, &Value> {
        self.json["cases"]
            .as_array()
            .unwrap()
            .iter()
            .map(|case| (case["name"].as_str().unwrap(), case))
            .collect()
    }

    #[track_caller]
    pub fn assert_all(&self, verdict: &str) {
        assert!(!self.cases().is_empty(), "{}: {}", self.context, self.json);
        self.cases().keys().for_each(|name| self.assert_case(name, verdict, ""));
    }

    #[track_caller]
    pub fn assert_case(&self, name: &str, verdict: &str, phrase: &str) {
        let case = self.cases()[name];
        let said = case["message"].as_str().or(self.json["message"].as_str()).unwrap_or_default();
        let feedback =
            case["feedback"].as_str().or(self.json["feedback"].as_str()).unwrap_or_default();
        assert!(
            case["verdict"] == verdict && said.contains(phrase),
            "{}: {name} is {}, not {verdict} with {phrase:?}\n{feedback}",
            self.context,
            case["verdict"]
        );
    }
}
