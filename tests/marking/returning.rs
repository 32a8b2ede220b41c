//! What the students get back. The names in the zip are held to the rules in each LMS's source.

use super::*;

const PLAIN: &str = "name = \"double\"\nrun = \"sh main.sh\"\ncase = [{ name = \"two\", stdin = \"2\\n\", stdout = \"4\\n\", points = 3 }]\n";

#[test]
fn canvas_gets_text_under_the_users_id_and_that_of_a_file() {
    let project = Project::with_suite(SUITE)
        .with("class/ashann_5001_880001_report.pdf", "%PDF")
        .with("class/ashann_5001_880002_main.sh", SQUARE)
        .with("class/team_7_5002_880003_main.sh", RIGHT)
        .with("class/by-email/main.sh", RIGHT)
        .with("main.sh", ZERO)
        .with(
            "book.csv",
            "Student,ID,Section,Lab (1)\nPoints Possible,,,100\n\"Ash, Ann\",5001,A,\n",
        );
    Run::of(project.command("python3").args([
        "-m",
        "zipfile",
        "-c",
        "class/elmdi_LATE_5003_880004_link.zip",
        "main.sh",
    ]))
    .exits(0);
    mark(&project, "tia", "5001,style,magic,,main.sh,2,Why square?\n5001,design,,,,,\n");
    assert_has(&grade(&project, &["--gradebook=book.csv"]).exits(0).stderr, &["by-email"]);
    let files = feedback(&project);
    // Canvas takes the first two parts that are all digits, and passes over a last part that starts with `link`.
    let ids = |name: &String| {
        assert!(!name.rsplit('_').next().unwrap().starts_with("link"));
        Vec::from_iter(name.split('_').filter(|it| it.parse::<u64>().is_ok()).take(2)).join(" ")
    };
    assert_eq!(
        Vec::from_iter(files.keys().map(ids)),
        ["5001 880002", "5003 880004", "5002 880003"]
    );
    let [text, zip, _] = Vec::from_iter(files.values())[..] else { panic!() };
    // 4 + 4 + 3 of 18.
    assert_has(
        text,
        &[
            "for Ash, Ann",
            "Grade: 61.11 / 100",
            "style: 4 / 5",
            "echo $((n * n))\n  >>>  Name your constants. Why square? (-1)",
        ],
    );
    assert!(!String::from_utf8_lossy(text).contains("1234"));
    assert_has(&unzipped(zip)["feedback.html"], &["Line 1 is"]);
    assert_has(
        project.read("out/students/5001.html"),
        &["Ash, Ann", "<b>61.11</b> / 100", "11 / 18 is 61.11 / 100"],
    );
    assert_eq!(project.columns("out/gradebook.csv", &["Lab (1)"])[1], "61.11");
}

#[test]
fn moodle_gets_pages_in_its_folders_and_comments_in_its_worksheet() {
    let book = "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Änderbar,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Kommentar\n\
                Teilnehmer/in101,Ann Ash_Elm,Abgegeben,,\"3,00\",Ja,-,-,\nTeilnehmer/in102,Ben Birch,Abgegeben,,\"3,00\",Ja,-,-,Well done\n";
    let project = Project::with_suite(PLAIN)
        .with("class/Ann Ash_Elm_101_assignsubmission_file/main.sh", ZERO)
        .with("class/Ben Birch_102_assignsubmission_file/main.sh", RIGHT)
        .with("book.csv", book);
    grade(&project, &["--gradebook=book.csv"]).exits(0);
    assert_eq!(project.columns("out/gradebook.csv", &["Kommentar"]), ["", "Well done"]);
    mark(&project, "tia", "101,,,,main.sh,1,\"Use \"\"a<b\"\", twice\"\n");
    assert_has(&grade(&project, &["--gradebook=book.csv"]).stderr, &["another comment"]);
    let comments = project.columns("out/gradebook.csv", &["Bewertung", "Kommentar"]);
    assert_has(&comments[0], &["0|", "Line 1 is \"0\"", "main.sh, line 1: Use \"a&lt;b\", twice"]);
    assert_eq!(comments[1], "3|Well done");
    let files = feedback(&project);
    let names = [
        "Ann Ash Elm_101_assignsubmission_file/feedback.html",
        "Ben Birch_102_assignsubmission_file/feedback.html",
    ];
    assert_eq!(Vec::from_iter(files.keys()), names);
    assert_eq!(files[names[0]], project.read("out/students/101.html").as_bytes());

    // A later export has the uploaded comment, which is replaced. Moodle takes no grade above 3.
    project.write("book.csv", project.read("out/gradebook.csv"));
    mark(&project, "tia", "101,(score),,4,,,Splendid\n");
    grade(&project, &["--gradebook=book.csv"]).exits(0);
    let comment = project.columns("out/gradebook.csv", &["Bewertung", "Kommentar"]).remove(0);
    assert!(
        comment.starts_with("3|") && comment.contains("Splendid") && !comment.contains("twice")
    );
    assert_has(project.read("out/students/101.html"), &["<b>3</b> / 3", "4 / 3 is 3 / 3"]);
}

#[test]
fn blackboard_gets_its_feedback_in_the_gradebook() {
    let book = "Username,Lab [Total Pts: 3 Score] |7,Grading Notes,Notes Format,Feedback to Learner,Feedback Format\nann,,Private\n";
    let project = Project::with_suite(PLAIN)
        .with("class/Lab_ann_attempt_2026-03-04-21-26-05_main.sh", ZERO)
        .with("book.csv", book);
    grade(&project, &["--gradebook=book.csv"]).exits(0);
    assert_has(
        project.read("out/gradebook.csv"),
        &["\nann,0,Private,,\"Your program", "should be \"\"4\"\""],
    );
}

#[test]
fn hidden_cases_are_explained_only_once_they_are_released() {
    let project = class();
    let page = || String::from_utf8(feedback(&project)["ben.html"].clone()).unwrap();
    grade(&project, &["--show-hidden"]).exits(0);
    assert_has(page(), &["Hidden case “secret”", "1234", "2468"]);
    assert!(!page().contains("are not shown"));
    grade(&project, &[]).exits(0).says(&["Nothing had to be run again"]);
    assert!(!page().contains("2468") && page().contains("are not shown"));

    project.check("class/ben").never_says(&["2468"]);
    for format in ["text", "json", "junit", "tap", "markdown", "html", "gradescope"] {
        let run = project.markwell(&[
            "check",
            "suite.toml",
            "class/ben",
            "--show-hidden",
            "--format",
            format,
        ]);
        run.exits(1).says(&["2468"]).never_says(&["not shown"]);
    }
}

#[test]
fn a_hidden_crash_has_its_line_once_it_is_released() {
    let suite = "case = [{ name = \"one\", stdin = \"1\\n\", stdout = \"4\" }, { name = \"none\", stdin = \"0\\n\", stdout = \"0\", hidden = true }]";
    let program = "#include <stdio.h>\nint main(void) {\nint n; scanf(\"%d\", &n);\nprintf(\"%d\", 4 / n);\n}\n";
    let project = Project::with_suite(suite).with("main.c", program);
    project.check("main.c").exits(1).never_says(&["4 / n"]);
    project
        .markwell(&["check", "suite.toml", "main.c", "--show-hidden"])
        .says(&["main.c:4", "4 / n"]);
}

#[test]
fn a_notebook_is_shown_by_its_cells() {
    let cell = |kind: &str, source: &str| serde_json::json!({"cell_type": kind, "source": source});
    let cells =
        [cell("code", "n = 4"), cell("markdown", "It is even."), cell("code", "n += 1\nprint(n)")];
    let project = Project::with_suite("case = [{ name = \"four\", stdout = \"4\" }]").with(
        "class/ashann_5001_880001_lab.ipynb",
        serde_json::json!({"cells": cells}).to_string(),
    );
    mark(&project, "tia", "5001,,,,lab.ipynb,6,Why add 1?\n");
    grade(&project, &[]).exits(0);
    let text = feedback(&project).pop_first().unwrap().1;
    assert_has(
        text,
        &["4  # It is even.\n", "cell 3 ----------\n    6  n += 1\n  >>>  Why add 1?"],
    );
}
