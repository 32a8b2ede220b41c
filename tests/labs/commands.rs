//! A case's own `run` and `env`.

use crate::support::programs::c_main;
use crate::support::project::Project;

const ECHO_C: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int count, char **words) {
    for (int at = 1; at < count; at++) printf("%s\n", words[at]);
    if (getenv("WHO")) printf("%s in %s\n", getenv("WHO"), getenv("TZ"));
    for (int letter; (letter = getchar()) != EOF;) putchar(letter);
    return 0;
}"#;
const ECHO_PY: &str = "import os, sys
for word in sys.argv[1:]: print(word)
if 'WHO' in os.environ: print(os.environ['WHO'], 'in', os.environ['TZ'])
print(sys.stdin.read(), end='')";
const ECHO_JAVA: &str = r#"public class Echo { public static void main(String[] words) throws Exception {
    for (String word : words) System.out.println(word);
    if (System.getenv("WHO") != null) System.out.println(System.getenv("WHO") + " in " + System.getenv("TZ"));
    System.out.print(new String(System.in.readAllBytes()));
} }"#;

const SUITE: &str = r#"
support = "support"
[[case]]
name = "list"
run = ["{program}", "a b"]
args = ["$c"]
stdout = "a b\n$c"
stderr = ""
[[case]]
name = "the arguments go to the program in a pipe"
run = '"{program}" b 2>&1 | sort'
args = ["c", "a"]
stdout = "a\nb\nc"
[[case]]
name = "a support file, and a second run"
run = "{program} < words.txt | {program} > both.out"
stdout = ""
then = [{ run = "cat *.out", stdout = "tea" }]
[[case]]
name = "variables"
env = { WHO = "Ann", TZ = "CET" }
stdout = "Ann in CET"
then = [{ env = { WHO = "Ben" }, run = "true && {program}", stdout = "Ben in CET" }]
[[case]]
name = "no variable is left behind"
stdout = ""
"#;

#[test]
fn the_built_program_is_started_in_any_language() {
    for (name, code) in [("echo.c", ECHO_C), ("echo.py", ECHO_PY), ("Echo.java", ECHO_JAVA)] {
        let project = Project::with_suite(SUITE).with("support/words.txt", "tea\n");
        project.with(name, code).check(name).exits(0);
    }
}

#[test]
fn the_suites_run_can_stand_around_the_program_and_the_program_for_the_suites_run() {
    let around = "run = '{program} a | tr a-z A-Z'\n[[case]]\nname = 'a'\nstdout = 'A'";
    Project::with_suite(around).with("echo.c", ECHO_C).check("echo.c").exits(0);
    let built = "build = 'cc *.c -o e'\nrun = './e a'\n[[case]]\nname = 'a'\n\
                 run = '{program} b; ./e c'\nstdout = \"a\\nb\\nc\"";
    Project::with_suite(built).with("echo.c", ECHO_C).check("echo.c").exits(0);
}

#[test]
fn commands_need_no_program_and_each_missing_file_costs_its_own_case() {
    let suite = "[[case]]\nname = 'text'\nrun = 'cat answer.txt'\nstdout = '42'\n\
                 [[case]]\nname = 'one'\nrun = 'python3 one.py'\nstdout = '1'\n\
                 [[case]]\nname = 'two'\nrun = ['python3', 'two.py']\nstdout = '2'";
    let project = Project::with_suite(suite).with("work/answer.txt", "42");
    project.check_json("work").gives(&["passed", "build-failed", "build-failed"]);
    let run = project.with("work/one.py", "print(1)").check_json("work");
    run.gives(&["passed", "passed", "build-failed"]).says(&["runs two.py"]).scores(2.0, 3.0);
}

#[test]
fn a_missing_tool_is_the_graders_fault() {
    let suite = "[[case]]\nname = 'a'\nrun = '{program} | no-such-tool'\nstdout = ''";
    let run = Project::with_suite(suite).with("echo.c", ECHO_C).check_json("echo.c");
    run.exits(3).gives(&["grader-error"]).says(&["no-such-tool"]);
}

#[test]
fn a_failure_shows_the_command_and_keeps_its_crash() {
    let suite =
        "[[case]]\nname = 'a'\nrun = 'echo 1 | {program}'\nenv = { A = 'b c' }\nstdout = ''";
    let project = Project::with_suite(suite).with("crash.c", c_main("raise(SIGSEGV);"));
    let said = ["segmentation fault", "echo 1 | {program}", "A='b c'"];
    project.check("crash.c").exits(1).says(&said).never_says(&["139"]);
}

#[test]
fn a_regrade_sees_a_change_in_each_key() {
    let suite = |keys: &str| format!("[[case]]\nname = 'a'\nargs = ['x']\n{keys}");
    let project = Project::empty().with("class/ann/echo.py", ECHO_PY);
    for (keys, score) in [
        ("contains = ['x']", 1.0),
        ("lacks = ['x']", 0.0),
        ("lacks = ['Ann']", 1.0),
        ("lacks = ['Ann']\nenv = { WHO = 'Ann' }", 0.0),
        ("lacks = ['Ann']\nrun = '{program} Ben'", 1.0),
        ("lacks = ['Ann']\nrun = '{program} Ann'", 0.0),
        ("compare = 'any'", 1.0),
        ("compare = 'any'\nstderr = 'x'", 0.0),
        ("compare = 'any'\nprogram = 'echo.py'", 1.0),
        ("compare = 'any'\nprogram = 'other.py'", 0.0),
    ] {
        project.write("suite.toml", suite(keys));
        project.markwell(&["grade", "suite.toml", "class", "--out", "out"]).never_says(&["error"]);
        let results: serde_json::Value = project.read("out/results.json").parse().unwrap();
        assert_eq!(results["students"][0]["score"].as_f64(), Some(score), "{keys}");
    }
}

#[test]
fn a_support_file_that_only_hidden_cases_use_draws_a_warning() {
    let suite = "support = 'support'\n[[case]]\nname = 'a'\nrun = 'python3 open.py'\nstdout = ''\n\
                 [[case]]\nname = 'b'\nhidden = true\nrun = 'python3 -m secret open.py'\nstdout = ''";
    let project =
        Project::with_suite(suite).with("support/open.py", "").with("support/secret.py", "");
    let run = project.markwell(&["bundle", "student", "suite.toml", "--output", "out"]);
    assert!(run.stderr.contains("use secret.py,"), "{run}");
    project.write("support/open.py", "import secret");
    project
        .markwell(&["bundle", "student", "suite.toml", "--output", "again"])
        .never_says(&["secret"]);
}

#[test]
fn a_missing_script_fails_even_where_its_interpreter_ends_as_expected() {
    let case =
        |run: &str| format!("[[case]]\nname = '{run}'\nrun = '{run}'\nexit = 2\nstdout = ''\n");
    let runs = ["python3 greet.py", "echo | python3 -u greet.py 2>/dev/null", "ls absent.py"];
    let project = Project::with_suite(runs.map(case).concat()).with("work/notes.txt", "");
    project.check_json("work").gives(&["build-failed", "build-failed", "passed"]);
    project.with("work/greet.py", "raise SystemExit(2)").check("work").exits(0);
}
