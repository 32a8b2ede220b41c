//! The summary and the class's page show every 0, every missing grade, and a failure that most share.

use std::fs;

use super::course::Course;
use crate::support::project::{Project, Run};

const SUITE: &str = r#"rule = [{ id = "own", forbid.calls = ["abs"], deduct = 9 }]
case = [{ name = "one", stdin = "1\n", stdout = "2" }, { name = "two", stdin = "2\n", stdout = "4" }]
"#;
const RIGHT: &str = "print(2 * int(input()))";
const ALL_CLEAR: &str = "Nothing needs your attention";
const MOST: &str = "Most of the class fails in one way";

fn class(programs: &[&str]) -> Project {
    let project = Project::empty().with("suite/suite.toml", SUITE);
    for (number, program) in programs.iter().enumerate() {
        project.write(&format!("class/s{number:02}/main.py"), program);
    }
    project
}

/// The summary and the page.
fn graded(project: &Project, flags: &[&str]) -> (Run, String) {
    let run = project.grade("out", flags);
    run.exits(0).fits_80_columns();
    (run, project.read("out/index.html"))
}

#[test]
fn every_zero_is_listed_by_its_cause() {
    let breaks_the_rule = "print(abs(2 * int(input())))";
    let programs = [RIGHT, "print(", "print(2)", "1 / 0", "", "print(7)", "def", breaks_the_rule];
    let (run, page) = graded(&class(&programs), &[]);
    let section = page.split("id=\"zeros\"").nth(1).unwrap().split("</section>").next().unwrap();
    for (names, cause) in [
        ("s01 and s06", "The program does not build."),
        ("s03", "The program crashes with ZeroDivisionError."),
        ("s05", "The output is wrong."),
        ("s07", "Broken rules cost all of its points."),
    ] {
        run.says(&[&format!("- {names}: {cause}")]);
        let item = section.split("<li>").find(|item| item.contains(cause)).unwrap();
        assert!(names.split(" and ").all(|name| item.contains(name)), "{item}");
    }
    run.says(&["Scored 0 (6):", "s04"]).never_says(&["s00", "s02", MOST]);
    assert!(!page.contains(ALL_CLEAR) && !section.contains("s02"));
}

#[test]
fn a_failure_that_most_share_gets_a_warning_and_nobody_is_left_out() {
    let (run, page) = graded(&class(&["print("; 13]), &[]);
    run.says(&[MOST, "13 of 13 earn 0. The program does not build.", "s11 and s12"]);
    assert!(page.contains(MOST));
    let (run, _) = graded(&class(&[RIGHT, RIGHT, "print(2)", "print(2)", "print(2)"]), &[]);
    run.says(&[MOST, "3 of 5 first fail at \"two\""]).never_says(&["Scored 0"]);
}

#[test]
fn a_score_set_by_hand_settles_a_zero_and_a_review() {
    let project = class(&[RIGHT, "print("]).with("class/ann/note.txt", "ill");
    assert!(!graded(&project, &[]).1.contains(ALL_CLEAR));
    project.write("by-hand.csv", "student,score,comment\nann,2,seen\ns01,0,seen\n");
    let (run, page) = graded(&project, &["--adjustments", "by-hand.csv"]);
    run.says(&["- s01: The score was set by hand."]).never_says(&["to look at"]);
    assert!(page.contains(ALL_CLEAR));
}

#[test]
fn a_student_with_no_grade_is_shown_with_the_reason() {
    let project = class(&[RIGHT, "print(5)"]).with("class/s01/other.py", "print(7)");
    fs::rename(project.path("class/s01/main.py"), project.path("class/s01/first.py")).unwrap();
    let (run, page) = graded(&project, &[]);
    run.says(&["Graded 1 of 2", "No grade until a person gives one (1): - s01:", "other.py"]);
    assert!(page.contains("<dt>No grade</dt><dd><b>1</b>") && !page.contains("id=\"zeros\""));
}
