//! No failure rests on a guess: the other way counts if it passes, and else a person decides.

use crate::support::project::Project;

/// Doubles a number. Of its 7 points, 4 are hidden.
const DOUBLE: &str = r#"
case = [
    { name = "small", stdin = "1\n", stdout = "2", points = 1 },
    { name = "large", stdin = "50\n", stdout = "100", points = 2 },
    { name = "secret", stdin = "900\n", stdout = "1800", points = 4, hidden = true },
]
"#;

/// A script that is right for numbers below `limit`.
fn py(limit: u32) -> String {
    format!("n = int(input())\nprint(2 * n if n < {limit} else 0)\n")
}

fn c(limit: u32) -> String {
    let body = format!(r#"int n; scanf("%d", &n); printf("%d\n", n < {limit} ? 2 * n : 0);"#);
    format!("#include <stdio.h>\nint main(void) {{ {body} return 0; }}\n")
}

fn java(class: &str, limit: u32) -> String {
    let body = "int n = new java.util.Scanner(System.in).nextInt();";
    format!(
        "public class {class} {{ public static void main(String[] a) {{ {body} System.out.println(n < {limit} ? 2 * n : 0); }} }}"
    )
}

const NONE: u32 = 0;
const FIRST: u32 = 10;
const VISIBLE: u32 = 100;
const ALL: u32 = 1000;

fn class(suite: &str, files: &[(&str, &str)]) -> Project {
    let project = Project::with_suite(suite);
    for (path, text) in files {
        project.write(&format!("class/{path}"), text);
    }
    project
}

impl Project {
    /// Grades the class, and sees that `check` gives each student the same.
    #[track_caller]
    pub(super) fn earns(&self, rows: &[&str]) -> &Self {
        self.grade("class", &["--no-diagnosis"]);
        assert_eq!(self.grades(&["student", "score", "status"]), rows);
        for row in rows {
            let [student, score, _] = row.split('|').collect::<Vec<_>>()[..] else {
                panic!("{row}")
            };
            let run = self.check_json(&format!("class/{student}"));
            assert_eq!(run.json()["score"].as_f64(), score.parse().ok(), "{run}");
        }
        self
    }
}

#[test]
fn another_start_counts_only_if_it_passes_every_visible_case() {
    let project = class(
        DOUBLE,
        &[
            ("better/main.py", &py(NONE)),
            ("better/other.py", &py(FIRST)),
            ("draft/main.py", &py(FIRST)),
            ("draft/old.py", &py(NONE)),
            ("helper/gen.py", "print(7)"),
            ("helper/lab.c", &c(ALL)),
            ("hidden/main.py", &py(VISIBLE)),
            ("hidden/other.py", &py(ALL)),
            ("neither/a.py", &py(FIRST)),
            ("neither/b.py", &py(NONE)),
            ("starter/main.py", "print('to do')"),
            ("starter/test.py", &py(VISIBLE)),
            ("typo/main.py", "print(("),
            ("typo/scratch.py", "print(1)"),
            ("weeks/hw1/main.c", &c(NONE)),
            ("weeks/hw2/main.c", &c(ALL)),
        ],
    );
    project.earns(&[
        "better||review",
        "draft|1|graded",
        "helper|7|graded",
        "hidden||review",
        "neither||review",
        "starter|3|graded",
        "typo|0|graded",
        "weeks|7|graded",
    ]);
    project.check("class/starter").says(&["graded with test.py as its start"]);
    project.check_json("class/neither").exits(1).gives(&["skipped"; 3]);
    project.check_json("class/better").exits(1).gives(&["skipped"; 3]);
    let doubted = project.check("class/better");
    doubted.says(&[
        "no grade yet",
        "passes 0 cases as it was read, and 1 with other.py as its start",
        "should be \"2\"",
    ]);
    project.check("class/hidden").says(&["fails a hidden case"]).never_says(&["900", "1800"]);
}

#[test]
fn the_other_way_never_costs_a_point_or_lets_an_executable_in() {
    let only_hidden = "n = int(input())\nprint(2 * n * (n > 100))";
    let files = [
        ("lower/main.py", only_hidden),
        ("lower/demo.py", &py(VISIBLE)),
        ("packed/main.py", &py(NONE)),
    ];
    let project = class(DOUBLE, &files).with("right.c", c(ALL));
    project.command("cc").arg("right.c").assert().success();
    let project = project
        .pack(r#"save("class/packed/old.zip", zipped({"a.out": open("a.out", "rb").read()}))"#);
    project.earns(&["lower||review", "packed|0|graded"]);
}

#[test]
fn a_class_that_the_suite_asks_for_is_no_stray() {
    let suite = format!("class = [{{ name = 'Circle', deduct = 2 }}]\n{DOUBLE}");
    let main = java("Main", ALL);
    let files = [
        ("ann/Main.java", &*main),
        ("ann/Circle.java", "public class Circle {}"),
        ("ann/Scratch.java", "class Scratch { TODO }"),
        ("typo/Main.java", &(main.replace("2 * n", "2 * m") + "class Node {}")),
        ("typo/Node.class", ""),
    ];
    class(&suite, &files).earns(&["ann|7|graded", "typo|0|graded"]);
}

#[test]
fn a_support_script_that_is_no_driver_leaves_the_start_alone() {
    let files = [
        ("edited/src/main.py", "from factor import F\nprint(F * int(input()))"),
        ("edited/src/factor.py", "F = 2"),
        ("right/main.py", &py(ALL)),
        ("wrong/main.py", &py(FIRST)),
    ];
    class(&format!("support = 'support'\n{DOUBLE}"), &files)
        .with("support/factor.py", "F = 0")
        .with("support/plot.py", "import plotly\nif __name__ == '__main__':\n    print('plot')")
        .with("support/selfcheck.py", "print('checking')\nimport main")
        .earns(&["edited||review", "right|7|graded", "wrong|1|graded"]);
}

#[test]
fn the_main_that_the_suite_names_has_no_rival() {
    let suite = format!("language.python.main = 'lab.py'\n{DOUBLE}");
    class(
        &suite,
        &[("ann/lab.py", &py(FIRST)), ("ann/main.py", &py(ALL)), ("zip/lab.py", &py(FIRST))],
    )
    .pack(r#"save("class/zip/x.zip", zipped({"other.py": open("class/ann/main.py").read()}))"#)
    .earns(&["ann|1|graded", "zip||review"]);
}

#[test]
fn a_stray_file_does_not_break_the_build() {
    let user = "#include <stdio.h>\n#include \"twice.h\"\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }";
    let twice = "int twice(int n) { return 2 * n; }";
    let project = class(
        DOUBLE,
        &[
            ("backup/main.c", user),
            ("backup/twice.h", "int twice(int);"),
            ("backup/sums.c", twice),
            ("backup/old/sums.c", "int twice(int n) { return n; }"),
            ("broken/main.c", user),
            ("broken/twice.h", "int twice(int);"),
            ("broken/twice.c", "int twice(int n) { return 2 * n }"),
            ("editor/lab.c", &c(FIRST)),
            ("editor/tempCodeRunnerFile.c", "printf(\"%d\", n);"),
            ("java/Main.java", &java("Main", ALL)),
            ("java/Lab/src/Main.java", &java("Main", ALL)),
            ("java/Next.java", "class Next { TODO }"),
            ("own/lab.c", &c(FIRST)),
            ("own/tests/sums.c", &c(NONE)),
            ("own/tests/make_input.py", "print(1)"),
            ("partly/lab.c", &c(FIRST)),
            ("partly/notes.c", "remember the base case"),
        ],
    );
    project.earns(&[
        "backup|7|graded",
        "broken|0|graded",
        "editor|1|graded",
        "java|7|graded",
        "own|1|graded",
        "partly||review",
    ]);
    project.check("class/backup").says(&["graded without old/sums.c"]);
    project.check("class/partly").says(&["should be \"100\"", "and 1 without notes.c"]);
}

#[test]
fn another_copy_or_an_archive_beside_the_code_is_tried() {
    let project = class(
        DOUBLE,
        &[("data/main.py", &py(NONE)), ("rar/main.py", &py(NONE)), ("zip/main.py", &py(NONE))],
    )
    .with("class/rar/work.rar", b"Rar!\x1a\x07\0")
    .with("class/copy/main.py", "from twice import *\nprint(twice(int(input())))")
    .with("class/copy/twice.py", "def twice(n): pass")
    .with("class/copy/twice (1).py", "def twice(n): return 2 * n")
    .with("right.py", py(ALL))
    .pack(
        r#"save("class/zip/work.zip", zipped({"real.py": open("right.py").read()}))
save("class/data/words.zip", zipped({"words.txt": "tea"}))
save("class/xz/work.tar.xz", tarred({"main.py": b"print(2)"}, "w:xz"))
save("class/jar/work.jar", zipped({"main.py": open("right.py").read()}))
save("class/essay/work.docx", zipped({"document.xml": "<p/>"}))"#,
    );
    project.earns(&[
        "copy|7|graded",
        "data|0|graded",
        "essay|0|review",
        "jar|7|graded",
        "rar||review",
        "xz||review",
        "zip|7|graded",
    ]);
}

#[test]
fn a_python_driver_always_runs_and_finds_the_students_module() {
    let (right, half) = ("def twice(n): return 2 * n", "def twice(n): return 2");
    let project = class(
        &format!("support = 'support'\n{DOUBLE}"),
        &[
            ("bypass/twice.py", half),
            ("bypass/main.py", &py(ALL)),
            ("misnamed/lab3.py", half),
            ("namesake/run.py", right),
            ("nested/lab/twice.py", right),
            ("nested/notes.txt", "Lab 3"),
            ("package/twice/__init__.py", right),
            ("two/lab3.py", right),
            ("two/scratch.py", "x = 1"),
        ],
    )
    .with("support/checks/__init__.py", "")
    .with(
        "support/run.py",
        "import sys, checks\nfrom twice import twice\nprint(twice(int(input())))",
    );
    project.earns(&[
        "bypass|1|graded",
        "misnamed|1|graded",
        "namesake|7|graded",
        "nested|7|graded",
        "package|7|graded",
        "two|7|graded",
    ]);
}

#[test]
fn a_c_driver_always_runs_and_a_changed_header_is_for_a_person() {
    let twice = "#include <twice.h>\nint twice(int n) { return 2 * n; }\n";
    let project = class(
        &format!("support = 'support'\n{DOUBLE}"),
        &[
            ("bypass/lab.c", &(c(ALL) + "int twice(int n) { return 2; }")),
            ("cheat/lab.c", "int twice(int n) { return 2; }"),
            ("cheat/main.c", &c(ALL)),
            ("other/lab.py", &py(ALL)),
            ("plot/lab.c", twice),
            ("plot/plot.py", "print('plot')"),
            ("demo/lab.c", &format!("{twice}int main(void) {{ return twice(0); }}")),
            ("header/lab.c", "#include \"twice.h\"\nint twice(int n) { return TWO * n; }"),
            ("header/twice.h", "#define TWO 2\nint twice(int);"),
            ("namesake/main.c", twice),
        ],
    )
    .with("support/twice.h", "int twice(int);")
    .with("support/main.c", "#include <stdio.h>\n#include \"twice.h\"\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }");
    project.earns(&[
        "bypass|1|graded",
        "cheat|1|graded",
        "demo|7|graded",
        "header||review",
        "namesake|7|graded",
        "other|0|review",
        "plot|7|graded",
    ]);
    project.check("class/header").says(&["twice.h was replaced by the course's own copy", "TWO"]);
}

#[test]
fn support_never_swallows_the_only_file() {
    let project =
        class(&format!("support = 'support'\n{DOUBLE}"), &[("ann/Main.java", &java("Main", ALL))])
            .with("support/Main.java", java("Main", NONE));
    project.earns(&["ann||review"]).check("class/ann").says(&["only code is in Main.java"]);
}

#[test]
fn a_guessed_encoding_never_costs_a_point() {
    let suite =
        "case = [{ name = 'a', stdout = '和 é' }, { name = 'b', args = ['b'], stdout = 'b' }]";
    let project = Project::with_suite(suite).pack(
        r##"
def c(text, comment=""):
    return f'#include <stdio.h>\nint main(int n, char **a) {{\n// {comment}\nputs(n > 1 ? a[1] : "{text}");\n}}\n'
save("class/gbk/main.c", c("和 é").encode("gbk"))
save("class/japanese/main.c", c("\\u548c \\u00e9", "能").encode("cp932"))
save("class/mixed/main.c", c("和 é", "X").encode().replace(b"X", b"\xe9"))
save("class/western/main.c", c("\\u548c é").encode("cp1252"))
save("class/wrong/main.c", c("差 é").encode("gbk"))
"##,
    );
    project.earns(&[
        "gbk|2|graded",
        "japanese|2|graded",
        "mixed|2|graded",
        "western|2|graded",
        "wrong|1|graded",
    ]);
}

#[test]
fn a_file_that_was_left_out_is_no_reason_for_a_zero() {
    let project = class(DOUBLE, &[("link/main.py", "import sums"), ("other/main.py", &py(FIRST))]);
    std::os::unix::fs::symlink("../../sums.py", project.path("class/link/sums.py")).unwrap();
    std::os::unix::fs::symlink("../../notes", project.path("class/other/notes")).unwrap();
    project.earns(&["link||review", "other|1|graded"]);

    let uses = |name: &str| format!("open('{name}')\n{}", py(ALL));
    let linked = c(ALL).replace("int n;", "int n, helper(void); helper();");
    let files = [
        ("above/src/main.py", &*uses("../data/words.txt")),
        ("above/data/words.txt", ""),
        ("hidden/main.py", &uses(".config")),
        ("hidden/.config", ""),
        ("object/main.c", &linked),
        ("object/helper.o", ""),
        ("typo/main.c", "int main(void) { return 0 }"),
        ("typo/helper.o", ""),
    ];
    class(DOUBLE, &files).earns(&[
        "above||review",
        "hidden||review",
        "object||review",
        "typo|0|graded",
    ]);
}

#[test]
fn a_locale_that_the_machine_lacks_is_no_reason_for_a_zero() {
    let program = format!("import locale\nlocale.setlocale(locale.LC_ALL, 'tlh_QO')\n{}", py(ALL));
    class(DOUBLE, &[("ann/main.py", &program)]).earns(&["ann||review"]);
}
