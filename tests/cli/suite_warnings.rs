//! A suite means what it says, or its author is told.

use crate::support::project::Project;

const ACCEPT: &str = "#!/bin/sh\nexit 42\n";
const DIALECT: &str = "reference = 'builtin:chess-any-layout'";
const REFEREE: &str = "referee = 'builtin:pacman'";
const JUDGE: &str = "checker = 'accept'\ninteractive = true";

/// The warnings about a suite with two such cases. `init` loads it, and runs nothing.
#[track_caller]
fn warnings(top: &str, case: &str) -> Vec<String> {
    let cases = ["a", "b"].map(|name| format!("[[case]]\nname = '{name}'\n{case}\n")).concat();
    let project = Project::with_suite(format!("handout = 'text'\n{top}\n{cases}"));
    let run = project.with("accept", ACCEPT).with("text", "7").markwell(&["init", ".", "out"]);
    run.exits(0).fits_80_columns();
    let unwrapped = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    run.stderr.split("warning: ").skip(1).map(unwrapped).collect()
}

#[test]
fn a_key_that_its_case_cannot_honour_is_named_once() {
    let talk = "dialogue = [{ expect = 'a' }]";
    for (top, case, key) in [
        (DIALECT, "stdout = 'nonsense'", "stdout"),
        (DIALECT, "stdout_file = 'text'", "stdout_file"),
        (DIALECT, "exit = 7", "exit"),
        (DIALECT, "checker = 'accept'", "checker"),
        (DIALECT, talk, "dialogue"),
        (DIALECT, "output_file = [{ name = 'f', text = '' }]", "output_file"),
        (DIALECT, "input_file = [{ name = 'f', text = '' }]", "input_file"),
        (DIALECT, "then = [{}]", "then"),
        (DIALECT, "args = ['-v']", "args"),
        (DIALECT, "repeat = 2", "repeat"),
        (DIALECT, "compare = 'exact'", "compare"),
        (REFEREE, "ignore_case = true", "ignore_case"),
        (JUDGE, "feed = 'lines'", "feed"),
        (JUDGE, "ignore_case = true", "ignore_case"),
        ("", "checker = 'accept'\ncompare = 'unordered'", "compare"),
        ("", &format!("{talk}\nfeed = 'all'"), "feed"),
        ("", "dialogue = [{ contains = 'a' }]\ncompare = 'tokens'", "compare"),
        ("", "output_file = [{ name = 'f', absent = true, compare = 'exact' }]", "compare"),
    ] {
        let start = format!("in the case \"a\" and 1 other, `{key}` has no effect, since");
        let warnings = warnings(top, case);
        assert!(matches!(&warnings[..], [only] if only.contains(&start)), "{case}: {warnings:?}");
    }
}

#[test]
fn a_default_that_no_case_honours_is_named() {
    for (top, case, phrase) in [
        ("ignore_case = true", "checker = 'accept'", "`ignore_case` has no effect on any case"),
        ("checker = 'accept'", "compare = 'exact'", "`checker` has no effect on any case"),
        ("languages = ['c']\nlanguage.java.main = 'A'", "", "[language.java] has no effect"),
    ] {
        let warnings = warnings(top, case);
        assert!(matches!(&warnings[..], [only] if only.contains(phrase)), "{top}: {warnings:?}");
    }
}

#[test]
fn a_likely_slip_gets_one_warning() {
    for (top, case, phrase) in [
        ("compare = 'tokens'\ntolerance = 1e6", "", "a tolerance of 1 or more"),
        ("compare = 'tokens'", "tolerance = 1", "a tolerance of 1 or more"),
        ("compare = 'kattis'", "checker_args = ['float_tolerance', '1e4']", "a tolerance of 1"),
        ("", "stdin_file = 'text'", "without a newline"),
        ("", "then = [{ stdin = '7' }]", "without a newline"),
    ] {
        let warnings = warnings(top, case);
        assert!(matches!(&warnings[..], [only] if only.contains(phrase)), "{case}: {warnings:?}");
    }
}

#[test]
fn what_is_honoured_gets_no_warning() {
    for (top, case) in [
        ("compare = 'tokens'\ntolerance = 0.5\nignore_case = true", "stdin = \"7\\n\"\nexit = 1"),
        ("compare = 'kattis'", "checker_args = ['float_absolute_tolerance', '2']"),
        ("checker = 'accept'\ncompare = 'exact'", "stdin = \"\\u0000\""),
        ("checker = 'accept'", "ignore_case = true\noutput_file = [{ name = 'f' }]"),
        (JUDGE, "stdin = '7'\nstdout = '8'\nargs = ['-v']\nrepeat = 2"),
        (DIALECT, "exit = 'any'\nfeed = 'lines'"),
    ] {
        assert_eq!(warnings(top, case), [""; 0], "{top} {case}");
    }
    let project = Project::empty();
    for name in ["chess", "chess-any-layout", "chess-pieces", "pacman", "sokoban", "tetris"] {
        project.markwell(&["bundle", "student", name, "--output", name]).exits(0);
        project.markwell(&["init", &format!("./{name}"), "out"]).exits(0).never_says(&["warning"]);
    }
}

#[test]
fn a_case_in_a_dialect_is_played_whatever_else_it_says() {
    let keys = "stdin = \"e2e4\\n\"\nstdout = ''\nargs = ['-v']\nthen = [{}]";
    let project = Project::with_suite(format!("{DIALECT}\n[[case]]\nname = 'a'\n{keys}"));
    let source = include_str!("../fixtures/chess-any-layout/glyphs.py");
    project.with("main.py", source).check_json("main.py").gives(&["passed"]);
}

#[test]
fn binary_files_and_outputs_are_compared_as_bytes() {
    let script = |text: &str| format!("#!/bin/sh\nprintf '{text}' | tee f\n");
    for (keys, right, wrong, verdict) in [
        ("", r"\0a\r\n", r"\0a\n", "wrong-output"),
        ("", r"\1\377 \n", r"\1\377\n", "wrong-output"),
        ("", r"A\3 \n", r"A\3\n", "passed"),
        ("output_file = [{ name = 'f' }]", r"A\3 \n", r"A\3\n", "wrong-output"),
        ("compare = 'tokens'", r"\0 a", r"\0  a", "passed"),
        ("compare = 'tokens'\noutput_file = [{ name = 'f' }]", r"\0 a", r"\0  a", "wrong-output"),
        ("checker = 'same'", r"\0a\r\n", r"\0a\n", "wrong-output"),
    ] {
        let project =
            Project::with_suite(format!("reference = 'right'\n[[case]]\nname = 'a'\n{keys}"))
                .with("right", script(right))
                .with("wrong", script(wrong))
                .with("same", "#!/bin/sh\ncmp -s - \"$2\" && exit 42; exit 43\n");
        project.bless().exits(0);
        project.check_json("right").gives(&["passed"]);
        project.check_json("wrong").gives(&[verdict]);
    }
}

#[test]
fn a_name_that_means_something_else_is_not_suggested() {
    for line in [
        "languages = ['typescript']",
        "languages = ['c#']",
        "compare = 'ordered'",
        "case = [{ name = 'a', stderr_file = '' }]",
        "rule = [{ id = 'no-errors' }]",
    ] {
        Project::with_suite(format!(
            "{line}\n{}",
            if line.starts_with("case") { "" } else { "case = [{ name = 'a' }]" }
        ))
        .check(".")
        .exits(2)
        .never_says(&["did you mean", "no expected output"]);
    }
}

#[test]
fn bless_shows_all_that_a_failing_reference_said() {
    let said = "Error: no such column\n  SELECT titel\n         ^--- here";
    let project = Project::with_suite("reference = 'query'\n[[case]]\nname = 'a'")
        .with("query", format!("#!/bin/sh\necho '{said}' >&2; exit 1"));
    assert!(project.bless().exits(2).stderr.contains(&said.replace('\n', "\n    ")));
}

#[test]
fn bless_clears_away_what_a_killed_one_left() {
    let project = Project::with_suite("reference = 'right'\n[[case]]\nname = 'a'");
    project.write("right", "#!/bin/sh\necho 1");
    project.bless().exits(0);
    let before = project.contents();
    project.write("suite.expected/.tmp-markwell-Ab12Cd", "1");
    project.bless().exits(0);
    assert!(project.contents() == before);
}

#[test]
fn init_hands_out_nothing_that_is_hidden() {
    for (top, keys) in [
        ("support = 'given'", "stdin_file = 'given/secret'"),
        ("starter = 'given'", "stdout_file = 'given/secret'"),
        (
            "handout = 'given/secret'",
            "then = [{ input_file = [{ name = 'f', from = 'given/secret' }] }]",
        ),
        ("starter = 'given'\nreference = 'given/secret'", ""),
    ] {
        let suite = format!("{top}\n[[case]]\nname = 'a'\nhidden = true\n{keys}");
        let project = Project::with_suite(suite).with("given/secret", "7\n");
        project.markwell(&["init", ".", "out"]).exits(2).complains(&["would get ./given/secret"]);
        assert!(!project.path("out").exists());
    }
}
