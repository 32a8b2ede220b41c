//! Each format gives the grade that was earned, and all the reasons for it.

use serde_json::json;

use super::*;

const SUITE: &str = r#"
name = "double"
rule = [{ id = "no-goto", deduct = 1.5 }]
case = [
  { name = "one", stdin = "1", stdout = "2", points = 4, group = "small" },
  { name = "ten", stdin = "10", stdout = "21", points = 3 },
  { name = "unseen", stdin = "7310021", stdout = "SECRET-ANSWER", points = 2, hidden = true },
  { name = "earned", stdin = "2", stdout = "4", points = 0.25, bonus = true },
  { name = "missed", stdin = "3", stdout = "", points = 5, bonus = true },
]"#;

const DOUBLE: &str = r#"#include <stdio.h>
int main(void) {
    int n;
    if (scanf("%d", &n) != 1) goto end;
    printf("%d\n", 2 * n);
end:
    return 0;
}"#;

#[test]
fn cases_deductions_bonus_and_notes_reach_every_format() {
    let project = Project::with_suite(SUITE).with("lab/main.c", DOUBLE);
    std::os::unix::fs::symlink("nowhere", project.path("lab/link")).unwrap();
    let all = reports(&project, "lab", 1);

    // 4 for a case and 0.25 of bonus, less 1.5 for the goto.
    every_service_says(&all, &["Score: 2.75 / 9", "link was left out", "goto", "(-1.5)"]);
    let names = json!(["one", "ten", "unseen", "earned", "missed", "rule no-goto"]);
    let (junit, tap) = (&all["junit"]["tests"], &all["tap"]["tests"]);
    assert_eq!((column(junit, "name"), column(tap, "name")), (names.clone(), names));
    assert_eq!(
        column(junit, "status"),
        json!(["passed", "failure", "failure", "passed", "skipped", "failure"])
    );
    assert_eq!(junit[0]["class"], "double.small");
    assert_eq!(column(tap, "status"), json!(["ok", "not ok", "not ok", "ok", "todo", "not ok"]));
    assert_eq!(column(tap, "score"), json!([4, 0, 0, 0.25, 0, null]));
    assert_eq!(tap[5]["deduction"], 1.5);
    assert_eq!(all["markdown"]["rows"][2], json!(["unseen (hidden)", "wrong-output", "0 / 2"]));
    assert_eq!(all["markdown"]["rows"][5], json!(["rule no-goto", "broken", "-1.5"]));

    assert_eq!(
        column(&all["github"], "name"),
        json!(["error", "error", "warning", "warning", "notice"])
    );
    assert_eq!(
        (&all["github"][3]["file"], &all["github"][3]["line"]),
        (&json!("lab/main.c"), &json!("4"))
    );

    let tests = &all["gradescope"]["tests"];
    assert_eq!(all["gradescope"]["score"], 2.75);
    assert_eq!(column(tests, "score"), json!([4, 0, 0, 0.25, 0, -1.5]));
    assert_eq!(column(tests, "max_score"), json!([4, 3, 2, 0, 0, 0]));
    let result = &all["classroom50"];
    assert_eq!((&result["score"], &result["max-score"]), (&json!(275), &json!(900)));

    for format in SERVICES.into_iter().chain(OTHERS) {
        let report = raw(&project, format);
        assert!(report.contains("unseen"), "{format}");
        for secret in ["7310021", "14620042", "SECRET-ANSWER"] {
            assert!(!report.contains(secret), "{secret} is in {format}");
        }
    }
}

#[test]
fn missing_only_a_bonus_fails_nothing() {
    let suite = r#"case = [
        { name = "a", stdout = "a", points = 2 },
        { name = "b", stdout = "a", bonus = true },
        { name = "c", stdout = "c", bonus = true },
    ]"#;
    let project = Project::with_suite(suite)
        .with("a.c", "int puts(const char *); int main() { puts(\"a\"); }");
    let all = reports(&project, "a.c", 0);
    assert_eq!(column(&all["junit"]["tests"], "status"), json!(["passed", "passed", "skipped"]));
    assert_eq!(column(&all["tap"]["tests"], "status"), json!(["ok", "ok", "todo"]));
    assert_eq!(column(&all["github"], "name"), json!(["warning", "notice"]));
    assert_eq!(all["gradescope"]["score"], 3);
    // Classroom 50 refuses a score above the maximum.
    assert_eq!(
        (&all["classroom50"]["score"], &all["classroom50"]["max-score"]),
        (&json!(2), &json!(2))
    );
}

#[test]
fn a_failed_build_is_explained_once_and_at_its_line() {
    let project =
        Project::with_suite(SUITE).with("main.c", "int main(void) {\n  return oops;\n}\n");
    let all = reports(&project, "main.c", 1);
    every_service_says(&all, &["Score: 0 / 9", "does not compile"]);
    for format in SERVICES {
        assert_eq!(words(&all[format]).matches("The compiler says").count(), 1, "{format}");
    }
    assert_eq!(column(&all["github"], "line"), json!(["2", null]));
    assert_eq!(all["gradescope"]["score"], 0);
}

#[test]
fn a_submission_without_code_is_marked_for_review() {
    let project = Project::with_suite(SUITE).with("lab/essay.pdf", "%PDF-1.7");
    let all = reports(&project, "lab", 1);
    every_service_says(&all, &["Score: 0 / 9", "Marked for review"]);
    assert_eq!(all["gradescope"]["extra_data"]["review"], true);
}

#[test]
fn a_built_in_assignment_keeps_its_hundred_points_and_its_named_mistake() {
    let project = Project::empty();
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/sokoban/boxman.c");
    let mut arguments = in_every_format(example);
    arguments[1] = "sokoban".to_owned();
    let mut command = markwell(&project);
    command.args(arguments);
    run(command).exits(1);
    let all = parsed(&project);
    let score = all["json"]["score"].as_f64().unwrap();
    assert_eq!(all["gradescope"]["score"], score);
    assert_eq!(all["classroom50"]["score"], score.round() as u64);
    assert_eq!(all["classroom50"]["max-score"], 100);
    let diagnoses = &all["json"]["diagnoses"];
    assert_eq!(column(diagnoses, "id"), json!(["box-ignores-inner-walls"]));
    every_service_says(&all, &[diagnoses[0]["message"].as_str().unwrap()]);
}

#[test]
fn a_pass_that_its_group_withholds_earns_nothing_and_says_why() {
    let suite = r#"
        group = [{ name = "both", all_or_nothing = true }]
        case = [
            { name = "a", group = "both", stdin = "1", stdout = "2" },
            { name = "b", group = "both", stdin = "1", stdout = "3" },
            { name = "c", stdin = "2", stdout = "4" },
        ]"#;
    let all = reports(&Project::with_suite(suite).with("a.c", DOUBLE), "a.c", 1);
    every_service_says(&all, &["Score: 1 / 3"]);
    for format in ["tap", "gradescope", "classroom50"] {
        assert_eq!(column(&all[format]["tests"], "score"), json!([0, 0, 1]), "{format}");
        assert!(words(&all[format]["tests"][0]).contains("earns nothing"), "{format}");
    }
}
