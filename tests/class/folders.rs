//! The output folder, beside and among other people's files.

use std::fs;

use super::course::{Course, SCORES, assert_same_reports, course};

#[test]
fn results_inside_the_class_are_not_taken_for_a_student() {
    let project = course();
    for out in ["class/out", "class/out", "class/runs/first", "class/runs/first", "elsewhere"] {
        project.grade(out, &[]).exits(0);
        assert_eq!(project.scores(out), SCORES, "in {out}");
    }
}

#[test]
fn a_folder_whose_files_would_be_written_over_is_refused() {
    let project = course()
        .with("mine/grades.csv", "precious")
        .with("file", "precious")
        .with("gradebook.csv", "student,double\nann,\n");
    project.grade("out", &[]).exits(0);
    let before = project.contents();
    project.grade("mine", &[]).exits(2).complains(&["mine already holds grades.csv"]);
    project.grade("file", &[]).exits(2).complains(&["file is a file"]);
    project
        .grade(".", &["--gradebook", "gradebook.csv"])
        .exits(2)
        .complains(&["written over", "gradebook.csv"]);
    project.grade("class", &[]).exits(2).complains(&["written over class"]);
    project
        .markwell(&["grade", "suite", "out/sources", "--out", "out"])
        .exits(2)
        .complains(&["written over out/sources"]);
    project
        .markwell(&["grade", "suite", "nowhere", "--out", "new"])
        .exits(2)
        .complains(&["nowhere"]);
    assert!(project.contents() == before);
}

#[test]
fn only_markwells_own_files_go_when_a_student_leaves() {
    let project = course().with("out/notes.txt", "mine");
    project.grade("out", &[]).exits(0);
    for name in ["out/students/remarks.html", "out/sources/dan/remarks.txt"] {
        project.write(name, "mine");
    }
    for student in ["cat", "dan"] {
        assert!(project.path(&format!("out/sources/{student}/formula.h")).exists());
        fs::remove_dir_all(project.path(&format!("class/{student}"))).unwrap();
    }
    project.grade("out", &[]).exits(0);
    assert_eq!(project.scores("out"), SCORES[..2]);
    for name in ["students/dan.html", "sources/dan/formula.h", "sources/cat"] {
        assert!(!project.path("out").join(name).exists(), "{name}");
    }
    for name in ["notes.txt", "students/remarks.html", "sources/dan/remarks.txt"] {
        assert_eq!(project.read(&format!("out/{name}")), "mine");
    }
}

#[test]
fn grades_that_were_edited_by_hand_are_kept_aside() {
    let project = course();
    project.grade("out", &[]).exits(0);
    project.edit("out/grades.csv", "cat,1,", "cat,6,");
    let edited = project.read("out/grades.csv");
    assert!(project.grade("out", &[]).exits(0).stderr.contains("out/grades.edited-1.csv"));
    assert_eq!(project.read("out/grades.edited-1.csv"), edited);
    assert_eq!(project.scores("out"), SCORES);
    project.hand_in("cat", "2 * n");
    project.grade("out", &[]).exits(0).never_says(&["edited"]);
}

#[test]
fn every_edited_file_is_kept_and_no_other() {
    let project = course();
    project.grade("out", &[]).exits(0);
    let kept = [
        ("index.html", "index.edited-1.html"),
        ("results.json", "results.edited-1.json"),
        ("students/ann.html", "edited/students/ann.edited-1.html"),
        ("sources/ben/formula.h", "edited/sources/ben/formula.edited-1.h"),
        // Nothing takes the place of these, since their student leaves.
        ("students/dan.html", "students/dan.html"),
        ("sources/dan/formula.h", "sources/dan/formula.h"),
    ];
    kept.iter().for_each(|(name, _)| project.write(&format!("out/{name}"), name));
    fs::remove_dir_all(project.path("class/dan")).unwrap();
    assert_eq!(project.grade("out", &[]).exits(0).stderr.matches("edited-1").count(), 4);
    for (name, place) in kept {
        assert_eq!(project.read(&format!("out/{place}")), name);
        fs::remove_file(project.path("out").join(place)).unwrap();
    }
    project.grade("fresh", &[]).exits(0);
    assert_same_reports(&project, "out", "fresh");
}

#[test]
fn stale_files_go_even_once_the_stored_results_are_removed() {
    let project = course();
    project.grade("out", &[]).exits(0);
    for folder in ["out/markwell-store/results", "class/dan"] {
        fs::remove_dir_all(project.path(folder)).unwrap();
    }
    fs::rename(project.path("class/ann/formula.h"), project.path("class/ann/new.h")).unwrap();
    project.grade("out", &[]).exits(0);
    project.grade("fresh", &[]).exits(0);
    assert_same_reports(&project, "out", "fresh");
}

#[test]
fn a_store_without_a_ledger_takes_its_pages_for_its_own() {
    let project = course();
    project.grade("out", &[]).exits(0);
    fs::remove_file(project.path("out/markwell-store/ledger.jsonl")).unwrap();
    fs::remove_file(project.path("out/grades.csv")).unwrap();
    fs::remove_file(project.path("out/feedback.zip")).unwrap();
    fs::remove_dir_all(project.path("class/dan")).unwrap();
    project.hand_in("cat", "2 * n");
    project.grade("out", &[]).exits(0).never_says(&["edited"]);
    assert!(!project.path("out/sources/dan").exists());
}
