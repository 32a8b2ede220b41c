//! When an edit is believed, and what a student is told of it.

use super::{SUITE, WRONG, cases, check, count_c, counting, listed, suspects};
use crate::support::at_levels;
use crate::support::project::Project;

fn a_student_gets_the_place_and_a_question(level: &str) {
    let project = counting("").with("count.c", WRONG);
    let before = project.contents();
    let run = project.markwell(&["check", "suite.toml", "count.c", "--containment", level]);
    run.exits(1).fits_80_columns().says(&[
        "Look at line 9 of count.c. One small change to this loop makes all 6 cases pass.",
        "^ what does this loop repeat?",
        "agrees with the reference on",
    ]);
    assert_eq!(run.count("for (i = 0; i < n; i++)"), 1, "{run}");
    assert!(project.contents() == before);
}
at_levels!(a_student_gets_the_place_and_a_question: full, reduced, plain);

#[test]
fn the_search_changes_no_grade_and_can_be_turned_off() {
    let project = counting("").with("count.c", WRONG);
    let with = suspects(&project, "count.c", &["count.c:9 edit stray-semicolon"]);
    for flag in ["--no-suspects", "--no-diagnosis", "--case=mixed"] {
        let report = project.markwell(&["check", ".", "count.c", "--format=json", flag]).json();
        assert!(listed(&report).is_empty(), "{flag}");
        assert!(flag.starts_with("--case") || report["score"] == with["score"]);
    }
}

#[test]
fn three_mistakes_are_three_suspects_and_four_are_none() {
    let three = [("i < n", "i <= n"), ("x > 0", "x >= 0"), ("\"%d\\n\"", "\"Count: %d\\n\"")];
    let project = counting("").with("three.c", count_c(&three));
    let mut lines = Vec::from_iter(listed(&check(&project, "three.c").json()));
    lines.sort();
    assert_eq!(
        lines,
        ["three.c:12 edit comparison", "three.c:15 edit extra-output", "three.c:9 edit bound"]
    );

    project.write("four.c", count_c(&[&three[..], &[("count++", "count += x * x")]].concat()));
    assert!(check(&project, "four.c").json()["repair"].is_null());
}

#[test]
fn an_edit_that_only_fits_the_cases_is_refuted_by_the_reference() {
    // Every case has an even first number, and so does not tell `a * b` from `a * b - a % 2`.
    let pairs = [("2 3\n", "6\n"), ("4 5\n", "20\n"), ("12 2\n", "24\n"), ("8 8\n", "64\n")];
    let wrong = "a, b = map(int, input().split())\nprint(a + b)\n";
    let reference = |formula| format!("a, b = map(int, input().split())\nprint({formula})\n");

    let project = cases("reference = 'ref.py'", &pairs).with("sum.py", wrong);
    project.write("ref.py", reference("a * b - a % 2"));
    suspects(&project, "sum.py", &[]);
    project.write("ref.py", reference("a * b"));
    let report = suspects(&project, "sum.py", &["sum.py:2 edit arithmetic"]);
    assert!(report["repair"]["fresh_inputs"].as_u64() > Some(10));

    let alone = cases("", &pairs).with("sum.py", wrong);
    alone.markwell(&["check", ".", "sum.py"]).says(&["Look at line 2", "No other input was tried"]);
}

#[test]
fn hidden_cases_neither_prompt_nor_refute_an_edit() {
    let hidden =
        "[[case]]\nname = 'secret'\nhidden = true\nstdin = \"1\\n777\\n\"\nstdout = '31337'\n";
    let project = Project::with_suite(format!("{SUITE}\n{hidden}").replace("reference = ", "# "));
    project.write("count.c", WRONG);
    project.write("right.c", count_c(&[]));
    suspects(&project, "right.c", &[]);
    let run = check(&project, "count.c");
    run.says(&["all 6 visible cases"]).never_says(&["777", "31337"]);
}

#[test]
fn a_students_bundle_has_no_reference_and_still_gets_the_line() {
    let project = counting("").with("count.c", WRONG);
    project.markwell(&["bundle", "student", "suite.toml", "--output", "handout"]).exits(0);
    assert!(!project.path("handout/reference.c").exists());
    let run = project.markwell(&["check", "handout", "count.c"]);
    run.says(&["Look at line 9 of count.c", "No other input was tried"]);
}

#[test]
fn a_line_stands_beside_a_named_mistake_even_in_a_macro() {
    let right = include_str!("../../examples/sokoban/correct.c");
    let project =
        Project::empty().with("box.c", right.replace("(c) > columns / 3", "(c) >= columns / 3"));
    let report = project.markwell(&["check", "sokoban", "box.c", "--format=json"]).json();
    assert_eq!(listed(&report), ["box.c:29 edit comparison"]);
    assert_eq!(report["diagnoses"].as_array().unwrap().len(), 1);
}

#[test]
fn files_as_people_save_them_get_the_same_line() {
    let project = counting("");
    let windows = format!("\u{feff}{}", WRONG.replace("Counts", "Zählt").replace('\n', "\r\n"));
    project.write("windows/count.c", windows);
    project.write("tabs/count.c", WRONG.replace("    ", "\t"));
    for folder in ["windows", "tabs"] {
        suspects(&project, folder, &["count.c:9 edit stray-semicolon"]);
    }
}

#[test]
fn a_source_that_is_too_large_or_too_deep_gets_no_suspect() {
    let project = counting("");
    let functions =
        String::from_iter((0..4000).map(|it| format!("int f{it}(int a) {{ return a + {it}; }}\n")));
    project.write("large.c", format!("{WRONG}{functions}"));
    project.write(
        "deep.c",
        format!("{WRONG}int f(void) {{ return {}1{}; }}", "(".repeat(900), ")".repeat(900)),
    );
    project.write("table.c", format!("int t[] = {{{}}};\n{WRONG}", "1,".repeat(40_000)));
    suspects(&project, "table.c", &["table.c:10 edit stray-semicolon"]);
    for name in ["large.c", "deep.c"] {
        assert_eq!(suspects(&project, name, &[])["cases"][0]["verdict"], "wrong-output");
    }
}

#[test]
fn a_random_program_is_not_mended_by_luck() {
    let pairs = [("1\n", "1\n"); 2];
    let program =
        "import random\nwidth = 80\nheight = width + 1\nprint(int(random.random() < 0.4))\n";
    let report = check(&cases("", &pairs).with("a.py", program), "a.py").json();
    assert!(listed(&report).iter().all(|it| it.starts_with("a.py:4")), "{report}");
}
