//! What `fuzz` found, for people and for programs. The JSON's names never change.

use serde_json::json;

use super::search::{Counterexample, Fuzzed};
use crate::report::json::DiagnosisRow;
use crate::report::text::{self, BOLD, GOOD, PLAIN, Page};
use crate::report::words;
use crate::suite::{Called, Case};
use crate::text::count;

pub fn text(fuzzed: &Fuzzed, seed: u64, command: &str) -> String {
    let mut page = Page::default();
    let Some(found) = &fuzzed.failure else {
        let inputs = count(fuzzed.runs, "generated input");
        page.say(GOOD.bold(), format!("No failure in {inputs} (seed {seed})."));
        page.say(PLAIN, "Another --seed, or more --runs, tries others.");
        return page.finish();
    };
    text::draw_cause(&mut page, &fuzzed.diagnoses, Some(&found.smallest), |_, _| {});
    if found.case.is_some() {
        page.gap();
        page.line(&[(PLAIN, &format!("Found at generated input {}. Run it again:", fuzzed.runs))]);
        page.line(&[(BOLD, &format!("  {command}"))]);
    }
    page.finish()
}

pub fn json(fuzzed: &Fuzzed, seed: u64) -> String {
    let failure = |found: &Counterexample| {
        let (input, answer) = found.case.as_ref().map(Case::first).unzip();
        let called = found.case.as_ref().and_then(Case::called);
        let answer = called.map(|it| &it.answer).or(answer.flatten());
        let expected = answer.and_then(|answer| match &answer.example {
            Some(example) => Some(example.into()),
            None => answer.text().map(String::from_utf8_lossy),
        });
        let files = input.iter().flat_map(|input| &input.files);
        let files = files.map(|file| (file.path.to_string(), json!(file.text())));
        let is_named = !fuzzed.diagnoses.is_empty();
        let mut fields = json!({
            "stdin": String::from_utf8_lossy(input.map_or(&[], |input| &input.stdin)),
            "files": files.collect::<serde_json::Map<_, _>>(),
            "expected": expected.unwrap_or_default(),
            "actual": String::from_utf8_lossy(&found.actual),
            "verdict": found.smallest.explanation.cause.verdict(),
            "message": words::smallest(&found.smallest, is_named),
            "feedback": text::plain_smallest(&found.smallest, is_named),
        });
        if let Some(Called { call, .. }) = called {
            (fields["setup"], fields["call"]) = (json!(call.setup), json!(call.expression));
        }
        fields
    };
    let report = json!({
        "schema": 1,
        "seed": seed,
        "runs": fuzzed.runs,
        "failure": fuzzed.failure.as_ref().map(failure),
        "diagnoses": fuzzed.diagnoses.iter().map(DiagnosisRow::of).collect::<Vec<_>>(),
    });
    format!("{report:#}\n")
}
