//! The bundles that go into repositories. The commands that are run come from the files written.

use serde_json::{Value, json};
use yaml_rust2::{Yaml, YamlLoader};

use super::*;

/// Leaves a student's repository with the bundle and `SQUARE`, and nothing of the course.
fn repository(arguments: &[&str]) -> Project {
    let project = course().with("repo/main.c", SQUARE);
    project.markwell(&[&["bundle"], arguments].concat()).exits(0).fits_80_columns();
    shell(&project, "rm -r course common staff").exits(0);
    project
}

/// On a runner that has no markwell of its own.
fn on_runner(project: &Project, script: &str) -> Run {
    let mut command = project.command("sh");
    command.current_dir(project.path("repo")).env_clear().env("PATH", "/usr/bin:/bin");
    Run::of(command.env("GITHUB_STEP_SUMMARY", project.path("summary")).args(["-ec", script]))
}

fn yaml(project: &Project, name: &str) -> Yaml {
    YamlLoader::load_from_str(&project.read(name)).unwrap().remove(0)
}

const WORKFLOW: &str = "repo/.github/workflows/markwell.yml";

#[test]
#[ignore = "needs actionlint"]
fn the_github_workflow_passes_actionlint() {
    let project = repository(&["github", "course", "--output", "repo"]);
    Run::of(project.command("actionlint").arg(WORKFLOW)).exits(0);
}

#[test]
fn the_steps_of_the_github_workflow_grade() {
    let project = repository(&["github", "course", "--output", "repo"]);
    assert_eq!(leaks(&project, "repo"), [""; 0]);
    project.write("repo/.gitignore", "*.out\n*.so.*\n");
    on_runner(&project, "git init -q; git ls-files --others --ignored --exclude-standard")
        .exits(0)
        .never_says(&[".markwell"]);
    // As after an upload through the browser.
    shell(&project, "find repo/.markwell -type f -exec chmod -x {} +").exits(0);

    let steps = yaml(&project, WORKFLOW)["jobs"]["check"]["steps"].clone();
    let script: Vec<_> =
        steps.into_iter().filter_map(|step| step["run"].clone().into_string()).collect();
    on_runner(&project, &script.join("\n"))
        .exits(1)
        .says(&["::error title=one::", "Score: 1.5 / 3"]);
    assert!(project.read("summary").contains("| two | passed | 1.5 / 1.5 |"));
}

#[test]
fn the_gitlab_job_leaves_a_log_and_the_report_that_it_names() {
    let project = repository(&["gitlab", "course", "--output", "repo", "--with-hidden"]);
    let leaks = leaks(&project, "repo");
    assert!(!leaks.is_empty() && leaks.iter().all(|name| !name.ends_with(".c")), "{leaks:?}");
    let job = yaml(&project, "repo/.gitlab-ci.yml")["markwell"].clone();
    let script: Vec<_> = job["script"].clone().into_iter().filter_map(Yaml::into_string).collect();
    on_runner(&project, &script.join("\n")).exits(1).says(&["Score: 1.5 / 10"]);
    let report = job["artifacts"]["reports"]["junit"].as_str().unwrap();
    let report = project.read(&format!("repo/{report}"));
    assert_eq!(report.matches("type=\"wrong-output\"").count(), 3, "{report}");
}

#[test]
fn a_classroom_bundle_says_that_its_hidden_cases_are_public() {
    let run = course().markwell(&["bundle", "classroom50", "course", "--with-hidden"]);
    assert!(run.exits(0).stderr.contains("public web page"), "{run}");
}

#[test]
fn the_classroom_autograder_exits_0_only_with_a_grade() {
    let project = repository(&["classroom50", "course", "--output", "auto grader"]);
    assert_eq!(leaks(&project, "auto grader"), [""; 0]);
    project.write("elsewhere", "untouched");
    std::os::unix::fs::symlink("../elsewhere", project.path("repo/result.json")).unwrap();
    let script = "CLASSROOM=cs1 ASSIGNMENT=lab SUBMISSION_TAG=submit/1 COMMIT_URL=c RELEASE_URL=r \
                  REVIEW_URL= python3 '../auto grader/autograder.py'";
    let result = |fields: &[&str]| -> Value {
        let result: Value = serde_json::from_str(&project.read("repo/result.json")).unwrap();
        fields.iter().map(|field| result[field].clone()).collect()
    };
    on_runner(&project, script).exits(0);
    assert_eq!(result(&["score", "max-score"]), json!([15, 30]));
    assert_eq!(
        result(&["classroom", "assignment", "submission", "commit", "release", "review"]),
        json!(["cs1", "lab", "submit/1", "c", "r", "c"])
    );
    assert!(project.read("repo/release-body.md").contains("Score: 1.5 / 3"));
    assert_eq!(project.read("elsewhere"), "untouched");

    project.write("auto grader/markwell/suite/suite.toml", "broken");
    on_runner(&project, script).exits(1);
    assert_eq!(result(&["score", "max-score"]), json!([0, 0]));
}
