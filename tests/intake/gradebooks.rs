//! Each LMS's gradebook comes back with the grades in it, and not a byte else changed.

use super::course::{course, utf16};
use super::downloads::GRADESCOPE;
use crate::support::project::{Project, Run};

/// In `template`, `{old>new}` is a cell before and after.
#[track_caller]
fn fills(project: &Project, template: &str, save: fn(&str) -> Vec<u8>, flags: &[&str]) -> Run {
    let cells = regex::Regex::new(r"\{(.*?)>(.*?)\}").unwrap();
    project.write("book.csv", save(&cells.replace_all(template, "$1")));
    let run = project.grade("class", &[&["--gradebook", "book.csv"], flags].concat());
    run.exits(0);
    let (filled, wanted) =
        (project.bytes("out/gradebook.csv"), save(&cells.replace_all(template, "$2")));
    assert_eq!(filled.escape_ascii().to_string(), wanted.escape_ascii().to_string(), "{run}");
    run
}

fn utf8(text: &str) -> Vec<u8> {
    text.into()
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
}

fn canvas() -> Project {
    course(&[
        ("doejane_11_901_main.sh", 100),
        ("doejane_12_902_main.sh", 20),
        ("oneilzoë_13_903_main.sh", 50),
        ("gone_99_904_main.sh", 50),
    ])
}

const CANVAS: &str =
    "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (501),Lab 10 (510),Final Score
,,,,,Manual Posting,,
    Points Possible,,,,,100.00,5.00,(read only)
\"Doe, Jane\",12,0011,jd2,A,{>20},4.00,80
\"Doe, Jane\",11,0012,jd1,A,{35.00>100},,
\"O'Neil, Zoë\",13,0013,zo,A,{EX>EX},,
\"Roe, Bo\",14,0099,bo,\"A, \"\"B\"\"\",7,,
";

#[test]
fn canvas_is_matched_by_id_and_says_who_is_missing_on_either_side() {
    let run = fills(&canvas(), CANVAS, utf8, &["--column", "lab 1"]);
    run.says(&["no submission (1): Roe, Bo (14)", "not in the gradebook (1): gone (99)"]);
    run.warns(&["was replaced, for Doe, Jane (11)", "excused"]);
}

#[test]
fn a_gradebook_keeps_the_form_in_which_a_spreadsheet_saved_it() {
    let saved = "sep=;\r\nSpring term;;;\r\n\r\nSTUDENT;id;Section;Lab 1 (501)\r\nPoints Possible;;;7,5\r\n\
                 Doe, Jane;11;A;{>7,5}\r\n;;;\r\nO'Neil, Zoë;13{>;;3,75}";
    let project = canvas();
    for save in [utf8, latin1, utf16, |text: &str| format!("\u{feff}{text}").into()] {
        fills(&project, saved, save, &[]).warns(&["scaled to 7.5"]);
    }
    let unscaled =
        "Student,ID,Section,Lab 1 (501)\nPoints Possible,,,120\n\"Doe, Jane\",11,,{>100}\n";
    fills(&project, unscaled, utf8, &["--no-scale"]).warns(&["out of 120", "not scaled"]);
    fills(&project, &unscaled.replace("120", "n/a"), utf8, &[]).warns(&["gives no maximum"]);
}

#[test]
fn a_mistake_in_the_gradebook_stops_the_run_before_any_grading() {
    let project = canvas();
    let header = "Student,ID,Section,Lab 1 (501)";
    for (book, flags, complaint) in [
        (CANVAS, &[][..], "\"Lab 1 (501)\" or \"Lab 10 (510)\""),
        (CANVAS, &["--column", "Lab"], "no column \"Lab\""),
        (CANVAS, &["--column", "ID"], "no column \"ID\""),
        (&format!("{header}\nDoe,11,,55\n"), &[], "already has grades"),
        (&format!("{header}\nDoe,500,,\n"), &[], "no student in book.csv has a submission"),
        (&format!("{header}\n\nDoe, Jane,11,A,5\n"), &[], "line 3: the row has more cells"),
        (&format!("{header}\n\"Doe,11,,\n"), &[], "line 2: a quotation mark"),
        ("PK\x03\x04", &[], "save it as CSV"),
        ("", &[], "no header row"),
    ] {
        project.write("book.csv", book);
        let run = project.grade("class", &[&["--gradebook", "book.csv"], flags].concat());
        run.exits(2).complains(&[complaint]);
        assert!(!project.path("out").exists());
    }
}

#[test]
fn one_odd_row_costs_nobody_else_their_grade() {
    let book = "Student,ID,Section,Lab 1 (501)\n\"Roe,14,,\nDoe,11,A, B,5\nDoe,12,,{>20}\nO'Neil,13,,EX\nMean,,,0\n";
    let project = canvas();
    fills(&project, book, utf8, &[])
        .warns(&["line 2: a quotation mark", "line 3: the row has more"]);
    assert_eq!(project.grades(&["student", "status"])[..2], ["11|review", "12|graded"]);
}

#[test]
fn canvas_is_matched_with_its_names_split_and_its_ids_as_a_script_saves_them() {
    let book = "LastName,FirstName,ID,Section,Lab 1 (501)\n    Points Possible,,,,20.0\n\
                Doe,Jane,12.0,A,{>4}\nDoe,Jane,11.0,A,{>20}\n";
    fills(&canvas(), book, utf8, &["--column", "Lab 1"]);
}

#[test]
fn a_fresh_blackboard_export_has_no_grades_and_may_count_to_a_thousand() {
    let project = course(&[("Lab_jd_attempt_2026-03-04-09-00-00_main.sh", 50)]);
    let book =
        "Username,\"Lab [Total Pts: 1,000 Score] |1\"\njd,{Needs Grading>500}\nbo,In Progress\n";
    fills(&project, book, utf8, &[]);
}

#[test]
fn a_number_before_a_brightspace_name_tells_namesakes_apart() {
    let project = course(&[
        ("1-900 - N0071 - Jane Doe- Mar 4, 2026 926 PM - main.sh", 100),
        ("2-900 - 90072 Jane Doe - Mar 4, 2026 9_26 PM/main.sh", 50),
        ("3-900 - bli2026 - Bo Li - main.sh", 20),
    ]);
    let book = "OrgDefinedId,Last Name,First Name,Lab Points Grade <Numeric MaxPoints:100>
#90072,Doe,Jane,{>50}\n#N0071,Doe,Jane,{>100}\n#3,Li,Bo,{>20}\n";
    fills(&project, book, utf8, &[]);
}

#[test]
fn moodle_never_takes_a_groups_number_for_a_participants() {
    let project = course(&[
        ("Jane Doe_11_assignsubmission_file/main.sh", 50),
        ("Red team_12_assignsubmission_file/main.sh", 100),
        ("Blue team_15_assignsubmission_file/main.sh", 20),
    ]);
    let english =
        "\u{feff}Identifier,\"Full name\",Group,Grade,\"Maximum Grade\",\"Last modified (grade)\"
\"Participant 11\",\"Jane Doe\",,{>5},10.00,-
\"Participant 12\",\"Bo Li\",,,10.00,-
\"Participant 13\",\"Cy Wu\",\"Red team\",{>10},10.00,-
\"Participant 14\",\"Di Ng\",\"Red team\",{>10},10.00,-
\"Participant 15\",\"Ed Ho\",,,10.00,-
";
    fills(&project, english, utf8, &[]).warns(&["Blue team (15) could be Ed Ho"]);
    let german = "ID,\"Vollständiger Name\",Status,Bewertung,Bestwertung\nTeilnehmer/in11,\"Doe, Jane\",,{>\"7,5\"},\"15,00\"\n";
    fills(&project, german, utf8, &[]);
    let lower = "Identifier,Full name,Grade,Maximum grade\nParticipant 11,Jane Doe,{>40},40\n";
    fills(&project, lower, utf8, &["--no-scale"]).warns(&["Moodle skips a grade above"]);
}

#[test]
fn blackboard_is_matched_by_username_and_never_by_a_namesake() {
    let receipt = "class/Lab_jd2_attempt_2026-03-04-09-00-00.txt";
    let project = course(&[
        ("Lab_JD1_attempt_2026-03-04-09-00-00_main.sh", 50),
        ("Lab_jd2_attempt_2026-03-04-09-00-00_main.sh", 100),
    ])
    .with(receipt, "Name: Bo Li (jd2)\n");
    let book = "\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Total [Total Pts: up to 20 Score] |7\"\t\"Lab [Total Pts: 20 Score] |123456\"\r\n\
                \"Doe\"\t\"Jane\"\t\"jd1\"\t\"\"\t\"{>10}\"\r\n\"Li\"\t\"Bo\"\t\"bli\"\t\"\"\t\"\"\r\n";
    fills(&project, book, utf16, &[]).warns(&["Bo Li (jd2) could be Bo Li (bli)"]);
}

#[test]
fn brightspace_is_matched_only_by_a_name_that_one_person_has() {
    let project = course(&[
        ("1-900 - Zoë O'Neil - Mar 4, 2026 926 PM/main.sh", 100),
        ("2-900 - Jane Doe - Mar 4, 2026 926 PM/main.sh", 50),
        ("3-900 - Bo Li - Mar 4, 2026 926 PM/main.sh", 50),
        ("4-900 - Bo Li - Mar 4, 2026 926 PM/main.sh", 20),
    ]);
    let book = "OrgDefinedId,Last Name,First Name,Lab Points Grade <Numeric MaxPoints:10 Weight:5>,End-of-Line Indicator
#2,O'Neil,Zoe,{>10},#\n#1,Doe,Jane,,#\n#7,Doe,Jane,,#\n#3,Li,Bo,,#\n";
    fills(&project, book, utf8, &[])
        .warns(&["Jane Doe (1) or Jane Doe (7)", "Bo Li (3-900) or Bo Li (4-900)"]);
}

#[test]
fn gradescope_and_plain_folders_fill_the_gradebook_of_any_lms() {
    let project = course(&[("submission_101/main.sh", 100), ("submission_102/main.sh", 50)])
        .with("class/submission_metadata.yml", GRADESCOPE);
    let book = "Student,ID,SIS User ID,SIS Login ID,Section,Lab (1)
\"Doe, Jane\",1,123,jd,,{>100}\n\"Li, Bo\",456,,bo@example.edu,,{>100}\n\"Wu, Cy\",3,456,cw,,{>50}\n\"Ng, Di\",4,,di@example.edu,,\n";
    fills(&project, book, utf8, &[]).warns(&["No grade is ready"]);

    let project = course(&[("jd.sh", 100), ("li_bo/main.sh", 50), ("0042/main.sh", 20)]);
    let book = "Name,Email,Student ID,Lab\nJane Doe,JD@example.edu,,{>100}\nBo Li,,,{>50}\nCy Wu,,42,{>20}\n";
    fills(&project, book, utf8, &[]);
}
