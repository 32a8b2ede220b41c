//! Scores, for a program that fails the cases whose letters are given.

use super::{CURRENT, check, import, package};
use crate::support::project::Project;

const CASES: [&str; 6] =
    ["sample/s", "secret/g1/a", "secret/g1/b", "secret/g2/c", "secret/g2/d", "secret/g3/e"];

fn scores(project: &Project, most: f64, rows: &[(&str, f64)]) {
    for (fails, score) in rows {
        check(project, &format!("tr -d {fails}")).scores(*score, most);
    }
}

fn legacy(top: &str, secret: &str) -> Project {
    package("type: scoring", &CASES)
        .with("p/data/testdata.yaml", top)
        .with("p/data/sample/testdata.yaml", "accept_score: 0\ngrader_flags: first_error")
        .with("p/data/secret/testdata.yaml", secret)
        .with("p/data/secret/g1/testdata.yaml", "grader_flags: min\naccept_score: 30")
        .with(
            "p/data/secret/g2/testdata.yaml",
            "grader_flags: avg always_accept\naccept_score: 50\non_reject: continue",
        )
        .with("p/data/secret/g3/testdata.yaml", "grader_flags: sum\naccept_score: 20")
}

#[test]
fn legacy_subtasks_score_apart() {
    let project = legacy(
        "on_reject: continue\ngrader_flags: ignore_sample",
        "grader_flags: accept_if_any_accepted",
    );
    import(&project).exits(0).never_says(&["Not as on Kattis"]);
    let draft = "problem_format_version: 2023-07-draft\ntype: scoring";
    project.write("p/problem.yaml", draft);
    project.markwell(&["import", "kattis", "p", "draft"]).exits(0);
    assert_eq!(
        project.read("draft/suite.toml").replace("2023-07-draft", "legacy"),
        project.read("s/suite.toml")
    );
    scores(&project, 100.0, &[("z", 100.0), ("s", 100.0), ("a", 70.0), ("c", 75.0), ("be", 50.0)]);
}

#[test]
fn legacy_judging_stops_at_a_rejection_unless_told_to_go_on() {
    let project = legacy("", "grader_flags: always_accept");
    import(&project).exits(0).never_says(&["Not as on Kattis"]);
    scores(&project, 100.0, &[("s", 0.0), ("a", 0.0), ("c", 75.0), ("e", 80.0)]);
}

#[test]
fn current_groups_have_their_aggregations_and_requirements() {
    let project = package(&format!("{CURRENT}type: scoring"), &CASES)
        .with("p/data/secret/g1/test_group.yaml", "max_score: 30\nrequire_pass: sample")
        .with("p/data/secret/g2/test_group.yaml", "max_score: 50\nscore_aggregation: sum")
        .with("p/data/secret/g3/test_group.yaml", "max_score: 20\nrequire_pass: [secret/g1]");
    import(&project).exits(0).never_says(&["Not as on Kattis"]);
    scores(&project, 100.0, &[("z", 100.0), ("s", 50.0), ("a", 50.0), ("c", 75.0), ("e", 80.0)]);

    let flat = package(&format!("{CURRENT}type: scoring"), &["sample/s", "secret/a", "secret/b"]);
    import(&flat).exits(0);
    scores(&flat, 100.0, &[("s", 100.0), ("a", 50.0)]);
}

#[test]
fn scoring_that_cannot_be_carried_over_is_named() {
    for (settings, phrase) in [
        ("grading: custom", "the package's own grader"),
        ("grader_flags: max", "takes the highest score"),
        ("grader_flags: always_accept", "before the first failure"),
        ("reject_score: 1", "gives a failed case a score"),
    ] {
        let project = package("type: scoring", &["secret/a", "secret/b"]);
        import(&project.with("p/data/secret/testdata.yaml", settings)).exits(0).says(&[phrase]);
    }
    let project = package("type: scoring\ngrading: {objective: min}", &["secret/a"]);
    import(&project).says(&["a lower score is better"]);
    assert!(project.read("s/suite.toml").contains("# - On Kattis a lower score is better"));
}

#[test]
fn a_folder_without_its_settings_is_no_group() {
    let cases = ["secret/x/a", "secret/y/b", "secret/y/c", "secret/y/z/d"];
    let project = package(&format!("{CURRENT}type: scoring"), &cases);
    import(&project).exits(0);
    scores(&project, 100.0, &[("a", 75.0), ("bd", 50.0)]);
}
