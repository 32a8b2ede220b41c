//! From a rubric and the markers' rows to grades. Each expected grade is worked out by hand.

use super::*;

const ALL_DESIGNS: &str = "ann,design,,,,,\nben,design,,,,,\ncat,design,,,,,\n";

#[test]
fn a_grade_waits_for_every_criterion_and_follows_a_repriced_item() {
    let project = class();
    grade(&project, &[]).exits(0).fits_80_columns().says(&[
        "Before marking, scored 3 submissions: median 4 / 10",
        "Left to mark",
        "markwell mark out --as NAME",
        "Scored 0 (1): - cat",
    ]);
    assert_eq!(
        project.columns("out/grades.csv", &["score", "max_score", "earned"]),
        ["|18|10", "|18|4", "|18|0"]
    );

    let rows = "ann,style,magic,,main.sh,2,Twice?\nann,style,magic,,main.sh,1,\nann,style,,-0.25,,,\nann,design,,,,,\n\
                ann,flair,neat,,,,\nben,style,mess,,,,\nben,style,magic,,,,\nben,design,,-1,,,\ncat,style,,,,,\n";
    mark(&project, "tia", rows);
    grade(&project, &[]).exits(0).says(&["Nothing had to be run again"]);
    // 10 + 2.75 + 3 + 1.5, and 4 + 0 + 2, since a criterion stops at 0.
    assert_eq!(grades(&project), ["17.25|graded", "6|graded", "|review"]);
    assert_eq!(
        project.columns("out/grades.csv", &["rubric: style", "rubric: design", "attention"])[2],
        "5||Not marked yet: design."
    );
    let status = project.markwell(&["mark", "out", "--status"]);
    status.exits(0).says(&[
        "2 of 3 submissions",
        "tia: 3 submissions, 3 on style, 2 on design, 1 on flair",
        "cat: Not marked yet: design.",
    ]);

    project.write("suite.toml", SUITE.replace("points = -1,", "points = -0.5,"));
    grade(&project, &[])
        .exits(0)
        .says(&["Nothing had to be run again", "ann: 17.25 / 18 -> 18.25 / 18"]);
    assert_eq!(grades(&project), ["18.25|graded", "6|graded", "|review"]);
    let results: serde_json::Value =
        serde_json::from_str(&project.read("out/results.json")).unwrap();
    assert_eq!(results["max_score"], 18);
    assert_eq!(results["students"][0]["rubric"][0]["score"], 3.75);
    assert_eq!(results["students"][0]["marks"][0]["text"], "Name your constants.\nTwice?");
}

#[test]
fn markers_who_agree_count_once_and_those_who_differ_are_named() {
    let project = class();
    mark(
        &project,
        "tia",
        &format!(
            "{ALL_DESIGNS}ann,style,magic,,,,\nben,style,magic,,,,\ncat,style,,,,,\ncat,(part credit),,2,,,\n"
        ),
    );
    mark(&project, "uli", "ann,style,,-1,,,Too terse\nben,style,,,,,\ncat,(part credit),,3,,,\n");
    let disagreements =
        ["on style: tia gives 4 and uli gives 5", "on part credit: tia gives +2 and uli gives +3"];
    grade(&project, &[]).exits(0).says(&disagreements);
    project.markwell(&["mark", "out", "--status"]).says(&disagreements);
    assert_eq!(grades(&project), ["17|graded", "|review", "|review"]);
    assert_has(project.read("out/students/ann.html"), &["Name your constants.", "Too terse"]);
    assert!(!project.read("out/students/ben.html").contains("Name your constants."));

    mark(&project, "vic", "ben,(score),,11.5,,,\n");
    grade(&project, &[]).exits(0);
    assert_eq!(grades(&project)[1], "11.5|graded");
}

#[test]
fn lateness_costs_a_share_of_the_marks_too_and_part_credit_stops_at_what_was_lost() {
    let project = class().with(
        "times.csv",
        "student,handed_in\nann,2026-03-05 10:00\nben,2026-03-01\ncat,2026-03-05 10:00\n",
    );
    let rows = "ann,style,,,,,\nben,style,,,,,\ncat,style,,,,,\nben,(part credit),,9,,,\ncat,(score),,7,,,\n";
    mark(&project, "tia", &format!("{ALL_DESIGNS}{rows}"));
    let late =
        ["--due=2026-03-04", "--time-zone=UTC", "--late-penalty=50%", "--extensions=times.csv"];
    grade(&project, &late).exits(0);
    assert_eq!(grades(&project), ["9|graded", "18|graded", "7|graded"]);
    assert_has(
        project.read("out/students/ben.html"),
        &["Part credit of +9 was given, but only 6 counts"],
    );
    // `mark` gets the same grades from the store alone.
    let served = Served::start(&project, &["--as=tia"]);
    assert_eq!(server::roster(&served)[0]["grade"], 9);
}

#[test]
fn a_review_is_settled_only_where_there_is_a_grade_to_let_stand() {
    let project = Project::with_suite("case = [{ name = \"one\", stdout = \"1\" }]")
        .with("class/ann/notes.txt", "I was ill.")
        .with("class/ben/work.rar", b"Rar!\x1a\x07\0");
    grade(&project, &[]).exits(0);
    assert_eq!(grades(&project), ["0|review", "|review"]);
    mark(&project, "tia", "ann,(review),,,,,\nben,(review),,,,,\n");
    grade(&project, &[]).exits(0);
    assert_eq!(grades(&project), ["0|graded", "|review"]);
    assert!(!project.read("out/students/ann.html").contains("Marked for review"));

    // What was let stand was work that was on time.
    project.write("times.csv", "student,handed_in\nann,2026-03-09\n");
    grade(&project, &["--due=2026-03-04", "--time-zone=UTC", "--extensions=times.csv"]).exits(0);
    assert_eq!(grades(&project)[0], "0|review");
}

#[test]
fn marks_on_code_that_has_changed_are_kept_and_shown_until_someone_has_looked() {
    let project = class();
    grade(&project, &[]).exits(0);
    let rows =
        format!("{ALL_DESIGNS}ann,style,,,,,\nben,style,magic,,main.sh,2,Why n?\ncat,style,,,,,\n");
    mark(&project, "tia", &rows);
    project.write("class/ben/main.sh", RIGHT);
    for question in ["Why m?", "Why n?"] {
        mark(&project, "tia", &rows.replace("Why n?", question));
        grade(&project, &[]).exits(0).says(&["ben: The code has changed since tia marked it."]);
        assert_eq!(grades(&project), ["18|graded", "17|review", "8|graded"]);
    }
    assert_has(
        project.read("out/students/ben.html"),
        &["main.sh, line 2 of an earlier version", "Why n?"],
    );
    mark(&project, "uli", "ben,(review),,,,,\n");
    grade(&project, &[]).exits(0);
    assert_eq!(grades(&project)[1], "17|graded");
    project.write("class/ben/README", "I changed my mind.");
    grade(&project, &[]).exits(0);
    assert_eq!(grades(&project)[1], "17|review");
}

#[test]
fn check_and_bundles_leave_the_rubric_to_the_staff() {
    let project = class();
    project.check_json("class/ann").exits(0).scores(10.0, 10.0);
    let left = "Left to the staff, and not in this score: style (5 points), design (3 points) and flair (2 bonus points).";
    project.check("class/ann").says(&[left]);
    project.markwell(&["bundle", "student", "suite.toml", "-o", "handed"]).exits(0);
    project.markwell(&["check", "handed", "class/ann"]).exits(0).says(&[left]);
    assert!(!project.read("handed/suite.toml").contains("constants"));
}

#[test]
fn a_rubric_with_a_mistake_is_refused_at_its_line() {
    for (from, to, complaint) in [
        ("\"design\"", "\"Style\"", "two criteria are called `Style`"),
        ("\"mess\"", "\"magic\"", "two items of one criterion are called `magic`"),
        ("\"design\"", "\"(score)\"", "cannot start with `(`"),
        ("points = 3", "points = -3", "points must be a number from 0"),
        ("bonus = true", "bonsu = true", "did you mean `bonus`"),
    ] {
        let project = class().with("suite.toml", SUITE.replace(from, to));
        project.check("class/ann").exits(2).complains(&[complaint, "suite.toml:"]);
    }
    let project = class().with("suite.toml", SUITE.replace("points = -", "points = "));
    assert_has(project.check("class/ann").stderr, &["Write a deduction as"]);
}

#[test]
fn sokoban_gets_its_rubric_from_a_file() {
    let rubric = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/sokoban/rubric.toml");
    let project = Project::empty()
        .with("class/ann/boxman.c", include_str!("../../examples/sokoban/correct.c"));
    let grade = |flags: &[&str]| {
        project.markwell(&[&["grade", "sokoban", "class", "--out=out"], flags].concat())
    };
    grade(&[]).exits(0).says(&["100 / 100"]);
    mark(&project, "tia", "ann,style,magic,,,,\nann,description,,,,,\n");
    grade(&["--rubric", rubric]).exits(0).says(&["111 / 112"]);
    grade(&[]).exits(2).complains(&["line 2: there is no criterion \"style\""]);
}

#[test]
fn adjustments_come_from_several_files_and_may_fill_the_gradebooks_maximum() {
    let project = Project::with_suite(SUITE.split("[[rubric]]").next().unwrap())
        .with("class/ann/main.sh", RIGHT)
        .with("class/ben/main.sh", RIGHT)
        .with("book.csv", "Student,ID,SIS Login ID,Section,Lab (1)\nPoints Possible,,,,15\nAnn Ash,1,ann,A,\nBen Birch,2,ben,A,\n")
        .with("one.csv", "student,points\nann,3\nben,4\n")
        .with("two.csv", "student,points\nann,1\nben,2\n");
    let flags =
        ["--gradebook=book.csv", "--no-scale", "--adjustments=one.csv", "--adjustments=two.csv"];
    grade(&project, &flags).exits(0).says(&["ben: An adjustment takes the grade above 15."]);
    assert_eq!(grades(&project), ["14|graded", "16|review"]);
    assert_has(project.read("out/students/ann.html"), &["<b>14</b> / 15"]);
    let twice = grade(&project, &["--adjustments=one.csv", "--adjustments=one.csv"]);
    twice.exits(2).complains(&["one.csv, line 2: an earlier row says the same"]);
}
