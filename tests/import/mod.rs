//! `markwell import kattis`, on small packages that each test writes. What a submission should get
//! is worked out from the format's specification.

mod packing;
mod scoring;
mod validators;

use crate::support::programs::shell;
use crate::support::project::{Project, Run};

const CURRENT: &str = "problem_format_version: 2025-09\n";

/// A package in `p` that asks for its input back. Each case's input is its own file's name.
fn package(yaml: &str, cases: &[&str]) -> Project {
    let project = Project::empty().with("p/problem.yaml", yaml);
    for case in cases {
        let text = format!("{}\n", case.rsplit('/').next().unwrap());
        project.write(&format!("p/data/{case}.in"), &text);
        project.write(&format!("p/data/{case}.ans"), &text);
    }
    project
}

fn import(project: &Project) -> Run {
    project.markwell(&["import", "kattis", "p", "s"])
}

fn check(project: &Project, script: &str) -> Run {
    project.write("program", shell(script));
    project.markwell(&["check", "s", "program", "--format", "json"])
}

#[test]
fn a_legacy_package_becomes_a_suite_that_checks_audits_blesses_and_bundles() {
    let project = package(
        "name: Echo\nauthor: A. Setter\nlicense: cc0",
        &["sample/a", "secret/10", "secret/9"],
    )
    .with("p/problem_statement/problem.en.tex", "Print it back.")
    .with("p/data/sample/a.hint", "Just one letter.\n")
    .with("p/submissions/accepted/echo.py", "print(input().upper())")
    .with("p/submissions/accepted/echo.hs", "main = interact id")
    .with("p/submissions/wrong_answer/short.py", "print(input()[0])")
    .with("p/submissions/run_time_error/short.py", "print(int(input()))")
    .with("p/input_validators/any.py", "import sys\nsys.exit(42 if input().isalnum() else 43)")
    .with("p/input_validators/strict.ctd", "");
    import(&project).exits(0).fits_80_columns().says(&[
        "3 in 2 groups, 2 of them hidden",
        "5 times the slowest accepted run",
        "1 right, 2 wrong",
        "submissions/accepted/echo.hs",
        "input_validators/strict.ctd",
    ]);
    let suite = project.read("s/suite.toml");
    for line in ["# license: cc0", "reference = \"solutions/right/echo.py\"", "\nvalidator = "] {
        assert!(suite.contains(line), "{line} in {suite}");
    }
    let run = check(&project, "tr 9 x");
    assert_eq!(run.of_each_case("name"), ["sample/a", "secret/10", "secret/9"]);
    run.gives(&["passed", "passed", "wrong-output"]).scores(0.0, 3.0).never_says(&["\"x"]);
    check(&project, "tr a x").scores(0.0, 3.0).says(&["Just one letter."]);
    check(&project, "cat").exits(0).scores(3.0, 3.0);
    project.markwell(&["audit", "s"]).exits(0);
    project.markwell(&["bless", "s", "--check"]).exits(0);
    project.markwell(&["bundle", "student", "s", "--output", "out"]).exits(0);
    assert_eq!(project.read("out/problem.en.tex"), "Print it back.");
}

#[test]
fn limits_are_given_derived_or_said_to_be_assumed() {
    let given = package(
        &format!("{CURRENT}limits: {{time_limit: 1.5, memory: 64, output: 2}}"),
        &["secret/a"],
    );
    import(&given).exits(0).says(&["1.5 s, as the package gives it", "64 MiB"]);
    assert!(given.read("s/suite.toml").contains("output = \"2MiB\""));
    import(&package("", &["secret/a"])).exits(0).says(&["2 s, assumed"]);

    let spin = "#include <stdio.h>\n#include <time.h>\n\
        int main(void) { while (clock() < CLOCKS_PER_SEC * 3 / 10); puts(\"a\"); }";
    let derived = package("limits: {time_multiplier: 7}", &["secret/a"]);
    import(&derived.with("p/submissions/accepted/spin.c", spin)).exits(0).says(&["3 s, 7 times"]);
}

#[test]
fn recursion_may_fill_the_memory_limit() {
    let deep = "#include <stdio.h>\n\
        int down(int n) { volatile char room[1000]; room[0] = 0; return n ? down(n - 1) + room[0] : 0; }\n\
        int main(void) { printf(\"%c\\n\", 'a' + down(30000)); }";
    let project = package("", &["secret/a"]).with("p/submissions/accepted/deep.c", deep);
    import(&project).exits(0).never_says(&["Not as on Kattis"]);
    project.write("s/suite.toml", project.read("s/suite.toml").replace("stack =", "# "));
    let run = project.markwell(&["check", "s", "s/solutions/right/deep.c", "--format", "json"]);
    run.gives(&["crashed"]);
}

#[test]
fn an_accepted_solution_that_fails_is_named_and_is_not_the_reference() {
    let project = package("", &["secret/a"])
        .with("p/submissions/accepted/a.py", "print('b')")
        .with("p/submissions/accepted/b.py", "print('a')");
    import(&project).exits(1).says(&["solutions/right/a.py, but it does not pass secret/a"]);
    assert!(project.read("s/suite.toml").contains("reference = \"solutions/right/b.py\""));
}

#[test]
fn a_current_case_has_its_arguments_files_constants_and_feedback() {
    let yaml = format!("{CURRENT}constants: {{word: sesame}}\ncolour: red\nlimits: {{code: 10}}");
    let solution = "import sys, given\nprint(sys.argv[1], open('in/x.txt').read(), given.WORD)";
    let project = package(&yaml, &["secret/a"])
        .with("p/data/secret/a.ans", "one two sesame")
        .with("p/data/secret/a.yaml", "args: [one]\nfull_feedback: true")
        .with("p/data/secret/a.files/in/x.txt", "two")
        .with("p/data/invalid_input/b.in", "")
        .with("p/static_validator/check.py", "")
        .with("p/include/python3/given.py", "WORD = '{{word}}'")
        .with("p/submissions/accepted/s.py", solution);
    import(&project).exits(0).says(&[
        "0 of them hidden",
        "`colour`",
        "`code`",
        "data/invalid_input",
        "static_validator",
    ]);
    check(&project, "echo no").says(&["one"]);
}

#[test]
fn solutions_are_built_with_the_formats_endings_standard_and_constants() {
    let yaml = format!("{CURRENT}constants: {{one: a, many: {{value: 97, letter: a}}}}");
    let new_cpp = "#include <cstdio>\n#include <utility>\nenum class Code { a = {{many}} };\n\
        int main() { std::printf(\"%c\\n\", std::to_underlying(Code::a)); }";
    let python = "print(*{'{{one.value}}', '{{many.letter}}', chr({{many.value}})})";
    let project = package(&yaml, &["secret/a"])
        .with("p/submissions/accepted/new.C", new_cpp)
        .with("p/submissions/accepted/same.py", "print('{{one}}')")
        .with("p/submissions/accepted/same.py3", python);
    import(&project).exits(0).says(&["3 right"]).never_says(&["cannot"]);
}

#[test]
fn what_cannot_be_graded_is_refused_and_nothing_is_written() {
    for (yaml, phrase) in [
        (&*format!("{CURRENT}type: [pass-fail, multi-pass]"), "`multi-pass` problem"),
        ("problem_format_version: 2031-01", "2031-01"),
        ("validation: custom", "there is none"),
        ("validator_flags: float_tolerance", "followed by a number"),
        ("limits: {memory: lots}", "`memory` must be a number"),
        ("limits: {output: 9000}", "output limit can be at most"),
        ("languages: [haskell]", "allows only haskell"),
        ("name: [", "cannot read problem.yaml"),
        ("- a list", "keys and their values"),
        (&"- ".repeat(20000), "cannot read problem.yaml"),
    ] {
        let project = package(yaml, &["secret/a"]);
        import(&project).exits(2).complains(&[phrase]);
        assert!(!project.path("s").exists(), "{yaml}");
    }
    import(&package("", &[])).exits(2).complains(&["no .in files"]);
    import(&package("", &[]).with("p/data/secret/a.in", "")).exits(2).complains(&["a.ans"]);
    import(&Project::empty().with("p/notes", "")).exits(2).complains(&["no problem.yaml"]);
}

#[test]
fn nothing_is_overwritten_and_a_package_is_not_taken_for_a_suite() {
    let project = package("", &["secret/a"]).with("s/mine", "kept");
    let before = project.contents();
    import(&project).exits(2).complains(&["already exists"]);
    assert_eq!(project.contents(), before);
    project.markwell(&["check", "p", "s"]).exits(2).complains(&["markwell import kattis"]);
}
