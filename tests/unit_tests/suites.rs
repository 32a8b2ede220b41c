//! The table's keys, `bless`, a class's regrades, and the templates.

use super::blessed;
use crate::support::project::Project;

const TESTS: &str = "import unittest, lab\nclass T(unittest.TestCase):\n    \
                     def test_empty(self): self.assertEqual(lab.total([]), 0)\n    \
                     def test_some(self): self.assertEqual(lab.total([1, 2]), 3)\n";
const TABLE: &str = "framework = 'unittest'\nfiles = ['test_lab.py']\n";

fn lab(keys: &str) -> Project {
    let files = [
        ("test_lab.py", TESTS),
        ("solution/lab.py", "total = sum"),
        ("class/ada/lab.py", "total = len"),
    ];
    blessed(&format!("{TABLE}{keys}"), &files)
}

#[test]
fn points_are_shared_by_weight() {
    lab("points = 20\nweights = { '*empty*' = 3 }").check_json("class/ada").scores(15.0, 20.0);
    let project = lab("weights = { 'test_*' = 2, test_some = 5, tset_empty = 9 }");
    let run = project.check_json("class/ada");
    assert!(run.scores(2.0, 7.0).stderr.contains("no test is called `tset_empty`"));
    lab("bonus = true\ngroup = 'extra'").check_json("class/ada").scores(1.0, 0.0);
}

#[test]
fn tests_stand_beside_cases_and_source_rules_which_ignore_a_copy_of_them() {
    let more = "[[case]]\nname = 'runs'\nstdout = 'hi'\n\
                [[rule]]\nid = 'no-classes'\nforbid = { constructs = ['class'] }\nmessage = 'No classes.'\ndeduct = 1";
    let project = Project::with_suite(format!("reference = 'solution'\n[[tests]]\n{TABLE}{more}"))
        .with("test_lab.py", TESTS)
        .with("solution/lab.py", "total = sum\nprint('hi')")
        .with("solution/test_lab.py", TESTS)
        .with("work/lab.py", "total = sum\nclass Unused: pass");
    project.bless().exits(0);
    project.check_json("solution").scores(3.0, 3.0);
    project.check_json("work").scores(1.0, 3.0);
}

#[test]
fn a_reference_that_fails_a_test_stops_bless_and_no_list_stops_check() {
    let project = Project::with_suite(format!("reference = 'solution.py'\n[[tests]]\n{TABLE}"))
        .with("test_lab.py", TESTS)
        .with("solution.py", "total = len");
    let before = project.contents();
    project
        .bless()
        .exits(2)
        .complains(&["the reference fails `T.test_some`", "expected 3 but got 2"]);
    assert_eq!(project.contents(), before);
    project.check("solution.py").exits(2).complains(&["no list of these tests", "markwell bless"]);
}

#[test]
fn bless_notices_a_new_test_and_refuses_a_name_that_changes() {
    let project = lab("");
    project.markwell(&["bless", ".", "--check"]).exits(0);
    project.write("test_lab.py", format!("{TESTS}    def test_new(self): pass\n"));
    project.markwell(&["bless", ".", "--check"]).exits(1).says(&["stale", "test_new"]);
    project.write(
        "test_lab.py",
        format!("import os\n{TESTS}setattr(T, 'test_' + os.urandom(8).hex(), lambda _: None)"),
    );
    project.bless().exits(2).complains(&["the same on every run"]);
}

#[test]
fn a_changed_test_is_run_again_in_a_regrade() {
    let project = lab("");
    let score = || {
        project.markwell(&["grade", ".", "class", "--out", "out"]);
        let results: serde_json::Value =
            serde_json::from_str(&project.read("out/results.json")).unwrap();
        results["students"][0]["score"].as_f64()
    };
    assert_eq!(score(), Some(1.0));
    project.write("test_lab.py", TESTS.replace("[1, 2]), 3", "[1, 1]), 2"));
    assert_eq!(score(), Some(2.0));
}

#[test]
fn a_mistake_in_a_table_is_named() {
    for (table, complaint) in [
        ("framework = 'pytset'\nfiles = ['test_lab.py']", "did you mean `pytest`?"),
        ("files = ['test_lab.py']", "need a `framework`"),
        ("framework = 'junit'\nfiles = ['test_lab.py']", "holds junit tests"),
        ("framework = 'pytest'\nfiles = ['tests/*.py']", "tests"),
        ("framework = 'pytest'\nfiles = ['test_lab.py']\nreport = 'tap'", "only with `run`"),
        ("run = 'make test'", "needs a `report`"),
        ("run = 'make test'\nreport = 'xml'", "unknown report"),
    ] {
        let project = Project::with_suite(format!("[[tests]]\n{table}")).with("test_lab.py", TESTS);
        project.bless().exits(2).complains(&[complaint]);
    }
}

#[test]
fn a_missing_framework_or_package_is_no_zero() {
    let project = lab("");
    project.write("test_lab.py", format!("import no_such_package\n{TESTS}"));
    project.check_json("class/ada").gives(&["grader-error"; 2]).says(&["no_such_package"]);
    let project =
        Project::with_suite("reference = 'lab.c'\n[[tests]]\nframework = 'unity'\nfiles = ['t.c']")
            .with("t.c", "#include \"unity.h\"\nvoid test_a(void) { TEST_PASS(); }")
            .with("lab.c", "int n;");
    project.bless().complains(&["add unity.c"]);
}

#[test]
fn each_template_is_blessed_and_catches_its_wrong_solution() {
    for template in ["pytest", "junit"] {
        let project = Project::empty();
        project.markwell(&["new", ".", "--template", template]).exits(0);
        project.markwell(&["bless", ".", "--check"]).exits(0);
        project.markwell(&["audit", "."]).exits(0);
        project.check_json("starter").scores(0.0, 10.0);
    }
}
