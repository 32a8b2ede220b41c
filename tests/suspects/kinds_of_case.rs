//! The search in each language, and on each kind of case.

use super::{cases, count_c, counting, suspects};
use crate::support::project::Project;

fn calls(top: &str, pairs: &[(&str, &str)]) -> Project {
    let case = |(index, (call, returns)): (usize, &(&str, &str))| {
        format!("[[case]]\nname = '{index}'\ncall = {call:?}\nreturns = {returns:?}\n")
    };
    Project::with_suite(format!("{top}\n{}", String::from_iter(pairs.iter().enumerate().map(case))))
}

#[test]
fn java_strings_that_are_compared_by_identity() {
    let project = cases("", &[("yes\n", "1\n"), ("no\n", "0\n"), ("maybe\n", "0\n")]).with(
        "Main.java",
        "public class Main {\n  public static void main(String[] args) {\n    String word = new java.util.Scanner(System.in).next();\n    int count;\n    if (word == \"yes\") count = 1; else count = 0;\n    System.out.println(count);\n  }\n}\n",
    );
    suspects(&project, "Main.java", &["Main.java:5 edit string-comparison"]);
}

#[test]
fn a_java_field_that_is_never_set_by_calls() {
    let project = calls("", &[("new Cell(3).row()", "3"), ("new Cell(8).row()", "8")]).with(
        "Cell.java",
        "class Cell {\n  private int row;\n  Cell(int row) {\n    row = row;\n  }\n  int row() { return row; }\n}\n",
    );
    suspects(&project, "Cell.java", &["Cell.java:4 edit self-assignment"]);
}

#[test]
fn cpp_in_a_header_with_fresh_calls_from_the_reference() {
    let pairs = [("mean(1, 2)", "1.5"), ("mean(4, 9)", "6.5"), ("mean(7, 3)", "5.0")];
    let project = calls("reference = 'ref.cpp'", &pairs)
        .with("ref.cpp", "double mean(int a, int b) { return 0.5 * (a + b); }\n")
        .with("work/half.h", "inline double half(int n) {\n  return n / 2;\n}\n")
        .with(
            "work/mean.cpp",
            "#include \"half.h\"\ndouble mean(int a, int b) { return half(a + b); }\n",
        );
    let report = suspects(&project, "work", &["half.h:2 edit integer-division"]);
    assert!(report["repair"]["fresh_inputs"].as_u64() > Some(0));
}

#[test]
fn a_python_function_that_returns_in_its_first_turn() {
    let pairs = [
        ("has(3, [1, 3])", "True"),
        ("has(3, [3])", "True"),
        ("has(2, [1, 3])", "False"),
        ("has(1, [])", "False"),
    ];
    let project = calls("reference = 'ref.py'", &pairs).with("ref.py", "def has(x, xs):\n    return x in xs\n").with(
        "has.py",
        "def has(x, xs):\n    for item in xs:\n        if item == x:\n            return True\n        else:\n            return False\n",
    );
    suspects(&project, "has.py", &["has.py:6 edit misplaced-return"]);
}

#[test]
fn unit_tests_in_python() {
    let tests = "import unittest\nfrom grades import passes\nclass T(unittest.TestCase):\n    def test_above(self): self.assertTrue(passes(70))\n    def test_edge(self): self.assertTrue(passes(50))\n    def test_below(self): self.assertFalse(passes(49))\n";
    let project = Project::with_suite(
        "reference = 'ref'\n[[tests]]\nframework = 'unittest'\nfiles = ['test_grades.py']\n",
    )
    .with("test_grades.py", tests)
    .with("ref/grades.py", "def passes(mark):\n    return not mark < 50\n")
    .with("work/grades.py", "def passes(mark):\n    return mark > 50\n");
    project.bless().exits(0);
    suspects(&project, "work", &["grades.py:2 edit comparison"]);
}

#[test]
fn the_newline_that_fgets_keeps() {
    let project = cases("", &[("stop\n", "bye\n"), ("go\n", "what?\n")]).with(
        "a.c",
        "#include <stdio.h>\n#include <string.h>\nint main(void) {\n  char line[20];\n  fgets(line, sizeof line, stdin);\n  puts(strcmp(line, \"stop\") == 0 ? \"bye\" : \"what?\");\n}\n",
    );
    suspects(&project, "a.c", &["a.c:5 edit kept-newline"]);
}

#[test]
fn a_macro_without_brackets_needs_a_build_of_its_own() {
    let project = cases("", &[("2\n", "9\n"), ("4\n", "25\n"), ("6\n", "49\n")]);
    let main = "#include <stdio.h>\nint main(void) {\n  int n;\n  scanf(\"%d\", &n);\n  printf(\"%d\\n\", SQUARE(n + 1));\n}\n";
    project.write("a.c", format!("#define SQUARE(x) x * x\n{main}"));
    suspects(&project, "a.c", &["a.c:1 edit precedence"]);
}

#[test]
fn a_courses_own_build_that_takes_warnings_for_errors() {
    let build =
        "build = 'cc -std=c99 -Wall -Wextra -Werror -pedantic -o count count.c'\nrun = './count'";
    let project = counting(build).with("work/count.c", count_c(&[("x > 0", "x >= 0")]));
    suspects(&project, "work", &["count.c:12 edit comparison"]);
}

#[test]
fn one_program_of_a_lab_is_mended_while_another_is_missing() {
    let case = |program, name, stdin, stdout| {
        format!(
            "[[case]]\nname = '{name}'\nprogram = '{program}'\nstdin = '{stdin}'\nstdout = '{stdout}'\n"
        )
    };
    let suite =
        [case("next.py", "a", 1, 2), case("next.py", "b", 7, 8), case("twice.py", "c", 2, 4)];
    let project =
        Project::with_suite(suite.concat()).with("work/next.py", "print(int(input()) - 1)\n");
    let report = suspects(&project, "work", &["next.py:1 edit arithmetic"]);
    assert!(
        report["suspects"][0]["message"].as_str().unwrap().contains("this program"),
        "{report}"
    );
}
