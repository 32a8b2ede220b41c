//! What a report shows of a failure: both ends of a long text, binary data, patterns and advice.

use crate::support::programs::{c_main, case, shell};
use crate::support::project::Project;

#[test]
fn the_end_of_stderr_survives_in_every_format() {
    let project = Project::with_suite(case("a", "", "", ""));
    for lines in [20, 300, 5000] {
        let script = format!("seq -f 'step %g' {lines} >&2; echo 'Gave up: no rent' >&2; exit 3");
        project.write("fails", shell(&script));
        for format in ["text", "json", "html"] {
            let run = project.markwell(&["check", ".", "fails", "--format", format]);
            run.exits(1).says(&["step 1", "Gave up: no rent"]);
        }
        project.check("fails").says(&["cut)"]).never_says(&["step 9"]);
    }
}

#[test]
fn a_long_last_line_of_stderr_is_wrapped() {
    let script = format!("echo '{}the point' >&2; exit 3", "and so on ".repeat(20));
    let project = Project::with_suite(case("a", "", "", "")).with("fails", shell(&script));
    project.check("fails").says(&["the point"]).fits_80_columns();
}

#[test]
fn a_wrong_exit_shows_the_output_unless_it_is_the_only_right_one() {
    let check = |keys: &str| {
        let project = Project::with_suite(format!("[[case]]\nname = 'a'\n{keys}"));
        project.with("fails", shell("echo 2 checks broke; exit 4")).check("fails")
    };
    for keys in ["compare = 'any'", "compare = 'regex'\nstdout = '.*'"] {
        check(keys).exits(1).says(&["It printed:", "2 checks broke"]);
    }
    check("stdout = '2 checks broke'").exits(1).never_says(&["checks broke"]);
    check("stdout = 'fine'").says(&["yours"]).never_says(&["It printed:"]);
}

#[test]
fn binary_data_is_told_by_its_size_and_an_offset() {
    let data = Vec::from_iter((0..600_u32).map(|n| (n * 7) as u8));
    let project = Project::empty().with("cases/a.in", &data).with("cases/a.out", &data);
    for (script, sentence) in [
        ("head -c 100", "stops after 100 bytes; it should have 600"),
        ("cat; echo", "has 601 bytes; it should end after 600"),
        (r"tr '\025' x", "has the right size, 600 bytes, but first differs at offset 3"),
        ("tail -c 500", "has 500 bytes, not 600, and first differs at offset 0"),
    ] {
        project.write("copy", shell(script));
        let run = project.markwell(&["check", "cases", "copy"]);
        run.says(&[sentence, "Input (600 bytes", "00 07 0e 15"]).never_says(&["Line", r"\x"]);
        run.fits_80_columns();
    }
}

#[test]
fn only_what_a_pattern_refuses_is_marked() {
    let keys = "compare = 'regex'\nexample = 'Side? Area: 9'";
    let project = Project::with_suite(case("a", "", "(?s).*Area: 9\\b.*", keys));
    for script in ["echo How long; echo Area: 12; echo Bye", "echo How long is it: Area: 12, bye"] {
        project.write("area", shell(script));
        let run = project.check("area");
        run.says(&[r#"has "12" where "9" is expected"#]);
        assert_eq!((run.count("^"), run.count("> ")), (3, 1), "{run}");
    }
    let suite = "[[case]]\nname = 'a'\ncompare = 'regex'\nstdout = '''\n.*long\nArea: 9'''";
    let run = Project::with_suite(suite).with("area", shell("echo so long; echo no")).check("area");
    assert_eq!(run.says(&["> 2"]).count("> "), 1, "{run}");
}

#[test]
fn advice_on_c_is_only_for_c() {
    let project = Project::with_suite(case("a", "", "0", ""))
        .with("value.py", "print(-1431655766)")
        .with("value.c", c_main(r#"puts("-1431655766");"#))
        .with("signal.py", "import os; os.kill(os.getpid(), 11)  # unlike scanf");
    project.check("value.c").says(&["never given a value"]);
    project.check("value.py").exits(1).never_says(&["never given"]);
    project.check("signal.py").says(&["segmentation fault"]).never_says(&["in scanf"]);
}

#[test]
fn a_newline_that_was_read_with_a_line_is_named() {
    let project = Project::with_suite(case("a", "Kim\n", "Dear Kim, hello\n", ""))
        .with("kept.py", "import sys; print(f'Dear {sys.stdin.readline()}, hello')")
        .with("own.py", "print('Dear', input()); print(', hello')");
    project.check("kept.py").says(&["a newline breaks it", "A line from readline"]);
    project.check("own.py").says(&["a newline breaks it"]).never_says(&["A line from"]);
}

#[test]
fn an_access_is_placed_on_the_right_side_of_its_array() {
    let (before, past) = ("before the start", "past the end");
    let keys = ["heap", "stack", "sized", "global"].map(|name| case(name, name, "", ""));
    let body = r#"
        static int first[4] = {1}, second[4] = {1};
        char how[9]; int n = scanf("%8s", how), local[4], sized[n + 3];
        int *heap = malloc(16), *all[] = {heap - 1, local - 1, sized - 1, first + 4, second};
        *all[how[0] == 'h' ? 0 : how[1] == 't' ? 1 : how[1] == 'i' ? 2 : 3] = 1;
        abort();"#;
    let project = Project::with_suite(keys.concat()).with("a.c", c_main(body));
    let messages = project.check_json("a.c").of_each_case("message");
    for (message, side) in messages.iter().zip([before, before, before, past]) {
        assert!(message.contains(side), "{messages:?}");
    }
}

#[test]
fn a_null_variable_of_java_has_its_name() {
    let code =
        "class Main { public static void main(String[] a) { int[] marks = null; marks[0]++; } }";
    let run = Project::with_suite(case("a", "", "", "")).with("Main.java", code).check("Main.java");
    run.says(&["NullPointerException", "\"marks\""]).never_says(&["<local"]);
}
