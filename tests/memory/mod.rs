//! The rules `no-leaks` and `no-memory-errors`. The expected sizes and lines are read off the programs.

use crate::support::at_levels;
use crate::support::project::{Project, Run};

const RULES: &str =
    "rule = [{ id = 'no-leaks', deduct = 0.25 }, { id = 'no-memory-errors', deduct = 0.5 }]";
const CASE: &str = "[[case]]\nname = 'a'\nstdin = \"a line\\n\"\ncontains = ['end']\n";
const LEAK: &str = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n  malloc(7);\n  puts(\"end\");\n}\n";
const LEAK_FOUND: &str = "7 bytes in 1 block, allocated at main.c:4, were never freed";

fn project(top: &str, cases: &str) -> Project {
    Project::with_suite(format!("{top}\n{RULES}\n{cases}"))
}

fn check_at(project: &Project, level: &str) -> Run {
    project.markwell(&["check", "suite.toml", "work", "--format", "json", "--containment", level])
}

fn each_allocating_line_is_a_finding(level: &str) {
    let project = project("support = 'support'", CASE)
        .with(
            "support/course.c",
            "#include <stdlib.h>\nvoid *course_block(void) { return malloc(1); }",
        )
        .with("work/dictionary.c", include_str!("leaky.c"));
    let run = check_at(&project, level);
    run.exits(1).gives(&["passed"]).scores(0.75, 1.0).says(&[
        "40 bytes in 8 blocks, allocated at dictionary.c:10, were never freed",
        "4 bytes in 1 block, allocated at dictionary.c:11,",
        "30 bytes in 1 block, allocated at dictionary.c:12,",
        "in 1 block, allocated at dictionary.c:13,",
        "dictionary.c:14, were never freed: what is opened there is never closed",
        "2 bytes in 1 block, allocated at dictionary.c:15,",
        "3 bytes in 1 block, allocated at dictionary.c:16,",
    ]);
    assert_eq!(run.count("allocated at"), 7, "{run}");
}
at_levels!(each_allocating_line_is_a_finding: full, reduced, plain);

fn each_kind_of_error_has_its_line(level: &str) {
    let case = |word| format!("[[case]]\nname = '{word}'\nargs = ['{word}']\nstdout = 'end'\n");
    let cases = String::from_iter(["o", "u", "str", "l", "g", "r", "d", "f"].map(case));
    let run = check_at(&project("", &cases).with("work/main.c", include_str!("faulty.c")), level);
    run.exits(1);
    let report = run.json();
    let found = report["findings"].as_array().unwrap().iter();
    let found = Vec::from_iter(found.map(|it| format!("{} {}", it["line"], it["message"])));
    let wanted = [
        (10, "writes past the end of a block of 40 bytes, allocated at main.c:7"),
        (11, "reads before the start of a block of 40 bytes"),
        (12, "writes past the end of a block of 3 bytes, allocated at main.c:8"),
        (13, "reads past the end of `small`"),
        (14, "reads past the end of `table`"),
        (15, "`local`, a local variable that no longer exists"),
        (18, "frees the same memory twice, first at main.c:16"),
        (19, "reads memory that was already freed at main.c:18"),
    ];
    assert_eq!(found.len(), wanted.len(), "{run}");
    for (found, (line, words)) in found.iter().zip(wanted) {
        assert!(found.starts_with(&format!("{line} ")) && found.contains(words), "{found}");
    }
}
at_levels!(each_kind_of_error_has_its_line: full, reduced);

#[test]
fn a_right_program_keeps_both_rules_within_tight_limits() {
    let project = project("limits = { time = '500ms', memory = '16MiB' }", CASE);
    let run = project.with("work/main.c", include_str!("tidy.c")).check_json("work");
    run.exits(0).scores(1.0, 1.0);
}

#[test]
fn in_cpp_only_what_the_student_owns_counts() {
    let case = |word| format!("[[case]]\nname = '{word}'\nstdin = \"{word}\\n\"\nstdout = 'end'\n");
    let project = project("", &String::from_iter(["exit", "return", "leak"].map(case)));
    let run = project.with("work/main.cpp", include_str!("objects.cpp")).check_json("work");
    run.scores(2.25, 3.0).says(&[
        "4 bytes in 1 block, allocated at main.cpp:20,",
        "24 bytes in 1 block, allocated at main.cpp:21,",
        "in 1 block, allocated at main.cpp:22,",
        "in the wrong way, allocated at main.cpp:24",
    ]);
    assert_eq!(run.count("never freed"), 3, "{run}");
}

#[test]
fn any_way_to_build_and_start_is_instrumented() {
    let makefile =
        "CC = /usr/bin/gcc\nmain: main.o\n\t$(CC) -static -s -o $@ $^\n\tstrip $@\nCFLAGS = -O2\n";
    for (top, keys) in [
        ("support = 'support'\nbuild = 'make'\nrun = './main'", ""),
        ("build = ['cc', '-O2', '*.c']\nrun = './a.out 2>/dev/null'", ""),
        ("", "run = 'mkdir b && cd b && cc ../main.c && ./a.out'"),
        ("", "program = 'main.c'\nrun = '{program} | cat'"),
    ] {
        let project = project(top, &format!("{CASE}{keys}")).with("support/Makefile", makefile);
        project.with("work/main.c", LEAK).check_json("work").scores(0.75, 1.0).says(&[LEAK_FOUND]);
    }
}

#[test]
fn dialogues_and_interactive_cases_are_checked() {
    let dialogue = "[[case]]\nname = 'a'\ndialogue = [{ expect = 'end' }]";
    let talk = "[[case]]\nname = 'a'\nchecker = 'judge.py'\ninteractive = true";
    for cases in [dialogue, talk] {
        let project = project("", cases).with("judge.py", "input()\nexit(42)");
        project.with("work/main.c", LEAK).check_json("work").gives(&["passed"]).says(&[LEAK_FOUND]);
    }
}

#[test]
fn a_hidden_case_gives_a_line_and_nothing_of_itself() {
    let code = LEAK.replace(
        "malloc(7)",
        "int size; scanf(\"%d\", &size); char *p = malloc(size); p[size] = 0",
    );
    let case = "[[case]]\nname = 'a'\nhidden = true\nstdin = \"31337\\n\"\nstdout = 'end'";
    let run = project("", case).with("work/main.c", code).check("work");
    run.exits(1)
        .says(&["allocated at main.c:4, was never freed", "past the end"])
        .never_says(&["31337"]);
}

#[test]
fn no_way_of_leaving_earns_the_rule() {
    let leaving = |how: &str| {
        let code = format!(
            "#include <unistd.h>\n{}",
            LEAK.replace("}", &format!("fflush(stdout); {how}; }}"))
        );
        project("", CASE).with("work/main.c", code).check_json("work")
    };
    leaving("_exit(0)").scores(0.75, 1.0);
    leaving("execlp(\"true\", \"true\", NULL)").exits(3).says(&["no run came to a normal exit"]);
}

#[test]
fn code_that_could_hide_from_the_check_is_marked_for_review() {
    let project = project("", CASE).with("work/main.c", format!("#line 1 \"other.c\"\n{LEAK}"));
    project.check("work").exits(1).says(&["main.c has code that can hide it"]);
    let shy =
        LEAK.replace("malloc(7)", "if (getenv(\"MARK\" \"WELL_LOG\")) return 0; free(malloc(7))");
    project.with("work/main.c", shy).check("work").exits(1).says(&["behaves differently"]);
}

#[test]
fn a_check_that_cannot_run_is_a_grader_error() {
    // Neither build gives a program with a sanitizer.
    for build in ["PATH=/usr/bin:/bin cc main.c", "cc main.c && ! grep -q __asan_init a.out"] {
        let project = project(&format!("build = '{build}'\nrun = './a.out'"), CASE);
        let run = project.with("work/main.c", LEAK).check_json("work");
        run.exits(3).gives(&["grader-error"]).says(&["memory could not be checked"]);
    }
}

#[test]
fn a_program_that_links_only_when_optimised_is_still_checked() {
    let code = "#include <stdio.h>\ninline int zero(void) { return 0; }\nint main(void) { puts(\"end\"); return zero(); }";
    let project = project("language.c.flags = ['-O2']", CASE).with("work/main.c", code);
    project.check_json("work").exits(0);
}

#[test]
fn a_regrade_draws_the_rule_from_every_case() {
    let code = LEAK
        .replace("main(void)", "main(int count, char **words)")
        .replace("malloc(7)", "if (count > 1) malloc(7)");
    let project = Project::empty().with("class/ann/main.c", code);
    let second = "[[case]]\nname = 'b'\nargs = ['leak']\nstdout = 'end'\n";
    let changed = CASE.replace("a line", "another");
    for (cases, score) in [
        (format!("{CASE}{second}"), 1.75),
        (format!("{changed}{second}"), 1.75),
        (changed.clone(), 1.0),
    ] {
        project.write("suite.toml", format!("{RULES}\n{cases}"));
        project.markwell(&["grade", "suite.toml", "class", "--out", "out"]);
        let results: serde_json::Value = project.read("out/results.json").parse().unwrap();
        assert_eq!(results["students"][0]["score"].as_f64(), Some(score), "{cases}");
    }
}

#[test]
fn a_suites_own_sanitizer_says_that_it_finds_no_leaks() {
    let flags = "language.c.flags = ['-fsanitize=address']";
    let project = Project::with_suite(format!("{flags}\n{CASE}")).with("work/main.c", LEAK);
    let run = project.check("work");
    assert!(run.exits(0).stderr.contains("cannot find leaks"), "{run}");
    let project = project.with("suite.toml", format!("{flags}\n{RULES}\n{CASE}"));
    project.check("work").says(&[LEAK_FOUND]).never_says(&["cannot find"]);
}

const LIST: &str = "#include <stdlib.h>
#include <string.h>
int *make(void) { return (int *)calloc(1, sizeof(int)); }
void drop(int *block) { free(block); }
char *copy(const char *text) { return strdup(text); }
int size(const char *text) { return (int)strlen(text); }
";

#[test]
fn calls_are_checked_and_what_one_returns_is_no_leak() {
    let cases = r#"case = [
        { name = 'copy', call = 'copy("ab")', returns = '"ab"' },
        { name = 'size', setup = 'drop(make()); malloc(9);', call = 'size("ab")', returns = '2' },
    ]"#;
    for name in ["work/list.c", "work/list.cpp"] {
        project("", cases).with(name, LIST).check_json("work").exits(0);
        let leaky = LIST.replace("return strdup(text)", "return strdup(strdup(text))");
        let run =
            project("", cases).with(name, leaky.replace("free(block)", "")).check_json("work");
        run.scores(1.75, 2.0).says(&["4 bytes in 1 block", "3 bytes in 1 block"]);
        assert_eq!(run.count("never freed"), 2, "{run}");
    }
}

#[test]
fn a_hidden_call_keeps_its_variables_to_itself() {
    let case = "case = [{ name = 'a', hidden = true, setup = 'int secret[2] = {0};', call = 'third(secret)', returns = '0' }]";
    let project =
        project("", case).with("work/a.c", "int third(int *all) { return all[2] & !all; }");
    project.check("work").says(&["past the end of a variable"]).never_says(&["secret"]);
}

#[test]
fn bless_warns_of_a_case_that_cannot_free_what_it_makes() {
    let project = project("reference = 'right'", "case = [{ name = 'a', call = '*make()' }]");
    let run = project.with("right/list.c", LIST).bless();
    assert!(run.exits(0).stderr.contains("no-leaks at list.c:3"), "{run}");
}

#[test]
fn unit_tests_are_checked_and_one_that_fails_leaks_nothing() {
    let tests = r#"#include <gtest/gtest.h>
        int *make(); void drop(int *); int size(const char *);
        TEST(List, Drops) { new int; drop(make()); }
        TEST(List, Sizes) { int *block = make(); ASSERT_EQ(size("ab"), 2); drop(block); }"#;
    let table = "[[tests]]\nframework = 'googletest'\nfiles = ['list_test.cpp']";
    let project = Project::with_suite(format!("reference = 'right'\n{table}"));
    let project = project.with("list_test.cpp", tests).with("right/list.cpp", LIST);
    project.bless().exits(0);
    project.write("suite.toml", format!("{RULES}\n{table}"));
    project.write("work/list.cpp", LIST.replace("strlen(text)", "strlen(text) + 1"));
    project.check_json("work").scores(1.0, 2.0).never_says(&["never freed"]);
    project.write("work/list.cpp", LIST.replace("free(block)", "block[1] = 0"));
    project
        .check_json("work")
        .scores(1.25, 2.0)
        .says(&["8 bytes in 2 blocks, allocated at list.cpp:3"]);
}

#[test]
fn a_courses_test_command_is_checked() {
    let tests = "#include <stdio.h>\nint *make(void); void drop(int *);\nint main(void) { drop(make()); puts(\"1..1\\nok 1 - drops\"); }";
    let table =
        "[[tests]]\nrun = 'cc test.c list.c && ./a.out'\nreport = 'tap'\nfiles = ['test.c']";
    let project =
        project("reference = 'right'", table).with("test.c", tests).with("right/list.c", LIST);
    project.bless().exits(0).never_says(&["warning"]);
    project.write("work/list.c", LIST.replace("free(block)", ""));
    project.check_json("work").scores(0.75, 1.0).says(&["allocated at list.c:3"]);
}
