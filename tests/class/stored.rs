//! `stored/` is an output folder in format 1. Every later markwell must read it: never write it again.

use std::path::Path;

use super::course::{Course, course};
use crate::support::project::{Project, Run};

fn with_sample(project: Project) -> Project {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/class/stored");
    Run::of(project.command("cp").arg("-R").arg(sample).arg("old")).exits(0);
    project
}

#[test]
fn the_first_format_is_still_read_whole() {
    let project = with_sample(Project::empty());
    project.markwell(&["merge", "old", "--out", "out"]).exits(0);
    assert_eq!(project.scores("out"), ["ann 6", "ben 0", "cat 0", "dan 0", "eve "]);
    assert_eq!(project.column("out", "status")[3..], ["dan review", "eve review"]);
    for (student, phrase) in [
        ("ann", "goto"),
        ("ben", "segmentation fault"),
        ("ben", "behaves as if"),
        ("cat", "does not compile"),
    ] {
        assert!(
            project.read(&format!("out/students/{student}.html")).contains(phrase),
            "{student}: {phrase}"
        );
    }
}

#[test]
fn grades_of_an_earlier_markwell_are_made_again_and_compared() {
    let project = with_sample(course());
    project.grade("old", &[]).exits(0).says(&["Ran 12 cases", "ann: 6 / 7 -> 7 / 7"]);
}

#[test]
fn a_newer_format_is_refused_and_left_alone() {
    let project = with_sample(course());
    project.write("old/markwell-store/format.json", r#"{"format": 999, "more": true}"#);
    project.write("old/markwell-store/lock", "");
    let before = project.contents();
    for run in [project.grade("old", &[]), project.markwell(&["merge", "old", "--out", "out"])] {
        run.exits(2).complains(&["old have format 999", "Upgrade markwell"]);
    }
    assert!(project.contents() == before);
}
