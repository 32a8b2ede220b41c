//! `compare = "any"`, `contains`, `lacks`, `stderr` and `stderr_contains`.

use crate::support::project::Project;

const PROGRAM: &str = "import sys\nprint('The sum is  15.')\nprint('careful', file=sys.stderr)\n";

/// A case for each line of keys, with `PROGRAM` as the submission.
fn project(top: &str, cases: &[&str]) -> Project {
    let case = |(index, keys)| format!("[[case]]\nname = 'c{index}'\n{keys}\n");
    let cases = String::from_iter(cases.iter().enumerate().map(case));
    Project::with_suite(format!("{top}\n{cases}")).with("sum.py", PROGRAM)
}

#[test]
fn each_key_passes_and_fails_what_it_should() {
    let (right, wrong) = ("passed", "wrong-output");
    let table = [
        ("compare = 'any'", right),
        ("compare = 'any'\nexit = 1", "wrong-exit"),
        ("compare = 'any'\ncontains = ['16']", wrong),
        ("contains = ['sum is 15', 'The']", right),
        ("contains = '15'", right),
        ("contains = ['5']", wrong),
        ("contains = ['SUM']", wrong),
        ("contains = ['SUM']\nignore_case = true", right),
        ("contains = ['sum']\nstdout = 'sum'", wrong),
        ("lacks = ['5', 'careful']", right),
        ("lacks = ['nothing', '15']", wrong),
        ("stderr = 'careful'", right),
        ("compare = 'any'\nstderr = ''", wrong),
        ("stderr = 'careful'\nstdout = ''", wrong),
        ("stderr_contains = ['careful']", right),
        ("stderr_contains = ['care']", wrong),
        ("contains = ['15']\nthen = [{ lacks = ['15'] }]", wrong),
        ("compare = 'any'\noutput_file = [{ name = 'a', compare = 'any' }]", wrong),
    ];
    let run = project("", &table.map(|row| row.0)).check_json("sum.py");
    run.gives(&table.map(|row| row.1));
    assert_eq!(run.stderr, "");
}

#[test]
fn a_failure_says_which_text_and_which_stream() {
    for (keys, said) in [
        ("contains = ['16']", "did not print \"16\"."),
        ("lacks = ['15']", "printed \"15\", which it should not."),
        ("contains = ['careful']", "on stderr, but it belongs on stdout"),
        ("stderr_contains = ['sum']", "on stdout, but it belongs on stderr"),
        ("stderr = 'careless'", "wrong text on stderr. Line 1 is \"careful\""),
    ] {
        project("", &[keys]).check("sum.py").exits(1).says(&[said]);
    }
    let hidden = project("", &["contains = ['swordfish']\nhidden = true"]);
    hidden.check("sum.py").exits(1).never_says(&["swordfish", "The sum"]);
}

#[test]
fn all_of_a_long_stderr_is_graded() {
    let flood = "import sys\nprint('x ' * 99999, 'middle', 'x ' * 99999, file=sys.stderr)";
    project("", &["stderr_contains = ['middle']"]).with("sum.py", flood).check("sum.py").exits(0);
}

#[test]
fn ungraded_stdout_leaves_the_files_graded() {
    let keys = "compare = 'any'\noutput_file = [{ name = 'a', text = 'right' }]";
    let project = project("", &[keys]).with("sum.py", "open('a', 'w').write('wrong')");
    project.check_json("sum.py").gives(&["wrong-output"]);
}

#[test]
fn bless_checks_the_texts_and_still_writes_stdout_beside_stderr() {
    let project = project("reference = 'right.py'", &["contains = ['15']", "stderr = 'careful'"]);
    let project = project.with("right.py", PROGRAM);
    project.check("sum.py").exits(2).complains(&["`c1` has no expected output"]);
    project.bless().exits(0);
    assert_eq!(project.read("suite.expected/c1.out"), "The sum is  15.\n");
    assert!(!project.path("suite.expected/c0.out").exists());
    project.with("right.py", PROGRAM.replace("15", "16")).bless().says(&["did not print \"15\""]);
}

#[test]
fn keys_that_check_nothing_are_told_of() {
    project("", &["contains = []"]).check("sum.py").exits(2).complains(&["checks nothing"]);
    let run = project("compare = 'any'", &["stdout = 'a'"]).check("sum.py");
    assert!(run.exits(0).stderr.contains("`stdout` has no effect"), "{run}");
}
