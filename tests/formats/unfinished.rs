//! However grading fails, each service gets a valid report that is neither a pass nor a zero.

use std::process::Stdio;
use std::time::{Duration, Instant};

use serde_json::json;

use super::*;

const RIGHT: &str = "int puts(const char *); int main(void) { puts(\"a\"); }";

#[track_caller]
fn assert_no_grade(all: &Value, blame: &str) {
    every_service_says(all, &["No score", blame]);
    assert!(column(&all["junit"]["tests"], "status").as_array().unwrap().contains(&json!("error")));
    assert!(column(&all["tap"]["tests"], "status").as_array().unwrap().contains(&json!("not ok")));
    assert_eq!(all["github"][0]["name"], "error");
    let results = &all["gradescope"];
    assert_eq!((results.get("score"), &results["extra_data"]["complete"]), (None, &json!(false)));
    assert_eq!(results["tests"].as_array().unwrap().last().unwrap()["visibility"], "hidden");
    assert_eq!(all["classroom50"]["max-score"], 0);
}

#[test]
fn a_missing_compiler_is_not_the_students_fault() {
    let project = Project::with_suite("case = [{ name = 'a', stdout = 'a' }]").with("a.c", RIGHT);
    let mut command = markwell(&project);
    command.args(in_every_format("a.c")).env("PATH", "/nowhere");
    run(command).exits(3);
    assert_no_grade(&parsed(&project), "not your fault");
}

#[test]
fn one_failing_checker_leaves_no_score_beside_a_passed_case() {
    let suite =
        "case = [{ name = 'a', stdout = 'a' }, { name = 'b', stdout = '', checker = 'judge.c' }]";
    let project =
        Project::with_suite(suite).with("a.c", RIGHT).with("judge.c", "int main(void) {}");
    let all = reports(&project, "a.c", 3);
    assert_no_grade(&all, "not your fault");
    assert_eq!(column(&all["gradescope"]["tests"], "score"), json!([1, null, 0]));
}

#[test]
fn a_broken_suite_is_reported_without_its_text() {
    let suite = "case = [{ name = 'a', hidden = true, stdout = 'SECRET' oops }]";
    let project = Project::with_suite(suite).with("a.c", RIGHT);
    let all = reports(&project, "a.c", 2);
    assert_no_grade(&all, "course's setup");
    assert!(!words(&all).contains("SECRET"));
}

#[test]
fn a_killed_grader_leaves_reports_that_say_so() {
    let suite = "case = [{ name = 'a', stdout = 'a', limits.wall = '2min' }]";
    let project =
        Project::with_suite(suite).with("a.c", "int pause(void); int main(void) { pause(); }");
    project.write(".reports/classroom50", "an earlier run's full marks");
    let mut command = markwell(&project);
    let mut grader = command.args(in_every_format("a.c")).stdout(Stdio::null()).spawn().unwrap();
    let start = Instant::now();
    while raw(&project, "classroom50").contains("earlier")
        && start.elapsed() < crate::support::project::TIMEOUT
    {
        std::thread::sleep(Duration::from_millis(10));
    }
    grader.kill().and_then(|()| grader.wait()).unwrap();
    assert_no_grade(&parsed(&project), "stopped before it finished");
}
