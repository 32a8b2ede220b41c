use super::*;
use crate::compare::{Difference, LineProblem};
use crate::model::{File, MistakeKind, RelPath, Verdict};
use crate::record::{
    CaseResult, Cause, Change, Diagnosis, Evidence, Explanation, Record, Repair, Suspect,
};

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

/// A record whose suspect of this `kind` has an edit that would earn full marks.
fn suspected(letters: &str, kind: MistakeKind, [before, after]: [&str; 2]) -> Record {
    let files = [File::new(RelPath::literal("sum.c"), before)];
    let change = Change { before: vec![before.to_owned()], after: vec![after.to_owned()] };
    let suspect = Suspect::at(&files, ("sum.c", 1, None), kind, Evidence::Edit(Some(change)));
    let record = record(letters);
    let repair = Repair {
        cases: letters.len(),
        is_of_one_program: false,
        fresh_inputs: 0,
        characters: Some(1),
        score: Some(record.max_score()),
    };
    Record { suspects: vec![suspect], repair: Some(repair), ..record }
}

#[test]
fn a_class_is_grouped_by_the_kind_of_a_suspect_or_of_a_slip() {
    let of_kind = |letters, kind| suspected(letters, kind, ["a < b", "a > b"]);
    let differing = |problem| {
        let mut record = record("wp");
        let cause = Cause::Differs { difference: Difference::Line(1, problem), place: None };
        record.cases[0].explanation = Some(Explanation::of(cause).into());
        record
    };
    let unwanted = |line| differing(LineProblem::Unwanted(Some(format!("\"{line}\""))));
    let (id, behaviour) = ("walls".to_owned(), "walls were not there".to_owned());
    let diagnoses = vec![Diagnosis { id, behaviour, advice: Vec::new(), cases: Vec::new() }];
    let overview = class([
        of_kind("ww", MistakeKind::ExtraOutput),
        unwanted("Give 2 numbers:"),
        unwanted("Welcome to my program"),
        differing(LineProblem::Prompt("\"n = \"".to_owned())),
        of_kind("wp", MistakeKind::Comparison),
        of_kind("pw", MistakeKind::Comparison),
        Record { diagnoses, ..of_kind("pw", MistakeKind::Comparison) },
        unwanted("1 is prime"),
        of_kind("pc", MistakeKind::Crash),
    ]);
    let causes = groups::causes(&overview);
    let told = Vec::from_iter(causes.iter().map(|it| (it.heading.as_str(), it.list())));
    let expected = [
        ("a prompt or other unwanted text is printed", "0 1 2 3"),
        ("a comparison has the wrong operator", "4 5"),
        ("behaves as if walls were not there", "6"),
        ("fails only “case 0”", "7"),
        ("fails only “case 1”", "8"),
    ];
    assert_eq!(told, expected.map(|(heading, members)| (heading, members.to_owned())));
}

#[test]
fn staff_see_the_edit_as_text_and_what_it_would_score() {
    let edit = ["x = \"<img>\" é 1;", "x = \"<img>\" è 1;"];
    let page = page(&class([suspected("wp", MistakeKind::Wording, edit)]));
    for phrase in [
        "sum.c:1",
        "<mark>é</mark> 1;</del>",
        "<mark>è</mark> 1;</ins>",
        "one character from full marks",
    ] {
        assert_eq!(page.matches(phrase).count(), 2, "{phrase}");
    }
    assert!(!page.contains("<img>"));
}

#[test]
fn three_thousand_edits_of_long_lines_fit_in_a_small_page() {
    let edit = ["+", "-"].map(|sign| format!("{0}{sign}{0}", "x".repeat(190)));
    let record = suspected("wp", MistakeKind::Arithmetic, [&edit[0], &edit[1]]);
    assert!(page(&class(vec![record; 3000])).len() < 2_200_000);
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
