//! Which outputs each comparison accepts.

use crate::support::programs::{ECHO, case, shell};
use crate::support::project::Project;

/// Each row is the expected text, what the program prints, and whether that passes.
#[track_caller]
fn assert_judged(suite_keys: &str, rows: &[(&str, &str, bool)]) {
    let cases = rows.iter().map(|(expected, printed, _)| {
        case(&format!("{expected:?} against {printed:?}"), printed, expected, "")
    });
    let suite = format!("{suite_keys}\n{}", cases.collect::<String>());
    let verdicts: Vec<&str> =
        rows.iter().map(|(.., passes)| if *passes { "passed" } else { "wrong-output" }).collect();
    Project::with_suite(suite).with("echo", ECHO).check_json("echo").gives(&verdicts);
}

#[test]
fn exact_wants_equal_bytes() {
    let rows = [("a\n", "a\n", true), ("", "", true), ("a\n", "a", false), ("a\n", "a \n", false)];
    assert_judged("compare = 'exact'", &rows);
}

#[test]
fn lines_is_the_default_and_forgives_only_what_ends_a_line_or_the_output() {
    let rows = [
        ("a\nb\n", "a \t\nb", true),
        ("a  \n\n\n", "a\n", true),
        ("a\n", "a\n \n\n", true),
        ("", "\n", true),
        ("a\n", " a\n", false),
        ("a\n", "\na\n", false),
        ("a\nb\n", "a\n\nb\n", false),
        ("a b\n", "a  b\n", false),
        ("a\nb\n", "b\na\n", false),
        ("a\n", "A\n", false),
        ("a\n", "", false),
        ("", "a\n", false),
    ];
    assert_judged("", &rows);
    assert_judged("compare = 'lines'", &rows);
}

#[test]
fn tokens_forgives_any_spacing() {
    let rows = [
        ("1 2\n3\n", "\n 1\t2   3", true),
        ("1 2", "12", false),
        ("1 2", "1 2 3", false),
        ("1 2 3", "1 2", false),
        ("1", "1.0", false),
    ];
    assert_judged("compare = 'tokens'", &rows);
}

#[test]
fn a_tolerance_is_absolute_or_relative() {
    let rows = [
        ("0.333333", "0.3333333333", true),
        ("0", "-0.0000005", true),
        ("1000000000", "1000000500", true),
        ("mean 1500", "mean 1.5e3", true),
        ("0", "0.000002", false),
        ("1000000000", "1000002000", false),
        ("1.5", "-1.5", false),
        ("1.5", "1.5x", false),
        ("mean 1.5", "median 1.5", false),
    ];
    assert_judged("compare = 'tokens'\ntolerance = 1e-6", &rows);
}

#[test]
fn unordered_counts_each_line() {
    let rows = [
        ("a\nb\nb\n", "b \r\na\nb\n\n", true),
        ("a\nb\nb\n", "a\na\nb\n", false),
        ("a\nb\n", "a\nb\nb\n", false),
        ("a b\n", "b a\n", false),
    ];
    assert_judged("compare = 'unordered'", &rows);
}

#[test]
fn regex_matches_the_whole_normalised_output() {
    let rows = [
        (r"\d+ ms", "15 ms \r\n\n", true),
        (r"a\nb+", "a \r\nbbb\n", true),
        ("a|ab", "ab\n", true),
        ("a|b", "ab\n", false),
        (r"\d+", "x15\n", false),
        (r"\d+", "15\nmore\n", false),
        ("a.*", "a\nb\n", false),
    ];
    assert_judged("compare = 'regex'", &rows);
}

#[test]
fn ignore_case_folds_any_script_in_every_comparison() {
    for mode in ["exact", "lines", "tokens", "unordered", "regex"] {
        let rows = [("Été ПРИВЕТ", "éTÉ привет", true), ("été", "ete", false)];
        assert_judged(&format!("compare = '{mode}'\nignore_case = true"), &rows);
    }
}

#[test]
fn a_case_overrides_the_comparison_of_its_suite() {
    let suite = [
        "compare = 'tokens'\nignore_case = true\ntolerance = 0.1\n".to_owned(),
        case("inherits", "A  1.05", "a 1", ""),
        case("own mode", "a  1", "a 1", "compare = 'lines'"),
        case("own letter case", "A", "a", "ignore_case = false"),
        case("own tolerance", "1.05", "1", "tolerance = 0.01"),
    ];
    let run = Project::with_suite(suite.concat()).with("echo", ECHO).check_json("echo");
    run.gives(&["passed", "wrong-output", "wrong-output", "wrong-output"]);
}

#[test]
fn crlf_on_either_side_is_no_mistake() {
    let rows = [("1\n2\n", "1\r\n2\r\n", true), ("1\r\n2\r\n", "1\n2\n", true)];
    for mode in ["lines", "tokens", "unordered"] {
        assert_judged(&format!("compare = '{mode}'"), &rows);
    }
    for (expected, printed, _) in rows {
        let project = |keys| Project::with_suite(case("two lines", printed, expected, keys));
        let by_bytes = shell("cmp -s - \"$2\" && exit 42\nexit 43");
        project("checker = 'cmp'").with("cmp", by_bytes).with("echo", ECHO).check("echo").exits(0);
        let strict = project("compare = 'exact'").with("echo", ECHO).check("echo");
        strict.exits(1).says(&["line end", "CRLF"]);
    }
}

#[test]
fn only_a_finite_number_is_within_a_tolerance() {
    let rows = ["nan", "-nan", "NaN", "inf", "-inf", "infinity", "1e999"]
        .map(|printed| ("1.5", printed, false));
    for tolerance in ["1e-6", "1e308"] {
        assert_judged(&format!("compare = 'tokens'\ntolerance = {tolerance}"), &rows);
    }
}
