//! What staff get of an edit, and how it follows a regrade.

use serde_json::Value;

use super::{REFERENCE, SUITE, WRONG, count_c, listed};
use crate::support::project::Project;

fn suite(hidden_points: u32, hidden_answer: u32) -> String {
    format!(
        "{SUITE}\n[[case]]\nname = 'secret'\nhidden = true\npoints = {hidden_points}\nstdin = \"2\\n1 1\\n\"\nstdout = '{hidden_answer}'\n"
    )
}

fn graded(project: &Project, flags: &[&str], phrase: &str) -> Vec<Value> {
    project
        .markwell(&[&["grade", "suite.toml", "class", "--out=out"], flags].concat())
        .exits(0)
        .says(&[phrase]);
    let results: Value = serde_json::from_str(&project.read("out/results.json")).unwrap();
    results["students"].as_array().unwrap().clone()
}

#[test]
fn staff_get_the_edit_and_its_score_which_stays_true_through_regrades() {
    let project = Project::with_suite(suite(4, 2)).with("reference.c", REFERENCE);
    project.write("class/ann/count.c", WRONG);
    project.write("class/bob/count.c", count_c(&[]));

    let students = graded(&project, &["--no-suspects"], "Graded 2");
    assert!(listed(&students[0]).is_empty());
    let grade = students[0]["score"].clone();

    let students = graded(&project, &[], "for 1 submission");
    assert_eq!(listed(&students[0]), ["count.c:9 edit stray-semicolon"]);
    assert!(listed(&students[1]).is_empty());
    assert_eq!(students[0]["suspects"][0]["edit"]["after"][0], "for (i = 0; i < n; i++)");
    assert_eq!(
        (&students[0]["score"], students[0]["repair"]["score"].as_f64()),
        (&grade, Some(10.0))
    );
    assert!(
        project.read("out/index.html").to_lowercase().contains("one character from full marks")
    );
    let page = project.read(&format!("out/{}", students[0]["page"].as_str().unwrap()));
    assert!(page.contains("What does this loop repeat?") && !page.contains("full marks"));

    project.write("suite.toml", suite(14, 2));
    assert_eq!(
        graded(&project, &[], "Nothing had to be run")[0]["repair"]["score"].as_f64(),
        Some(20.0)
    );
    project.write("suite.toml", suite(14, 99));
    assert_eq!(graded(&project, &[], "Graded 2")[0]["repair"]["score"].as_f64(), Some(6.0));
}
