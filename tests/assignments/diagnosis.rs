//! Audits, fuzzing and generated cases for the built-in assignments.

use std::fs;

use super::variants::{ASSIGNMENTS, in_repository};
use crate::support::project::Project;

fn example(path: &str) -> String {
    in_repository(&format!("examples/{path}")).to_str().unwrap().to_owned()
}

#[test]
fn the_cases_stop_every_named_mistake() {
    for (name, ..) in ASSIGNMENTS {
        Project::empty()
            .markwell(&["audit", name])
            .exits(0)
            .says(&["The cases stop"])
            .fits_80_columns();
    }
}

#[test]
fn fuzz_finds_no_failure_in_a_right_solution() {
    for (name, solution, _) in ASSIGNMENTS {
        let run = Project::empty().markwell(&[
            "fuzz",
            name,
            &example(solution),
            "--runs=100",
            "--format=json",
        ]);
        let report = run.exits(0).json();
        assert!(report["runs"] == 100 && report["failure"].is_null(), "{run}");
    }
}

#[test]
fn every_case_that_audit_offers_stops_its_mistake() {
    for name in ["sokoban", "chess"] {
        let top = format!("reference = \"builtin:{name}\"\n");
        let project = Project::with_suite(format!("{top}[[generated]]\ncount = 1\nseed = 1\n"));
        let audit = project.markwell(&["audit", "."]);
        audit.exits(1).never_says(&["No generated input"]);
        let offers = &audit.stdout[audit.stdout.find("\n# ").unwrap()..];
        project.write("cases/offers.toml", offers.split("\nAgainst these").next().unwrap());
        project.markwell(&["audit", "."]).exits(0);
        project.markwell(&["bless", ".", "--check"]).exits(0);
    }
}

#[test]
fn generated_cases_catch_hard_coding_and_allow_free_wording() {
    let suite = |seed: &str| {
        format!("reference = \"builtin:sokoban\"\n[[generated]]\ncount = 60\nseed = {seed}\n")
    };
    let project = Project::with_suite(suite("\"a secret\""));
    project.check_json(&example("sokoban/correct.c")).exits(0).scores(60.0, 60.0);
    let verdicts = || {
        project
            .check_json(&example("sokoban/boxman.c"))
            .exits(1)
            .never_says(&["WWW", "behaves"])
            .of_each_case("verdict")
    };
    let first = verdicts();
    assert_eq!(verdicts(), first);
    project.write("suite.toml", suite("7"));
    assert_ne!(verdicts(), first);
    project.write("suite.toml", suite("7\ntopic = \"pushes\""));
    project.check(".").exits(2).complains(&["did you mean `pushing`?"]);
}

#[test]
fn a_mistake_without_a_name_gets_the_smallest_game_alone() {
    let right = fs::read_to_string(example("sokoban/correct.c")).unwrap();
    // It agrees with box-ignores-inner-walls on three sides out of four.
    let edit = "(move == UP ? IS_WALL(box_row - 1, box_column) : IS_OUTER_WALL(box_row + row_step, box_column + column_step))";
    let project = Project::empty().with(
        "boxman.c",
        right.replace("IS_WALL(box_row + row_step, box_column + column_step)", edit),
    );
    for command in ["check", "fuzz"] {
        let run = project.markwell(&[command, "sokoban", "boxman.c"]);
        run.exits(1).fits_80_columns().never_says(&["behaves as if"]);
        run.says(&["It first goes wrong at move 1", "before expected yours"]);
    }
}

#[test]
fn a_misspelt_message_is_marked_and_told_once() {
    let right = fs::read_to_string(example("sokoban/correct.c")).unwrap();
    let project = Project::empty().with("boxman.c", right.replace("Box blocked", "box blocked"));
    let run = project.markwell(&["check", "sokoban", "boxman.c"]);
    run.says(&["Smallest game", "^", "and 23 more like it"]).fits_80_columns();
    assert_eq!(run.count("differs only in letter case"), 1);
}
