//! Finding, building and running a submission in each language.

use std::fs::File;

use crate::support::programs::{SUM_C, SUM_JAVA, SUM_PY, SUM_SH, SUM_SUITE, c_main, case};
use crate::support::project::{MARKWELL, Project, Run};

const SUM_CPP: &str = "#include <iostream>
int main() { int a, b; std::cin >> a >> b; std::cout << a + b << '\\n'; }
";

/// The sum suite, with `files` in the folder `work`.
fn handed_in(suite_keys: &str, files: &[(&str, &str)]) -> Project {
    let project = Project::with_suite(format!("{suite_keys}{SUM_SUITE}"));
    files.iter().fold(project, |project, (name, text)| project.with(&format!("work/{name}"), text))
}

#[test]
fn one_file_in_any_language_is_checked() {
    for (name, text) in
        [("sum.c", SUM_C), ("sum.cpp", SUM_CPP), ("Main.java", SUM_JAVA), ("sum.py", SUM_PY)]
    {
        handed_in("", &[(name, text)]).check(&format!("work/{name}")).exits(0);
    }
}

#[test]
fn a_folder_is_searched_for_its_sources_and_its_main() {
    let c = "#include <stdio.h>\n#include \"add.h\"\nint main(void) { printf(\"%d\", add(1, 2)); }";
    let (header, add) = ("int add(int, int);", "int add(int a, int b) { return a + b; }");
    let java = "class App { public static void main(String[] a) { Three.print(); } }";
    let three = "class Three { static void print() { System.out.println(3); } }";
    for files in [
        &[("src/app.c", c), ("src/add.c", add), ("include/add.h", header), ("README", "")][..],
        &[("app.cc", c), ("add.cpp", add), ("add.h", header)],
        &[("src/App.java", java), ("src/Three.java", three), ("App.class", "stale")],
        &[("app.py", "import add\nprint(add.THREE)"), ("add.py", "THREE = 3")],
        &[("sum.c", SUM_C), ("__MACOSX/._sum.c", "\0"), (".git/old.c", SUM_C)],
    ] {
        handed_in("", files).check("work").exits(0);
    }
}

#[test]
fn an_executable_skips_the_build_and_the_rules_and_the_report_says_so() {
    let project = handed_in("[[rule]]\nid = 'header-comment'", &[("sum.c", SUM_C)]);
    Run::of(project.command("cc").args(["work/sum.c", "-o", "native"])).exits(0);
    project.write("script", SUM_SH);
    for name in ["native", "script"] {
        project.check(name).exits(0).says(&["executable", "source rules", "skipped"]);
    }
}

#[test]
fn c_builds_without_optimising_and_with_libm_unless_the_suite_gives_flags() {
    let body = "double cbrt(double); volatile double n = 27;
#ifndef __OPTIMIZE__
printf(\"%.0f\", cbrt(n));
#endif";
    let source = c_main(body);
    handed_in("", &[("root.c", &source)]).check("work").exits(0);
    let optimised = handed_in("language.c.flags = ['-O2']", &[("root.c", &source)]);
    optimised.check("work").exits(1).says(&["printed nothing"]);
}

#[test]
fn a_suite_can_restrict_its_languages() {
    let only_c = "languages = ['c']";
    let run = handed_in(only_c, &[("sum.py", SUM_PY)]).check_json("work");
    run.exits(1).gives(&["build-failed"]).says(&["takes C", "Python"]);
    handed_in(only_c, &[("sum.c", SUM_C), ("plot.py", "print(1)")]).check("work").exits(0);
}

#[test]
fn an_ambiguous_submission_is_told_its_candidates_and_gets_no_grade_anywhere() {
    let [first, second] = ["First", "Second"].map(|class| SUM_JAVA.replace("Main", class));
    for files in [
        [("first.c", SUM_C), ("second.c", SUM_C)],
        [("first.py", SUM_PY), ("second.py", SUM_PY)],
        [("first.c", SUM_C), ("second.py", SUM_PY)],
        [("First.java", &first), ("Second.java", &second)],
    ] {
        let names = files.map(|(name, _)| name.trim_end_matches(".java"));
        let project = handed_in("", &files);
        project.check("work").exits(1).says(&["ambiguous", "Marked for review"]).says(&names);
        assert!(project.check_json("work").json()["score"].is_null());
        let results = project.markwell(&["check", "suite.toml", "work", "--format", "gradescope"]);
        assert_eq!(results.exits(1).json().get("score"), None);

        files.iter().for_each(|(name, text)| project.write(&format!("class/ann/{name}"), text));
        project.markwell(&["grade", "suite.toml", "class", "--out", "out"]).exits(0);
        assert!(project.read("out/grades.csv").contains("\nann,ann,,1,review,"));
    }
}

#[test]
fn two_unrelated_scripts_are_ambiguous_even_if_one_has_a_main_guard() {
    let draft = "if __name__ == '__main__':\n    print('first try')\n";
    let run = handed_in("", &[("sum.py", "print(0)"), ("draft.py", draft)]).check("work");
    run.says(&["ambiguous", "sum.py", "draft.py"]);
}

#[test]
fn the_suite_can_name_the_main_among_several() {
    let other = c_main("");
    for (keys, files) in [
        ("language.c.main = 'sum.c'", [("sum.c", SUM_C), ("draft.c", &other)]),
        ("language.python.main = 'sum.py'", [("sum.py", SUM_PY), ("draft.py", "")]),
    ] {
        handed_in(keys, &files).check("work").exits(0);
    }
}

#[test]
fn a_submission_with_no_code_scores_0_and_is_marked_for_review() {
    for name in ["essay.pdf", "sum.c.txt"] {
        let project = handed_in("", &[(name, "%PDF-1.4")]);
        project.check("work").exits(1).says(&[name, "review"]);
        project.check_json("work").gives(&["build-failed"]).scores(0.0, 1.0);
    }
}

#[test]
fn a_source_left_out_for_being_the_reference_is_named() {
    let project = Project::with_suite(format!("reference = 'sum.c'{SUM_SUITE}"));
    project.with("sum.c", SUM_C).check(".").says(&["sum.c"]).never_says(&["is empty"]);
}

#[test]
fn a_missing_toolchain_is_a_grader_error_that_says_what_to_install() {
    for (name, text, tool) in [
        ("sum.c", SUM_C, "C compiler"),
        ("sum.cpp", SUM_CPP, "C++ compiler"),
        ("Main.java", SUM_JAVA, "jdk"),
        ("sum.py", SUM_PY, "python3"),
    ] {
        let project = handed_in("", &[(name, text)]);
        let mut command = project.command(MARKWELL);
        command.env("PATH", project.path("no tools")).args(["check", ".", "work", "--format=json"]);
        let run = Run::of(&mut command);
        run.exits(3).gives(&["grader-error"]).says(&[tool, "install"]);
        assert!(run.json()["score"].is_null(), "{run}");
    }
}

#[test]
fn a_flag_that_the_compiler_refuses_is_not_the_fault_of_the_student() {
    let project = handed_in("language.c.flags = ['-std=c1000']", &[("sum.c", SUM_C)]);
    project.check_json("work").exits(3).gives(&["grader-error"]).says(&["c1000"]);
}

#[test]
fn a_compile_error_is_shown_once_and_fails_every_case() {
    let suite = ["a", "b", "c"].map(|name| case(name, "", "", "")).concat();
    for (name, text, place) in [
        ("slip.c", "\nint main(void) { return oops }", "slip.c:2"),
        ("Slip.java", "\nclass Slip { int x = oops }", "Slip.java:2"),
        ("slip.py", "\nprint(oops))", "line 2"),
    ] {
        let project = Project::with_suite(&suite).with(name, text);
        let run = project.check(name);
        run.exits(1).says(&[place, "oops"]);
        assert_eq!(run.count("does not compile"), 1, "{run}");
        project.check_json(name).gives(&["build-failed"; 3]);
    }
}

#[test]
fn a_java_main_that_is_not_static_is_told_how_to_declare_it() {
    let project = handed_in("", &[("Main.java", &SUM_JAVA.replace("static ", ""))]);
    let version = Run::of(project.command("javac").arg("-version")).stdout;
    let major = version.split([' ', '.', '-', '\n']).nth(1).unwrap().parse::<u32>().unwrap();
    let run = project.check("work");
    // From Java 25 on, this program is right.
    if major < 25 {
        run.exits(1).says(&["public static void main(String[] args)"]).never_says(&["exit status"]);
    } else {
        run.exits(0);
    }
}

#[test]
fn a_submission_beyond_the_stated_limits_is_refused() {
    let deep = format!("{}sum.c", "d/".repeat(100));
    handed_in("", &[(&deep, SUM_C)]).check("work").exits(1).says(&["levels of folders"]);
    let usual = format!("{}sum.c", "d/".repeat(15));
    handed_in("", &[(&usual, SUM_C)]).check("work").exits(0);

    let project = Project::with_suite(SUM_SUITE);
    File::create(project.path("huge.c")).unwrap().set_len(1 << 30).unwrap();
    project.check("huge.c").exits(1).says(&["larger than", "MiB"]);
}

#[test]
fn the_main_class_is_found_in_a_package_without_its_folder() {
    let source = format!("package hw1;\n{SUM_JAVA}");
    handed_in("", &[("Main.java", &source)]).check("work").exits(0);
}

#[test]
fn a_copy_number_is_undone_only_to_match_the_class() {
    for name in ["Main-1.java", "Main-20231234.java", "Main (2024).java"] {
        handed_in("", &[(name, SUM_JAVA)])
            .check("work")
            .exits(0)
            .says(&[name, "renamed to Main.java"]);
    }
    let unrelated = handed_in("", &[("Sum-1.java", SUM_JAVA)]).check("work");
    unrelated.exits(1).says(&["Sum-1.java"]).never_says(&["renamed"]);
}
