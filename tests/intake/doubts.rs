//! Where a grade could be somebody else's, or the wrong work's, none is given without a word.

use super::course::course;
use crate::support::project::Project;

const WORKSHEET: &str =
    "Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (submission)";

#[test]
fn teams_whose_names_differ_only_in_signs_stay_apart() {
    let rows = "Participant 17,Ann Lee,Submitted,Team C++,,100,-\nParticipant 18,Bob Ray,No submission,Team C#,,100,-";
    let project = course(&[("Team C++_5_assignsubmission_file/main.sh", 100)])
        .with("g.csv", format!("{WORKSHEET}\n{rows}\n"));
    project.grade("class", &["--gradebook", "g.csv"]).exits(0);
    assert!(project.read("out/gradebook.csv").contains("Team C#,,100"));
}

#[test]
fn an_export_with_a_row_added_is_still_scaled() {
    let rows = "Participant 17,Ann Lee,Submitted,,,10,-\nAverage,,,,,,";
    let project = course(&[("Ann Lee_17_assignsubmission_file/main.sh", 50)])
        .with("g.csv", format!("{WORKSHEET}\n{rows}\n"));
    project.grade("class", &["--gradebook", "g.csv", "--column", "Grade"]).exits(0);
    assert!(project.read("out/gradebook.csv").contains("Submitted,,5,10"));
}

#[test]
fn a_time_that_cannot_be_read_waives_no_penalty() {
    let project = course(&[
        ("1-9 - Ann Lee - 3-12-2026 926 PM/main.sh", 100),
        ("2-9 - Bob Ray - 3-13-2026 926 PM/main.sh", 100),
    ]);
    project.grade("class", &["--due=2026-03-10", "--time-zone=UTC", "--late-penalty=10%"]).exits(0);
    assert_eq!(project.grades(&["score", "status"]), ["|review", "70|graded"]);
}

#[test]
fn a_later_attempt_that_earns_nothing_is_no_zero() {
    let project = course(&[
        ("Lab_ann_attempt_2026-03-04-10-00-00_main.sh", 100),
        ("Lab_ann_attempt_2026-03-04-11-00-00_main.sh", 0),
    ]);
    project.grade("class", &[]).exits(0);
    assert_eq!(project.grades(&["score", "status"]), ["|review"]);
}

#[test]
fn an_earlier_upload_that_does_better_is_for_a_person() {
    let project = course(&[("doejane_4821_11_main.sh", 100), ("doejane_4821_12_main-1.sh", 20)]);
    project.grade("class", &[]).exits(0).says(&["main.sh as the copy"]);
    assert_eq!(project.grades(&["score", "status"]), ["|review"]);
    let project = Project::with_suite("[[case]]\nname = 'a'\nstdout = 'hi'")
        .with("class/doejane_4821_11_main.py", "print('hi')")
        .with("class/doejane_4821_12_main-1.py", "print('no')");
    project.grade("class", &[]).exits(0);
    assert_eq!(project.grades(&["score", "status"]), ["|review"]);
}

#[test]
fn code_that_python_imports_from_a_zip_does_not_escape_the_rules() {
    let suite =
        "rule = [{ id = 'r', forbid.calls = ['sorted'] }]\ncase = [{ name = 'a', stdout = '[1]' }]";
    let project = Project::with_suite(suite)
        .with("work/main.py", "import sys\nsys.path.append('lib.zip')\nimport work")
        .pack("save('work/lib.zip', zipped({'work.py': 'print(sorted([1]))'}))");
    project.check("work").exits(1).says(&["Marked for review: lib.zip can hide code"]);
}

#[test]
fn nobody_vanishes_for_the_look_of_their_names() {
    let project =
        course(&[("hw_3_2601_ann.sh", 0), ("hw_3_2602_bob.sh", 0), ("hw_3_2603_cy.sh", 0)]);
    project.grade("class", &[]).exits(0);
    assert_eq!(project.scores().len(), 3);
    let project = course(&[("bob/main.sh", 0)])
        .with("class/ann/main.c", "")
        .with("class/ann/markwell-store/a", "");
    project.grade("class", &[]).exits(0);
    assert_eq!(project.grades(&["student"]), ["ann", "bob"]);
}

#[test]
fn a_file_sent_again_wins_and_two_programs_get_no_zero() {
    let project = Project::with_suite("[[case]]\nname = \"a\"\nstdout = \"hi\"\n")
        .with("class/ann_101_11_lab.py", "print('no')")
        .with("class/ann_101_12_lab-1.py", "print('hi')")
        .with("class/bob_102_13_lab.py", "print('ho')")
        .with("class/bob_102_14_plot.py", "print('no')")
        .with("a.csv", "student,score\n102,1\n");
    project.grade("class", &[]).exits(0);
    assert_eq!(project.grades(&["score", "status"]), ["1|graded", "|review"]);
    project.grade("class", &["--adjustments=a.csv"]).exits(0);
    assert_eq!(project.grades(&["score", "status"]), ["1|graded", "1|graded"]);
}

#[test]
fn a_forgotten_bless_is_pointed_out() {
    let suite = |input: &str| {
        format!("reference = \"r.py\"\n[[case]]\nname = \"a\"\nstdin = \"{input}\"\n")
    };
    let project = Project::with_suite(suite("1"))
        .with("r.py", "print(input())")
        .with("class/ann.py", "print(input())");
    project.bless().exits(0);
    project.grade("class", &[]).exits(0).never_says(&["bless"]);
    project.write("suite.toml", suite("2"));
    project.grade("class", &[]).warns(&["the reference itself fails 1 case"]);
}
