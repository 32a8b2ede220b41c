//! What only some assignments can put into a record, in each service's format.

mod suspects;

use clap::ValueEnum;
use serde_json::Value;

use super::{Format, Unfinished, View};
use crate::model::{Points, Reveal, Verdict};
use crate::record::{Advice, Cause, Diagnosis, Explanation, Record, Smallest};

fn saying(sentence: &str) -> Explanation {
    Explanation::of(Cause::Said(sentence.to_owned()))
}

fn record(verdict: Verdict) -> Record {
    let mut record = View::unfinished(Unfinished::Stopped).into_record();
    record.cases[0].explanation = Some(saying("Line 1 is wrong.").into());
    (record.cases[0].verdict, record.cases[0].max_score) = (verdict, Points::ONE);
    record
}

fn services() -> impl Iterator<Item = Format> {
    Format::value_variants().iter().copied().filter(|format| format.is_for_a_service())
}

#[test]
fn the_cause_and_the_smallest_input_come_before_the_cases() {
    let mut record = record(Verdict::WrongOutput);
    record.smallest =
        Some(Smallest { explanation: saying("One move is enough."), step: None, is_drawn: false });
    record.diagnoses.push(Diagnosis {
        id: "walls".to_owned(),
        behaviour: "walls were not there".to_owned(),
        advice: vec![Advice::Said("Read about walls.".to_owned())],
        cases: Vec::new(),
    });
    let view = View::for_student(record, Reveal::Line, Vec::new(), false);
    for format in services() {
        let report = format.render(&view);
        // The log before the annotations is the text format's.
        let report = &report[report.find("::error").unwrap_or(0)..];
        let phrases = ["as if walls were not there", "Read about walls", "One move", "Line 1"];
        let places = phrases.map(|phrase| report.find(phrase).expect(phrase));
        assert!(places.is_sorted(), "{report}");
    }
}

#[test]
fn a_skipped_case_leaves_no_score_and_is_no_pass() {
    let view = View::for_student(record(Verdict::Skipped), Reveal::Line, Vec::new(), false);
    for format in services() {
        let report = format.render(&view);
        assert!(report.contains("No score yet"), "{report}");
        assert!(report.contains("Marked for review"), "{report}");
    }
    let junit = Format::Junit.render(&view);
    assert!(junit.contains("<skipped") && junit.contains("failures=\"1\""), "{junit}");
    let tap = Format::Tap.render(&view);
    assert!(tap.contains("\nok 1 - grading # SKIP"), "{tap}");
    assert!(tap.contains("\nnot ok 2 - review"), "{tap}");
    let json = |format: Format| serde_json::from_str::<Value>(&format.render(&view)).unwrap();
    let results = json(Format::Gradescope);
    assert_eq!((results.get("score"), results["tests"][0].get("score")), (None, None));
    assert_eq!(json(Format::Classroom50)["max-score"], 0);
}

#[test]
fn rounding_for_classroom_50_never_makes_full_marks() {
    let (mut almost, mut missed) = (record(Verdict::Passed), record(Verdict::WrongOutput));
    almost.cases[0].max_score = Points::from_number(99.9).unwrap();
    missed.cases[0].max_score = Points::from_number(0.1).unwrap();
    almost.cases.append(&mut missed.cases);
    let report =
        Format::Classroom50.render(&View::for_student(almost, Reveal::Line, Vec::new(), false));
    let result: Value = serde_json::from_str(&report).unwrap();
    assert_eq!([&result["score"], &result["max-score"]], [99, 100]);
}
