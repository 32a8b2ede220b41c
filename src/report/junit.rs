//! `--format junit`. Jenkins reads a failure's message and GitLab only its text, so both are filled.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::entries::{self, Entry, Status};
use super::inert;
use super::view::View;

pub fn render(view: &View) -> String {
    let record = view.record();
    let name = inert::line(&record.suite);
    let mut suite = TestSuite::new(&name);
    suite.add_properties(record.score().map(|score| ("score".to_owned(), score.to_string())));
    suite.add_property(("max_score".to_owned(), record.max_score().to_string()));
    suite.add_test_cases(entries::entries(view).iter().map(|entry| test(&name, entry)));
    let notes = entries::notes(record).into_iter().map(|note| format!("\nNote: {note}"));
    suite.set_system_out(entries::headline(record) + &notes.collect::<String>());
    let mut report = Report::new(name);
    report.add_test_suite(suite);
    // Writing to memory cannot fail.
    report.to_string().unwrap_or_default()
}

fn test(suite: &str, entry: &Entry<'_>) -> TestCase {
    let mut status = match entry.status {
        Status::Passed => TestCaseStatus::success(),
        Status::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Status::Fault => TestCaseStatus::non_success(NonSuccessKind::Error),
        Status::Optional | Status::Unjudged => TestCaseStatus::skipped(),
    };
    let reason = if entry.status == Status::Optional { "Extra credit: " } else { "" };
    status.set_message(format!("{reason}{}", entry.sentence));
    status.set_description(format!("{reason}{}", entry.feedback));
    let Some(case) = entry.case() else {
        // GitLab would drop a case that had this one's name and class.
        let mut test = TestCase::new(&entry.name, status);
        test.set_classname(format!("{suite}: submission"));
        return test;
    };
    if entry.status == Status::Failed {
        status.set_type(case.verdict.to_string());
    }
    let mut test = TestCase::new(&entry.name, status);
    test.set_classname(match &case.group {
        Some(group) => format!("{suite}.{}", inert::line(group)),
        None => suite.to_owned(),
    });
    let properties = [
        ("verdict", Some(case.verdict.to_string())),
        ("score", case.score().map(|score| score.to_string())),
        ("max_score", Some(case.max_score.to_string())),
        ("bonus", case.bonus.then(|| "true".to_owned())),
        ("hidden", case.hidden.then(|| "true".to_owned())),
    ];
    test.add_properties(
        properties.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))),
    );
    test
}
