//! One run over a class.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::course::{Course, SCORES, SUITE, UNCONTAINED, assert_same_reports, course};
use crate::support::at_levels;
use crate::support::project::{MARKWELL, Project, Run};

#[test]
fn the_shipped_class_gets_its_grades_pages_and_sources() {
    let project = Project::empty();
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/class");
    project
        .markwell(&["grade", example, &format!("{example}/submissions"), "--out", "out"])
        .exits(0)
        .says(&[
            "Graded 5 submissions: median 8 / 10, from 0 to 10.",
            "erin: The submission has no",
        ])
        .says(&["Open out/index.html", "out/grades.csv", "Hand back out/students/"])
        .fits_80_columns();
    assert_eq!(project.scores("out"), ["alice 10", "bob 8", "carol 8", "dave 8", "erin 0"]);
    assert_eq!(project.column("out", "status")[3..], ["dave graded", "erin review"]);

    let results: Value = serde_json::from_str(&project.read("out/results.json")).unwrap();
    let bob = &results["students"][1];
    assert_eq!(
        [&results["schema"], &bob["student"], &bob["score"]],
        [&json!(1), &json!("bob"), &json!(8)]
    );
    assert_eq!(bob["cases"][2]["verdict"], "wrong-output");
    assert!(project.read("out/students/bob.html").contains("1900"));
    assert!(!project.read("out/students/dave.html").contains("2000 is"), "a hidden case is shown");
    assert!(project.read("out/index.html").contains("students/bob.html"));
    let handed_in = fs::read_to_string(format!("{example}/submissions/bob/leap.c")).unwrap();
    assert_eq!(project.read("out/sources/bob/leap.c"), handed_in);
}

#[test]
fn the_reports_are_the_same_whatever_the_number_of_jobs() {
    let project = course();
    project.grade("one", &["--jobs", "1"]).exits(0);
    project.grade("many", &["--jobs", "9"]).exits(0);
    assert_eq!(project.scores("one"), SCORES);
    assert_same_reports(&project, "one", "many");
}

#[test]
fn a_grade_that_the_machine_spoiled_is_empty_and_is_tried_again() {
    let project = course();
    project.write("suite/suite.toml", SUITE.replace("run = \"sh main.sh\"\n", ""));
    fs::remove_dir_all(project.path("class")).unwrap();
    project.write("class/ann/main.py", "print(int(input()) * 2)\n");
    project.write("class/ben/main.c", "#include <stdio.h>\nint main(void) { puts(\"4\"); }\n");
    fs::create_dir(project.path("bin")).unwrap();
    std::os::unix::fs::symlink("/usr/bin/python3", project.path("bin/python3")).unwrap();
    let with_path = |path: String| {
        Run::of(
            project
                .command(MARKWELL)
                .args(["grade", "suite", "class", "--out", "out"])
                .env("PATH", path),
        )
    };
    let only_python = project.path("bin").display().to_string();

    with_path(only_python.clone())
        .exits(3)
        .says(&["Graded 1 of 2", "ben: The grader failed: this needs a C compiler"]);
    assert_eq!(project.scores("out"), ["ann 7", "ben "]);
    assert_eq!(project.column("out", "status"), ["ann graded", "ben incomplete"]);

    with_path(format!("{only_python}:/usr/bin"))
        .exits(0)
        .says(&["Ran 3 cases for 1 submission."])
        .never_says(&["moved"]);
    assert_eq!(project.scores("out"), ["ann 7", "ben 1"]);
}

#[test]
fn a_checker_that_fails_on_one_student_leaves_only_that_grade_incomplete() {
    let project = course();
    project.edit("suite/suite.toml", "[limits]", "checker = \"checker.c\"\n[limits]");
    project.write(
        "suite/checker.c",
        "#include <stdio.h>\nint main(void) { int n = 0; scanf(\"%d\", &n); return n == 9 ? 1 : 42; }\n",
    );
    for ran in ["for 4 submissions", "Ran 3 cases for 1 submission."] {
        project
            .grade("out", &[])
            .exits(3)
            .says(&[ran, "ben: The grader failed: the suite's checker exited with 1"]);
        assert_eq!(project.scores("out"), ["ann 7", "ben ", "cat 7", "dan 7"]);
    }
}

#[test]
fn a_mistake_in_the_suite_stops_the_class() {
    let project = course();
    project.edit("suite/suite.toml", "stdout = \"6\\n\"\n", "");
    project.grade("out", &[]).exits(2).complains(&["`three` has no expected output"]);
    assert!(!project.path("out/grades.csv").exists());
}

#[test]
fn containment_that_leaves_the_answers_readable_needs_a_word() {
    let project = course();
    project
        .grade("out", &UNCONTAINED[..2])
        .exits(2)
        .complains(&["could read the answers", "--trust-submissions"]);
    assert!(project.runs().is_empty());
    project.grade("out", &UNCONTAINED).exits(0);
    assert_eq!(project.runs().len(), 12);
}

at_levels!(no_program_reads_the_class_or_the_results_in_a_readable_folder: full, reduced);
fn no_program_reads_the_class_or_the_results_in_a_readable_folder(level: &str) {
    let project = course();
    project.write("public.txt", "public\n");
    for folder in ["..", "."] {
        fs::set_permissions(project.path(folder), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let files =
        ["public.txt", "class/ann/main.sh", "out/markwell-store/format.json", "suite/suite.toml"];
    let paths = files.map(|name| format!("'{}'", project.path(name).display())).join(" ");
    project.write("class/spy/main.sh", format!("cat {paths} 2> /dev/null\ntrue\n"));
    project.write(
        "suite/suite.toml",
        "run = \"sh main.sh\"\nreadable = [\"..\"]\n[[case]]\nname = \"look\"\nstdout = \"public\\n\"\n",
    );
    project.grade("out", &["--containment", level]).exits(0);
    assert_eq!(project.scores("out")[4], "spy 1", "at the {level} level");
    project.grade("out", &["--containment", level]).says(&["Nothing had to be run again."]);
}

#[test]
fn an_executable_counts_only_where_the_suite_takes_them() {
    let project = Project::empty();
    let case = "[[case]]\nname = \"echo\"\nstdin = \"a\\n\"\nstdout = \"a\\n\"\n";
    project.write("suite/suite.toml", case);
    project.write("class/ann", fs::read("/bin/cat").unwrap());
    project.write("class/ben/program", fs::read("/bin/cat").unwrap());
    project.grade("out", &[]).exits(0).says(&["takes only source code"]);
    assert_eq!(project.scores("out"), ["ann 0", "ben 0"]);
    assert_eq!(project.column("out", "status"), ["ann review", "ben review"]);

    project.write("suite/suite.toml", format!("executables = true\n{case}"));
    project.grade("out", &[]).exits(0);
    assert_eq!(project.scores("out"), ["ann 1", "ben 1"]);
}

#[test]
fn every_name_gets_a_row_and_a_page_and_stays_text() {
    let project = course();
    for name in ["=1+1", "Ann", "Zoë O'Neil", "a\x1b[31mb", "info.csv"] {
        project.write(&format!("class/{name}/note.txt"), "nothing\n");
    }
    project.grade("out", &[]).exits(0).says(&["Graded 9 submissions"]).never_says(&["\x1b"]);
    assert!(project.scores("out").iter().all(|row| !row.starts_with('=')));
    let reports = project.reports("out");
    assert_eq!(reports.keys().filter(|path| path.starts_with("students")).count(), 9);
}

#[test]
fn a_log_gets_plain_lines_and_a_terminal_a_bar() {
    let project = course();
    (0..8).for_each(|number| project.hand_in(&format!("extra{number}"), "n"));
    let logged = project.grade("logged", &[]);
    assert!(logged.stderr.contains("Grading 12 submissions.\n10 of 12 done, about "), "{logged}");
    let line = "markwell grade suite class --out shown";
    let shown = Run::of(project.command("script").args(["-qec", line, "/dev/null"]));
    shown.exits(0).says(&["█", "of 12 submissions, about"]).never_says(&["done,"]);
}
