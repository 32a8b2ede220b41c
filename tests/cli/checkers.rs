//! A suite's own checker, called as a Kattis validator is.

use crate::support::programs::{ECHO, c_main, case, shell};
use crate::support::project::Project;

const ANY_DIVISOR: &str = "import sys
number, answer = (int(open(path).read()) for path in sys.argv[1:3])
given = int(input())
if number % answer == 0 and number % given == 0:
    sys.exit(42)
with open(sys.argv[3] + '/teammessage.txt', 'w') as message:
    message.write(f'{given} does not divide {number}')
sys.exit(43)
";

#[test]
fn a_checker_gets_the_input_the_answer_and_a_folder_for_its_message() {
    let cases = case("even", "12", "3", "") + &case("odd", "15", "3", "");
    let project = Project::with_suite(format!("checker = 'judge.py'\nlanguages = ['c']\n{cases}"))
        .with("judge.py", ANY_DIVISOR)
        .with("two.c", c_main("puts(\"2\");"));
    let run = project.check_json("two.c");
    run.exits(1).gives(&["passed", "wrong-output"]).says(&["2 does not divide 15"]);
}

#[test]
fn a_checker_that_is_missing_or_does_not_build_is_a_mistake_in_the_suite() {
    let project = Project::with_suite(case("a", "", "", "checker = 'judge.c'")).with("echo", ECHO);
    project.check("echo").exits(2).complains(&["judge.c", "suite.toml:5"]);
    project.with("judge.c", "int main(").check("echo").exits(2).complains(&["checker", "judge.c"]);
}

#[test]
fn a_failing_checker_is_neither_a_pass_nor_a_zero() {
    for script in ["exit 0", "exit 1", "kill -ABRT $$", "sleep 100; exit 42"] {
        let suite = case("judged", "a", "a", "checker = 'judge'") + &case("plain", "a", "a", "");
        let project = Project::with_suite(suite).with("judge", shell(script)).with("echo", ECHO);
        let run = project.check_json("echo");
        let report = run.exits(3).gives(&["grader-error", "passed"]).says(&["checker"]).json();
        assert!(report["score"].is_null() && report["cases"][0]["score"].is_null(), "{run}");
    }
}

#[test]
fn a_flood_or_a_crash_fails_whatever_the_checker_would_say() {
    let suite = case("a", "", "", "checker = 'judge'\nlimits.output = '64KiB'");
    let project = Project::with_suite(suite)
        .with("judge", shell("exit 42"))
        .with("flood.c", c_main("for (int i = 0; i < 50000000; i++) putchar('\\n');"))
        .with("crash", shell("kill -SEGV $$"));
    project.check_json("flood.c").exits(1).gives(&["output-limit"]);
    project.check_json("crash").exits(1).gives(&["crashed"]);
}
