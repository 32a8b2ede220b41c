//! What a case gives a program and asks of it beside stdout, and suites spread over files.

use crate::support::programs::{ECHO, SUM_SH, case, shell};
use crate::support::project::Project;

#[test]
fn arguments_arrive_as_written() {
    let keys = r#"args = ["two words", "", "$HOME;*", "-é"]"#;
    Project::with_suite(case("arguments", "", "[two words][][$HOME;*][-é]", keys))
        .with("show", shell("printf '[%s]' \"$@\""))
        .check("show")
        .exits(0);
}

#[test]
fn the_exit_status_must_be_the_one_that_the_case_names() {
    let rows = [
        ("3", "", "wrong-exit"),
        ("3", "exit = 3", "passed"),
        ("0", "exit = 3", "wrong-exit"),
        ("7", "exit = 'any'", "passed"),
    ];
    let cases = rows.map(|(status, keys, _)| case(&format!("{status} {keys}"), status, "", keys));
    let project = Project::with_suite(cases.concat()).with("quit", shell("exit $(cat)"));
    project.check_json("quit").gives(&rows.map(|(.., verdict)| verdict));
    project.check("quit").says(&["exit status 3, not 0"]);
}

#[test]
fn input_files_come_from_text_or_from_a_file() {
    let keys = "input_file = [{ name = 'a.txt', text = 'A' }, { name = 'in/b', from = 'b.txt' }]";
    let project = Project::with_suite(case("files", "", "AB", keys))
        .with("b.txt", "B")
        .with("read", shell("cat a.txt in/b && echo changed > in/b"));
    project.check("read").exits(0);
    assert_eq!(project.read("b.txt"), "B");
}

#[test]
fn output_files_are_compared_or_forbidden() {
    let keys = "output_file = [{ name = 'sum.txt', text = '3' }, { name = 'log', absent = true }]";
    let project = Project::with_suite(case("files", "", "", keys));
    for (script, code, phrases) in [
        ("printf '3 \\r\\n' > sum.txt; touch unasked", 0, ["passed", "1 / 1"]),
        ("echo 4 > sum.txt", 1, ["sum.txt", "\"4\""]),
        (": > sum.txt", 1, ["sum.txt", "empty"]),
        ("true", 1, ["sum.txt", "did not write"]),
        ("mkdir sum.txt", 1, ["sum.txt", "did not write"]),
        ("echo 3 > sum.txt; touch log", 1, ["log", "should not exist"]),
    ] {
        project.write("write", shell(script));
        project.check("write").exits(code).says(&phrases);
    }
}

#[test]
fn each_case_runs_in_a_fresh_folder() {
    let cases = ["first", "second", "third"].map(|name| case(name, "", "", ""));
    let project = Project::with_suite(cases.concat()).with("litter", shell("ls -A; touch litter"));
    project.markwell(&["check", ".", "litter", "--jobs", "1"]).exits(0);
}

#[test]
fn cases_in_a_folder_are_read_in_order_with_paths_relative_to_their_own_file() {
    let from_files = "[[case]]\nname = 'c'\nstdin_file = 'c.in'\nstdout_file = '../c.out'";
    for (head, folder) in [("", "cases"), ("cases = 'more'\n", "more")] {
        let project = Project::empty()
            .with("course/suite.toml", head.to_owned() + &case("a", "1 1\n", "2", ""))
            .with(&format!("course/{folder}/2/last.toml"), from_files)
            .with(&format!("course/{folder}/2/c.in"), "3 3\n")
            .with(&format!("course/{folder}/c.out"), "6\n")
            .with(&format!("course/{folder}/1.toml"), case("b", "2 2\n", "4", ""))
            .with(&format!("course/{folder}/._1.toml"), b"\0\x05\x16\x07")
            .with("sum", SUM_SH);
        let run = project.markwell(&["check", "course", "sum", "--format", "json"]);
        assert_eq!(run.exits(0).of_each_case("name"), ["a", "b", "c"]);
    }
}

#[test]
fn a_binary_data_file_is_passed_on_untouched() {
    let bytes: Vec<u8> = (0..=255).chain(*b"\r\n").collect();
    let suite = "[[case]]\nname = 'a'\ncompare = 'exact'\nstdin_file = 'b'\nstdout_file = 'b'";
    let project = Project::with_suite(suite).with("b", bytes);
    project.with("echo", ECHO).check("echo").exits(0);
}
