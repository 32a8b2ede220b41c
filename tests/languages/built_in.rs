//! JavaScript, Rust, Go and shell, on their real toolchains.

use super::{SUM_JS, handed_in};
use crate::support::at_levels;
use crate::support::programs::case;
use crate::support::project::{MARKWELL, Project, Run};

/// Each asks for an index, and prints that element of a list of two. It fails on line 2, which its
/// last line calls.
const PICKERS: [(&str, &str, &str); 4] = [
    (
        "pick.js",
        "function pick(i) {
  return [[7], [8]][i][0]; }
const lines = require('readline').createInterface({ input: process.stdin, output: process.stdout });
lines.question('Index: ', i => { console.log(pick(i)); lines.close(); });",
        "TypeError: Cannot read properties of undefined",
    ),
    (
        "my pick.rs",
        "#![allow(unused)] fn pick(i: usize) -> i32 {
    vec![7, 8][i] }
use std::io::Write; fn main() { print!(\"Index: \"); std::io::stdout().flush(); let mut s = String::new();
    std::io::stdin().read_line(&mut s); println!(\"{}\", pick(s.trim().parse().unwrap())); }",
        "panic: index out of bounds: the len is 2 but the index is 5",
    ),
    (
        "pick.go",
        "package main; import \"fmt\"; func pick(i int) int {
    return []int{7, 8}[i] }
func main() { var i int; fmt.Print(\"Index: \"); fmt.Scan(&i)
    fmt.Println(pick(i)) }",
        "index out of range [5] with length 2",
    ),
    (
        "pick.sh",
        "printf 'Index: '; read -r i\nif ((i < 2)); then echo $((7 + i)); else ehco no; fi",
        "ehco: command not found",
    ),
];

fn each_language_runs_and_names_its_crash(level: &str) {
    let talk = "[[case]]\nname = 'talk'\ndialogue = [{ expect = 'Index: ' }, { send = '0' }, { expect = \"7\\n\" }]";
    let cases = [case("in", "1\n", "Index: 8\n", ""), case("out", "5\n", "", ""), talk.to_owned()];
    let project = Project::with_suite(cases.concat());
    for (name, text, error) in PICKERS {
        project.write(name, text);
        let run = project.markwell(&[
            "check",
            "suite.toml",
            name,
            "--containment",
            level,
            "--format",
            "json",
        ]);
        run.gives(&["passed", "crashed", "passed"]).says(&[error, &format!("At {name}:2:")]);
        if name != "pick.sh" {
            run.says(&[&format!("Called from {name}:4:")]);
        }
    }
}
at_levels!(each_language_runs_and_names_its_crash: full, reduced, plain);

const MANIFEST: &str = "[package]\nname = 'my-sum'\nversion = '0.1.0'\nedition = '2021'\n";

#[test]
fn a_compile_error_names_its_file_and_line() {
    let bad_rust = "fn main() {\n    let x: i32 = nothing;\n}\n";
    for (files, error) in [
        (&[("a.js", "let x = 1;\nlet y = ;\n")][..], "a.js:2: SyntaxError: Unexpected token"),
        (&[("a.js", "import fs from 'fs';\nlet y = ;\n")], "a.js:2: SyntaxError: Unexpected token"),
        (&[("a.rs", bad_rust)], "a.rs:2:18: error: cannot find value `nothing`"),
        (&[("x/Cargo.toml", MANIFEST), ("x/src/main.rs", bad_rust)], "x/src/main.rs:2:18: error"),
        (
            &[("x/a.go", "package main\nfunc main() { nothing() }\n")],
            "x/a.go:2:15: error: undefined",
        ),
        (&[("a.sh", "echo 3\nfi\n")], "a.sh:2: error: syntax error near unexpected token"),
        (&[("a.sh", "#!/bin/sh\necho 3\nfi\n")], "a.sh:3: error: Syntax error"),
    ] {
        handed_in("", files).check_json("work").gives(&["build-failed"]).says(&[error]);
    }
}

#[test]
fn a_project_of_several_files_is_built_as_its_tools_would() {
    let go_main = "package main\nimport (\"fmt\"; \"example.com/sum/calc\")\nfunc main() { fmt.Println(calc.Two + one) }";
    for files in [
        &[
            ("app.js", "console.log(require('./lib/three'))"),
            ("lib/three.js", "module.exports = 3"),
            ("app.test.js", "("),
        ][..],
        &[
            ("app.js", "import { n } from './n.js';\nconsole.log(n)"),
            ("n.js", "export const n = 3;"),
        ],
        &[
            (
                "a.mjs",
                "import fs from 'fs';\nconsole.log(await fs.promises.readFile('n.txt', 'utf8'))",
            ),
            ("n.txt", "3"),
        ],
        &[
            ("app.rs", "mod n;\nfn main() { println!(\"{}\", i8::try_from(n::N).unwrap()); }"),
            ("n.rs", "pub const N: i32 = 3;"),
        ],
        &[
            ("Cargo.toml", MANIFEST),
            ("src/main.rs", "fn main() { println!(\"{}\", my_sum::N); }"),
            ("src/lib.rs", "pub const N: i32 = 3;"),
            ("src/bin/tool.rs", "fn main() { broken }"),
            ("target/debug/build/x/out/probe.rs", "fn main() {}"),
        ],
        &[
            ("go.mod", "module example.com/sum\n\ngo 1.99.1\n"),
            ("cmd/main.go", go_main),
            ("cmd/one.go", "package main\nconst one = 1"),
            ("cmd/draft.go", "package main\nfunc main() {}"),
            ("cmd/main_test.go", "broken"),
            ("calc/calc.go", "package calc\nconst Two = 2"),
        ],
        &[("app.sh", ". ./lib.sh\nthree"), ("lib.sh", "three() { cat n.txt; }"), ("n.txt", "3")],
        &[
            (
                "app.sh",
                "shopt -s extglob\r\ncase 1 in +(1)) cat \"$(dirname \"$0\")/n\";; esac\r\nexit\r\n)",
            ),
            ("n", "3"),
        ],
    ] {
        handed_in("", files).check("work").exits(0);
    }
}

#[test]
fn the_courses_driver_is_the_start() {
    for (driver, own) in [
        (("run.js", "console.log(require('./n.js').n)"), ("n.js", "exports.n = 3")),
        (
            ("run.rs", "mod n;\nfn main() { println!(\"{}\", n::N) }"),
            ("n.rs", "pub const N: i32 = 3;\nfn main() {}"),
        ),
    ] {
        let project = handed_in("support = 'given'", &[own]);
        project.with(&format!("given/{}", driver.0), driver.1).check("work").exits(0);
    }
}

#[test]
fn node_loses_no_output_at_exit_and_collects_garbage_within_the_limit() {
    let script = "let kept = [];
for (let i = 0; i < 400; i++) kept[i % 10] = new Array(131072).fill(i + 0.5);
console.log('x'.repeat(1 << 20));
process.exit(0);";
    let keys = "limits = { memory = '32MiB', time = '20s' }";
    let suite = case("long", "", &format!("{}\n", "x".repeat(1 << 20)), keys);
    Project::with_suite(suite).with("a.js", script).check("a.js").exits(0);
}

#[test]
fn running_out_of_memory_or_stack_is_told_as_such() {
    let deep =
        "fn f(n: u64) -> u64 { if n == 0 { 0 } else { 1 + f(n - 1) } }\nfn main() { f(1 << 30); }";
    for (file, verdict, phrase) in [
        (
            (
                "a.js",
                "let a = []; for (let i = 0; i < 900; i++) a.push(new Array(131072).fill(0.5));",
            ),
            "memory-limit",
            "32 MiB",
        ),
        (("a.js", "const f = () => 1 + f();\nf();"), "crashed", "calls itself without end"),
        (("a.rs", deep), "crashed", "calls itself without end"),
    ] {
        let project = handed_in("limits = { memory = '32MiB', time = '20s' }", &[file]);
        project.check_json("work").gives(&[verdict]).says(&[phrase]);
    }
}

#[test]
fn a_missing_toolchain_says_what_to_install() {
    for (name, text, _) in PICKERS {
        let project = handed_in("", &[(name, text)]);
        let mut markwell = project.command(MARKWELL);
        markwell.env("PATH", "").args(["check", "suite.toml", "work", "--format", "json"]);
        Run::of(&mut markwell).exits(3).gives(&["grader-error"]).says(&["sudo apt install"]);
    }
}

#[test]
fn a_reference_may_be_in_any_of_them() {
    let project =
        Project::with_suite("reference = 'sum.js'\n[[case]]\nname = 'a'\nstdin = '20 22'");
    let project = project.with("sum.js", SUM_JS).with("mine.sh", "echo 42");
    project.bless().exits(0);
    project.check("mine.sh").exits(0);
}

#[test]
fn a_main_in_another_package_of_go_is_the_students_mistake() {
    let project = handed_in("", &[("sum.go", "package sum\nfunc main() {}\n")]);
    project.check_json("work").gives(&["build-failed"]).says(&["package main"]);
}
