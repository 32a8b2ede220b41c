//! Stores and shards that markwell wrote at commit bcba759, in format 1. Never write them again.
//!
//! Each folder of `format-1` is one course. `whole` holds the store of one run, and `shard-1` and
//! `shard-2` those of a split run. `reported` holds what that markwell reported: its `grades.csv`
//! and `results.json`, and for each student the body of the page and the text of `check`.

use std::fs;
use std::path::Path;

use regex::Regex;
use serde_json::Value;

use crate::support::project::{MARKWELL, Project, Run};

/// The courses that were also graded in shards, with the exit code of grading them.
const SHARDED: [(&str, i32); 3] = [("largest", 0), ("talk", 3), ("sokoban", 0)];
/// These have only a store, since their suites and programs are large.
const JAVA_COURSES: [&str; 3] = ["chess-pieces", "pacman", "tetris"];

fn copy_of(course: &str) -> Project {
    let project = Project::empty();
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/class/format-1");
    Run::of(project.command("cp").arg("-R").arg(fixtures.join(course).join(".")).arg(".")).exits(0);
    project
}

/// Merges with no suite, no class and no compiler, so only the stored records can be reported.
fn merge(course: &str, stores: &[&str], exit: i32) -> Project {
    let project = copy_of(course);
    Run::of(project.command("rm").args(["-rf", "suite", "class"])).exits(0);
    let mut command = project.command(MARKWELL);
    Run::of(command.args(["merge", "--out", "out"]).args(stores).env("PATH", "/nowhere"))
        .exits(exit);
    project
}

/// The names of the old reports on students that have this extension.
fn old_reports(project: &Project, extension: &str) -> Vec<String> {
    let files = fs::read_dir(project.path("reported/students")).unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let names: Vec<String> = names.filter(|name| name.ends_with(extension)).collect();
    assert!(!names.is_empty());
    names
}

/// Later versions may add fields, but may not change those that there were.
#[track_caller]
fn assert_keeps_fields(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, old) in old {
                let new = new.get(key).unwrap_or_else(|| panic!("{path}.{key} is gone"));
                assert_keeps_fields(old, new, &format!("{path}.{key}"));
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_keeps_fields(old, new, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(new, old, "{path}"),
    }
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).unwrap()
}

/// The text of each block of `html`, without spaces and the signs that mark a square of a board.
fn blocks(html: &str) -> Vec<String> {
    let (block_end, dropped) =
        (regex("</(p|pre|li|tr|h[1-4]|figcaption)>"), regex(r"<i>nothing</i>|<[^>]*>|[\s\[\]!`]"));
    let texts = block_end.split(html).map(|block| dropped.replace_all(block, "").into_owned());
    texts.filter(|text| !text.is_empty()).collect()
}

/// The new page must say all that the old one did, in the same order. Only the rows of boards may
/// come in any order, since boards can stand side by side or one after another.
#[track_caller]
fn assert_keeps_text(old: &str, new: &str, name: &str) {
    let boards =
        regex(r#"(?s)<div class="panels">.*?</div>|<tr class="drawn">.*?</div></td></tr>"#);
    let new = blocks(&new[new.find("<body").unwrap()..]).concat();
    for row in boards.find_iter(old).flat_map(|board| blocks(board.as_str())) {
        assert!(new.contains(&row), "{name} has lost {row:?} from a board: {new}");
    }
    let mut rest = new.as_str();
    for block in blocks(&boards.replace_all(old, "</p>")) {
        let lost = || panic!("{name} has lost {block:?}: {new}");
        rest = rest.split_once(&block).unwrap_or_else(lost).1;
    }
}

/// The old reports showed a score of 0 to an ambiguous submission, whose grade they left empty.
fn corrected(name: &str, report: String) -> String {
    match name {
        "ambiguous.txt" => report.replace("Score: 0 /", "Score: ? /"),
        "ambiguous.html" => report.replace("0 / 10", "no score"),
        _ => report,
    }
}

#[derive(PartialEq)]
enum Records {
    Stored,
    /// The containment and the compiler's words are those of this machine.
    MadeAgain,
}

#[track_caller]
fn assert_reports_are_intact(project: &Project, out: &str, records: Records) {
    let both = |name: &str| ["reported", out].map(|top| project.read(&format!("{top}/{name}")));
    let [old, new] = both("grades.csv");
    assert_eq!(new, old);

    let [mut old, new] = both("results.json").map(|text| text.parse::<Value>().unwrap());
    let students = old["students"].as_array_mut().unwrap();
    if records == Records::MadeAgain {
        for student in students.iter_mut() {
            student.as_object_mut().unwrap().remove("containment");
        }
    }
    let pages = old_reports(project, ".html");
    assert_eq!(pages.len(), students.len());
    assert_keeps_fields(&old, &new, "results");

    for name in pages {
        let [mut old, new] = both(&format!("students/{name}"));
        if records == Records::MadeAgain {
            old = regex("(?s)(The compiler says</h4>).*?</pre>").replace(&old, "$1").into_owned();
        }
        assert_keeps_text(&corrected(&name, old), &new, &name);
    }
}

#[test]
fn a_whole_store_is_reported_as_it_was() {
    let others = JAVA_COURSES.into_iter().chain(["chess"]).map(|course| (course, 0));
    for (course, exit) in SHARDED.into_iter().chain(others) {
        assert_reports_are_intact(&merge(course, &["whole"], exit), "out", Records::Stored);
    }
}

#[test]
fn merged_shards_are_reported_as_the_whole_was_and_can_be_merged_again() {
    for (course, exit) in SHARDED {
        let project = merge(course, &["shard-2", "shard-1"], exit);
        assert_reports_are_intact(&project, "out", Records::Stored);
        // `out` is in today's format, so this shows that nothing was lost in writing it.
        project.markwell(&["merge", "out", "--out", "again"]).exits(exit);
        assert_reports_are_intact(&project, "again", Records::Stored);
    }
}

#[test]
fn a_merge_reports_the_stored_words_and_leaves_the_shards_unchanged() {
    let project = copy_of("talk");
    let record = "shard-1/markwell-store/results/wrong.json";
    project
        .write(record, project.read(record).replace("Say it back.", "Only the store says this."));
    let before = project.contents();
    project.markwell(&["merge", "shard-1", "shard-2", "--out", "out"]).exits(3);
    assert!(project.read("out/students/wrong.html").contains("Only the store says this."));
    fs::remove_dir_all(project.path("out")).unwrap();
    assert!(project.contents() == before);
}

/// Another build of markwell runs everything again. No grade may move, and no explanation be lost.
fn assert_regrades(project: &Project, exit: i32, work: &str) {
    let regrade =
        || project.markwell(&["grade", "suite", "class", "--out", "whole", "--no-suspects"]);
    regrade().exits(exit).says(&[work]).never_says(&["moved"]);
    assert_reports_are_intact(project, "whole", Records::MadeAgain);

    for name in old_reports(project, ".txt") {
        let student = format!("class/{}", name.strip_suffix(".txt").unwrap());
        let new = project.markwell(&["check", "suite", &student, "--no-suspects"]).stdout;
        let old = corrected(&name, project.read(&format!("reported/students/{name}")));
        assert_eq!(new.replace("reduced containment", "full containment"), old, "{name}");
    }
}

#[test]
fn a_regrade_keeps_each_kind_of_failure_and_of_review() {
    let project = copy_of("largest");
    // Only one of its two programs passes, so the ambiguous submission now gets a grade.
    let run = project.markwell(&["grade", "suite", "class", "--out", "shard-1", "--shard", "1/2"]);
    run.exits(0).says(&["1 grade moved", "ambiguous: no score -> 10.5 / 10"]);

    let mut results: Value = project.read("reported/results.json").parse().unwrap();
    results["students"].as_array_mut().unwrap().retain(|it| it["student"] != "ambiguous");
    project.write("reported/results.json", results.to_string());
    let grades = project.read("reported/grades.csv");
    project.write("reported/grades.csv", &*regex("(?m)^ambiguous,.*\n").replace(&grades, ""));
    let its_files = "rm -r class/ambiguous reported/students/ambiguous.*";
    Run::of(project.command("sh").args(["-c", its_files])).exits(0);
    // Of a flood, only what fits the limit is kept: 17 of these 20 lines.
    for name in ["results.json", "students/output-limit.txt", "students/output-limit.html"] {
        let old = project.read(&format!("reported/{name}"));
        let cut = regex("((?: {53}largest\n){15})(?: {53}largest\n?)+").replace(&old, "$1");
        project.write(&format!("reported/{name}"), &*cut);
    }
    // The text shows both ends of it, and the last line is only the start of an indent.
    let text = "reported/students/output-limit.txt";
    let ends =
        regex(r"((?: +largest\n){3})( +largest\n)(?: +largest\n)+  \(14 more lines are cut\)\n");
    project
        .write(text, &*ends.replace(&project.read(text), "$1  (9 more lines are cut)\n$2$2$2$2"));
    assert_regrades(&project, 0, "Ran 52 cases for 16 submissions.");
}

#[test]
fn a_regrade_keeps_dialogues_checkers_and_an_incomplete_grade() {
    let project = copy_of("talk");
    // A shell script gets no advice on scanf.
    let on_scanf = regex(r"(?s)In C, a space.*?further line\. ");
    for name in ["reported/students/wrong.txt", "reported/students/wrong.html"] {
        let old = on_scanf.replace(&project.read(name), "").into_owned();
        project.write(name, old.replace("that\nwent to stderr", "that went\nto stderr"));
    }
    assert_regrades(&project, 3, "Ran 12 cases for 3 submissions.");
}

#[test]
fn a_regrade_keeps_named_mistakes_and_their_boards() {
    let sokoban = copy_of("sokoban")
        .with("class/right/boxman.c", include_str!("../../examples/sokoban/correct.c"))
        .with("class/named-mistake/boxman.c", include_str!("../../examples/sokoban/boxman.c"));
    let right = include_str!("../../examples/chess/correct/chess.c");
    let pawn_jumps =
        right.replace("return path_is_clear(position, move.from, move.to);", "return true;");
    let chess = copy_of("chess")
        .with("class/right/chess.c", right)
        .with("class/named-mistake/chess.c", pawn_jumps);
    for project in [sokoban, chess] {
        assert_regrades(&project, 0, "Ran 4 cases for 2 submissions.");
    }
}

#[test]
fn a_regrade_knows_the_stored_grades_and_shows_the_one_that_moves() {
    let project = copy_of("talk");
    project.write("class/wrong/main.sh", project.read("class/right/main.sh"));
    let run = project.markwell(&["grade", "suite", "class", "--out", "whole"]);
    run.exits(3).says(&["1 grade moved: - wrong: 0 / 4 -> 4 / 4"]);
}

#[test]
fn a_shard_that_is_graded_again_still_merges_with_an_old_one() {
    for (course, exit) in [("largest", 0), ("talk", 3)] {
        let project = copy_of(course);
        project
            .markwell(&["grade", "suite", "class", "--out", "shard-2", "--shard", "2/2"])
            .exits(0);
        project.markwell(&["merge", "shard-1", "shard-2", "--out", "out"]).exits(exit);
        assert_reports_are_intact(&project, "out", Records::MadeAgain);
    }
}
