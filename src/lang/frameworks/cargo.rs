//! `cargo test`.

use regex::{Captures, regex};

use super::outcome::{Failure, Status};
use super::{Adapter, DRIVERS, Framework, driver, is_expectation};
use crate::lang::recipe::{BuildRequest, Recipe};
use crate::lang::requirements::SystemPackage;
use crate::lang::rust::RUST;
use crate::model::{Command, File, PROGRAM_FOLDER};
use crate::runner::os::SHELL;

pub const CARGO: Framework = Framework {
    id: "cargo",
    language: &RUST,
    install: RUST.tool.install,
    system: &[SystemPackage { probe: "command -v cargo", names: RUST.packages }],
    adapter: &Cargo,
};

struct Cargo;

impl Adapter for Cargo {
    fn holds_tests(&self, file: &File) -> bool {
        RUST.is_source(&file.path) && regex!(r"#\[(\w+::)*r?test\b").is_match(&file.text())
    }

    /// Only the course's tests are built, and a build script could rewrite them.
    fn admits(&self, own: &File) -> bool {
        own.path.as_str() != "build.rs" && !own.path.as_str().starts_with("tests/")
    }

    /// Tests under `src` are built only if the library names their module.
    fn prepare(&self, own: &mut [File], course: &[File]) {
        for tests in course.iter().filter(|it| it.path.folder() == "src/" && self.holds_tests(it)) {
            let module = format!("mod {};", tests.path.stem());
            if RUST.sources(own).chain(course).all(|file| !file.text().contains(&module))
                && let Some(root) = own.iter_mut().find(|it| it.path.as_str() == "src/lib.rs")
            {
                root.bytes.extend(format!("\n#[cfg(test)]\n{module}\n").bytes());
            }
        }
    }

    fn commands(&self) -> &'static [&'static str] {
        &["cargo"]
    }

    fn builds_each_file(&self) -> bool {
        true
    }

    fn recipe(
        &self,
        _request: &BuildRequest<'_>,
        tests: &[&File],
        _needs: &[String],
    ) -> Option<Recipe> {
        let path = &tests[0].path;
        let inside = path.as_str().strip_prefix("tests/");
        let name = inside.map(|it| it.trim_end_matches("/main.rs").trim_end_matches(".rs"));
        let target = name.map_or(vec!["--lib"], |name| vec!["--test", name]);
        let program = format!("{DRIVERS}program");
        let build = Command::new(SHELL)
            .with(["-c", include_str!("drivers/cargo_build.sh"), "sh", &program])
            .with(target);
        let script = driver("cargo_tests.sh", include_str!("drivers/cargo_tests.sh"));
        let built = |path: &str| format!("{PROGRAM_FOLDER}/{path}");
        let run = Command::new(SHELL).with([
            built(script.path.as_str()),
            path.to_string(),
            built(&program),
        ]);
        let plain = Recipe::new(build, Ok(run), path.clone());
        Some(Recipe { added: vec![script], ..plain })
    }

    fn can_leave_out_sources(&self) -> bool {
        false
    }

    fn drop_import(&self, text: &mut String, _line: usize, error: &str) -> bool {
        let Some(paths) = regex!("unresolved imports? (.*)").captures(error) else { return false };
        let names = regex!(r"::(\w+)`").captures_iter(&paths[1]);
        let names = Vec::from_iter(names.map(|found| found[1].to_owned()));
        let is_lacked = |found: &Captures<'_>| names.contains(&found[2].to_owned());
        let without = |statement: &Captures<'_>| {
            // `use lab::{};` imports nothing.
            let last = regex!(r"(::)?\b(\w+)( as \w+)? *([,;}]|(?m:$))");
            let replace = |found: &Captures<'_>| match (is_lacked(found), found.get(1), &found[4]) {
                (false, ..) => found[0].to_owned(),
                (true, Some(_), end) => format!("::{{}}{end}"),
                (true, None, end) => end.replace(',', ""),
            };
            last.replace_all(&statement[0], replace).into_owned()
        };
        let before = text.clone();
        *text = regex!(r"(?m)^ *use [^;]*;").replace_all(&before, without).into_owned();
        *text != before
    }

    fn cut_body(&self, index: usize) -> String {
        format!("eprintln!(\"markwell: cut {index}\"); std::process::abort();")
    }

    fn interpret(&self, failure: &mut Failure, course: &[File]) {
        let Some(trace) = RUST.hooks.read_crash(&failure.trace, course) else { return };
        let first = trace.frames.first();
        failure.place = first.map(|place| (place.file.to_string(), place.line));
        let panic =
            regex!(r"panicked at (\S+):\d+:\d+:\n((?s:.*?))(\nnote: |\nstack backtrace:|$)");
        let Some(found) = panic.captures(&failure.trace) else { return };
        let Some(tests) = course.iter().find(|file| file.path.as_str() == &found[1]) else {
            return failure.status = Status::Threw;
        };
        failure.message = found[2].trim().to_owned();
        let equality =
            regex!(r"^assertion `left == right` failed:?((?s:.*))\n +left: (.*)\n +right: (.*)$");
        if let Some(found) = equality.captures(found[2].trim()) {
            let text = tests.text();
            let rest = text.split_inclusive('\n').skip(first.map_or(0, |it| it.line - 1)).take(2);
            let rest = String::from_iter(rest);
            let is_turned = rest.split_once("!(").is_some_and(|(_, left)| is_expectation(left));
            let [expected, actual] = if is_turned { [2, 3] } else { [3, 2] };
            failure.values = Some((found[expected].to_owned(), found[actual].to_owned()));
            failure.message = found[1].trim().to_owned();
        }
    }
}
