//! How a wrong output is explained and drawn.

use crate::support::programs::{ECHO, c_main, case, shell};
use crate::support::project::{Project, Run};

/// The program takes no input, so `printed` can reach the report only as its output.
fn report(keys: &str, expected: &str, printed: &str) -> Run {
    let octal: String = printed.bytes().map(|byte| format!("\\{byte:03o}")).collect();
    let run = Project::with_suite(case("only", "", expected, keys))
        .with("print", shell(&format!("printf '{octal}'")))
        .check("print");
    run.exits(1);
    run
}

#[test]
fn the_first_line_names_the_kind_of_mistake() {
    for (expected, printed, phrase) in [
        ("a\nb\nc\n", "a\nb\nC\n", "Line 3 differs only in letter case"),
        ("a b\n", "a  b\n", "spaces"),
        ("3\n", "Enter a number: 3\n", "extra text"),
        ("a\n", "\na\n", "blank line"),
        ("a\n", "a\nb\n", "extra line"),
        ("a\n", "", "printed nothing"),
    ] {
        let run = report("", expected, printed);
        assert!(run.stdout.lines().next().unwrap().contains(phrase), "{phrase}: {run}");
    }
}

#[test]
fn a_wrong_number_is_not_called_extra_text() {
    for (expected, printed) in [("3", "13"), ("1", "10"), ("1", "200001")] {
        report("", expected, printed).says(&["Line 1"]).never_says(&["extra text"]);
    }
}

#[test]
fn the_diff_of_too_few_tokens_shows_the_line_that_was_printed() {
    report("compare = 'tokens'", "10 20 30\n", "10 20\n")
        .says(&["10 20 30 1 10 20"])
        .never_says(&["(no line)"]);
}

#[test]
fn a_board_keeps_its_rows_aligned_and_its_changed_square_marked() {
    let run = report("", "#####\n#.@.#\n#####\n", "#####\n#.%.#\n#####\n");
    let lines: Vec<&str> = run.stdout.lines().collect();
    let columns = |line: &str, mark| line.match_indices(mark).map(|(at, _)| at).collect::<Vec<_>>();
    let row = lines.iter().position(|line| line.contains("#.@.#") && line.contains("#.%.#"));
    let [above, row, marks, below] = [0, 1, 2, 3].map(|step| lines[row.unwrap() - 1 + step]);
    assert_eq!(columns(marks, "^"), [columns(row, "@"), columns(row, "%")].concat(), "{run}");
    let starts = [columns(row, "#.@.#"), columns(row, "#.%.#")].concat();
    assert_eq!([columns(above, "#####"), columns(below, "#####")], [starts.clone(), starts]);
}

#[test]
fn invalid_utf8_is_an_ordinary_wrong_answer() {
    let project = Project::with_suite(case("cipher", "", "a\n", ""))
        .with("cipher.c", c_main("putchar(0xff); putchar('\\n');"));
    project.check("cipher.c").exits(1).says(&["\\xff"]);
    project.check_json("cipher.c").gives(&["wrong-output"]).says(&["\\xff"]);
}

#[test]
fn no_cut_falls_inside_a_character() {
    // One of the three paddings puts a three-byte character across any limit.
    let cases = ["", "x", "xx"].map(|padding| {
        let long = format!("{padding}{}", "語".repeat(30_000));
        let name = |kind| format!("{kind} {}", padding.len());
        case(&name("shown"), &long, "a\n", "")
            + &case(&name("stopped"), &long, "a\n", "limits.output = '1KiB'")
    });
    let project = Project::with_suite(cases.concat()).with("echo", ECHO);
    project.check_json("echo").gives(&["wrong-output", "output-limit"].repeat(3));
    project
        .markwell(&["check", ".", "echo", "--verbose"])
        .exits(1)
        .says(&["語"])
        .never_says(&["\u{fffd}"]);
}

#[test]
fn two_texts_never_look_the_same() {
    let exact = "compare = 'exact'";
    for (keys, expected, printed, phrases) in [
        ("", "b\n", "b\0\n", ["column 2", "b\\0"]),
        (exact, "b\n", "b \n", ["at its end", "b·"]),
        ("", "a b\n", "a\tb\n", ["column 2", "a\\tb"]),
        ("", "a b\n", "a\u{a0}b\n", ["column 2", "a\\u{00a0}b"]),
        (exact, "b\n", "b", ["newline", "b\\n"]),
        ("", "ab\n", "a\u{200b}b\n", ["column 2", "200b"]),
        ("", "a\n", "\u{430}\n", ["column 1", "0430"]),
        ("", "caf\u{e9}\n", "cafe\u{301}\n", ["column 4", "0301"]),
        ("", "a\n", "\x1b[31ma\n", ["column 1", "\\x1b[31m"]),
    ] {
        report(keys, expected, printed).says(&["Line 1"]).says(&phrases).never_says(&["\x1b"]);
    }
}

#[test]
fn a_long_line_is_cut_around_its_difference() {
    let line = |middle| format!("{}{middle}{}\n", "x".repeat(499), "x".repeat(499));
    report("", &line('A'), &line('Z')).says(&["column 500", "xAx", "xZx"]).fits_80_columns();
}

#[test]
fn a_huge_difference_gives_a_small_report_that_says_so() {
    let numbers: String = (1..=200_000).map(|number| format!("{number}\n")).collect();
    for (expected, script, phrase) in [
        (numbers, "seq 200001 400000", "only the first"),
        ("ab".repeat(2_500_000), "head -c 5000000 /dev/zero | tr '\\0' a", "column 2"),
    ] {
        let project = Project::with_suite("[[case]]\nname = 'huge'\nstdout_file = 'huge.txt'")
            .with("huge.txt", expected)
            .with("print", shell(script));
        for run in [project.check("print"), project.check_json("print")] {
            run.exits(1).says(&["wrong-output", "Line 1", phrase]);
            assert!(run.stdout.len() < 20_000, "{run}");
        }
    }
}
