//! On a machine that lacks a feature, markwell falls back and says so, or fails as a grader.

use std::process::Output;

use serde_json::json;

use super::workspace::{Setting, Workspace, at_levels_and_users};

fn without(workspace: &Workspace, features: &str, arguments: &str) -> Output {
    workspace.write("without.c", include_str!("programs/without.c"));
    workspace
        .write("main.c", "#include <stdio.h>\nint main(void) { puts(\"ok\"); }\n")
        .suite("", &[("one", "ok"), ("two", "ok"), ("three", "ok")]);
    assert!(
        workspace.command("cc").args(["without.c", "-o", "without"]).status().unwrap().success()
    );
    workspace
        .command(workspace.path("without"))
        .args([features, "markwell"])
        .args(arguments.split(' '))
        .output()
        .unwrap()
}

/// Checks what the report records on a machine that lacks `features`.
#[track_caller]
fn assert_enforced(workspace: &Workspace, features: &str, level: &str, files: bool) {
    let report =
        workspace.report(without(workspace, features, "check course main.c --format json"));
    report.assert_all("passed");
    let reached = ["level", "files", "network", "separate_user"]
        .map(|field| &report.json["containment"][field]);
    let expected = json!([level, files, level != "plain", workspace.is_root()]);
    assert_eq!(json!(reached), expected, "without {features}");
    assert_eq!(report.stderr.matches("falling back").count(), usize::from(level != "full"));
}

at_levels_and_users!(the_best_level_is_chosen_and_needs_no_landlock: full);
fn the_best_level_is_chosen_and_needs_no_landlock(setting: Setting) {
    let workspace = Workspace::new(setting);
    assert_enforced(&workspace, "nothing", "full", true);
    assert_enforced(&workspace, "landlock,listener", "full", true);
}

at_levels_and_users!(the_report_records_what_was_enforced_after_a_fallback: reduced);
fn the_report_records_what_was_enforced_after_a_fallback(setting: Setting) {
    let workspace = Workspace::new(setting);
    assert_enforced(&workspace, "namespaces", "reduced", true);
    assert_enforced(&workspace, "namespaces,listener", "reduced", true);
    // Root can still change user.
    let level = if workspace.is_root() { "reduced" } else { "plain" };
    assert_enforced(&workspace, "namespaces,landlock", level, false);
}

at_levels_and_users!(a_level_that_was_asked_for_and_fails_is_a_grader_error: reduced);
fn a_level_that_was_asked_for_and_fails_is_a_grader_error(setting: Setting) {
    let workspace = Workspace::new(setting);
    let report = workspace.report(without(
        &workspace,
        "namespaces",
        "check course main.c --format json --containment full",
    ));
    report.assert_all("grader-error");
    assert_eq!((report.status, &report.json["score"]), (Some(3), &json!(null)));
    assert!(report.stderr.contains("namespace"), "{}", report.stderr);
}

at_levels_and_users!(doctor_names_the_level_and_the_way_to_a_better_one: reduced);
fn doctor_names_the_level_and_the_way_to_a_better_one(setting: Setting) {
    let workspace = Workspace::new(setting);
    let said = String::from_utf8(without(&workspace, "namespaces", "doctor").stdout).unwrap();
    for phrase in [
        "uses the reduced level",
        "apparmor_restrict_unprivileged_userns",
        "Java        works",
        "Python      works",
    ] {
        assert!(said.contains(phrase), "{said}");
    }
}
