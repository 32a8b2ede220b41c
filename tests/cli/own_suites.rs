//! `new`, the example assignments, and an instructor's own source rules.

use crate::support::project::{Project, Run};

#[test]
fn a_new_suite_works_with_every_command() {
    let project = Project::empty();
    project.markwell(&["new", "lab"]).exits(0).fits_80_columns();
    project.markwell(&["bless", "lab", "--check"]).exits(0).never_says(&["orphan"]);
    project.markwell(&["audit", "lab"]).exits(0).says(&["stop 2 of 2", "pass 1 of 1"]);
    project.markwell(&["fuzz", "lab", "lab/solutions/right/by-hand.py", "--runs=5"]).exits(0);
    project
        .markwell(&["check", "lab", "lab/solutions/wrong/unsorted.py"])
        .exits(1)
        .says(&["behaves as if the numbers were already in order"]);
    project
        .markwell(&["check", "lab", "lab/reference.py"])
        .exits(1)
        .says(&["reference.py:1: This uses `statistics`.", "Score: 5 / 10"]);
    let played = Run::of(project.command("markwell").args(["play", "lab"]).write_stdin("2\n1 2\n"));
    assert_eq!(played.stdout, "mean 1.5\nmedian 1.5\n");

    let before = project.contents();
    project.markwell(&["new", "lab", "--from", "chess"]).exits(2).complains(&["already exists"]);
    assert_eq!(project.contents(), before);
}

#[test]
fn a_copy_of_a_built_in_suite_stands_alone_and_takes_secret_cases() {
    let project = Project::empty();
    let listed = project.markwell(&["list"]).exits(0).says(&["chess", "sokoban"]).stdout.clone();
    for name in
        listed.lines().filter_map(|line| line.split(' ').next()).filter(|name| !name.is_empty())
    {
        project
            .markwell(&["new", name, "--from", name])
            .exits(0)
            .says(&[&format!("bless ./{name}")]);
        let bless =
            |suite: &str| project.markwell(&["bless", suite, "--check"]).exits(0).stdout.clone();
        assert_eq!(bless(&format!("./{name}")), bless(name));
    }
    let text = project.read("sokoban/suite.toml");
    let (suite, secret) = text.split_at(text.find("# [[group]]").unwrap());
    project.write("sokoban/suite.toml", suite.to_owned() + &secret.replace("# ", ""));
    let right = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/sokoban/correct.c");
    project.markwell(&["check", "./sokoban", right, "--format=json"]).exits(0).scores(120.0, 120.0);
}

#[test]
fn the_java_example_passes_its_reference_and_stops_its_wrong_solution() {
    let bank = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/bank");
    Project::empty().markwell(&["bless", bank, "--check"]).exits(0);
    Project::empty()
        .markwell(&["audit", bank, "--verbose"])
        .exits(0)
        .says(&["by 1 case; the smallest is \"two accounts are apart\""]);
}

#[test]
fn a_rule_that_cannot_work_is_the_suites_error() {
    for (rule, complaint) in [
        ("forbid = {}", "names no `constructs`"),
        ("forbid = { constructs = [\"loops\"] }", "loop"),
        ("forbid = { calls = [\"sort()\"] }", "give the bare name"),
        ("require = { constructs = [\"class\"] }", "no program in c could keep this rule"),
        ("forbid = { query = \"(call) @c\" }", "fits only one language"),
        ("language = \"c\"\nforbid = { query = \"(nothing) @c\" }", "nothing"),
        ("language = \"c\"\nforbid = { query = \"(comment)\" }", "captures nothing"),
        ("require = { calls = [\"malloc\"] }", "in every language"),
        ("", "needs `forbid` or `require`"),
    ] {
        let project = Project::with_suite(format!(
            "[[case]]\nname = \"a\"\nstdout = \"\"\n[[rule]]\nid = \"mine\"\n{rule}\n"
        ));
        project.check(".").exits(2).complains(&[complaint, "suite.toml:"]);
    }
}

#[test]
fn a_language_that_a_rule_cannot_read_is_no_way_round_it() {
    let suite = "[[case]]\nname = \"a\"\nstdout = \"\"\n[[rule]]\nid = \"mine\"\ndeduct = 1\nforbid = { constructs = [\"loop\"] }\n";
    let project = Project::with_suite(suite)
        .with("a.cpp", "int main() { while (false); }")
        .with("a.sh", "while false; do :; done");
    project.check("a.cpp").exits(1).says(&["This uses a while loop", "Score: 0 / 1"]);
    project
        .check("a.sh")
        .exits(1)
        .says(&["Marked for review: The rule `mine` cannot be checked", "Score: 1 / 1"]);
}
