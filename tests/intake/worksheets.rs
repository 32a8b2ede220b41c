//! What a Moodle worksheet says besides who is who. Its columns are in the order of Moodle's
//! `gradingtable.php`. The class's deadline is 4 March 2026, and every program earns 100.

use super::course::course;
use crate::support::project::{Project, Run};

const LATE: [&str; 3] = ["--due=2026-03-04 23:59", "--time-zone=UTC", "--late-penalty=10%"];

/// Each row is a student of that name and number, who has a folder. Bars divide its cells.
fn class(header: &str, rows: &[&str]) -> Project {
    let project = course(&[]);
    let quoted = |line: &str| format!("\"{}\"\n", line.replace('|', "\",\""));
    let mut book = quoted(header);
    for (row, number) in rows.iter().zip(1..) {
        let folder = format!("class/S{number}_{number}_assignsubmission_file");
        project.write(&format!("{folder}/main.sh"), super::course::scoring(100));
        book += &quoted(&format!("Participant {number}|S{number}|{row}"));
    }
    project.with("book.csv", book)
}

fn grade(project: &Project, flags: &[&str]) -> (Run, Vec<String>) {
    let run = project.grade("class", &[&["--gradebook=book.csv"], flags].concat());
    run.exits(0);
    (run, project.grades(&["score", "status"]))
}

#[test]
fn an_extension_counts_in_any_language_and_one_that_cannot_be_read_costs_nothing() {
    let project = class(
        "Azonosító|Név|Állapot|Pont|Legtöbb|Módosítható|Leadva|Pontozva",
        &[
            "A||100,00|Igen|Samstag, 7. März 2026, 21:00|-",
            "A - Erweiterung bis: Montag, 9. März 2026, 23:59||100,00|Igen|7. März 2026, 21:00|-",
            "A - 1 jour - jusqu'au\u{a0}: vendredi 6 mars 2026, 12:00||100,00|Igen|7 mars 2026, 09:00|-",
            "A - 延長: 2026年 03月 9日(月曜日) 23:59||100,00|Igen|7 March 2026, 9:00 PM|-",
            "A - Meddig: 2026. március 9., hétfő, 23:59||100,00|Igen|4 March 2026, 9:00 PM|-",
            "A||100,00|Igen|2026. március 7., szombat, 21:00|-",
        ],
    );
    let (run, grades) = grade(&project, &LATE);
    assert_eq!(
        grades,
        ["70|graded", "100|graded", "90|graded", "|review", "100|graded", "|review"]
    );
    run.says(&["extension or override in Moodle that could not be read"]);

    project.write("e.csv", "student,due\n4,2026-03-09\n2,2026-03-06\n");
    let (_, grades) = grade(&project, &[&LATE[..], &["--extensions=e.csv"]].concat());
    assert_eq!(grades[1..4], ["90|graded", "90|graded", "100|graded"]);
}

#[test]
fn an_override_is_the_second_of_three_dates_in_any_language() {
    let row =
        |due: &str| format!("A||{due}|20 March 2026, 1:00 PM||100.00|Y|7 March 2026, 9:00 PM|-");
    let dues = [
        "4 March 2026, 11:59 PM",
        "9 March 2026, 11:59 PM",
        "2 March 2026, 11:59 PM",
        "",
        "9 sprat 2026, 23:59",
        "4 March 2026, 11:59 PM",
    ];
    let rows = dues.map(row);
    for header in [
        "Identifier|Full name|Status|Allow submissions from|Due date|Cut-off date|Grade|Maximum grade|Grade can be changed|Last modified (submission)|Last modified (grade)",
        "a|b|c|d|e|f|g|h|i|j|k",
    ] {
        let project = class(header, &rows.each_ref().map(String::as_str));
        assert_eq!(
            grade(&project, &LATE).1,
            ["70|graded", "100|graded", "50|graded", "|review", "|review", "70|graded"]
        );
        // A deadline that is not Moodle's is never brought forward.
        let (_, grades) = grade(&project, &["--due=2026-03-06", LATE[1], LATE[2]]);
        assert_eq!(
            grades,
            ["90|graded", "100|graded", "90|graded", "90|graded", "|review", "90|graded"]
        );
        // Nor is it Moodle's just because one override has that date.
        let (_, grades) = grade(&project, &["--due=2026-03-09 23:59", LATE[1], LATE[2]]);
        assert_eq!(grades, ["100|graded"; 6]);
    }
}

#[test]
fn a_draft_is_pointed_out_in_any_language() {
    for (submitted, draft) in
        [("Submitted for grading", "Draft (not submitted)"), ("Lähetetty", "Luonnos")]
    {
        let rows =
            [submitted, &format!("{submitted} - 2 x"), draft].map(|it| format!("{it}||100.00"));
        let project = class(
            "Identifier|Full name|Status|Grade|Maximum grade",
            &rows.each_ref().map(String::as_str),
        );
        let (run, grades) = grade(&project, &[]);
        assert_eq!(grades, ["100|graded", "100|graded", "100|review"]);
        run.says(&["may be only a draft", draft]);
    }
}

#[test]
fn a_row_that_has_lost_its_maximum_is_scaled_like_the_others() {
    let project = class("Identifier|Full name|Grade|Maximum grade", &["|", "|20.00", "|#REF!"]);
    grade(&project, &[]);
    assert_eq!(project.read("out/gradebook.csv").matches(",\"20\",").count(), 3);
}

#[test]
fn no_number_is_written_for_a_scale() {
    let project = class("Identifier|Full name|Status|Bewertung|Skala", &["A||Nein\nJa"]);
    grade(&project, &[]).0.warns(&["graded on a scale"]).says(&["0 grades filled in"]);
    assert_eq!(project.read("out/gradebook.csv"), project.read("book.csv"));
}

#[test]
fn a_group_is_found_by_what_is_left_of_its_name() {
    let project = course(&[
        ("Lab 12_8_assignsubmission_file/main.sh", 100),
        ("Ramp;D_9_assignsubmission_file/main.sh", 50),
        ("Default group_assignsubmission_file/main.sh", 20),
        ("C#_3_assignsubmission_file/main.sh", 50),
        ("AB_4_assignsubmission_file/main.sh", 50),
    ]);
    let book = |grades: [&str; 7]| {
        let groups =
            ["Lab 1/2", "R&D", "Default group", "C#", "C++", "A/B", "A:B"].iter().zip(grades);
        let row = |((group, grade), at)| format!("Participant {at},S,{group},{grade},100.00\n");
        format!(
            "Identifier,Full name,Group,Grade,Maximum grade\n{}",
            String::from_iter(groups.zip(1..).map(row))
        )
    };
    project.write("book.csv", book([""; 7]));
    grade(&project, &[]);
    assert_eq!(project.read("out/gradebook.csv"), book(["100", "50", "20", "50", "", "", ""]));
}

#[test]
fn text_that_breaks_one_row_leaves_the_others_alone() {
    let header =
        "Identifier|Full name|Status|Grade|Maximum grade|Last modified (submission)|Online text";
    let row = |text: &str| format!("A||100.00|7 March 2026, 9:00 PM|{text}");
    let project = class(header, &[&row("a"), &row("puts(\"\"\n\\\"x, y\\\"\n"), &row("b\nc")]);
    let (run, grades) = grade(&project, &LATE);
    assert_eq!(grades, ["70|graded", "|review", "70|graded"]);
    run.warns(&["line 3: a quotation mark is never closed"]).says(&["2 grades filled in"]);
}
