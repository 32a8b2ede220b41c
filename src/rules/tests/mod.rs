//! The rules against real compiler output. `@` in a source marks a line that must be reported.

mod cpp;
mod header_comment;
mod own;
mod preprocessing;
mod reading;
mod syntax;
mod warnings;

use std::fs;
use std::process::Command;

use super::{Rule, check};
use crate::lang::{self, Code, Inspection};
use crate::model::{File, RelPath};

const C11: &[&str] = &["-std=c11", "-Wall"];
const GNU: &[&str] = &["-std=gnu11", "-Wall", "-O2"];
/// Newer compilers refuse implicit `int` in any later standard.
const OLD: &[&str] = &["-std=gnu89"];

/// A submission that compiled. Its first file holds `main`.
struct Built {
    files: Vec<File>,
    marked: Vec<(String, usize)>,
    preprocessed: String,
    log: String,
}

impl Built {
    fn new(flags: &[&str], sources: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (mut files, mut marked) = (Vec::new(), Vec::new());
        for (name, text) in sources {
            let file = File::new(RelPath::new(name).unwrap(), text.replace('@', ""));
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, &file.bytes).unwrap();
            files.push(file);
            let lines = text.lines().zip(1..).filter(|(line, _)| line.contains('@'));
            marked.extend(lines.map(|(_, number)| (name.to_string(), number)));
        }
        marked.sort();
        let cc = |mode: &[&str]| {
            let units =
                files.iter().filter(|file| matches!(file.path.extension(), Some("c" | "cpp")));
            let output = Command::new(if sources[0].0.ends_with(".cpp") { "c++" } else { "cc" })
                .args(flags)
                .args(mode)
                .args(units.map(|file| file.path.as_argument()))
                .current_dir(&folder)
                .env("LC_ALL", "C.UTF-8")
                .output()
                .expect("these tests need compilers called cc and c++");
            let [stdout, stderr] =
                [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
            assert!(output.status.success(), "{stderr}");
            (stdout, stderr)
        };
        let (preprocessed, log) = (cc(&["-E"]).0, cc(&["-o", "program"]).1);
        Self { files, marked, preprocessed, log }
    }

    fn single(flags: &[&str], source: &str) -> Self {
        Self::new(flags, &[("a.c", source)])
    }

    fn outcome(&self, rule: &Rule) -> Inspection {
        outcome(
            rule,
            self.files[0].path.extension().filter(|it| *it == "cpp").unwrap_or("c"),
            &self.files,
            &self.preprocessed,
            &self.log,
        )
    }

    #[track_caller]
    fn assert_marked(&self, rule: &Rule) {
        let outcome = self.outcome(rule);
        let mut places: Vec<_> =
            outcome.findings.iter().map(|it| (it.file.clone(), it.line)).collect();
        places.dedup();
        assert_eq!((&places, &outcome.doubt), (&self.marked, &None), "{rule:?}: {outcome:#?}");
    }
}

fn outcome(
    rule: &Rule,
    language: &str,
    files: &[File],
    preprocessed: &str,
    compiler_log: &str,
) -> Inspection {
    let code =
        Code { files, main: &files[0].path, support: &[], command: "", preprocessed, compiler_log };
    check(std::slice::from_ref(rule), lang::find(language).unwrap(), code).remove(0)
}

fn syntax_rules() -> impl Iterator<Item = Rule> {
    Rule::all().into_iter().filter(Rule::needs_preprocessor)
}

fn is_gcc() -> bool {
    !Built::single(C11, "int main(void) { return 0; }").preprocessed.contains("<command line>")
}

#[test]
fn every_rule_reports_a_program_that_breaks_them_all() {
    let built = Built::single(
        C11,
        "#include <stdlib.h>
        void quit(void) { exit(0); }
        int main(void) {
            int unused[2];
            while (rand()) { if (rand()) continue; else break; }
            goto end;
            end: ;
        }",
    );
    let reports = Rule::all().into_iter().filter(|it| !it.is_on_memory()).map(|rule| {
        assert!(rule.applies_to(lang::find("c").unwrap()));
        assert!(rule.statement().ends_with('.') && rule.advice().ends_with('.'));
        let first = built.outcome(&rule).findings.remove(0);
        format!("{} {}: {}", rule.id(), first.line, first.message.replace(['‘', '’'], "'"))
    });
    assert_eq!(
        reports.collect::<Vec<_>>(),
        [
            "no-arrays 4: `unused` is declared as an array.",
            "no-functions 2: This defines the function `quit`.",
            "no-goto 6: This uses goto.",
            "no-continue 5: This uses continue.",
            "no-break-in-loop 5: This break leaves a while loop.",
            "single-return 8: `main` ends without a return.",
            "no-exit 2: This uses `exit`.",
            "no-warnings 4: unused variable 'unused' [-Wunused-variable]",
            "header-comment 1: There is no comment before the code to give Name, Login, Student ID, Section and TA.",
        ]
    );
}
