//! File names that a shell or a compiler would misread.

use crate::support::programs::{SUM_C, SUM_JAVA, SUM_PY, SUM_SH, SUM_SUITE};
use crate::support::project::Project;

const ODD_STEMS: [&str; 5] = ["Zoë O'Neil/my prog", "-o", "@x", "a;b", "$(id) \"*\""];

#[test]
fn odd_names_are_graded_normally() {
    for stem in ODD_STEMS {
        for (extension, text) in [("c", SUM_C), ("py", SUM_PY), ("sh", SUM_SH)] {
            let name = format!("{stem}.{extension}");
            let project = Project::with_suite(SUM_SUITE).with(&name, text);
            project.markwell(&["check", "suite.toml", "--", &name]).exits(0);
        }
    }
}

#[test]
fn odd_names_inside_a_folder_are_built_normally() {
    for commands in ["", "build = 'cc *.c'\nrun = './a.out'"] {
        let project = Project::with_suite(format!("{commands}{SUM_SUITE}"));
        for (index, stem) in ODD_STEMS.iter().enumerate() {
            project.write(&format!("my work/{stem}.c"), format!("int part{index};"));
        }
        project.with("my work/sum.c", SUM_C).check("my work").exits(0);
    }
    let java = Project::with_suite(SUM_SUITE).with("work/@Zoë's -d/Main.java", SUM_JAVA);
    java.check("work").exits(0);
}

#[test]
fn an_at_sign_never_makes_the_compiler_read_options_from_a_file() {
    let project = Project::with_suite(SUM_SUITE).with("work/@x.c", "int part;");
    project.with("work/x.c", SUM_C).check("work").exits(0);
}

#[test]
fn a_suite_and_its_files_can_have_odd_names() {
    let suite = "reference = '-my réf.c'\n[[case]]\nname = 'a'\nstdin_file = '-in put'";
    let project = Project::empty()
        .with("-cours d'été/-tp 1.toml", suite)
        .with("-cours d'été/-my réf.c", SUM_C)
        .with("-cours d'été/-in put", "1 2\n")
        .with("sum", SUM_SH);
    project.markwell(&["bless", "--", "-cours d'été/-tp 1.toml"]).exits(0);
    project.markwell(&["check", "--", "-cours d'été/-tp 1.toml", "sum"]).exits(0);
}

#[test]
fn names_that_are_not_utf8_stay_apart() {
    use std::os::unix::ffi::OsStrExt;

    let project =
        Project::with_suite("[[case]]\nname = 'a'\nstdout = ''").with("work/notes.md", "");
    let sources: [(&[u8], &str); 2] = [
        (b"\xd6\xf7.c", "int zero(void);\nint main(void) { return zero(); }"),
        (b"\xc1\xe3.c", "int zero(void) { return 0; }"),
    ];
    for (name, text) in sources {
        std::fs::write(project.path("work").join(std::ffi::OsStr::from_bytes(name)), text).unwrap();
    }
    project.check("work").exits(0);
}
