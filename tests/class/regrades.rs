//! A regrade runs what has changed and nothing else, and ends as a first run would.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};

use super::course::{Course, SCORES, UNCONTAINED, assert_same_reports, course};
use crate::support::project::{MARKWELL, Project, Run};

const SUITE: &str = "suite/suite.toml";

fn graded() -> Project {
    let project = course();
    project.grade("out", &UNCONTAINED).exits(0);
    assert_eq!(project.runs().len(), 12);
    project
}

/// What a regrade runs. Its results must be those of a run from nothing.
#[track_caller]
fn regrade(project: &Project) -> Vec<String> {
    project.grade("out", &UNCONTAINED).exits(0);
    let runs = project.runs();
    let _ = fs::remove_dir_all(project.path("fresh"));
    project.grade("fresh", &UNCONTAINED).exits(0);
    project.runs();
    assert_eq!(project.read("out/results.json"), project.read("fresh/results.json"));
    runs
}

fn everyone_on(input: &str) -> Vec<String> {
    ["ann", "ben", "cat", "dan"].map(|student| format!("{student} {input}")).into()
}

#[test]
fn with_nothing_changed_nothing_is_run_or_written() {
    let project = graded();
    let files = || {
        let inode = |path| fs::metadata(project.path("out").join(path)).unwrap().ino();
        project.reports("out").into_keys().map(inode).collect::<Vec<_>>()
    };
    let before = files();
    project
        .grade("out", &UNCONTAINED)
        .exits(0)
        .says(&["Nothing had to be run again."])
        .never_says(&["moved"]);
    assert!(project.runs().is_empty());
    assert_eq!(files(), before);
}

#[test]
fn a_new_submission_is_the_only_one_run_and_its_move_is_shown() {
    let project = graded();
    project.hand_in("cat", "n + n");
    project.grade("out", &UNCONTAINED).exits(0).says(&["1 grade moved: - cat: 1 / 7 -> 7 / 7"]);
    assert_eq!(project.runs(), ["cat 0", "cat 2", "cat 3"]);
    assert!(project.read("out/changes.csv").ends_with("\ncat,cat,1,7,7,7\n"));
    assert!(project.read("out/sources/cat/formula.h").contains("n + n"));
    project.grade("out", &UNCONTAINED).exits(0).never_says(&["moved"]);
}

#[test]
fn a_new_or_changed_case_is_the_only_one_run() {
    let project = graded();
    project.edit(
        SUITE,
        "[[case]]",
        "[[case]]\nname = \"one\"\nstdin = \"1\\n\"\nstdout = \"3\\n\"\n[[case]]",
    );
    assert_eq!(regrade(&project), everyone_on("1"));
    assert_eq!(project.scores("out"), ["ann 7", "ben 5", "cat 2", "dan 2"]);
    for (from, to) in [
        ("stdout = \"3\\n\"", "stdout = \"2\\n\""),
        ("name = \"one\"", "name = \"one\"\nlimits.memory = \"100MiB\""),
        ("name = \"one\"", "name = \"one\"\ncompare = \"exact\""),
        ("name = \"one\"", "name = \"one\"\nargs = [\"-v\"]"),
        ("name = \"one\"", "name = \"one\"\nhidden = true"),
        ("name = \"one\"", "name = \"one\"\nexit = 1"),
    ] {
        project.edit(SUITE, from, to);
        assert_eq!(regrade(&project), everyone_on("1"), "{to}");
    }
}

#[test]
fn points_groups_and_the_loss_of_a_case_run_nothing() {
    let project = graded();
    for (from, to, scores) in [
        ("points = 2", "points = 10", ["ann 15", "ben 5", "cat 1", "dan 10"]),
        ("points = 10", "bonus = true\ngroup = \"extra\"", ["ann 6", "ben 5", "cat 1", "dan 1"]),
        (
            "[[case]]\nname = \"two\"\nstdin = \"2\\n\"\nstdout = \"4\\n\"",
            "",
            ["ann 5", "ben 4", "cat 0", "dan 1"],
        ),
    ] {
        project.edit(SUITE, from, to);
        assert!(regrade(&project).is_empty(), "{to}");
        assert_eq!(project.scores("out"), scores);
    }
}

#[test]
fn rules_keep_their_cost_in_a_partial_regrade_and_a_new_cost_runs_nothing() {
    let suite = "[[rule]]\nid = \"no-goto\"\ndeduct = 1\n[[case]]\nname = \"a\"\nstdout = \"\"\npoints = 5\n";
    let project = Project::empty()
        .with(SUITE, suite)
        .with("class/ann/a.c", "int main(void) { goto end; end: return 0; }\n");
    project.grade("out", &[]).exits(0);
    project.write(SUITE, format!("{suite}[[case]]\nname = \"b\"\nstdout = \"\"\n"));
    project.grade("out", &[]).says(&["Ran 1 case for", "ann: 4 / 5 -> 5 / 6"]);
    project.edit(SUITE, "deduct = 1", "deduct = 3");
    project.grade("out", &[]).says(&["Nothing had to be run again.", "ann: 5 / 6 -> 3 / 6"]);
}

#[test]
fn a_changed_checker_runs_its_own_cases() {
    let project = graded();
    project.write("suite/checker", "#!/bin/sh\nexit 42\n");
    project.edit(SUITE, "name = \"three\"", "name = \"three\"\nchecker = \"checker\"");
    assert_eq!(regrade(&project), everyone_on("3"));
    project.edit("suite/checker", "42", "43");
    assert_eq!(regrade(&project), everyone_on("3"));
    assert_eq!(project.scores("out"), ["ann 5", "ben 5", "cat 1", "dan 0"]);
}

#[test]
fn whatever_every_case_depends_on_runs_them_all() {
    let project = graded();
    project.write("suite/given/table.txt", "1");
    project.write("library/table.txt", "1");
    for (file, from, to) in [
        (SUITE, "30s", "29s"),
        (SUITE, "sh main.sh", "sh -e main.sh"),
        (SUITE, "[limits]", "support = \"given\"\nreadable = [\"../library\"]\n[limits]"),
        ("suite/given/table.txt", "1", "2"),
        ("library/table.txt", "1", "22"),
    ] {
        project.edit(file, from, to);
        project.grade("out", &UNCONTAINED).exits(0);
        assert_eq!(project.runs().len(), 12, "{file}: {to}");
    }
    project.grade("out", &[]).says(&["Ran 12 cases"]);
}

#[test]
fn a_changed_tool_or_another_build_of_markwell_runs_everything() {
    let project = course();
    let install = |name: &str, bytes: &[u8]| {
        // Through `cp`, so that no other test's child inherits a descriptor that keeps it from running.
        project.write("staged", bytes);
        fs::set_permissions(project.path("staged"), fs::Permissions::from_mode(0o755)).unwrap();
        Run::of(project.command("cp").args(["staged", name])).exits(0);
    };
    let grade_with = |markwell: &str| {
        Run::of(
            project
                .command(markwell)
                .args(["grade", "suite", "class", "--out", "out"])
                .args(UNCONTAINED),
        )
        .exits(0);
        project.runs().len()
    };
    project.edit(SUITE, "sh main.sh", &format!("{} main.sh", project.path("tool").display()));
    install("tool", b"#!/bin/sh\nexec sh \"$@\"\n");
    assert_eq!([grade_with(MARKWELL), grade_with(MARKWELL)], [12, 0]);
    install("tool", b"#!/bin/sh\nexec sh -e \"$@\"\n");
    assert_eq!(grade_with(MARKWELL), 12);
    install("rebuilt", &[fs::read(MARKWELL).unwrap(), vec![0]].concat());
    assert_eq!(grade_with(project.path("rebuilt").to_str().unwrap()), 12);
    assert_eq!(project.scores("out"), SCORES);
}

#[test]
fn a_missing_or_damaged_file_is_made_again() {
    let project = graded();
    project.grade("fresh", &UNCONTAINED).exits(0);
    project.runs();
    project.write("out/markwell-store/results/ben.json", "{\"student\":");
    project.write("out/students/ann.html", "");
    fs::remove_dir_all(project.path("out/sources")).unwrap();
    project.grade("out", &UNCONTAINED).exits(0);
    assert_eq!(project.runs(), ["ben 0", "ben 2", "ben 3"]);
    assert_same_reports(&project, "out", "fresh");
}

#[test]
fn the_reference_runs_only_after_a_change_and_its_warning_is_repeated() {
    let project = course();
    project
        .write("suite/solution/main.sh", project.read("class/ben/main.sh").replace("ben", "ref"));
    project.edit(SUITE, "[limits]", "reference = \"solution\"\n[limits]");
    let grade = || {
        let run = project.grade("out", &[&UNCONTAINED[..], &["--no-diagnosis"]].concat());
        (run.exits(0).stderr.contains("reference itself fails 1 case"), project.runs().len())
    };
    assert_eq!([grade(), grade()], [(true, 15), (true, 0)]);
    project.edit("suite/solution/main.sh", "n * n", "n + n");
    assert_eq!([grade(), grade()], [(false, 3), (false, 0)]);
}

#[test]
fn a_library_that_the_reference_comes_to_lack_is_no_longer_the_students_fault() {
    let suite = "reference = 'right.py'\n[[case]]\nname = 'a'\nstdout = ''\nhidden = true";
    let project = Project::empty().with(SUITE, suite).with("class/ann/main.py", "import absent");
    for (reference, code, score) in [("", 0, "ann 0"), ("import absent", 3, "ann ")] {
        project.write("suite/right.py", reference);
        project.grade("out", &[]).exits(code);
        assert_eq!(project.scores("out"), [score]);
    }
}

#[test]
fn a_readable_file_counts_by_its_content_and_its_permissions() {
    let project = course().with("library/table.txt", "1");
    fs::set_permissions(project.path("library/table.txt"), fs::Permissions::from_mode(0o644))
        .unwrap();
    project.edit(SUITE, "[limits]", "readable = [\"../library\"]\n[limits]");
    project.grade("out", &[]).exits(0);
    fs::remove_file(project.path("library/table.txt")).unwrap();
    for (text, mode, work) in
        [("1", 0o644, "Nothing had"), ("2", 0o644, "Ran 12"), ("2", 0o600, "Ran 12")]
    {
        project.write("library/table.txt", text);
        let file = fs::File::open(project.path("library/table.txt")).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
        file.set_permissions(fs::Permissions::from_mode(mode)).unwrap();
        project.grade("out", &[]).says(&[work]);
    }
}

/// Ann's program is the first to run, and makes the edit.
#[test]
fn an_edit_during_a_run_leaves_nothing_stale() {
    let flags = [&UNCONTAINED[..], &["--jobs", "1"]].concat();
    let checker = "#!/bin/sh\nexit 42\n";
    for (file, is_repeated) in [("suite/checker", false), ("library/table.txt", true)] {
        let project = course().with("suite/checker", checker).with("library/table.txt", checker);
        project.edit(
            SUITE,
            "[limits]",
            "checker = \"checker\"\nreadable = [\"../library\"]\n[limits]",
        );
        project.write(
            "class/ann/main.sh",
            format!("sed -i s/42/43/ '{}'", project.path(file).display()),
        );
        let run = project.grade("out", &flags);
        assert_eq!(run.exits(0).stderr.contains("changed while programs ran"), is_repeated);
        assert_eq!(project.scores("out"), ["ann 7", "ben 7", "cat 7", "dan 7"]);
        project.runs();
        project.write(file, checker);
        project.grade("out", &flags).exits(0);
        assert_eq!(project.runs().len(), if is_repeated { 9 } else { 0 }, "{file}");
    }
}

#[test]
fn a_review_follows_from_all_of_todays_cases() {
    let case = |name: &str| format!("[[case]]\nname = \"{name}\"\nstdout = \"{name}\"\n");
    let project = Project::empty().with("class/ann/main.py", "print('a')");
    project.write("class/ann/work.tar.gz", "not unpacked");
    for (names, status) in [("ab", "ann graded"), ("b", "ann review"), ("ba", "ann graded")] {
        project.write(SUITE, String::from_iter(names.chars().map(|it| case(&it.to_string()))));
        project.grade("out", &[]).exits(0);
        assert_eq!(project.column("out", "status"), [status], "{names}");
    }
}

/// Only the first case to pass a limit is run again, to see whether it misses the end of its input.
#[test]
fn what_further_runs_find_goes_to_the_same_cases() {
    let case = |name: char| format!("[[case]]\nname = \"{name}\"\nstdout = \"\"\n");
    let program = "while True:\n    try: input()\n    except EOFError: print('Again? ' * 99)\n";
    let project = Project::empty().with("class/ann/main.py", program);
    for names in ["ab", "cab", "cabd", "bd"] {
        let cases = String::from_iter(names.chars().map(case));
        project.write(SUITE, format!("limits.output = \"1kB\"\n{cases}"));
        let _ = fs::remove_file(project.path("out/markwell-store/announced.json"));
        project.grade("out", &[]).exits(0);
        project.grade(names, &[]).exits(0);
        assert!(project.read("out/students/ann.html").contains("end of"));
        assert_same_reports(&project, "out", names);
    }
}

/// The mistake is in examples/sokoban/boxman.c, and shows only where a box meets an inner wall.
#[test]
fn a_diagnosis_follows_the_visible_cases() {
    let case = |name: &str, stdin: &str, more: &str| {
        format!("[[case]]\nname = \"{name}\"\nstdin = \"{stdin}\"\n{more}\n")
    };
    let project = Project::empty()
        .with("class/ann/boxman.c", include_str!("../../examples/sokoban/correct.c"))
        .with("class/ben/boxman.c", include_str!("../../examples/sokoban/boxman.c"));
    let walk = case("walk", "1 5 9 2 2 4 2 4 8 6 -1", "");
    let push = case("push", "1 5 9 2 3 2 4 4 8 6 -1", "");
    let secret = case("secret", "1 5 9 2 2 4 2 4 8 -1", "hidden = true");
    let regrade = |cases: &[&str], flags: &[&str], work: &str| {
        project.write(SUITE, format!("reference = \"builtin:sokoban\"\n{}", cases.concat()));
        project.markwell(&["bless", "suite"]).exits(0);
        project.grade("out", flags).exits(0).says(&[work]);
        project.read("out/students/ben.html").contains("behaves as if")
    };
    assert!(!regrade(&[&walk], &[], "Ran 2 cases for 2 submissions."));
    assert!(!regrade(&[&walk, &push], &["--no-diagnosis"], "Ran 2 cases for 2 submissions."));
    assert!(regrade(&[&walk, &push], &[], "Ran 2 cases for 1 submission."));
    assert!(regrade(&[&walk, &push, &secret], &[], "Ran 2 cases for 2 submissions."));
    assert!(!regrade(&[&walk, &push, &secret], &["--no-diagnosis"], "Nothing had to be run"));
    assert!(!regrade(&[&walk, &secret], &[], "Graded 2 submissions: median 2 / 2, from 2 to 2."));
}
