//! Each kind of class, zipped and unpacked.

use super::course::course;
use crate::support::project::Project;

/// The rows, which must be the same whether `class` is a folder, a zip, or a zip around the folder.
fn rows(project: Project, kind: &str, columns: &[&str]) -> (Project, Vec<String>) {
    let project = project.pack(
        "shutil.make_archive('flat', 'zip', 'class')\nshutil.make_archive('wrapped', 'zip', '.', 'class')",
    );
    let [rows, flat, wrapped] = ["class", "flat.zip", "wrapped.zip"].map(|class| {
        project.grade(class, &[]).exits(0).warns(&[kind]);
        project.grades(columns)
    });
    assert_eq!((&flat, &wrapped), (&rows, &rows));
    (project, rows)
}

#[test]
fn every_entry_of_a_folder_gets_a_row_however_bad_it_is() {
    let project = course(&[("ada/hw/main.sh", 100), ("bo.sh", 50), ("j.o/main.sh", 20)])
        .with("class/cy.zip", "PK\x03\x04 cut short")
        .with("class/di/essay.pdf", "%PDF")
        .with("class/roster.csv", "")
        .with("class/.DS_Store", "");
    std::fs::create_dir(project.path("class/empty")).unwrap();
    let (project, rows) = rows(project, "folder of submissions", &["name", "score", "status"]);
    assert_eq!(
        rows,
        [
            "ada|100|graded",
            "bo|50|graded",
            "cy|0|review",
            "di|0|review",
            "empty|0|review",
            "j.o|20|graded"
        ]
    );
    assert!(project.grades(&["attention"])[2].contains("cy.zip is damaged"));
}

#[test]
fn a_class_of_one_is_not_split_into_its_folders() {
    let project = course(&[("ada/src/main.sh", 100), ("ada/tests/try.sh", 0)]);
    project.grade("class", &[]).exits(0);
    assert_eq!(project.scores(), ["ada|100"]);
}

#[test]
fn canvas_groups_files_by_the_users_id() {
    let project = course(&[
        ("doejane_4821_990317_main-1.sh", 100),
        ("doejane_LATE_77_990400_main.sh", 20),
        ("team_7_5100_990500_main.sh", 50),
        ("王芳_5200_990600_20231234_1_main.sh", 100),
        ("LATE_anon_x9Yz2_990700_main.sh", 50),
        ("handed in by email/main.sh", 20),
    ])
    .with("class/doejane_4821_990318_report.pdf", "")
    .with("class/roebo_5300_text.html", "<p>Sorry</p>");
    let (_, rows) = rows(project, "Canvas", &["student", "name", "score", "handed_in"]);
    assert_eq!(
        rows,
        [
            "4821|doejane|100|on time",
            "5100|team_7|50|on time",
            "5200|王芳|100|on time",
            "5300|roebo|0|on time",
            "77|doejane|20|late",
            "anon_x9Yz2|anon_x9Yz2|50|late",
            "handed in by email|handed in by email|20|",
        ]
    );
}

#[test]
fn moodle_is_read_with_and_without_folders() {
    let project = course(&[
        ("Jane Doe_11_assignsubmission_file/src/main.sh", 100),
        ("Jane Doe_12_assignsubmission_file_/main.sh", 20),
        ("Zoë O'Neil_13_assignsubmission_file_my_main.sh", 50),
    ])
    .with("class/Jane Doe_11_assignsubmission_onlinetext/onlinetext.html", "");
    let (_, rows) = rows(project, "Moodle", &["student", "name", "score"]);
    assert_eq!(rows, ["11|Jane Doe|100", "12|Jane Doe|20", "13|Zoë O'Neil|50"]);
}

#[test]
fn blackboard_takes_the_latest_attempt_that_has_code() {
    let project = course(&[
        ("Lab_1 a_s_doe_attempt_2026-03-04-09-00-00_main.sh", 20),
        ("Lab_1 a_s_doe_attempt_2026-03-04-21-26-05_main.sh", 100),
        ("Lab_1 a_s_roe_attempt_2026-03-01-10-00-00_main.sh", 50),
    ])
    .with("class/Lab_1 a_s_doe_attempt_2026-03-04-21-26-05.txt", "Name: Jane Doe (s_doe)\r\n")
    .with("class/Lab_1 a_s_roe_attempt_2026-03-09-10-00-00_report.pdf", "")
    .with("class/Lab_1 a_s_zed_attempt_2026-03-02-10-00-00.txt", "");
    let (project, rows) = rows(project, "Blackboard", &["student", "name", "score", "handed_in"]);
    assert_eq!(
        rows,
        [
            "s_doe|Jane Doe|100|2026-03-04 21:26:05",
            "s_roe|s_roe|50|2026-03-01 10:00:00",
            "s_zed|s_zed|0|2026-03-02 10:00:00",
        ]
    );
    assert!(project.read("out/results.json").contains("Attempt 1 of 2 was graded"));
}

#[test]
fn brightspace_orders_attempts_by_date_or_leaves_the_grade_empty() {
    let project = course(&[
        ("1-900 - Jane Doe-Roe - Mar 4, 2026 926 PM/main.sh", 100),
        ("1-900 - Jane Doe-Roe - Mar 4, 2026 1015 AM/main.sh", 20),
        ("2-900 - Bo Li - Apr 1, 2026 1205 AM - main.sh", 50),
        ("3-900 - Cy Wu - 4 maalis 2026 ip. 926/main.sh", 50),
        ("3-900 - Cy Wu - 5 maalis 2026 ap. 926/main.sh", 100),
        ("4-900 - Di Ng - Mar 4, 2026 900 PM/main.sh", 100),
        ("4-900 - Di Ng - Mar 4, 2026 900 PM/helper.sh", 0),
        ("4-900 - Di Ng - Mar 4, 2026 905 PM/helper.sh", 0),
        ("5-900 - Ed Ho- Mar 4, 2026 9_26 PM - main.sh", 20),
        ("5-900 - Ed Ho- Mar 4, 2026 10_15 PM - main.sh", 100),
    ])
    .with("class/index.html", "");
    let (_, rows) = rows(project, "Brightspace", &["name", "score", "status"]);
    assert_eq!(
        rows,
        [
            "Jane Doe-Roe|100|graded",
            "Bo Li|50|graded",
            "Cy Wu||review",
            "Di Ng||review",
            "Ed Ho|100|graded"
        ]
    );
}

pub const GRADESCOPE: &str = "---
submission_101:
  :submitters:
  - :name: Jane Doe
    :sid: '00123'
    :email: jane@example.edu
  - :name: Bo Li
    :email: bo@example.edu
  :created_at: &1 2026-03-01 09:15:02.123456000 -08:00
  :score: 0.0
  :results:
    tests:
    - name: decoy
      created_at: 2030-01-01 00:00:00 Z
  :history:
  - :created_at: 2026-02-27 09:00:00.000000000 Z
    :submitters: []
submission_102:
  :submitters:
  - :name: Cy Wu
    :sid: 0456
    :email: cy@example.edu
  :created_at: *1
submission_103:
  :submitters:
  - :name: Di Ng
    :sid:
    :email: di@example.edu
";

#[test]
fn gradescope_gives_each_member_of_a_group_a_row() {
    let project = course(&[
        ("assignment_5_export/submission_101/main.sh", 100),
        ("assignment_5_export/submission_102/main.sh", 50),
    ])
    .with("class/assignment_5_export/submission_metadata.yml", GRADESCOPE);
    let (_, rows) = rows(project, "Gradescope", &["name", "score", "handed_in"]);
    assert_eq!(
        rows,
        [
            "Bo Li|100|2026-03-01T17:15:02Z",
            "Jane Doe|100|2026-03-01T17:15:02Z",
            "Cy Wu|50|2026-03-01T17:15:02Z",
            "Di Ng||"
        ]
    );
}

#[test]
fn neither_a_students_output_nor_a_damaged_record_stops_a_gradescope_class() {
    let record = |number: u8, rest: &str| {
        format!(
            "submission_{number}:\n  :submitters:\n  - :name: S{number}\n{rest}  :created_at: 2026-03-0{number} 09:00:00 Z\n"
        )
    };
    let records = [
        record(
            1,
            "  :results:\n    output: |-\n      one\n\u{2028}      two\n\u{85}      submission_9:\u{2029}",
        ),
        record(
            2,
            "  :history:\n  - :results:\n      a: 'x\n\n'\n      b: \"\\uD800\"\n    :score: 0\n",
        ),
        record(3, "  :score: \"open\n"),
        record(4, ""),
    ];
    let project =
        course(&[]).with("class/submission_metadata.yml", format!("---\n{}", records.concat()));
    for number in 1..=4 {
        project.write(&format!("class/submission_{number}/main.sh"), super::course::scoring(50));
    }
    project.grade("class", &[]).exits(0).says(&["submission_3 is damaged"]);
    assert_eq!(
        project.grades(&["name", "score", "handed_in"]),
        [
            "S1|50|2026-03-01T09:00:00Z",
            "S2|50|2026-03-02T09:00:00Z",
            "S3||",
            "S4|50|2026-03-04T09:00:00Z"
        ]
    );
}

#[test]
fn two_files_of_one_name_in_a_zip_concern_only_their_owner() {
    let project = course(&[]).pack(
        r#"
whole = zipped({"ada/main.sh": RIGHT, "bo/main.sh": RIGHT, "bo/mair.sh": WRONG, "cy/main.sh": RIGHT})
save("twice.zip", whole.replace(b"mair", b"main"))
"#,
    );
    project.grade("twice.zip", &[]).exits(0).says(&["two of its files under one name"]);
    assert_eq!(project.scores(), ["ada|100", "bo|", "cy|100"]);
}

#[test]
fn damage_to_the_download_itself_is_never_a_zero() {
    let project = course(&[]).pack(
        r#"
whole = zipped({"ada/main.sh": RIGHT, "bo/main.sh": RIGHT + b"echo mark"}, zipfile.ZIP_STORED)
save("flipped.zip", whole.replace(b"mark", b"dark"))
save("cut.zip", whole[:100])
save("empty.zip", zipped({}))
"#,
    );
    project.grade("flipped.zip", &[]).exits(3).says(&["download it again"]);
    assert_eq!(
        project.grades(&["student", "score", "status"]),
        ["ada|100|graded", "bo||incomplete"]
    );
    project.grade("cut.zip", &[]).exits(2).complains(&["download it again"]);
    project.grade("empty.zip", &[]).exits(2).complains(&["no submissions"]);
    project.grade("suite.toml", &[]).exits(2).complains(&["a folder or a .zip"]);
}
