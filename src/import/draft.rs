//! The suite that a package becomes.

use std::io;
use std::path::Path;

use toml::Value;

use super::data::{self, Folder, TestCase};
use super::package::Package;
use super::problem::Problem;
use super::programs::{self, Programs};
use super::scoring::{self, Share};
use crate::compare::KattisFlags;
use crate::model::Points;
use crate::runner::os;
use crate::stop::Stop;
use crate::text::{count, visible, wrap};

/// These are Kattis's flags. The last standard that the compiler knows is the one that counts.
const BUILD_FLAGS: &str = r#"
[language.c]
flags = ["-O2", "-Wall"]

[language.cpp]
flags = ["-O2", "-Wall"]
optional_flags = ["-std=gnu++20", "-std=gnu++23"]
"#;

/// All that is known of the new suite, before it is written.
pub struct Draft {
    name: String,
    pub problem: Problem,
    pub data: Folder,
    shares: Vec<Share>,
    pub programs: Programs,
    /// The limit in seconds, and a phrase that says where it comes from.
    pub time_limit: (f64, String),
    pub differences: Vec<String>,
}

/// TOML, written a line at a time so that it reads as an author's would.
#[derive(Default)]
struct Text(String);

impl Text {
    fn comment(&mut self, text: &str) {
        wrap(&visible(text), 98).iter().for_each(|line| self.0 += &format!("# {line}\n"));
    }

    fn table(&mut self, header: &str) {
        self.0 += &format!("\n{header}\n");
    }

    fn key(&mut self, key: &str, value: Option<impl Into<Value>>) {
        self.0.extend(value.map(|value| format!("{key} = {}\n", value.into())));
    }

    fn list<T: Into<Value> + Clone>(&mut self, key: &str, items: &[T]) {
        self.key(key, (!items.is_empty()).then(|| items.to_vec()));
    }
}

impl Draft {
    pub fn new(
        package: &Package,
        problem: Problem,
        mut differences: Vec<String>,
    ) -> Result<Self, String> {
        let data = data::read(package, &problem, &mut differences)?;
        let shares = scoring::shares(&data, &problem, &mut differences)?;
        let mut programs = programs::gather(package, &problem, &mut differences)?;
        for case in data.all_cases() {
            for ending in ["in", "ans", "files"] {
                let path = format!("data/{}.{ending}", case.name);
                programs.files.extend(package.copies(&path, &path));
            }
            if programs.checker.is_none() {
                KattisFlags::parse(&case.checker_args)
                    .map_err(|reason| format!("for {}, {reason}", case.name))?;
            }
        }
        let (name, time_limit) = (package.name.clone(), Default::default());
        Ok(Self { name, problem, data, shares, programs, time_limit, differences })
    }

    pub fn write_files(&self, folder: &Path) -> io::Result<()> {
        for (path, content) in &self.programs.files {
            os::write_new(&folder.join(path), &content.bytes, content.executable)
                .map_err(|error| io::Error::other(format!("{path}: {error}")))?;
        }
        Ok(())
    }

    /// The arguments of the first case. Other cases state their own where they differ.
    fn checker_args(&self) -> &[String] {
        self.data.all_cases().next().map_or(&[], |case| &case.checker_args)
    }

    pub fn write_toml(&self, folder: &Path) -> Result<(), Stop> {
        std::fs::write(folder.join("suite.toml"), self.to_toml()).map_err(unwritable)
    }

    fn to_toml(&self) -> String {
        let Self { problem, programs, .. } = self;
        let mut text = Text::default();
        text.comment(&format!("From the Kattis package {} ({}).", self.name, problem.version));
        problem.credits.iter().for_each(|credit| text.comment(credit));
        if !self.differences.is_empty() {
            text.0 += "#\n# Not as on Kattis:\n";
            self.differences.iter().for_each(|it| text.comment(&format!("- {it}")));
        }
        text.0 += "\n";
        text.key("name", Some(&*self.name));
        for (key, value) in [
            ("description", problem.title.as_ref()),
            ("reference", programs.right.first()),
            ("validator", programs.validator.as_ref()),
            ("handout", programs.handout.as_ref()),
            ("starter", programs.starter.as_ref()),
            ("support", programs.support.as_ref()),
            ("checker", programs.checker.as_ref()),
        ] {
            text.key(key, value.cloned());
        }
        text.key("interactive", problem.is_interactive.then_some(true));
        text.key("compare", Some("kattis"));
        let usual_args = self.checker_args();
        text.list("checker_args", usual_args);
        text.list("languages", &problem.languages);

        text.table("[limits]");
        text.comment(&format!("The time is {}.", self.time_limit.1));
        text.key("time", Some(format!("{}s", self.time_limit.0)));
        let memory = problem.memory_mib;
        for (key, mib) in [("memory", memory), ("stack", memory), ("output", problem.output_mib)] {
            text.key(key, Some(format!("{mib}MiB")));
        }
        text.0 += BUILD_FLAGS;

        for Share { group, points, requires } in &self.shares {
            text.table("[[group]]");
            text.key("name", Some(&**group));
            text.0 += &format!("points = {}\n", (points * 1000.0).round() / 1000.0 + 0.0);
            text.key("hidden", is_hidden(group).then_some(true));
            if *points > 0.0 {
                text.key("all_or_nothing", requires.contains(group).then_some(true));
                let others = requires.iter().filter(|it| *it != group).cloned();
                text.list("requires", &Vec::from_iter(others));
            }
        }
        for group in self.data.groups() {
            group.cases.iter().for_each(|case| self.case(&mut text, case, group, usual_args));
        }
        text.0
    }

    fn case(&self, text: &mut Text, case: &TestCase, group: &Folder, usual_args: &[String]) {
        let path = |ending: &str| format!("data/{}.{ending}", case.name);
        text.table("[[case]]");
        text.key("name", Some(&*case.name));
        text.key("group", Some(&*group.name));
        text.key("hidden", (case.is_visible == is_hidden(&group.name)).then_some(!case.is_visible));
        text.list("args", &case.args);
        text.key("stdin_file", Some(path("in")));
        let has_answer = self.programs.files.contains_key(&path("ans"));
        text.key("stdout_file", has_answer.then(|| path("ans")));
        if case.checker_args != usual_args {
            text.key("checker_args", Some(case.checker_args.clone()));
        }
        text.key("hint", case.hint.clone());
        for file in &case.files {
            text.table("[[case.input_file]]");
            text.key("name", Some(&**file));
            text.key("from", Some(format!("{}/{file}", path("files"))));
        }
    }

    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let Self { problem, programs, .. } = self;
        let (all, groups) = (self.data.all_cases().count(), count(self.shares.len(), "group"));
        let hidden = self.data.all_cases().filter(|case| !case.is_visible).count();
        let points = self.shares.iter().filter_map(|share| Points::from_number(share.points).ok());
        let rule = match problem.is_scoring {
            true => "by the package's groups",
            false => {
                "or none if any case fails. For partial credit, remove `all_or_nothing` and `requires` from suite.toml"
            }
        };
        let judge = match (&programs.checker, problem.is_interactive) {
            (None, _) => "the default validator",
            (Some(_), false) => "the package's validator",
            (Some(_), true) => "the package's interactive validator",
        };
        let flags = match self.checker_args() {
            usual if self.data.all_cases().any(|case| case.checker_args != usual) => {
                ", with flags that differ between cases".to_owned()
            }
            [] => String::new(),
            usual => format!(", with {}", usual.join(" ")),
        };
        let (seconds, source) = &self.time_limit;
        let (right, wrong) = (programs.right.len(), programs.wrong.len());
        vec![
            ("cases", format!("{all} in {groups}, {hidden} of them hidden")),
            ("points", format!("{}, {rule}", points.sum::<Points>())),
            ("judged by", format!("{judge}{flags}")),
            ("time", format!("{seconds} s, {source}")),
            ("memory", format!("{} MiB", problem.memory_mib)),
            ("solutions", format!("{right} right, {wrong} wrong")),
        ]
    }
}

pub fn unwritable(error: io::Error) -> Stop {
    Stop::Fault(format!("cannot write the suite: {error}"))
}

fn is_hidden(group: &str) -> bool {
    group.starts_with("secret")
}
