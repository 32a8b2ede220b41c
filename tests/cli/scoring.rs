//! Points, groups, bonus and hidden cases, and the JSON that carries them.

use serde_json::json;

use crate::support::programs::{ECHO, SPIN, c_main, case, shell};
use crate::support::project::Project;

/// A project in which `echo` passes or fails each case, as its row says.
fn project(head: &str, rows: &[(bool, &str)]) -> Project {
    let cases = rows.iter().enumerate().map(|(index, (passes, keys))| {
        case(&format!("case {index}"), if *passes { "yes" } else { "no" }, "yes", keys)
    });
    Project::with_suite(format!("{head}\n{}", cases.collect::<String>())).with("echo", ECHO)
}

#[test]
fn json_has_the_documented_fields() {
    let run = project("name = 'sum'", &[(true, ""), (false, "points = 2")]).check_json("echo");
    let report = run.exits(1).scores(1.0, 3.0).json();
    let top = ["schema", "suite", "findings", "diagnoses"].map(|field| &report[field]);
    assert_eq!(json!(top), json!([1, "sum", [], []]));
    let second = ["name", "verdict", "score", "max_score", "bonus"].map(|f| &report["cases"][1][f]);
    assert_eq!(json!(second), json!(["case 1", "wrong-output", 0, 2, false]));
}

#[test]
fn a_broken_rule_is_a_finding_that_fails_the_check_and_costs_its_points_once() {
    let project = project("[[rule]]\nid = 'no-goto'\ndeduct = 3", &[(true, "points = 10")])
        .with("jump.c", c_main("goto a;\na: goto b;\nb: puts(\"yes\");"));
    let report = project.check_json("jump.c").exits(1).gives(&["passed"]).scores(7.0, 10.0).json();
    let first = ["rule", "file", "line"].map(|field| &report["findings"][0][field]);
    assert_eq!(json!(first), json!(["no-goto", "jump.c", 7]));
}

#[test]
fn points_add_up_without_rounding_errors() {
    let rows = [(true, "points = 0.1"), (true, "points = 0.2"), (false, "points = 2.5")];
    project("", &rows).check_json("echo").exits(1).scores(0.3, 2.8);
    project("", &[(true, ""), (false, "points = 0")]).check_json("echo").exits(1).scores(1.0, 1.0);
}

#[test]
fn a_group_shares_its_points_among_its_cases() {
    let group = "[[group]]\nname = 'g'\npoints = 10";
    project(group, &[(true, "group = 'g'"); 3]).check_json("echo").exits(0).scores(10.0, 10.0);
    let weighted = [(true, "group = 'g'\npoints = 3"), (false, "group = 'g'"), (true, "")];
    project(group, &weighted).check_json("echo").exits(1).scores(8.5, 11.0);
}

#[test]
fn a_bonus_adds_to_the_score_but_not_to_the_maximum_and_never_fails_the_check() {
    let group = "[[group]]\nname = 'extra'\nbonus = true\npoints = 5";
    for (head, keys) in [("", "bonus = true\npoints = 5"), (group, "group = 'extra'")] {
        for (required, bonus, code, score) in
            [(true, true, 0, 6.0), (true, false, 0, 1.0), (false, true, 1, 5.0)]
        {
            let run = project(head, &[(required, ""), (bonus, keys)]).check_json("echo");
            assert_eq!(run.exits(code).scores(score, 1.0).json()["cases"][1]["bonus"], true);
        }
    }
}

#[test]
fn a_failed_bonus_case_run_alone_claims_nothing_about_required_cases() {
    let project = project("", &[(false, ""), (false, "bonus = true")]);
    let run = project.markwell(&["check", ".", "echo", "--case", "case 1"]);
    run.says(&["wrong-output"]).never_says(&["required case passed"]);
}

#[test]
fn hints_come_with_a_failure_only() {
    let group = "[[group]]\nname = 'g'\nhint = 'See the handout.'";
    let (keys, hints) = ("group = 'g'\nhint = 'Mind the sign.'", ["See the handout.", "the sign."]);
    project(group, &[(false, keys)]).check("echo").says(&hints);
    project(group, &[(true, keys)]).check("echo").exits(0).never_says(&hints);
}

#[test]
fn the_hint_of_a_group_comes_with_any_failure() {
    let group = "[[group]]\nname = 'g'\nhint = 'See the handout.'";
    let project = project(group, &[(true, "group = 'g'")]).with("quit", shell("exit 1"));
    project.check("quit").exits(1).says(&["See the handout."]);
}

const HIDDEN_SUITE: &str = r#"
limits = { time = "300ms", output = "4KiB" }

[[group]]
name = "unseen"
hidden = true

[[case]]
name = "by its group"
group = "unseen"
stdin = "SECRET input\n"
stdout = "SECRET answer\n"

[[case]]
name = "by itself"
hidden = true
args = ["SECRET argument"]
stdin = "SECRET input\n"
stdout = "SECRET input\n"
input_file = [{ name = "SECRET.in", text = "SECRET data" }]
output_file = [{ name = "SECRET.out", text = "SECRET result" }]
"#;

#[test]
fn a_hidden_case_keeps_its_row_and_gives_nothing_away() {
    let copy = "int c; while ((c = getchar()) != EOF) { putchar(c); fputc(c, stderr); } fflush(0);";
    for (name, program, verdict) in [
        ("wrong", shell("cat; echo \"$@\" >&2; echo SECRET > SECRET.out"), "wrong-output"),
        ("quits", shell("cat >&2; exit 173"), "wrong-exit"),
        ("floods", shell("yes \"$(cat)\" | head -n 9999"), "output-limit"),
        ("throws.py", "raise ValueError(input())\n".to_owned(), "crashed"),
        ("aborts.c", c_main(&format!("{copy} abort();")), "crashed"),
        ("spins.c", c_main(&format!("{copy} {SPIN}")), "time-limit"),
    ] {
        let project = Project::with_suite(HIDDEN_SUITE).with(name, program);
        let text = project.markwell(&["check", ".", name, "--verbose"]);
        let json = project.check_json(name);
        json.gives(&[verdict; 2]).scores(0.0, 2.0);
        for run in [text, json] {
            run.exits(1).says(&["by its group", "by itself", verdict]);
            run.never_says(&["SECRET", "173"]);
        }
    }
}

#[test]
fn a_checker_gives_nothing_of_a_hidden_case_away() {
    for (script, code) in [("cat \"$2\" > \"$3/teammessage.txt\"; exit 43", 1), ("cat >&2", 3)] {
        let project = Project::with_suite(format!("checker = 'judge'{HIDDEN_SUITE}"))
            .with("judge", shell(script))
            .with("echo", ECHO);
        for run in [project.check("echo"), project.check_json("echo")] {
            run.exits(code).never_says(&["SECRET"]);
        }
    }
}
