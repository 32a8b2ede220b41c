//! No library answers for what the student was to write, and none that is missing costs a point.

use super::{blessed, failures};

#[test]
fn pythons_own_module_does_not_stand_in_for_the_students() {
    let mean = "def mean(all): return sum(all) / len(all)";
    let project = blessed(
        "framework = 'pytest'\nfiles = ['test_a.py']",
        &[
            ("test_a.py", "from statistics import mean\ndef test_mean(): assert mean([1, 3]) == 2"),
            ("solution/statistics.py", mean),
            ("renamed/stats.py", "def mean(all): return 0"),
            ("nested/src/statistics.py", "def mean(all): return 0"),
            ("nested/README.md", ""),
            ("absent/one.py", ""),
            ("absent/two.py", ""),
        ],
    );
    project.check_json("renamed").gives(&["wrong-output"]);
    project.check_json("nested").gives(&["wrong-output"]);
    project.check_json("absent").gives(&["crashed"]).says(&["No module named 'statistics'"]);
}

#[test]
fn javas_own_class_does_not_stand_in_for_the_students() {
    let tests = "package lab;\nimport java.util.*;\nimport org.junit.*;\npublic class StackTest {\n\
                 @Test public void empty() { Assert.assertTrue(new Stack<Item>().empty()); }\n\
                 @Test public void item() { Assert.assertEquals(\"Stack\", new Item().owner()); }\n}";
    let stack = "package lab; class Stack<T> { boolean empty() { return true; } }";
    let item = "package lab; class Item { String owner() { return \"Stack\"; } }";
    let project = blessed(
        "framework = 'junit'\nfiles = ['StackTest.java']",
        &[
            ("StackTest.java", tests),
            ("solution/Stack.java", stack),
            ("solution/Item.java", item),
            ("broken/Stack.java", &stack.replace("true;", "true")),
            ("broken/Item.java", item),
            ("headless/Stack.java", &stack.replacen('{', "", 1)),
            ("headless/Item.java", item),
            ("astray/Stack.java", &stack.replace("package lab;", "")),
            ("astray/Item.java", &item.replace("owner", "ownr")),
        ],
    );
    let run = project.check_json("broken");
    assert_eq!(failures(&run), ["StackTest.empty: build-failed"]);
    run.says(&["Stack.java:1"]);
    project.check_json("headless").scores(1.0, 2.0).says(&["Stack.java:1"]);
    let run = project.check_json("astray");
    run.scores(0.0, 2.0).says(&["needs `lab.Stack`", "`package lab;`", "call it `ownr`"]);
}

#[test]
fn the_c_library_does_not_stand_in_for_the_student() {
    let tests = "#include \"unity.h\"\nint abs(int), one(void);\n\
                 void test_abs(void) { TEST_ASSERT_EQUAL(3, abs(-3)); }\n\
                 void test_one(void) { TEST_ASSERT_EQUAL(1, one()); }";
    let one = "int one(void) { return 1; }\n";
    let project = blessed(
        "framework = 'unity'\nfiles = ['tests.c', 'unity']",
        &[
            ("tests.c", tests),
            ("unity/unity.h", include_str!("small_unity.h")),
            ("unity/unity.c", include_str!("small_unity.c")),
            ("solution/lab.c", &format!("{one}int abs(int n) {{ return n < 0 ? -n : n; }}")),
            ("absent/lab.c", one),
            ("wrong/lab.c", &format!("{one}int abs(int n) {{ return n; }}")),
        ],
    );
    assert_eq!(failures(&project.check_json("absent")), ["test_abs: build-failed"]);
    assert_eq!(failures(&project.check_json("wrong")), ["test_abs: wrong-output"]);
}

#[test]
fn a_package_that_only_the_tests_import_is_the_graders_to_have_even_without_a_reference() {
    let tests = "import lab\ndef test_a(): assert lab.ONE == 1";
    let table = "framework = 'pytest'\nfiles = ['test_a.py']";
    let project = blessed(table, &[("test_a.py", tests), ("solution/lab.py", "ONE = 1")]);
    project.write("suite.toml", format!("[[tests]]\n{table}"));
    project.write("test_a.py", format!("import absent_package\n{tests}"));
    project.check_json("solution").gives(&["grader-error"]).says(&["absent_package"]);
    project.write("test_a.py", tests);
    project.write("work/lab.py", "import absent_package\nONE = 1");
    project.check_json("work").gives(&["crashed"]);
}

#[test]
fn a_test_that_was_renamed_since_bless_is_no_zero() {
    let tests = "import lab\ndef test_a(): assert lab.ONE == 1";
    let project = blessed(
        "framework = 'pytest'\nfiles = ['test_a.py']",
        &[("test_a.py", tests), ("solution/lab.py", "ONE = 1")],
    );
    project.write("test_a.py", tests.replace("test_a", "test_b"));
    project.check_json("solution").gives(&["grader-error"]).says(&["markwell bless"]);
}

#[test]
fn doctor_tries_a_suites_frameworks() {
    let tests = "import org.junit.*;\npublic class ATest { @Test public void a() { new A(); } }";
    let project = blessed(
        "framework = 'junit'\nfiles = ['ATest.java']",
        &[("ATest.java", tests), ("solution/A.java", "class A {}")],
    );
    let suite = format!("languages = ['java']\n{}", project.read("suite.toml"));
    project.write("suite.toml", &suite);
    project.markwell(&["doctor", "suite.toml"]).exits(0).says(&["junit"]);
    project.write("empty/readme.txt", "");
    project.command("jar").args(["cf", "junit4.jar", "empty"]).assert().success();
    project.write("suite.toml", format!("language.java.classpath = ['junit4.jar']\n{suite}"));
    project.markwell(&["doctor", "suite.toml"]).exits(3).says(&["apt install junit4"]);
}
