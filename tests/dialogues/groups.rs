//! Groups that earn their points only as a whole, or only after others.

use crate::support::programs::shell;
use crate::support::project::Project;

const SUITE: &str = "
group = [
  { name = 'small', points = 30, all_or_nothing = true },
  { name = 'large', points = 60, requires = ['small'] },
  { name = 'free', points = 10 },
]
case = [
  { name = 'a', group = 'small', stdin = 'a', stdout = 'a' },
  { name = 'b', group = 'small', stdin = 'b', stdout = 'b' },
  { name = 'c', group = 'large', stdin = 'c', stdout = 'c' },
  { name = 'd', group = 'large', stdin = 'd', stdout = 'd' },
  { name = 'e', group = 'free', stdin = 'e', stdout = 'e' },
  { name = 'f', group = 'small', stdin = 'f', stdout = 'never', bonus = true },
]";

#[test]
fn a_failed_case_costs_its_whole_group_and_those_that_require_it() {
    let project = Project::with_suite(SUITE);
    for (fails, score) in [("z", 100.0), ("a", 10.0), ("c", 70.0), ("e", 90.0)] {
        project.write("program", shell(&format!("tr -d {fails}")));
        project.check_json("program").scores(score, 100.0);
    }
    project.write("program", shell("tr -d a"));
    let note = "earn nothing in \"small\" and \"large\" until every case in \"small\" passes";
    project.check("program").says(&[note]);
    project.markwell(&["bundle", "student", ".", "--output", "out"]).exits(0);
    project.markwell(&["check", "out", "program", "--format", "json"]).scores(10.0, 100.0);
}

#[test]
fn a_class_is_scored_anew_when_a_requirement_changes() {
    let project =
        Project::with_suite(SUITE).with("class/ada/main.py", "print(input().replace('a', ''))");
    let score = || {
        project.markwell(&["grade", ".", "class", "--out", "graded"]).exits(0);
        let results: serde_json::Value = project.read("graded/results.json").parse().unwrap();
        results["students"][0]["score"].as_f64()
    };
    assert_eq!(score(), Some(10.0));
    project.write("suite.toml", SUITE.replace(", requires = ['small']", ""));
    assert_eq!(score(), Some(70.0));
}

#[test]
fn an_unknown_requirement_is_refused() {
    let project = Project::with_suite(SUITE.replace("['small']", "['smal']"));
    project.check(".").exits(2).complains(&["did you mean `small`"]);
}
