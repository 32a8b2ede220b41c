//! `program`: several programs in one submission.

use crate::support::project::Project;

/// A group and a case for each program, which must print its position.
fn lab(top: &str, programs: &[&str]) -> Project {
    let group = |(at, program)| {
        format!(
            "[[group]]\nname = 'g{at}'\nprogram = '{program}'\n\
             [[case]]\nname = 'c{at}'\ngroup = 'g{at}'\nstdout = '{at}'\n"
        )
    };
    let groups = String::from_iter(programs.iter().enumerate().map(group));
    Project::with_suite(format!("{top}\n{groups}"))
}

fn prints(value: &str) -> String {
    format!("#include <stdio.h>\nint one(void);\nint main(void) {{ printf(\"%d\", {value}); }}\n")
}

#[test]
fn a_broken_or_missing_program_costs_only_its_cases() {
    let project = lab("", &["zero.c", "first.c", "broken.c", "absent.c", "fourth.c"])
        .with("work/zero.c", prints("0"))
        .with("work/first.c", prints("one()"))
        .with("work/lib/numbers.c", "int one(void) { return 1; }")
        .with("work/notes.c", "this is no C")
        .with("work/broken.c", prints("2 +"))
        .with("work/forth.c", prints("4"));
    let run = project.check_json("work");
    run.gives(&["passed", "passed", "build-failed", "build-failed", "build-failed"])
        .scores(2.0, 5.0);
    let said = ["broken.c:3", "absent.c is missing.", "If forth.c is meant to be it"];
    project.check("work").says(&said).never_says(&["notes.c", "Several files"]);
}

#[test]
fn near_names_are_marked_for_review_once_and_staff_learn_why() {
    let project = lab("", &["zero.c", "first.c", "second.c"]).with("class/ann/zero.c", prints("0"));
    let project = project.with("class/ann/frist.c", "").with("class/ann/secnd.c", "");
    assert_eq!(project.check("class/ann").count("Marked for review"), 1);
    project.markwell(&["grade", "suite.toml", "class", "--out", "out"]);
    assert!(project.read("out/grades.csv").contains("frist.c"));
}

#[test]
fn each_program_has_its_own_language() {
    let java = |name: &str, value: &str| {
        format!(
            "public class {name} {{ public static void main(String[] a) {{ System.out.print({value}); }} }}"
        )
    };
    let project = lab("", &["zero.py", "One.java", "two.cpp", "three", "Four.java", "five.py"])
        .with("work/zero.py", "import shared\nprint(shared.ZERO)")
        .with("work/shared.py", "ZERO = 0")
        .with("work/main.py", "print('wrong')")
        .with("work/One.java", java("One", "Numbers.ONE"))
        .with("work/Numbers.java", "class Numbers { static int ONE = 1; }")
        .with("work/two.cpp", "#include <cstdio>\nnamespace n { int two(); }\nint main() { std::printf(\"%d\", n::two()); }")
        .with("work/space.cpp", "namespace n { int two() { return 2; } }")
        .with("work/three.c", prints("3"))
        .with("work/Four.java", java("Four", "4 +"))
        .with("work/five.py", "print(5");
    let verdicts = ["passed", "passed", "passed", "passed", "build-failed", "build-failed"];
    project.check_json("work").gives(&verdicts).scores(4.0, 6.0);
}

#[test]
fn a_driver_for_each_group_and_a_main_program_beside_them() {
    let project =
        lab("support = 'support'\n[[case]]\nname = 'main'\nstdout = '7'", &["a.c", "b.c"])
            .with("support/a.c", prints("one() - 1"))
            .with("support/b.c", "int two(void);\nint main(void) { return two(); }")
            .with("work/one.c", "int one(void) { return 1; }")
            .with("work/seven.c", prints("one() + 6"));
    project.check_json("work").gives(&["passed", "passed", "build-failed"]);
}

#[test]
fn names_are_repaired_and_folders_kept() {
    let project = lab("", &["zero.c", "one.py", "two/main.c", "three/main.c"])
        .with("work/Zero.C", prints("0"))
        .with("work/one.py.txt", "print(1)")
        .with("work/three/main.c", prints("3"));
    project.check_json("work").gives(&["passed", "passed", "build-failed", "passed"]);
}

#[test]
fn another_copy_of_a_program_is_tried_and_another_program_is_not() {
    let project = lab("", &["zero.c", "one.c"]).with("work/zero.c", prints("1"));
    let project = project.with("work/one.c", prints("0"));
    project.check_json("work").gives(&["wrong-output", "wrong-output"]).scores(0.0, 2.0);
    let project = project.with("work/one.c", prints("1")).with("work/final/zero.c", prints("0"));
    project.check_json("work").scores(2.0, 2.0);
}

#[test]
fn rules_cover_every_program() {
    let rules = "[[rule]]\nid = 'no-goto'\ndeduct = 0.5\n\
                 [[rule]]\nid = 'loop'\ndeduct = 0.25\nrequire = { constructs = ['while'] }";
    let project = lab(rules, &["zero.c", "one.c"]).with("work/zero.c", prints("0"));
    project.check_json("work").scores(1.0, 2.0).says(&["may keep it"]);
    project.write("work/one.c", prints("1"));
    project.check_json("work").scores(1.75, 2.0);
    project.write("work/one.c", prints("1); a: while (0) goto a; (void)(0"));
    project.check_json("work").scores(1.5, 2.0);
}

#[test]
fn bless_and_a_bundle_find_each_program() {
    let suite = "reference = 'right'\n[[group]]\nname = 'g'\nprogram = 'a.c'\n\
                 [[case]]\nname = 'a'\ngroup = 'g'\n\
                 [[case]]\nname = 'b'\ngroup = 'g'\nprogram = 'b.py'\nrun = '{program} | rev'\nlacks = ['ab']";
    let project = Project::with_suite(suite).with("right/a.c", prints("8"));
    project.bless().exits(2).complains(&["b.py is missing"]);
    project.write("right/b.py", "print('ab')");
    project.bless().exits(0);
    assert_eq!(project.read("suite.expected/a.out"), "8");
    project.markwell(&["bundle", "student", "suite.toml", "--output", "out"]).exits(0);
    project.write("work/a.c", prints("8"));
    project.write("work/b.py", "print('ba')");
    let run = project.markwell(&["check", "out", "work", "--format", "json"]);
    run.gives(&["passed", "wrong-output"]);
}

#[test]
fn the_suites_commands_can_build_each_program_by_its_name() {
    let top = "support = 'support'\nbuild = 'make {name}'\nrun = './{name}'";
    let project = lab(top, &["zero.c", "one.c"])
        .with("support/Makefile", "CFLAGS = -DZERO=0\n")
        .with("work/zero.c", prints("ZERO"))
        .with("work/one.c", prints("ONE"));
    project.check_json("work").gives(&["passed", "build-failed"]);
}

#[test]
fn commands_that_cannot_serve_the_programs_are_told_of() {
    lab("build = 'make {name}'", &["a.c"]).check(".").exits(2).complains(&["needs a `run`"]);
    let run = lab("build = 'make'", &["a.c"]).with("a.c", prints("0")).check("a.c");
    assert!(run.exits(0).stderr.contains("have no effect"), "{run}");
}

#[test]
fn a_program_in_no_language_is_the_suites_mistake() {
    lab("languages = ['c']", &["a.py"]).check(".").exits(2).complains(&["a.py is in none"]);
}
