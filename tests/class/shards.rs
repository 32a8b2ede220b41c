//! `--shard` and `merge`.

use std::fs;

use super::course::{Course, SCORES, assert_same_reports, course};
use crate::support::project::{Project, Run};

fn merge(project: &Project, shards: &[&str]) -> Run {
    project.markwell(&[&["merge", "--out", "all"], shards].concat())
}

#[test]
fn merged_shards_are_the_same_as_one_run() {
    let project = course().with("class/eve/essay.pdf", "%PDF");
    project.grade("whole", &[]).exits(0);
    for number in 1..=3 {
        project.grade(&format!("s{number}"), &["--shard", &format!("{number}/3")]).exits(0);
    }
    assert_eq!(project.scores("s1"), [SCORES[0], SCORES[3]]);
    fs::rename(project.path("class"), project.path("away")).unwrap();
    merge(&project, &["s3", "s1", "s2"]).exits(0).says(&[
        "Graded 5 submissions",
        "eve:",
        "all/index.html",
    ]);
    assert_same_reports(&project, "all", "whole");
    fs::rename(project.path("away"), project.path("class")).unwrap();
    project.grade("all", &[]).says(&["Nothing had to be run again."]);
}

#[test]
fn merge_names_the_shards_that_are_missing_doubled_or_mismatched() {
    let project = course();
    let shard = |out: &str, which: &str| {
        project.grade(out, &["--shard", which]).exits(0);
    };
    shard("first", "1/2");
    shard("second", "2/2");
    shard("empty", "5/5");
    project.hand_in("ann", "n");
    shard("later", "2/2");
    project.hand_in("eve", "n");
    shard("larger", "2/2");
    project.edit("suite/suite.toml", "points = 2", "points = 3");
    shard("repriced", "2/2");
    let refuses = |shards: &[&str], reason: &str| {
        merge(&project, shards).exits(2).complains(&[reason]);
    };
    refuses(&["first"], "shard 2/2 is missing");
    refuses(&["empty"], "shards 1/5, 2/5, 3/5 and 4/5 are missing");
    refuses(&["first", "second", "./second"], "second and ./second are both shard 2/2");
    refuses(&["first", "empty"], "first and empty split the class differently");
    refuses(&["first", "later"], "first and later are of different downloads");
    refuses(&["first", "larger"], "they disagree about eve");
    refuses(
        &["first", "repriced"],
        "first and repriced were graded with different versions of the suite",
    );
    refuses(&["first", "class"], "class was not written by `markwell grade`");
    project.edit("later/markwell-store/finished.json", env!("CARGO_PKG_VERSION"), "0.0.1");
    refuses(&["first", "later"], "different versions of markwell");
    fs::remove_file(project.path("second/markwell-store/results/ben.json")).unwrap();
    refuses(&["first", "second"], "the result of ben in second is missing");
    project
        .markwell(&["merge", "first", "second", "--out", "first"])
        .exits(2)
        .complains(&["written over first"]);
    assert!(!project.path("all/grades.csv").exists());
}

#[test]
fn what_is_revealed_changes_without_a_run_and_survives_a_merge() {
    let suspect = r#""suspects":[{"place":{"file":"main.sh","line":1,"text":"wrong"},"kind":"wording",
        "evidence":{"Edit":{"before":["wrong"],"after":["mended"]}},"context":[],"position":0}]"#;
    let project = course();
    let (suite, stored) = (project.read("suite/suite.toml"), "out/markwell-store/results/ben.json");
    project.grade("out", &[]).exits(0);
    let result = project.read(stored);
    for (reveal, told) in
        [("edit", [true, true]), ("line", [true, false]), ("none", [false, false])]
    {
        project.write("suite/suite.toml", format!("reveal = '{reveal}'\n{suite}"));
        project.grade("out", &[]).says(&["Nothing had to be run again."]);
        project.write(stored, result.replace(r#""suspects":[]"#, suspect));
        merge(&project, &["out"]).exits(0);
        let page = project.read("all/students/ben.html");
        assert_eq!(["line 1 of main.sh", "mended"].map(|it| page.contains(it)), told, "{reveal}");
        assert!(
            ["all/results.json", "all/index.html"]
                .iter()
                .all(|it| project.read(it).contains("mended"))
        );
    }
    project.grade("first", &["--shard", "1/2"]).exits(0);
    project.write("suite/suite.toml", suite);
    project.grade("second", &["--shard", "2/2"]).exits(0);
    merge(&project, &["first", "second"]).exits(2).complains(&["different versions of the suite"]);
}

#[test]
fn an_incomplete_grade_stays_incomplete_when_merged() {
    let project = course();
    project.edit("suite/suite.toml", "sh main.sh", "no-such-interpreter main.sh");
    project.grade("s1", &["--shard", "1/2"]).exits(3);
    project.grade("s2", &["--shard", "2/2"]).exits(3);
    merge(&project, &["s1", "s2"]).exits(3).says(&["ann, ben, cat and dan: The grader failed"]);
    assert_eq!(project.scores("all"), ["ann ", "ben ", "cat ", "dan "]);
}

#[test]
fn a_shard_is_counted_from_one() {
    for shard in ["0/2", "3/2", "1/0", "2", "a/b"] {
        course().grade("out", &["--shard", shard]).exits(2).complains(&["I from 1 to N"]);
    }
}

#[test]
fn adjustments_and_the_gradebook_are_for_the_merge() {
    let project = course()
        .with("adjustments.csv", "student,points,comment\ncat,2,Shown in person\n")
        .with("gradebook.csv", "student,double\nann,\nben,\ncat,\ndan,\nzoe,\n");
    let flags =
        ["--adjustments", "adjustments.csv", "--gradebook", "gradebook.csv", "--column", "double"];
    project
        .grade("s1", &[&["--shard", "1/2"], &flags[..2]].concat())
        .exits(2)
        .complains(&["cannot be used with"]);
    project.grade("s1", &["--shard", "1/2"]).exits(0);
    project.grade("s2", &["--shard", "2/2"]).exits(0);
    merge(&project, &[&["s1", "s2"], &flags[..]].concat())
        .exits(0)
        .says(&["Upload all/", "no submission (1): zoe"]);
    project.grade("whole", &flags).exits(0);
    assert_eq!(project.scores("all")[2], "cat 3");
    assert!(project.read("all/students/cat.html").contains("Shown in person"));
    assert_same_reports(&project, "all", "whole");

    let filled =
        |out: &str| project.reports(out).values().filter(|text| text.contains("\nzoe,")).count();
    assert_eq!(filled("whole"), 1);
    project.grade("whole", &[]).exits(0).says(&["cat: 3 / 7 -> 1 / 7"]);
    assert_eq!(filled("whole"), 0, "a gradebook with the former grades is left");
}
