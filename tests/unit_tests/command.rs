//! A course's own command, with a report in TAP or in JUnit's XML.

use super::{blessed, failures};
use crate::support::project::Project;

const TESTS: &str = "#include <stdio.h>\n#include <string.h>\nint same(int);\n\
    int main(int count, char **words) {\n  const char *names[] = {\"one\", \"two\", \"three\"};\n\
    for (int n = 0; n < 3; n++) if (count < 2 || !strcmp(words[1], names[n]))\n\
    printf(\"%sok %d - %s\\n\", same(n) == n ? \"\" : \"not \", n + 1, names[n]);\n}";

fn with_make(more: &str) -> Project {
    blessed(
        &format!("run = 'make -s test'\nreport = 'tap'\nfiles = ['Makefile', 'tests.c']\n{more}"),
        &[
            (
                "Makefile",
                "test: tests\n\t./tests\ntests: tests.c lab.c\n\tcc -o tests tests.c lab.c\n",
            ),
            ("tests.c", TESTS),
            ("solution/lab.c", "int same(int n) { return n; }"),
            (
                "crashes/lab.c",
                "#include <stdlib.h>\nint same(int n) { if (n == 1) abort(); return n; }",
            ),
        ],
    )
}

#[test]
fn a_crash_keeps_the_results_before_it_and_resume_gets_those_after() {
    with_make("").check_json("crashes").scores(1.0, 3.0);
    let project = with_make("resume = 'make -s tests && ./tests {test}'");
    assert_eq!(failures(&project.check_json("crashes")), ["two: crashed"]);
}

#[test]
fn a_printed_ok_does_not_hide_a_failure_and_a_compiler_is_quoted() {
    let printing = "#include <stdio.h>\nint same(int n) { puts(\"ok 2 - two\"); printf(\"at %d\", n); return n & 2; }";
    let project = with_make("")
        .with("prints/lab.c", printing)
        .with("broken/lab.c", "int same(int n) { return n }");
    assert_eq!(failures(&project.check_json("prints")), ["two: wrong-output"]);
    project.check_json("broken").gives(&["build-failed"; 3]).says(&["lab.c:1:"]);
}

#[test]
fn the_tap_of_nodes_own_runner_gives_names_and_values() {
    let tests = "const { describe, it } = require('node:test');\nconst assert = require('assert');\n\
                 const lab = require('./lab.js');\ndescribe('sums', () => {\n\
                 it('adds', () => assert.strictEqual(lab.add(2, 3), 5));\n\
                 it('adds zero', () => assert.strictEqual(lab.add(0, 0), 0));\n});";
    let project = blessed(
        "run = 'node --test --test-reporter=tap lab.test.js'\nreport = 'tap'\nfiles = ['lab.test.js']",
        &[
            ("lab.test.js", tests),
            ("solution/lab.js", "exports.add = (a, b) => a + b;"),
            ("work/lab.js", "exports.add = (a, b) => a * b;"),
        ],
    );
    let run = project.check_json("work");
    assert_eq!(failures(&run), ["sums > adds: wrong-output"]);
    run.scores(1.0, 2.0).says(&["expected 5 but got 6"]);
    project.write("work/lab.js", "exports.add = (a, b) => a * ;");
    project.check("work").says(&["lab.js:1", "SyntaxError"]);
}

#[test]
fn only_a_whole_report_that_the_run_wrote_counts() {
    let tests = "import lab\ndef test_a(): assert lab.A == 1\ndef test_b(): assert lab.B == 2";
    let passes = "<testsuite><testcase classname='test_lab' name='test_a'/><testcase classname='test_lab' name='test_b'/>";
    let project = blessed(
        "run = 'python3 -m pytest --junitxml build/report.xml'\nreport = 'junit:build'\nfiles = ['test_lab.py']",
        &[
            ("test_lab.py", tests),
            ("solution/lab.py", "A, B = 1, 2"),
            ("wrong/lab.py", "A, B = 1, 3"),
            ("stale/lab.py", "import os; os._exit(0)"),
            ("stale/build/report.xml", &format!("{passes}</testsuite>")),
            (
                "cut/lab.py",
                &format!(
                    "import os; os.mkdir('build'); open('build/report.xml', 'w').write({passes:?}); os._exit(0)"
                ),
            ),
        ],
    );
    assert_eq!(failures(&project.check_json("wrong")), ["test_lab.test_b: wrong-output"]);
    project.check_json("stale").scores(0.0, 2.0).says(&["without a result"]);
    project.check_json("cut").scores(0.0, 2.0).says(&["report cannot be read"]);
}

#[test]
fn a_tool_or_a_library_that_the_machine_lacks_is_no_zero() {
    let project = with_make("");
    let makefile = project.read("Makefile");
    project.write("Makefile", makefile.replace("\t./tests", "\tabsent-prover ./tests"));
    project.check_json("crashes").gives(&["grader-error"; 3]).says(&["absent-prover"]);
    project.write("Makefile", makefile.replace("-o tests", "-labsent -o tests"));
    project.check_json("crashes").gives(&["grader-error"; 3]);
}

#[test]
fn a_file_in_another_folder_is_found_and_its_warnings_count() {
    let project = with_make("[[rule]]\nid = 'no-warnings'\ndeduct = 1")
        .with("work/src/lab.c", "#include \"own.h\"\nint same(int n) { int unused; return n; }")
        .with("work/src/own.h", "")
        .with("work/README.md", "");
    project.check_json("work").scores(2.0, 3.0);
    project.check_json("solution").scores(3.0, 3.0);
}
