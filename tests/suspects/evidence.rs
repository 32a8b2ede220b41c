//! Lines that a run shows, in programs that no small edit mends.

use super::{cases, check, count_c, counting, suspects};
use crate::support::project::Project;

/// No edit gives these answers.
fn beyond_repair(top: &str) -> Project {
    cases(top, &[("3\n", "4711\n"), ("5\n", "815\n")])
}

#[test]
fn a_variable_that_is_read_before_it_is_set_is_named() {
    let program = "#include <stdio.h>\nint main(void) {\n  int n, best, seen;\n  scanf(\"%d\", &n);\n  if (n > 0) seen = 1;\n  if (n > 9) best = n;\n  n += seen;\n  printf(\"%d\\n\", best + n);\n}\n";
    let report =
        suspects(&beyond_repair("").with("a.c", program), "a.c", &["a.c:8 unset unset-variable"]);
    assert!(report["suspects"][0]["message"].as_str().unwrap().contains("`best`"));
}

#[test]
fn a_program_that_passes_gets_a_note_on_it_in_check_alone() {
    let project = counting("").with("class/ann/count.c", count_c(&[("count = 0", "count")]));
    let run = check(&project, "class/ann");
    run.exits(0).says(&["At count.c:13, `count` is read before it has been given a value"]);
    assert_eq!(run.json()["suspects"], serde_json::json!([]));
    project.markwell(&["grade", "suite.toml", "class", "--out=out"]).exits(0);
    assert!(!project.read("out/results.json").contains("is read before"));
}

#[test]
fn what_cin_a_reference_or_a_macro_sets_is_set() {
    let program = "#include <cstdio>\n#define SET(x) x = 1\nstruct In { In &operator>>(int &n) { scanf(\"%d\", &n); return *this; } } in;\nstruct Fill { Fill(int &n) { n = 2; } };\nint main(int count, char **) {\n  int a, b, c;\n  if (true) { in >> (count ? a : b); Fill fill{b}; SET(c); }\n  printf(\"%d\\n\", a + b + c);\n}\n";
    check(&cases("", &[("3\n", "6\n")]).with("a.cpp", program), "a.cpp")
        .exits(0)
        .never_says(&["is read before"]);
}

#[test]
fn a_memory_error_that_does_not_crash_has_its_line() {
    let program = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n  int *a = calloc(4, sizeof *a), n = 0;\n  scanf(\"%d\", &n);\n  printf(\"%d\\n\", a[n - 4]);\n}\n";
    let report =
        suspects(&beyond_repair("").with("a.c", program), "a.c", &["a.c:6 sanitizer memory"]);
    assert!(report["suspects"][0]["message"].as_str().unwrap().contains("before the start"));
}

#[test]
fn the_endless_loop_is_the_one_that_is_never_left() {
    let project = beyond_repair("limits.time = '200ms'");
    project.write("a.c", "int sum(int n) {\n  int s = 0;\n  for (int i = 0; i < n; i++) s += i;\n  return s;\n}\nint main(void) {\n  for (int k = 0; k < 3; k++)\n    while (sum(3) > 0)\n      for (int j = 0; j < 2; j++) sum(j);\n}\n");
    project.write("a.py", "def total(n):\n    while n > 0:\n        n -= 1\n    return 1\nfor k in range(3):\n    while total(3):\n        for j in range(2):\n            total(j)\n");
    suspects(&project, "a.c", &["a.c:8 loop endless-loop"]);
    suspects(&project, "a.py", &["a.py:6 loop endless-loop"]);
}

#[test]
fn a_slip_of_format_leads_to_the_print_that_made_it() {
    let project = cases("", &[("2\n", "Twice: 4\n"), ("5\n", "Twice: 10\n")]);
    project.write(
        "a.py",
        "n = int(input())\nword = 'eciwt'[::-1]\nprint(word, end=': ')\nprint(2 * n)\n",
    );
    suspects(&project, "a.py", &["a.py:3 print letter-case"]);
}

#[test]
fn a_crash_has_its_line() {
    let project =
        beyond_repair("").with("a.py", "def last(xs):\n    return xs[7]\nprint(last(input()))\n");
    suspects(&project, "a.py", &["a.py:2 crash crash"]);
}
