//! The text report as a whole: its order, its length, its width and its rerun command.

use crate::support::programs::{ECHO, SUM_SUITE, c_main, case, shell};
use crate::support::project::{Project, Run};

#[test]
fn a_failure_is_a_sentence_then_the_input_the_diff_and_a_command() {
    let project = Project::with_suite(case("greeting", "Ada\n", "Hello\n", ""));
    let run = project.with("greet", shell("echo hello")).check("greet");
    let places = ["letter case", "Ada", "Hello", "^", "--case greeting"]
        .map(|part| run.stdout.find(part).unwrap_or_else(|| panic!("no {part} in {run}")));
    assert!(places.is_sorted(), "{run}");
    assert!(run.stdout.lines().count() <= 24, "{run}");
}

#[test]
fn a_repeated_failure_is_shown_once() {
    let cases = (0..30).map(|n| case(&n.to_string(), &format!("SUM {n}"), &format!("sum {n}"), ""));
    let run = Project::with_suite(cases.collect::<String>()).with("echo", ECHO).check("echo");
    assert_eq!(run.exits(1).says(&["29 more"]).count("letter case"), 1, "{run}");
    assert!(run.stdout.lines().count() <= 40, "{run}");
}

#[test]
fn a_crash_that_a_bonus_case_repeats_is_shown_once() {
    let suite = case("required", "", "", "") + &case("extra", "", "", "bonus = true");
    let run = Project::with_suite(suite).with("segv", shell("kill -SEGV $$")).check("segv");
    assert_eq!(run.exits(1).count("Your program crashed"), 1, "{run}");
}

#[test]
fn the_rerun_command_reruns_just_that_case_through_a_shell() {
    let long = "a name that is long enough to push the command onto a second line";
    for name in ["plain", "it's \"$HOME\"; `id` \\ *!", "--verbose", "été", "others", long] {
        let suite = case("passes", "a", "a", "group = 'others'") + &case(name, "a", "b", "");
        let project = Project::empty().with("-my suite.toml", suite).with("Zoë's echo", ECHO);
        let first = project.markwell(&["check", "--", "-my suite.toml", "Zoë's echo"]);
        let start = first.exits(1).stdout.find("markwell check").unwrap();
        let command = first.stdout[start..].split("\n\n").next().unwrap();
        let script = format!("{command} --format json");
        let again = Run::of(project.command("sh").args(["-c", &script]));
        assert_eq!(again.exits(1).of_each_case("name"), [name]);
    }
}

#[test]
fn the_report_is_the_same_whatever_the_number_of_jobs() {
    let scripts = ["sleep 0.1; echo slow", "echo ok", "echo OK", "exit 1", "kill -SEGV $$"];
    let cases = (0..15).map(|n| case(&format!("case {n}"), scripts[n % 5], "ok", ""));
    let project = Project::with_suite(cases.collect::<String>()).with("obey", shell("exec sh"));
    for format in ["text", "json"] {
        let [one, three, many] = ["1", "3", "16"].map(|jobs| {
            let run = project.markwell(&["check", ".", "obey", "--format", format, "--jobs", jobs]);
            run.exits(1).stdout.clone()
        });
        assert_eq!([&three, &many], [&one, &one]);
    }
}

#[test]
fn every_kind_of_report_fits_80_columns() {
    let (words, wide) = ("many words ".repeat(30), "語".repeat(100));
    let keys = format!("hint = '{words}'\ngroup = '{}'\nargs = ['{words}']", &words[..120]);
    let suite = case(&words[..60], &format!("{words}\n{wide}\n"), &format!("{wide}\n"), &keys);
    let project = Project::with_suite(format!("name = '{}'\n{suite}", &words[..90]));
    for (name, program) in [
        ("wrong", shell("tee /dev/stderr")),
        ("error.c", c_main(&format!("/* {words} */ {};", "undeclared_".repeat(12)))),
        ("crash.c", c_main(&format!("/* {wide} */\t\tabort();"))),
        ("crash.py", format!("raise ValueError('{words}{wide}')")),
    ] {
        project.write(name, program);
        project.markwell(&["check", ".", name, "--verbose"]).exits(1).fits_80_columns();
    }
}

#[test]
fn a_long_message_of_the_compiler_is_broken_between_words() {
    let source = format!("_Static_assert(0,\n{});", "\"unbreakable_identifier \"\n".repeat(8));
    let run = Project::with_suite(SUM_SUITE).with("a.c", source).check("a.c");
    run.exits(1).says(&[&["unbreakable_identifier"; 8].join(" ")]);
}

#[test]
fn one_wrong_message_is_told_once_whatever_its_values() {
    let pairs = [("Left: A", "Left:"), ("Left:", "Left: b"), ("Left: pear", "Left: fig")];
    let cases = pairs.map(|(given, right)| case(given, given, right, ""));
    let cases = cases.concat().replace("Left:", "All left:");
    let run = Project::with_suite(cases).with("echo", ECHO).check("echo");
    run.says(&["and 2 more like it"]).never_says(&["Other failures"]);
}

#[test]
fn a_crash_is_told_however_many_failures_come_first() {
    let words = ["ant", "bee", "cow", "dog", "eel", "fox", "gnu", "hen", "owl"];
    let wrong = words.map(|word| case(word, &format!("echo {word}"), "right", ""));
    let suite =
        wrong.concat() + &case("last", "kill -SEGV $$", "", "") + &case("z", "exit 9", "", "");
    let run = Project::with_suite(suite).with("obey", shell("exec sh")).check("obey");
    run.says(&["Your program crashed", "exit status 9", "more cases."]);
}
