//! Deadlines, penalties and extensions. Toronto's clocks go forward on 8 March 2026.

use super::course::{SUITE, course, scoring};
use crate::support::project::Project;

const DUE: &str = "due = '2026-03-07 17:00'\ntime_zone = 'America/Toronto'";

/// A Blackboard class in which everyone earns 50, and hands in on a day of March.
fn handed_in(late: &str, times: &[(&str, &str)]) -> Project {
    let project = Project::with_suite(format!("{SUITE}\n[late]\n{late}"));
    for (login, time) in times {
        project.write(&format!("class/Lab_{login}_attempt_2026-03-{time}_main.sh"), scoring(50));
    }
    project
}

#[test]
fn a_share_goes_for_each_24_hours_begun_and_all_after_48() {
    let times = [
        ("a", "07-17-00-00"),
        ("b", "07-17-00-01"),
        ("c", "08-18-00-00"),
        ("d", "08-18-00-01"),
        ("e", "09-18-00-00"),
        ("f", "09-18-00-01"),
    ];
    let project =
        handed_in(&format!("{DUE}\npenalty = '10%'\nper = '24h'\nrefuse_after = '48h'"), &times);
    project.grade("class", &[]).exits(0).says(&["refused, being 48 hours 1 second late"]);
    assert_eq!(project.scores(), ["a|50", "b|45", "c|45", "d|40", "e|40", "f|0"]);

    let moved = project.grade("class", &["--due", "2026-03-09T22:00Z"]);
    moved.exits(0).says(&["Nothing had to be run again"]);
    assert_eq!(project.scores(), ["a|50", "b|50", "c|50", "d|50", "e|50", "f|45"]);
}

#[test]
fn a_period_in_days_ends_at_the_deadlines_time_of_day() {
    let times =
        [("a", "08-17-00-00"), ("b", "08-17-00-01"), ("c", "09-17-00-00"), ("d", "09-17-00-01")];
    let project =
        handed_in(&format!("{DUE}\npenalty = '10%'\nper = '1d'\nrefuse_after = '2d'"), &times);
    project.grade("class", &[]).exits(0);
    assert_eq!(project.scores(), ["a|45", "b|40", "c|40", "d|0"]);
    project.markwell(&["merge", "out", "--out", "merged"]).exits(0);
    assert_eq!(project.read("merged/grades.csv"), project.read("out/grades.csv"));
}

#[test]
fn a_penalty_can_be_in_points_with_a_grace_and_a_cap() {
    let times =
        [("a", "07-17-15-00"), ("b", "07-17-16-00"), ("c", "07-18-01-00"), ("d", "20-00-00-00")];
    let rule = "due = 2026-03-07T17:00:00-05:00\npenalty = '2.5 points'\nper = '1h'\ngrace = '15min'\nmax_penalty = '50%'";
    let project = handed_in(rule, &times);
    project.grade("class", &[]).exits(2).complains(&["--time-zone"]);
    project.grade("class", &["--time-zone", "America/Toronto"]).exits(0);
    assert_eq!(project.scores(), ["a|50", "b|47.5", "c|45", "d|25"]);
}

#[test]
fn the_built_in_sokoban_takes_its_deadline_and_share_from_flags() {
    let project = Project::empty().with("class/Lab_a_attempt_2026-03-09-17-00-01_boxman.c", "");
    let flags =
        ["--due=2026-03-07 17:00", "--time-zone=UTC", "--late-penalty=10%", "--no-diagnosis"];
    let run =
        project.markwell(&[&["grade", "sokoban", "class", "--out", "out"][..], &flags].concat());
    run.exits(0).says(&["refused, being 48 hours 1 second late"]);
}

#[test]
fn an_extension_is_a_date_or_a_length_and_whole_days_keep_the_hour() {
    let times = ["a", "b", "c", "d", "e"].map(|login| (login, "08-17-30-00"));
    let project = handed_in(&format!("{DUE}\npenalty = '10%'"), &times).with(
        "e.csv",
        "Student;Due;Extension;Reason\nA;8.3.2026;;ill\nb;;24h 30min;\nc;;1 day;\nd;;;ill\nzed;;2d;\n",
    );
    let run = project.grade("class", &["--extensions", "e.csv"]);
    run.exits(0).warns(&[
        "line 5: the row gives a reason but no time",
        "e.csv, line 6: no submission is by zed",
    ]);
    assert_eq!(project.scores(), ["a|50", "b|50", "c|45", "d|45", "e|45"]);

    for (rows, complaint) in [
        ("student,due\na,3/4/2026", "line 2: in \"3/4/2026\", the day could be the month"),
        ("student,extension\na,2", "line 2: \"2\" is not an extension"),
        ("student,days\na,2\na,3", "line 3: an earlier row"),
        ("student,until\na,2026-03-09", "no header row"),
    ] {
        project.write("e.csv", rows);
        project.grade("class", &["--extensions", "e.csv"]).exits(2).complains(&[complaint]);
    }
}

#[test]
fn lateness_that_cannot_be_measured_is_left_to_a_person() {
    let project = course(&[("ada_11_901_main.sh", 50), ("bo_LATE_12_902_main.sh", 50)]);
    project.grade("class", &[]).exits(0).says(&["marked late; nothing was taken off"]);
    assert_eq!(project.scores(), ["11|50", "12|50"]);
    let flags = ["--due", "2026-03-07", "--time-zone", "UTC", "--late-penalty", "10%"];
    project.grade("class", &flags).exits(0).says(&["not by how much"]);
    assert_eq!(project.scores(), ["11|50", "12|"]);
    project.write("e.csv", "student,handed_in\nbo,2026-03-09 08:00\n");
    project.grade("class", &[&flags[..], &["--extensions", "e.csv"]].concat()).exits(0);
    assert_eq!(project.scores(), ["11|50", "12|40"]);

    let twice = handed_in(
        &format!("{DUE}\nrefuse_after = '48h'"),
        &[("a", "01-00-00-00"), ("a", "20-00-00-00")],
    );
    twice.grade("class", &[]).exits(0).says(&["an earlier one is not"]);
    assert_eq!(twice.scores(), ["a|"]);
}

#[test]
fn a_moodle_worksheet_supplies_the_times() {
    let project = course(&[("Ada B_1_assignsubmission_file/main.sh", 50), ("Bo C_2_assignsubmission_file/main.sh", 50)]).with(
        "book.csv",
        "Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission)
Participant 1,Ada B,Submitted,,100,\"Sunday, 8 March 2026, 12:05 AM\"
Participant 2,Bo C,Submitted - Extension granted until: Monday,,100,\"Sunday, 8 March 2026, 9:00 AM\"\n",
    );
    let flags = ["--due", "2026-03-07", "--time-zone", "UTC", "--late-penalty", "10%"];
    project.grade("class", &flags).exits(0).warns(&["No time is known for 2 submissions"]);
    project.grade("class", &[&flags[..], &["--gradebook", "book.csv"]].concat()).exits(0);
    assert_eq!(project.scores(), ["1|45", "2|"]);
}

#[test]
fn a_policy_that_could_mean_two_things_is_an_error() {
    for (late, complaint) in [
        ("due = '2026-03-07 17:00'", "needs a time zone"),
        ("time_zone = 'Toronto'", "not a time zone"),
        ("penalty = 0.1", "such as \"10%\""),
        ("penalty = '110%'", "up to 100%"),
        ("per = '0h'", "cannot be empty"),
        ("refuse_after = 48", "with its unit"),
    ] {
        handed_in(late, &[]).check(".").exits(2).complains(&[complaint, "suite.toml:10"]);
    }
    let project = course(&[("a.sh", 0)]);
    project.grade("class", &["--due", "2026-03-07"]).exits(2).complains(&["--time-zone"]);
    project.grade("class", &["--late-penalty", "5%"]).exits(2).complains(&["--due"]);
}
