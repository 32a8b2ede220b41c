use super::*;
use crate::model::Verdict;
use crate::record::{CaseResult, Cause, Diagnosis, Explanation, Record};

/// A case for each letter: passed, wrong, crashed or skipped.
fn record(letters: &str) -> Record {
    let case = |(index, letter)| {
        let verdict = match letter {
            'p' => Verdict::Passed,
            'w' => Verdict::WrongOutput,
            'c' => Verdict::Crashed,
            _ => Verdict::Skipped,
        };
        let explanation = (letter != 'p').then(|| Explanation::of(Cause::Rejected).into());
        let result = CaseResult::new(&format!("case {index}"), verdict);
        CaseResult { max_score: Points::ONE, explanation, ..result }
    };
    let cases = letters.chars().enumerate().map(case).collect();
    Record { suite: "sums".to_owned(), cases, ..Record::default() }
}

fn class(records: impl IntoIterator<Item = Record>) -> Overview {
    let mut overview = Overview::default();
    for (index, record) in records.into_iter().enumerate() {
        if index == 0 {
            overview.cases.clone_from(&record.cases);
            overview.max_score = record.max_score();
        }
        overview.rows.push(Row {
            name: format!("Student Number {index}"),
            id: format!("s{index:07}"),
            page: format!("students/student-number-{index}.html"),
            summary: Summary::of(&record),
            grade: record.score(),
            ..Row::default()
        });
    }
    overview
}

#[test]
fn a_class_is_grouped_by_named_mistake_or_else_by_its_failures() {
    let named = |letters| {
        let behaviour = "boxes pass through walls".to_owned();
        let (id, advice, cases) = ("walls".to_owned(), Vec::new(), Vec::new());
        Record { diagnoses: vec![Diagnosis { id, behaviour, advice, cases }], ..record(letters) }
    };
    let unnamed = ["pwwp", "pwwp", "wppw", "wpwp", "pcwp", "pppp", "ssss"].map(record);
    let overview = class(["pwwp", "wwww", "pppw"].map(named).into_iter().chain(unnamed));
    let causes = groups::causes(&overview);
    let told: Vec<_> = causes.iter().map(|each| (each.heading.as_str(), each.list())).collect();
    let expected = [
        ("behave as if boxes pass through walls", "0 1 2"),
        ("fail “case 1” and 1 other case", "3 4"),
        ("first fail at “case 0”", "5 6"),
        ("fails “case 1” and 1 other case", "7"),
    ];
    assert_eq!(told, expected.map(|(heading, members)| (heading, members.to_owned())));
}

#[test]
fn a_student_with_no_score_is_no_zero_in_any_figure() {
    let overview = class(["pppp", "ppww", "pwww", "ssss"].map(record));
    let figures = Figures::of(&overview);
    assert_eq!((figures.median(), figures.mean()), (Some(2.0), Some(2.33)));
    let bins: Vec<usize> = figures.bins.iter().map(|bin| bin.students).collect();
    assert_eq!(bins, [0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1]);
    let hardest = figures.hardest().into_iter();
    let hardest = hardest.map(|(each, alike)| (each.index, each.failed, each.tried, alike));
    assert_eq!(hardest.collect::<Vec<_>>(), [(2, 2, 3, 1), (1, 1, 3, 0)]);
    assert_eq!(groups::attention(&overview)[0].members, [3]);
}

#[test]
fn a_case_that_every_program_fails_is_put_in_doubt() {
    let doubt = "No program passes 1 required case";
    assert!(page(&class(["pw"; 5].map(record))).contains(doubt));
    assert!(!page(&class(["pw", "pw", "pw", "pw", "pp"].map(record))).contains(doubt));
}

#[test]
fn a_link_cannot_name_a_scheme_a_query_or_a_fragment() {
    let row = Row { page: "javascript:a?b#c é\"\\".to_owned(), ..Row::default() };
    assert_eq!(row.link(), "./javascript%3Aa%3Fb%23c%20%C3%A9%22%5C");
}

#[test]
fn an_empty_class_has_a_page() {
    assert!(page(&Overview::default()).contains("0 students"));
}

#[test]
fn three_thousand_students_who_all_differ_fit_in_a_small_page() {
    let letters = |student: usize| {
        let noise = blake3::hash(&student.to_le_bytes());
        let fails = |case: usize| noise.as_bytes()[case / 8] >> (case % 8) & 1 == 1;
        (0..200).map(|case| if fails(case) { 'w' } else { 'p' }).collect::<String>()
    };
    let overview = class((0..3000).map(|student| record(&letters(student))));
    assert!(page(&overview).len() < 1_500_000);
}
