//! A suite that names its own build and run commands.

use crate::support::programs::{SUM_C, SUM_SUITE, c_main, case};
use crate::support::project::Project;

fn project(commands: &str) -> Project {
    Project::with_suite(format!("{commands}{SUM_SUITE}"))
}

#[test]
fn commands_are_lists_or_lines_for_the_shell() {
    for commands in [
        "build = ['cc', 'sum.c', '-o', 'my sum']\nrun = ['./my sum']",
        "build = 'cc *.c -o sum'\nrun = './sum'",
        "build = 'mkdir bin && cc sum.c -o bin/sum'\nrun = 'cd bin && ./sum | cat'",
    ] {
        project(commands).with("work/sum.c", SUM_C).check("work").exits(0);
    }
}

#[test]
fn a_run_command_serves_a_language_that_is_not_built_in() {
    let project = project("run = 'awk -f sum.awk'").with("sum.awk", "{ print $1 + $2 }");
    project.check("sum.awk").exits(0);
}

#[test]
fn the_arguments_of_a_case_follow_the_run_command_unexpanded() {
    for run in ["run = 'sh show.txt'", "run = 'true && sh show.txt'"] {
        let suite = format!("{run}\n{}", case("a", "", "[a b][$HOME]", "args = ['a b', '$HOME']"));
        let project = Project::with_suite(suite).with("show.txt", "printf '[%s]' \"$@\"");
        project.check("show.txt").exits(0);
    }
}

#[test]
fn a_failed_build_is_the_students_and_a_missing_tool_is_the_graders() {
    let broken = project("build = 'cc sum.c'\nrun = './a.out'").with("sum.c", "int main( {");
    broken.check_json("sum.c").exits(1).gives(&["build-failed"]).says(&["sum.c:1"]);
    for commands in ["build = 'no-such-tool sum.c'\nrun = './a.out'", "run = 'no-such-tool'"] {
        let run = project(commands).with("sum.c", SUM_C).check_json("sum.c");
        run.exits(3).gives(&["grader-error"]).says(&["no-such-tool"]);
    }
}

#[test]
fn a_file_that_the_run_command_needs_is_named_when_it_is_missing() {
    let two =
        project("run = 'python3 main.py'").with("work/a.py", "print(0)").with("work/b.py", "");
    let run = two.check("work");
    run.exits(1).says(&["main.py"]).never_says(&["exit status"]);
}

#[test]
fn a_crash_behind_a_shell_is_still_named() {
    let project = project("build = 'cc crash.c'\nrun = './a.out 2>&1'")
        .with("crash.c", c_main("raise(SIGSEGV);"));
    project.check_json("crash.c").gives(&["crashed"]).never_says(&["139"]);
}

#[test]
fn a_build_command_that_fails_on_the_reference_too_is_a_grader_error() {
    let suite = "build = 'cc -fno-such-flag *.c -o main'\nrun = './main'\n[[case]]\nname = 'a'\nstdout = ''";
    let project = Project::with_suite(suite).with("work/main.c", "int main(void) {}");
    let run = project.check_json("work");
    run.exits(1).gives(&["build-failed"]).says(&["names no file of the submission"]);

    project.write("suite.toml", format!("reference = 'right.c'\n{suite}"));
    project
        .with("right.c", "int main(void) {}")
        .check_json("work")
        .exits(3)
        .gives(&["grader-error"]);
}
