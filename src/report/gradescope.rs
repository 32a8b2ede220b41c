//! `--format gradescope`: the `results.json` of an autograder.

use serde::Serialize;
use serde_json::{Number, json};

use super::entries::{self, Entry, Status, Subject};
use super::view::View;
use super::{inert, text, words};
use crate::model::Points;
use crate::record::Outcome;

const FOR_STAFF: &str = "This submission has no grade. Gradescope cannot record that, so its total \
                         is only that of the cases that were judged. While this entry is hidden, \
                         the student sees no total.";

#[derive(Serialize)]
struct Results {
    /// It overrides the tests' sum, which knows no floor.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Points>,
    output: String,
    output_format: &'static str,
    test_output_format: &'static str,
    test_name_format: &'static str,
    stdout_visibility: &'static str,
    extra_data: serde_json::Value,
    tests: Vec<Test>,
}

#[derive(Default, Serialize)]
struct Test {
    name: String,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_score: Option<Points>,
    #[serde(skip_serializing_if = "String::is_empty")]
    output: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tags: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    visibility: Option<&'static str>,
}

impl Test {
    fn failed(name: &str, output: String) -> Self {
        Self { name: name.to_owned(), status: "failed", output, ..Self::default() }
    }

    fn costing(self, lost: Points) -> Self {
        let sign = if lost == Points::ZERO { "" } else { "-" };
        Self { score: format!("{sign}{lost}").parse().ok(), max_score: Some(Points::ZERO), ..self }
    }
}

pub fn render(view: &View) -> String {
    let (record, entries) = (view.record(), entries::entries(view));
    let mut tests: Vec<Test> = entries.iter().map(test).collect();
    let (mut score, mut output) = (record.score(), vec![entries::headline(record) + "."]);
    if let Some((lost, sentence)) = &view.setting.late {
        score = score.map(|score| score.saturating_sub(*lost));
        tests.push(Test::failed("late", sentence.clone()).costing(*lost));
        if let Some(score) = score
            && *lost > Points::ZERO
        {
            output[0] = format!("Score: {score} / {}.", record.max_score());
        }
        output.push(sentence.clone());
    }
    let fault = entries.iter().find(|entry| entry.status == Status::Fault);
    let overall = entries.iter().filter(|entry| {
        entry.status != Status::Fault
            && matches!(entry.subject, Subject::Diagnosis | Subject::Blocker | Subject::Review)
    });
    output.extend(fault.into_iter().chain(overall).map(|entry| entry.sentence.clone()));
    output.extend(words::claims(record).iter().map(|claim| entries::sentence(&claim.sentence)));
    output.extend(fault.map(|_| "Please tell the course's staff.".to_owned()));
    output.extend(entries::notes(record).into_iter().map(|note| format!("Note: {note}")));
    let budget = &mut inert::Budget::default();
    for case in &view.setting.released {
        let explained = case
            .explanation
            .as_deref()
            .and_then(|it| budget.spend(|| inert::lines(&text::plain(it))));
        let name = inert::line(&format!("{} (hidden), explained", case.name));
        let test = explained.map(|output| Test::failed(&name, output));
        tests.extend(test.map(|it| Test { visibility: Some("after_published"), ..it }));
    }
    if score.is_none() {
        // A file without any score is refused, and its explanation with it.
        let test = Test::failed("no grade", FOR_STAFF.to_owned()).costing(Points::ZERO);
        tests.push(Test { visibility: Some("hidden"), ..test });
    }
    inert::json(&Results {
        score,
        output: output.join("\n"),
        output_format: "text",
        test_output_format: "text",
        test_name_format: "text",
        stdout_visibility: "hidden",
        extra_data: json!({
            "complete": record.outcome() != Outcome::Incomplete,
            "review": entries.iter().any(|entry| matches!(entry.subject, Subject::Review)),
            "max_score": record.max_score(),
            "containment": record.containment,
        }),
        tests,
    })
}

fn test(entry: &Entry<'_>) -> Test {
    let test = Test::failed(&entry.label(), entry.feedback.clone());
    match entry.subject {
        Subject::Case(case) => Test {
            status: if entry.status == Status::Passed { "passed" } else { "failed" },
            score: case.score().and_then(|score| score.to_string().parse().ok()),
            max_score: case.score().map(|_| if case.bonus { Points::ZERO } else { case.max_score }),
            tags: case.group.iter().map(|group| inert::line(group)).collect(),
            ..test
        },
        Subject::Rule(_, lost) => test.costing(lost),
        _ => test,
    }
}
