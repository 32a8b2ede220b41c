//! The built-in assignments, graded as students would have them graded.

mod any_layout;
mod diagnosis;
mod grading;
mod handouts;
mod sokoban_rules;
mod variants;

use crate::support::project::{Project, Run};
use variants::{ASSIGNMENTS, in_repository};

#[test]
fn list_names_every_assignment() {
    let listed = Project::empty().markwell(&["list"]).stdout;
    let names: Vec<&str> = listed
        .lines()
        .filter_map(|line| line.split(' ').next())
        .filter(|name| !name.is_empty())
        .collect();
    assert_eq!(names, ["chess", "chess-any-layout", "chess-pieces", "pacman", "sokoban", "tetris"]);
}

#[test]
fn the_expected_outputs_are_what_the_references_print() {
    for (name, ..) in ASSIGNMENTS {
        let folder = in_repository(&format!("specs/{name}"));
        for suite in [name, folder.to_str().unwrap()] {
            Project::empty()
                .markwell(&["bless", suite, "--check"])
                .exits(0)
                .never_says(&["orphan"]);
        }
    }
}

#[test]
fn solutions_written_from_the_handouts_get_full_marks() {
    for (name, solution, score) in ASSIGNMENTS {
        let path = in_repository(&format!("examples/{solution}"));
        Project::empty()
            .markwell(&["check", name, path.to_str().unwrap(), "--format=json"])
            .exits(0)
            .scores(score, 100.0);
    }
}

#[test]
fn untouched_starters_are_graded_without_a_grader_error() {
    for (name, ..) in ASSIGNMENTS {
        let project = Project::empty();
        project.markwell(&["init", name]).exits(0);
        let report = project.markwell(&["check", name, ".", "--format=json"]).exits(1).json();
        assert!(report["message"].is_null(), "{name} does not build: {}", report["feedback"]);
        assert!(
            report["score"].as_f64().unwrap() < 20.0,
            "{name} gives {} for nothing",
            report["score"]
        );
    }
}

#[test]
fn references_refuse_input_outside_their_contract() {
    for (name, input, complaint) in [
        ("sokoban", "1 5 7\n1 1\n", "line 2"),
        ("chess-pieces", "moves 4 4\n", "line 1"),
        ("chess", "l\n", "save.txt"),
        ("pacman", "X\n", "line 1"),
        ("tetris", "J\n", "line 1"),
    ] {
        let project = Project::empty().with("save.txt", "not a game\n");
        let run = Run::of(project.command("markwell").args(["play", name]).write_stdin(input));
        assert!(run.exits(2).stderr.contains(complaint), "{run}");
    }
}
