//! Folders of `.in` and `.out` or `.ans` files.

use crate::support::programs::shell;
use crate::support::project::Project;

fn with_echo(project: Project) -> Project {
    project.with("echo", shell("exec cat"))
}

#[test]
fn a_bare_folder_is_a_suite_in_natural_order_with_subfolders_as_groups() {
    let project = with_echo(Project::empty());
    for name in ["t10", "t2", "big/1", "T1", "a.b"] {
        project.write(&format!("tests/{name}.in"), name);
        project.write(&format!("tests/{name}.out"), name.replace("t2", "other"));
    }
    project.write("tests/Cargo.toml", "[package]");
    project.write("tests/lost.out", "");
    let run = project.markwell(&["check", "tests", "echo", "--format", "json"]);
    assert_eq!(run.of_each_case("name"), ["a.b", "T1", "t2", "t10", "big/1"]);
    assert_eq!(run.of_each_case("group"), ["", "", "", "", "big"]);
    run.gives(&["passed", "passed", "wrong-output", "passed", "passed"]);
    assert!(run.stderr.contains("lost.out has no .in file"), "{run}");
}

#[test]
fn files_as_windows_saves_them_work_like_clean_ones() {
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let project = Project::empty()
        .with("add", shell("read a b; echo \"$((a + b)) é\""))
        .with("t/1.IN", "\u{feff}1 2\r\n")
        .with("t/1.OUT", utf16("3 é\r\n"))
        .with("t/2.in.txt", utf16("2 2\r\n"))
        .with("t/2.ans.txt", b"4 \xe9\r\n");
    project.markwell(&["check", "t", "add", "--format", "json"]).gives(&["passed", "passed"]);
}

#[test]
fn an_input_without_an_answer_is_for_bless() {
    let project = with_echo(Project::empty()).with("t/1.in", "a").with("t/1.ans", "a");
    project.write("t/2.in", "b");
    project.markwell(&["check", "t", "echo"]).exits(2).complains(&["bless", "2.ans"]);
    project.markwell(&["bless", "t"]).exits(2).complains(&["--reference"]);
    project.markwell(&["bless", "t", "--reference", "echo"]).exits(0);
    assert_eq!(project.read("t/2.ans"), "b");
    project.markwell(&["check", "t", "echo"]).exits(0);
}

#[test]
fn pairs_take_the_suites_settings_and_leave_named_files_to_their_cases() {
    let suite = "compare = 'tokens'\n[[group]]\nname = 'secret'\nhidden = true\npoints = 10\n\
        [[case]]\nname = 'own'\nstdin_file = 'cases/own.in'\nstdout = 'x'";
    let project = with_echo(Project::with_suite(suite))
        .with("cases/own.in", "x")
        .with("cases/secret/a/1.in", "1   2")
        .with("cases/secret/a/1.ans", "1 2")
        .with("cases/secret/b.in", "sesame")
        .with("cases/secret/b.ans", "other");
    let run = project.check_json("echo");
    run.gives(&["passed", "wrong-output", "passed"]).scores(6.0, 11.0).never_says(&["sesame"]);
    project.markwell(&["bundle", "student", ".", "--output", "out"]).exits(0);
    project.markwell(&["check", "out", "echo", "--format", "json"]).gives(&["passed"]);
    // A typing mistake in the folder's name must not show hidden cases.
    project.with("cases/Secrets/c.in", "").check("echo").exits(2).complains(&["`secret`"]);
}
