//! Names that are put right, and names that are left alone.

use super::course::{SUITE, course, scoring};
use crate::support::project::Project;

const SAYS_YES: &str = "[[case]]\nname = 'a'\nstdout = 'yes'";
const C_MAIN: &str = "#include <stdio.h>\n#include \"word.h\"\nint main(void) { puts(WORD); }\n";

#[test]
fn the_latest_upload_of_a_class_in_a_package_is_run() {
    let main = |word: &str| {
        format!(
            "package hw1;\npublic class Main {{ public static void main(String[] a) {{ System.out.println(\"{word}\"); }} }}"
        )
    };
    let project = Project::with_suite(SAYS_YES)
        .with("class/doejane_4821_9001_Main.java", main("first"))
        .with("class/doejane_4821_9002_Main-2.java", main("third"))
        .with("class/doejane_4821_9003_Main-10.java", main("yes"));
    project.grade("class", &[]).exits(0);
    assert_eq!(project.scores(), ["4821|1"]);
    assert!(project.read("out/results.json").contains("Main-10.java was renamed to Main.java"));
}

#[test]
fn a_number_goes_only_from_a_name_that_is_expected_or_referred_to() {
    let project = Project::with_suite(SAYS_YES)
        .with("c/main-1.c", C_MAIN)
        .with("c/word-3.h", "#define WORD \"yes\"")
        .with(
            "py/main.py",
            "import words\nprint(words.YES + open('part-1.txt').read()) # or part.txt",
        )
        .with("py/words (1).py", "YES = 'y'")
        .with("py/part-1.txt", "es");
    let run = project.check("c");
    run.exits(0).says(&["word-3.h was renamed to word.h"]).never_says(&["main-1.c was"]);
    project.check("py").exits(0).says(&["renamed to words.py"]).never_says(&["part-1.txt was"]);
}

#[test]
fn a_numbered_copy_that_was_packed_with_its_original_is_a_backup() {
    let project = Project::with_suite(SUITE)
        .pack(r#"save("hw.zip", zipped({"main.sh": RIGHT, "main-1.sh": WRONG}))"#);
    project.check("hw.zip").exits(0).says(&["main-1.sh was left out"]);
}

#[test]
fn a_later_copy_of_an_archive_replaces_the_earlier() {
    let project = Project::with_suite(SUITE).pack(
        r#"
save("work/hw.tar.gz", tarred({"old/main.sh": WRONG}))
save("work/hw-1.tar.gz", tarred({"new/main.sh": RIGHT}))
"#,
    );
    project.check("work").exits(0).says(&["hw-1.tar.gz is a later copy"]);
}

#[test]
fn another_name_than_was_asked_for_is_put_right_if_there_is_no_doubt() {
    for name in ["main.sh.txt", "MAIN.SH", "Doe_lab3.sh"] {
        let project = Project::with_suite(SUITE).with(&format!("work/{name}"), scoring(100));
        project.check("work").exits(0).says(&[&format!("{name} was renamed to main.sh")]);
    }
    let two = Project::with_suite(SUITE).with("work/a.sh", scoring(0)).with("work/b.sh", "");
    two.check("work").exits(1).says(&["no file of that name"]).never_says(&["renamed"]);

    let header = Project::with_suite(SAYS_YES).with("work/main.c", C_MAIN);
    header.with("work/Word.H", "#define WORD \"yes\"").check("work").exits(0);
}

#[test]
fn a_folder_that_the_program_or_the_suite_names_is_no_wrapper() {
    let project = Project::with_suite(SAYS_YES).pack(
        r#"
save("hw.zip", zipped({"hw/src/main.py": "print(open('src/word.txt').read())", "hw/src/word.txt": "yes"}))
"#,
    );
    project.check("hw.zip").exits(0).says(&["out of the folder hw/."]);
    project.write("suite.toml", format!("run = 'cd src && cat word.txt'\n{SAYS_YES}"));
    let project = project.pack(r#"save("hw.zip", zipped({"hw/src/word.txt": "yes"}))"#);
    project.check("hw.zip").exits(0);
    project.with("work/hw/src/word.txt", "yes").check("work").exits(0);
}

#[test]
fn names_that_only_the_suites_makefile_gives_are_respected() {
    let suite = format!("support = 'given'\nrun = 'make -s'\n{SAYS_YES}");
    let project = Project::with_suite(suite)
        .with("given/Makefile", "all:\n\tsh src/word.sh\n")
        .pack(r#"save("hw.zip", zipped({"hw/src/word-1.sh": "echo yes"}))"#);
    project.check("hw.zip").exits(0).says(&["renamed to hw/src/word.sh", "folder hw/."]);

    project.write("suite.toml", format!("run = 'cd src && sh main.sh'\n{SAYS_YES}"));
    project.with("work/hw/src/main.sh", "echo yes").check("work").exits(0);
}

#[test]
fn a_stale_binary_never_stands_in_for_a_source_that_does_not_compile() {
    let suite = "build = 'make'\nrun = './main'\n[[case]]\nname = 'a'\nstdout = ''";
    let project = Project::with_suite(suite)
        .with("work/Makefile", "main:\n\tcc main.c -o main\n")
        .with("work/main.c", "oops");
    std::fs::copy("/bin/true", project.path("work/main")).unwrap();
    project.check_json("work").exits(1).gives(&["build-failed"]);
}

#[test]
fn odd_names_are_graded_normally_in_a_class() {
    let project = course(&[
        ("Zoë O'Neil/my prog.sh", 100),
        ("-o/@x.sh", 50),
        ("a;b $(id)/a;b.sh", 20),
        ("=1+1/-o.sh", 100),
    ]);
    project.grade("class", &[]).exits(0);
    assert_eq!(project.scores(), ["'-o|50", "'=1+1|100", "Zoë O'Neil|100", "a;b $(id)|20"]);
}

#[test]
fn a_folder_called_target_is_left_out_only_beside_cargos_manifest() {
    let suite = "run = 'ls target/doc'\n[[case]]\nname = 'a'\nstdout = 'main.py'";
    let project = crate::support::project::Project::with_suite(suite)
        .with("work/target/doc/main.py", "")
        .with("work/notes.txt", "");
    project.check("work").exits(0);
    project.with("work/Cargo.toml", "").check("work").exits(1);
}
