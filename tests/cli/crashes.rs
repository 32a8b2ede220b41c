//! What a student is told about a crash.

use crate::support::programs::{SUM_SUITE, c_main, case, shell, sum_suite_within};
use crate::support::project::{Project, Run};

fn check(name: &str, program: &str) -> Run {
    let run = Project::with_suite(SUM_SUITE).with(name, program).check(name);
    run.exits(1);
    run
}

#[test]
fn a_crash_in_c_is_named_with_the_students_line() {
    for (body, cause) in [
        ("int *nowhere = NULL;\n*nowhere = 1;", "segmentation fault"),
        ("int *nowhere = NULL;\nscanf(\"%d\", nowhere);", "segmentation fault"),
        ("char *twice = malloc(9); free(twice);\nfree(twice);", "twice"),
    ] {
        let faulty_line = body.lines().last().unwrap();
        let run = check("my prog.c", &c_main(body));
        run.says(&["Your program crashed", cause, "my prog.c:8", faulty_line]);
        run.never_says(&["Sanitizer", "139"]);
    }
}

#[test]
fn an_uncaught_cpp_exception_is_placed_in_the_students_code() {
    let program = "#include <vector>\nint main() {\n  std::vector<int> v;\n  return v.at(3);\n}";
    check("at.cpp", program).says(&["out_of_range", "at.cpp:4"]).never_says(&["stl_vector"]);
}

#[test]
fn the_verdict_comes_from_the_plain_run() {
    // Only a sanitizer notices a read just past a small block.
    let body = "volatile char *block = malloc(1); block[1]; if (getchar() == 'c') abort();";
    let suite = case("crashes", "c", "", "") + &case("gets away with it", "", "", "");
    let run = Project::with_suite(suite).with("over.c", c_main(body)).check_json("over.c");
    run.gives(&["crashed", "passed"]);
}

#[test]
fn crashes_on_different_lines_are_not_reported_as_one() {
    let body = "int *nowhere = NULL;\nif (getchar() == 'a') *nowhere = 1;\nelse *nowhere = 2;";
    let suite = case("first", "a", "", "") + &case("second", "b", "", "");
    let project = Project::with_suite(suite).with("two.c", c_main(body));
    let run = project.markwell(&["check", ".", "two.c", "--verbose"]);
    run.says(&["two.c:8", "two.c:9"]);
}

#[test]
fn a_java_trace_keeps_only_the_students_frames() {
    let program = "public class Main {
    static int parse(String text) {
        return Integer.parseInt(text);
    }
    public static void main(String[] args) {
        parse(\"three\");
    }
}";
    let run = check("Main.java", program);
    run.says(&["crashed", "NumberFormatException", "Main.java:3", "Main.java:6"]);
    run.never_says(&["java.base", "Integer.java"]);
}

#[test]
fn a_python_trace_keeps_only_the_students_frames() {
    let run = check("load.py", "import json\ndef load():\n    return json.loads('{')\nload()\n");
    run.says(&["crashed", "JSONDecodeError", "load.py:3", "load.py:4"]);
    run.never_says(&["decoder.py", "Traceback"]);
}

#[test]
fn endless_recursion_shows_its_frame_once() {
    let run = check("deep.py", "def down(n):\n    return down(n + 1)\ndown(0)\n");
    assert_eq!(run.says(&["RecursionError"]).count("deep.py:2"), 1, "{run}");
}

#[test]
fn a_crash_fails_the_case_even_after_the_right_output() {
    let suite = case("plain", "", "3", "") + &case("any status", "", "3", "exit = 'any'");
    for (name, program) in
        [("killed", shell("echo 3; kill -SEGV $$")), ("late.py", "print(3)\n1 / 0".to_owned())]
    {
        Project::with_suite(&suite).with(name, program).check_json(name).gives(&["crashed"; 2]);
    }
}

#[test]
fn buffered_output_is_kept_or_said_to_be_lost() {
    let python = "print('before')\nfor _ in range(10**9): pass".to_owned();
    for (name, program, cause) in [
        ("segv.c", c_main("puts(\"before\");\nraise(SIGSEGV);"), "segmentation fault"),
        ("spin.py", python, "time limit"),
    ] {
        let project = Project::with_suite(sum_suite_within("time = '300ms'")).with(name, program);
        let run = project.check(name);
        run.exits(1).says(&[cause]);
        assert!(run.count("printed: before") + run.count("flushed was lost") > 0, "{run}");
    }
}

#[test]
fn running_out_of_heap_after_reading_the_input_is_explained_with_its_line() {
    let source = "public class Main {\n    public static void main(String[] args) {\n        \
        int size = new java.util.Scanner(System.in).nextInt();\n        \
        System.out.println(new long[size].length);\n    }\n}\n";
    let suite = "[[case]]\nname = 'a'\nstdin = '2000000000'\nstdout = '1'\n";
    let run = Project::with_suite(suite).with("Main.java", source).check_json("Main.java");
    run.exits(1).gives(&["memory-limit"]).says(&["Main.java:4"]);
}
