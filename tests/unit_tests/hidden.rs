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
    project.write("suite.toml", format!("support = 'tests'\n{suite}"));
    project.check("solution").exits(2).complains(&["holds hidden tests"]);
}
