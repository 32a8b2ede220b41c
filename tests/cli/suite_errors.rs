//! What an author is told about a mistake in a suite.

use std::fs::File;

use crate::support::programs::{ECHO, SUM_SUITE};
use crate::support::project::{Project, Run};

/// Three lines, so that what follows it starts on line 4.
const CASE: &str = "[[case]]\nname = 'a'\nstdout = ''\n";

#[track_caller]
fn refused(suite: &str) -> Run {
    let run = Project::with_suite(suite).with("echo", ECHO).check("echo");
    run.exits(2).fits_80_columns();
    run
}

#[test]
fn a_mistake_in_a_case_shows_its_place_its_line_and_a_way_out() {
    for (line, column, phrase) in [
        ("stdn = 'x'", 1, "`stdin`"),
        ("  Points = 2", 3, "`points`"),
        ("ignore-case = true", 1, "`ignore_case`"),
        ("limits = { memroy = '1MiB' }", 12, "`memory`"),
        ("compare = 'token'", 11, "`tokens`"),
        ("points = '2'", 10, "number"),
        ("points = -1", 10, "from 0"),
        ("points = nan", 10, "number"),
        ("exit = 256", 8, "255"),
        ("limits.time = 2", 15, "\"2s\""),
        ("limits.memory = '256'", 17, "MiB"),
        ("tolerance = 0.1", 13, "tokens"),
        ("stdin_file = 'gone.txt'", 14, "gone.txt"),
        ("stdout_file = 'echo'", 15, "not both"),
        ("stdout = 'again'", 1, "duplicate"),
        ("stdin = “1 2”", 9, "straight quotes"),
        ("input_file = [{ name = '../up', text = '' }]", 24, "name"),
    ] {
        let place = format!("suite.toml:4:{column}");
        refused(&format!("{CASE}{line}\n")).complains(&[&place, line.trim(), phrase]);
    }
}

#[test]
fn a_mistake_at_the_top_shows_its_place_its_line_and_a_way_out() {
    for (line, column, phrase) in [
        ("refrence = 'a.c'", 1, "`reference`"),
        ("reveal = 'lines'", 10, "`line`"),
        ("[limit]", 2, "`limits`"),
        ("reference = 'builtin:sokobn'", 13, "`sokoban`"),
        ("languages = ['c', 'C++']", 19, "`cpp`"),
        ("rule = [{ id = 'no-gotos' }]", 16, "`no-goto`"),
        ("build = 'make'", 9, "`run`"),
        ("cases = 'gone'", 9, "gone"),
        ("group = [{ name = 'unused' }]", 19, "no cases"),
    ] {
        let place = format!("suite.toml:1:{column}");
        refused(&format!("{line}\n{CASE}")).complains(&[&place, line, phrase]);
    }
}

#[test]
fn mistakes_that_span_lines_are_placed_too() {
    refused(&CASE.repeat(2)).complains(&["suite.toml:5:8", "two cases", "suite.toml:2"]);
    refused("\n[[case]]\nstdout = ''").complains(&["suite.toml:2:1", "`name`"]);
    refused("[[case]]\nname = 'a'\ncompare = 'regex'\nstdout = '(a'")
        .complains(&["suite.toml:4:10", "regular expression"]);
    refused(&format!("{CASE}group = 'wlaking'\n[[group]]\nname = 'walking'"))
        .complains(&["suite.toml:4:9", "`walking`"]);
}

#[test]
fn a_suite_with_no_cases_is_a_bad_suite() {
    for suite in ["", "name = 'sum'", "case = []"] {
        refused(suite).complains(&["no cases"]);
    }
}

#[test]
fn a_mistake_in_a_file_of_cases_names_that_file_for_every_command() {
    let project = Project::with_suite(SUM_SUITE)
        .with("cases/more.toml", format!("{CASE}hiden = true"))
        .with("echo", ECHO);
    for arguments in [&["check", ".", "echo"][..], &["bless", "."], &["play", "."], &["init", "."]]
    {
        project.markwell(arguments).exits(2).complains(&["cases/more.toml:4:1", "`hidden`"]);
    }
}

#[test]
fn a_key_from_another_grader_is_not_sent_to_an_unrelated_one() {
    for (line, wanted) in
        [("timeout = 2", "limits"), ("expected = '3'", "`stdout`"), ("input = '1 2'", "`stdin`")]
    {
        refused(&format!("{CASE}{line}")).complains(&[wanted]);
    }
}

#[test]
fn cases_in_the_plural_is_pointed_to_case() {
    refused("[[cases]]\nname = 'a'").complains(&["suite.toml:1:", "[[case]]"]);
}

#[test]
fn a_key_of_the_suite_below_a_table_is_told_to_move_up() {
    for suite in
        [format!("{CASE}reference = 'a.c'"), format!("[limits]\ncompare = 'exact'\n{CASE}")]
    {
        let run = refused(&suite);
        assert!(run.stderr.contains("top") || run.stderr.contains("above"), "{run}");
    }
}

#[test]
fn a_no_break_space_is_named_as_the_cause() {
    let run = refused(&format!("{CASE}stdin =\u{a0}'1 2'"));
    let error = run.stderr.to_lowercase();
    assert!(error.contains("00a0") || error.contains("break"), "{run}");
}

#[test]
fn deep_nesting_is_refused_without_a_crash() {
    for suite in [format!("a = {}", "[".repeat(100_000)), format!("a{} = 1", ".a".repeat(100_000))]
    {
        refused(&suite).complains(&["suite.toml:1:", "depth"]);
    }
}

#[test]
fn a_file_beyond_the_stated_size_is_refused() {
    for name in ["suite.toml", "input.txt"] {
        let project = Project::with_suite(format!("{CASE}stdin_file = 'input.txt'"));
        File::create(project.path(name)).unwrap().set_len(1 << 30).unwrap();
        project.with("echo", ECHO).check("echo").exits(2).complains(&[name, "larger than", "MiB"]);
    }
}
