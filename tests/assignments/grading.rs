//! Wrong programs must fail for their stated reason and get their name, and right ones must pass.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use super::variants::{Variant, fixtures, names_in};
use crate::support::project::{MARKWELL, Project};

/// How often a random program is graded again before its missing name is a failure.
const FURTHER_TRIES: usize = 5;

fn checked(name: &str, variant: &Variant) -> Value {
    let project = Project::empty();
    variant.write(name, &project.path(""));
    // The tests fill the cores between them, and each further job would start another JVM.
    project
        .markwell(&["check", name, ".", "--format=json", "--jobs=1", "--no-suspects"])
        .exits(1)
        .json()
}

/// As a class, which shares one compiler. Its results lack only the `feedback` of a check's.
fn graded(name: &str, variants: &[&Variant]) -> Vec<Value> {
    let project = Project::empty();
    for (index, variant) in variants.iter().enumerate() {
        let folder = project.path(&format!("class/s{index:02}"));
        fs::create_dir_all(&folder).unwrap();
        variant.write(name, &folder);
    }
    let mut command = project.process(MARKWELL);
    let output = command
        .args(["grade", name, "class", "--out=out", "--jobs=1", "--no-suspects"])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let results: Value = serde_json::from_str(&project.read("out/results.json")).unwrap();
    let students = results["students"].as_array().unwrap();
    assert_eq!(students.len(), variants.len());
    students.clone()
}

/// What the student reads first, without the compiler's own words, which vary with its version.
fn first_feedback(report: &Value, failed: &[&Value]) -> String {
    let feedback =
        failed.first().map_or(&report["findings"][0]["message"], |case| &case["feedback"]);
    let text = feedback.as_str().or(report["feedback"].as_str()).unwrap();
    text.split("\n\nThe compiler says").next().unwrap().to_owned()
}

fn wrong_programs_fail_as_stated(name: &str) {
    let (mut snapshot, mut surprises) = (String::new(), String::new());
    let variants = fixtures(name, "variants").wrong;
    let random: Vec<&Variant> = variants.iter().filter(|variant| variant.says.is_some()).collect();
    let mut random = if random.is_empty() { Vec::new() } else { graded(name, &random) }.into_iter();
    for variant in &variants {
        let report =
            if variant.says.is_some() { random.next().unwrap() } else { checked(name, variant) };
        let failed: Vec<&Value> = report["cases"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|case| case["verdict"] != "passed" && case["bonus"] == false)
            .collect();
        let lost: BTreeSet<String> =
            failed.iter().map(|case| case["group"].as_str().unwrap().to_owned()).collect();
        let feedback = match variant.says {
            Some(_) => report.to_string(),
            None => first_feedback(&report, &failed),
        };
        let verdict = failed.first().map_or("passed", |case| case["verdict"].as_str().unwrap());
        let is_said = variant.says.as_ref().is_none_or(|phrase| feedback.contains(phrase));
        if &lost - &variant.may_lose != variant.groups || verdict != variant.verdict || !is_said {
            surprises +=
                &format!("{} is {verdict} and loses {lost:?}:\n{feedback}\n\n", variant.name);
        }
        let mut names = names_in(&report);
        // A random program may not show its mistake often enough in one check to have it named.
        for _ in 0..FURTHER_TRIES {
            if variant.says.is_none()
                || names == variant.mistakes
                || !names.is_subset(&variant.mistakes)
            {
                break;
            }
            names = names_in(&graded(name, &[variant])[0]);
        }
        let may_be_silent = variant.may_go_unnamed && names.is_subset(&variant.mistakes);
        if names != variant.mistakes && !may_be_silent {
            surprises += &format!("{} is named {names:?}\n\n", variant.name);
        }
        if variant.says.is_none() {
            snapshot += &format!("==== {} ====\n{feedback}\n\n", variant.name);
        }
    }
    assert!(surprises.is_empty(), "{surprises}");
    insta::with_settings!({ prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!(name, snapshot);
    });
}

fn right_programs_pass(name: &str) {
    let variants = fixtures(name, "variants").right;
    assert!(!variants.is_empty());
    for (variant, report) in variants.iter().zip(graded(name, &Vec::from_iter(&variants))) {
        let mut required =
            report["cases"].as_array().unwrap().iter().filter(|case| case["bonus"] == false);
        assert_eq!(required.find(|case| case["verdict"] != "passed"), None, "{}", variant.name);
        assert!(
            report["status"] == "graded" && report["findings"] == json!([]),
            "{}: {report}",
            variant.name
        );
        assert!(report["score"].as_f64().unwrap() >= 100.0, "{}", variant.name);
    }
}

macro_rules! for_each_assignment {
    ($($module:ident: $name:literal),*) => {$(
        mod $module {
            #[test]
            fn wrong_programs_fail_as_stated() {
                super::wrong_programs_fail_as_stated($name);
            }

            #[test]
            fn right_programs_in_other_styles_pass() {
                super::right_programs_pass($name);
            }
        }
    )*};
}

for_each_assignment!(sokoban: "sokoban", chess: "chess", chess_pieces: "chess-pieces", pacman: "pacman", tetris: "tetris");
