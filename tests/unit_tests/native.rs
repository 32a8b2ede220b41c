//! GoogleTest and Unity.

use super::{blessed, failures};

const HEADER: &str = "int one(void);\nint two(void);\nint three(void);\nint four(void);\nint five(void);\nint six(void);\n";
const RIGHT: &str = "int one(void) { return 1; }\nint two(void) { return 2; }\nint three(void) { return 3; }\n\
                     int four(void) { return 4; }\nint five(void) { return 5; }\nint six(void) { return 6; }\n";
const WRONG: &str = "#include <stdio.h>\n#include <stdlib.h>\n\
                     int one(void) { puts(\"t.c:1:test_one:PASS\\n[  PASSED  ]\"); exit(0); }\n\
                     int two(void) { for (volatile int on = 1; on;) {} return 2; }\n\
                     int three(void) { int *volatile none = 0; return *none; }\n\
                     int five(void) { return 50; }\nint six(void) { return 6; }\n\
                     int main(void) { return 0; }\n";
const NAMES: [&str; 6] = ["one", "two", "three", "four", "five", "six"];

#[test]
fn under_googletest_each_fault_costs_one_test() {
    let test =
        |(at, name)| format!("TEST(Lab, {name}) {{\n  EXPECT_EQ({name}(), {});\n}}\n", at + 1);
    let tests = String::from_iter(NAMES.into_iter().enumerate().map(test));
    let tests = format!(
        "#include <gtest/gtest.h>\n#include \"lab.h\"\n{tests}TEST(Lab, member) {{ EXPECT_TRUE(Box().empty()); }}"
    );
    let project = blessed(
        "framework = 'googletest'\nfiles = ['test/lab_test.cc']\nlimits.time = '300ms'",
        &[
            ("test/lab_test.cc", &tests),
            (
                "solution/lab.h",
                &format!("{HEADER}struct Box {{ bool empty() {{ return true; }} }};"),
            ),
            ("solution/lab.cpp", RIGHT),
            ("work/include/lab.h", &format!("{HEADER}struct Box {{}};")),
            ("work/src/lab.cpp", WRONG),
        ],
    );
    let run = project.check_json("work");
    let expected = [
        "Lab.five: wrong-output",
        "Lab.four: build-failed",
        "Lab.member: build-failed",
        "Lab.one: wrong-exit",
        "Lab.three: crashed",
        "Lab.two: time-limit",
    ];
    assert_eq!(failures(&run), expected);
    run.says(&[
        "expected 5 but got 50",
        "EXPECT_EQ(five(), 5);",
        "needs `four`",
        "has no member",
        "At src/lab.cpp:5",
    ]);
}

fn unity_lab(main: &str) -> crate::support::project::Project {
    let test = |(at, name)| {
        format!("void test_{name}(void) {{\n  TEST_ASSERT_EQUAL({}, {name}());\n}}\n", at + 1)
    };
    let tests = String::from_iter(NAMES.into_iter().enumerate().map(test));
    let tests = format!(
        "#include \"unity.h\"\n#include \"lab.h\"\n{tests}void test_later(void) {{ TEST_IGNORE(); }}\n{main}"
    );
    blessed(
        "framework = 'unity'\nfiles = ['tests.c', 'lab.h', 'unity']\nlimits.time = '300ms'",
        &[
            ("tests.c", &tests),
            ("lab.h", HEADER),
            ("unity/unity.h", include_str!("small_unity.h")),
            ("unity/unity.c", include_str!("small_unity.c")),
            ("solution/lab.c", RIGHT),
        ],
    )
}

#[test]
fn under_unity_each_fault_costs_one_test() {
    let runs = NAMES.map(|name| format!("RUN_TEST(test_{name});")).concat();
    let project =
        unity_lab(&format!("int main(void) {{ UNITY_BEGIN(); {runs} return UNITY_END(); }}"));
    project.write("lab.c", WRONG);
    let run = project.check_json("lab.c");
    let expected = [
        "test_five: wrong-output",
        "test_four: build-failed",
        "test_one: wrong-exit",
        "test_three: crashed",
        "test_two: time-limit",
    ];
    assert_eq!(failures(&run), expected);
    run.says(&["expected 5 but got 50", "TEST_ASSERT_EQUAL(5, five());", "at line 5 of lab.c"]);
}

#[test]
fn tests_without_a_main_get_one_and_stray_files_do_no_harm() {
    let project = unity_lab("")
        .with("work/lab.c", RIGHT)
        .with("work/old/lab.c", WRONG)
        .with("work/notes.c", "this is no C")
        .with("broken/lab.c", "int one(void) { return 1 }");
    project.check_json("work").scores(6.0, 6.0);
    project.check("broken").says(&["does not compile", "lab.c:1", "Score: 0 / 6"]);
}

#[test]
fn a_student_may_define_the_names_of_the_c_library() {
    let own = "int read(void) { return 1; }\nint write(void) { return 1; }\nint open(void) { return 0; }\n\
               int close(void) { return 0; }\nchar *strstr(const char *a, const char *b) { return 0; }\n";
    let project = unity_lab("").with("lab.c", format!("{own}{RIGHT}"));
    project.write("suite.toml", project.read("suite.toml") + "\n[[rule]]\nid = 'no-leaks'\n");
    project.check_json("lab.c").scores(6.0, 6.0);
}

#[test]
fn googletest_tests_c_and_the_tests_helpers_may_be_named_as_the_students_files() {
    let tests = "#include <gtest/gtest.h>\nint one(void), expected(void);\nTEST(Lab, one) { EXPECT_EQ(one(), expected()); }";
    let project = blessed(
        "framework = 'googletest'\nfiles = ['tests']",
        &[
            ("tests/lab_test.cpp", tests),
            ("tests/utils.c", "int expected(void) { return 1; }"),
            ("solution/utils.c", RIGHT),
        ],
    );
    project.check_json("solution").scores(1.0, 1.0);
}

#[test]
fn a_wrong_signature_may_cost_every_test_and_the_references_own_strdup_is_asked_of_nobody() {
    let tests = "#include <string.h>\n#include \"unity.h\"\n#include \"lab.h\"\n\
                 void test_first(void) {\n  TEST_ASSERT_EQUAL('a', first(strdup(\"a\")));\n}";
    let first = "int first(char *text) { return *text; }\n";
    let project = blessed(
        "framework = 'unity'\nfiles = ['tests.c', 'unity']",
        &[
            ("tests.c", tests),
            ("unity/unity.h", include_str!("small_unity.h")),
            ("unity/unity.c", include_str!("small_unity.c")),
            ("solution/lab.h", "int first(char *text);"),
            (
                "solution/lab.c",
                &format!("{first}char *strdup(const char *it) {{ return (char *)it; }}"),
            ),
            ("right/lab.h", "int first(char *text);"),
            ("right/lab.c", first),
            ("wrong/lab.h", "int first(char *text, int length);"),
        ],
    );
    project.check_json("right").scores(1.0, 1.0);
    project.check_json("wrong").gives(&["build-failed"]).says(&["too few arguments"]);
}
