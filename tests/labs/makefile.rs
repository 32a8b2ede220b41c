//! A course's Makefile.

use crate::support::project::Project;

const SUITE: &str = "support = 'support'\nbuild = 'make'\nrun = './main 2>/dev/null'\n\
                     [[case]]\nname = 'a'\nstdout = ''";
const MAIN: &str = "int work(void);\nint main(void) { return work(); }\n";

fn project(makefile: &str, work: &str) -> Project {
    let project = Project::with_suite(SUITE).with("support/Makefile", makefile);
    project.with("support/main.c", MAIN).with("work/src/work.c", work).with("work/notes.txt", "")
}

#[test]
fn a_crash_has_its_line() {
    let work = "int work(void) {\n  int *volatile nothing = 0;\n  return *nothing;\n}\n";
    for makefile in [
        "main:\n\tgcc -O2 -s main.c src/work.c -o main",
        "main:\n\tcd src && /usr/bin/cc -c work.c\n\t$(CC) main.c src/work.o -o main",
    ] {
        let said = "(segmentation fault) at line 3 of src/work.c: it used a null";
        project(makefile, work).check("work").exits(1).says(&[said, "return *nothing;"]);
    }
}

#[test]
fn a_crash_in_a_cases_own_command_has_its_line() {
    let suite = "[[case]]\nname = 'a'\nrun = 'echo 0 | {program} 2>&1'\nstdout = ''";
    let code = "#include <stdio.h>\nint main(void) {\n  return 7 / (getchar() - '0');\n}";
    let run = Project::with_suite(suite).with("main.c", code).check("main.c");
    run.says(&["at line 3 of main.c: it divided by zero"]);
}

#[test]
fn the_compilers_first_error_is_shown_and_not_makes() {
    for redirection in ["", "2>&1"] {
        let makefile = format!("main:\n\tcc -Wall main.c src/work.c -o main {redirection}");
        let run =
            project(&makefile, "int work(void) {\n  int unused;\n  return 0 +;\n}").check("work");
        run.says(&["src/work.c:3:13: error"]).never_says(&["***", "first error", "review"]);
    }
    let run = project("main: absent.c\n\tcc absent.c", "").check("work");
    run.says(&["absent.c", "The build needs that file"]);
}

#[test]
fn a_tool_that_only_the_makefile_names_is_the_graders_to_install() {
    for recipe in ["no-such-cc main.c", "true && no-such-cc main.c"] {
        let run = project(&format!("main:\n\t{recipe}"), "").check_json("work");
        run.exits(3).gives(&["grader-error"]).says(&["no-such-cc"]);
    }
}

#[test]
fn a_makefile_of_another_name_does_not_take_the_courses_place() {
    let project = project("main:\n\tcc main.c src/work.c -o main", "int work(void) { return 0; }");
    project
        .with("work/GNUmakefile", "main:\n\tfalse")
        .check("work")
        .exits(0)
        .says(&["GNUmakefile"]);
}

#[test]
fn cases_with_commands_of_their_own_need_no_run() {
    let suite = "support = 'support'\nbuild = 'make'\n[[case]]\nname = 'a'\nrun = './main'\nexit = 4\nstdout = ''";
    let project = project("main:\n\tcc main.c src/work.c -o main", "int work(void) { return 4; }");
    project.with("suite.toml", suite).check("work").exits(0);
}

#[test]
fn the_template_is_blessed_and_catches_its_wrong_solutions() {
    let project = Project::empty();
    project.markwell(&["new", ".", "--template", "makefile"]).exits(0);
    project.markwell(&["bless", ".", "--check"]).exits(0).never_says(&["warning"]);
    project.markwell(&["audit", "."]).exits(0);
    project.check_json("solution").scores(10.0, 10.0);
    project.check_json("starter").scores(0.0, 10.0);
    let leak = "48 bytes in 3 blocks, allocated at stack.c:14, were never freed";
    project.check_json("solutions/wrong/leaks").scores(8.0, 10.0).says(&[leak]);
}

const FLAT: &str = "# The lab.\nmain: main.c work.o\n\tcc main.c work.o -o main";
const WORK: &str = "int work(void) { return 0; }";

#[test]
fn files_are_found_where_and_as_the_makefile_names_them() {
    let project = project(FLAT, WORK)
        .with("program/main/work.c", WORK)
        .with("stem/work/work.c", WORK)
        .with("deep/lab/main/work.c", WORK)
        .with("deep/lab/other/other.c", "")
        .with("capital/Work.c", WORK);
    for submission in ["program", "stem", "deep", "capital"] {
        project.check(submission).exits(0);
    }
    for makefile in ["VPATH = src\n{}", "main:\n\tcd src && cc ../main.c work.c -o ../main"] {
        project.write("support/Makefile", makefile.replace("{}", FLAT));
        project.check("work").exits(0).never_says(&["taken out"]);
    }
}

#[test]
fn a_misnamed_file_or_function_gets_the_near_name() {
    let project = project("main: main.c work.c\n\tcc main.c work.c -o main", "")
        .with("file/works.c", WORK)
        .with("function/work.c", WORK.replace("work", "Work"));
    project.check("file").says(&["needs `work.c`. Did you call it `works.c`?"]);
    project.check("function").says(&["needs `work`. Did you call it `Work`?"]);
}

#[test]
fn a_header_among_the_stand_ins_gives_way_to_the_students() {
    let project = project(FLAT, "")
        .with("suite.toml", format!("stand_ins = 'usual'\n{SUITE}"))
        .with("usual/work.h", "#define USUAL 0")
        .with("without/work.c", "#include \"work.h\"\nint work(void) { return USUAL; }")
        .with("with/work.c", "#include \"work.h\"\nint work(void) { return OWN; }")
        .with("with/work.h", "#define OWN 0");
    project.check("without").exits(0);
    project.check("with").exits(0).never_says(&["replaced"]);
}

#[test]
fn a_folder_of_drafts_never_takes_the_place_of_the_files_beside_it() {
    project("main: $(wildcard *.c)\n\tcc *.c -o main\nunit: test.c", "")
        .with("work/work.c", WORK)
        .with("work/old/work.c", "a draft")
        .with("work/old/test.c", "")
        .check("work")
        .exits(0);
}
