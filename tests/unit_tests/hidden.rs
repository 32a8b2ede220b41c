//! Hidden tests' source and values reach no student.

use super::blessed;
use crate::support::project::Project;

const OPEN: &str = "import lab\nfrom gradescope_utils.autograder_utils.decorators import visibility\n\
                    def test_open(): assert lab.twice(2) == 4\n\
                    @visibility('after_due_date')\ndef test_marked(): assert lab.twice(4711) == 9422\n";
const SECRET: &str = "import lab, pytest\n@pytest.mark.parametrize('n', [4712, 4713])\n\
                      def test_secret(n): assert lab.twice(n) == 2 * n\n";
/// This prints every file that it can reach, and its argument.
const SPY: &str = "import pathlib\ndef twice(n):\n    \
                   raise Exception(n, [p.read_text().replace('\\n', '') for p in pathlib.Path('.').rglob('test_*.py')][0][-150:])";

fn lab() -> Project {
    blessed(
        "framework = 'pytest'\nfiles = ['tests']\npoints = 6\n\
         [[tests]]\nframework = 'pytest'\nfiles = ['tests/test_a_secret.py']\nhidden = true",
        &[
            ("tests/test_open.py", OPEN),
            ("tests/test_a_secret.py", SECRET),
            ("solution/lab.py", "def twice(n): return 2 * n"),
            ("class/spy/lab.py", SPY),
        ],
    )
}

fn assert_no_secret_in(project: &Project, folder: &str) {
    let files =
        project.contents().into_iter().filter(|(path, _)| path.starts_with(project.path(folder)));
    let texts =
        Vec::from_iter(files.map(|(_, bytes)| String::from_utf8_lossy(&bytes).into_owned()));
    assert!(texts.concat().contains("twice(2)"));
    assert!(!texts.concat().contains("471") && !texts.concat().contains("9422"), "{texts:?}");
}

#[test]
fn no_report_and_no_visible_run_shows_them() {
    let project = lab();
    for format in ["text", "json", "junit", "tap", "gradescope", "markdown", "html"] {
        let run = project.markwell(&["check", ".", "class/spy", "--verbose", "--format", format]);
        run.says(&["secret"]).says(&["lab.twice(2)"]).never_says(&["4711", "4712", "9422"]);
    }
}

#[test]
fn a_student_bundle_has_only_the_visible_tests_at_their_own_points() {
    let project = lab();
    project.markwell(&["bundle", "student", ".", "--output", "handout"]).exits(0);
    assert_no_secret_in(&project, "handout");
    project.markwell(&["check", "handout", "solution", "--format", "json"]).scores(3.0, 3.0);
}

#[test]
fn a_services_bundle_grades_as_the_suite_does_and_installs_the_framework() {
    let project = lab();
    project.markwell(&["bundle", "gradescope", ".", "--output", "bundle.zip"]).exits(0);
    project.command("unzip").args(["-q", "bundle.zip", "-d", "bundle"]).assert().success();
    let run = project.markwell(&["check", "bundle/suite", "solution", "--format", "json"]);
    let cases = run.scores(8.0, 8.0).json()["cases"].as_array().unwrap().clone();
    assert_eq!(Vec::from_iter(cases.iter().map(|it| &it["hidden"])), [false, true, true, true]);
    assert!(project.read("bundle/install-tools").contains("python_packages=\"pytest\""));
}

#[test]
fn hidden_tests_among_the_starter_or_the_support_are_refused() {
    let project = lab();
    let suite = project.read("suite.toml");
    project.write("suite.toml", format!("starter = 'tests'\n{suite}"));
    let run = project.markwell(&["bundle", "student", ".", "--output", "handout"]);
    run.exits(2).complains(&["belongs to a hidden case"]);
    project.write("start/tests/copy.py", SECRET);
    project.write("suite.toml", format!("starter = 'start'\n{suite}"));
    project.markwell(&["init", ".", "lab"]).exits(2).complains(&["copy.py"]);
    project.write("suite.toml", format!("support = 'tests'\n{suite}"));
    project.check("solution").exits(2).complains(&["holds hidden tests"]);
}

#[test]
fn a_hidden_table_wins_however_its_files_are_named() {
    let project = lab();
    let suite = project.read("suite.toml").replace("['tests']", "['tests/test_*.py']");
    project.write("suite.toml", suite.replace("tests/test_a_secret.py", "tests/*sec*"));
    project.write("tests/test_open.py", OPEN.replace("date')", "date')  # not visible yet"));
    project.bless().exits(0);
    project.markwell(&["bundle", "student", ".", "--output", "handout"]).exits(0);
    assert_no_secret_in(&project, "handout");
    project.write("suite.toml", suite.replace("tests/test_a_secret.py", "tests"));
    project.bless().exits(2).complains(&["no file of this table"]);
    project.write("suite.toml", suite.replace("tests/test_a_secret.py", "tests/test_*.py"));
    project.bless().exits(2).complains(&["a hidden table names the tests in"]);
}

#[test]
fn a_hidden_test_that_cannot_be_cut_out_stops_bless() {
    let project = lab();
    let tests = OPEN.replace("@visibility('after_due_date')", "late = visibility('hidden')\n@late");
    project.write("tests/test_open.py", tests);
    project.bless().exits(2).complains(&["`test_marked` is hidden", "hidden = true"]);
}

#[test]
fn hidden_tests_get_the_fixtures_and_their_variables() {
    let conftest =
        "import os, pytest\n@pytest.fixture\ndef n(): return int(os.environ.get('N', 2))";
    let project = lab().with("tests/conftest.py", conftest);
    project.write("tests/test_a_secret.py", "import lab\ndef test_n(n): assert lab.twice(n) == 14");
    project.write("suite.toml", project.read("suite.toml") + "\nenv.N = '7'");
    project.bless().exits(0);
    project.write("tests/conftest.py", "");
    project.bless().exits(2).complains(&["fixture 'n' not found"]);
}

#[test]
fn values_in_a_name_from_any_framework_become_a_number() {
    let project = blessed(
        "run = 'cat results'\nreport = 'tap'\nfiles = ['results']\nhidden = true",
        &[
            ("results", "ok 1 - sum(9182) is 7\nok 2 - All/Words.Short/zbrqq\nok 3 - part 2\n"),
            ("solution/lab.py", ""),
        ],
    );
    let names = project.check_json("solution").of_each_case("name");
    assert_eq!(names, ["sum[1]", "All/Words.Short[1]", "part 2"]);
}
