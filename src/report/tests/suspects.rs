//! Suspects in every format, from records that are built by hand.

use clap::ValueEnum;
use serde_json::{Value, json};

use super::{record, saying, services};
use crate::model::{File, MistakeKind, Points, RelPath, Reveal, Verdict};
use crate::record::{CaseResult, Change, Evidence, Record, Repair, Suspect};
use crate::report::{Format, View, words};
use crate::text::width;

const LOOP: &str = "    for (i = 0; i < n; i++);";

/// A suspect at `line` of count.c, whose span is the last `marked` in `code`.
fn suspect(
    line: usize,
    code: &str,
    marked: &str,
    kind: MistakeKind,
    evidence: Evidence,
) -> Suspect {
    let source = format!("{}{code}\nbelow();\n", "above();\n".repeat(line - 1));
    let file = File::new(RelPath::new("count.c").unwrap(), source.into_bytes());
    let span = code.rfind(marked).map(|start| start..start + marked.len());
    Suspect::at(&[file], ("count.c", line, span), kind, evidence)
}

fn edit(line: usize, code: &str, marked: &str, kind: MistakeKind) -> Suspect {
    let change = Change { before: vec![code.trim().to_owned()], after: vec!["mended".to_owned()] };
    suspect(line, code, marked, kind, Evidence::Edit(Some(change)))
}

/// Six cases, of which the first fails.
fn suspected(suspects: Vec<Suspect>) -> Record {
    let mut record = record(Verdict::WrongOutput);
    record.cases.extend((1..6).map(|it| CaseResult::new(&it.to_string(), Verdict::Passed)));
    record.repair = suspects.iter().any(|it| it.change().is_some()).then_some(Repair {
        cases: 6,
        is_of_one_program: false,
        fresh_inputs: 0,
        characters: Some(1),
        score: Some(Points::ONE),
    });
    Record { suspects, ..record }
}

fn semicolon() -> Record {
    suspected(vec![edit(9, LOOP, ";", MistakeKind::StraySemicolon)])
}

fn report(format: Format, record: Record, reveal: Reveal) -> String {
    let mut view = View::for_student(record, reveal, Vec::new(), false);
    view.setting.paths.insert("count.c".to_owned(), "lab/count.c".to_owned());
    anstream::adapter::strip_str(&format.render(&view)).to_string()
}

fn text(record: Record) -> String {
    report(Format::Text, record, Reveal::Line)
}

#[test]
fn the_line_follows_the_first_sentence() {
    let expected = r#"Line 1 is wrong.
Case "grading".

Look at line 9 of count.c. One small change to this loop makes all 6 cases pass.
  9 |     for (i = 0; i < n; i++);
    |                            ^ what does this loop repeat?
No other input was tried, so test it further yourself.

Run this case again:
"#;
    let text = text(semicolon());
    assert!(text.starts_with(expected), "{text}");
}

#[test]
fn several_edits_make_one_claim() {
    let start = edit(14, "int sum = 1;", "1", MistakeKind::StartingValue);
    let mut record = suspected(vec![start, edit(9, LOOP, "<", MistakeKind::Bound)]);
    let one_file = text(record.clone());
    let claim = "Two small changes, at lines 9 and 14 of count.c, make all 6 cases pass.\n   9 | ";
    assert!(one_file.contains(claim) && one_file.contains("  14 | int sum"), "{one_file}");
    let place = &mut record.suspects[0].place;
    (place.file, place.cell) = ("lab.ipynb".to_owned(), Some(3));
    let sentence = &words::claims(&record)[0].sentence;
    assert!(sentence.contains("line 9 of count.c and line 14 of cell 3 in lab.ipynb"));
    assert!(text(record).contains("\n  lab.ipynb, cell 3, line 14\n"));
}

#[test]
fn the_claim_names_only_what_was_checked() {
    let claim = |change: fn(&mut Record, &mut Repair)| {
        let mut record = semicolon();
        let mut repair = record.repair.take().unwrap();
        change(&mut record, &mut repair);
        record.repair = Some(repair);
        words::claims(&record)[0].message(&record.suspects[0])
    };
    for (message, phrase) in [
        (claim(|all, it| (all.cases[5].hidden, it.cases) = (true, 5)), "all 5 visible cases pass"),
        (claim(|all, it| (all.cases[5].bonus, it.cases) = (true, 5)), "all 5 required cases pass"),
        (claim(|all, _| all.is_partial = true), "all 6 chosen cases pass"),
        (claim(|all, it| (all.is_partial, it.cases) = (true, 9)), "all 9 visible cases pass"),
        (claim(|_, it| (it.is_of_one_program, it.cases) = (true, 1)), "the case of this program"),
        (claim(|_, it| it.fresh_inputs = 20), "agrees with the reference on 20 new inputs"),
        (claim(|_, _| ()), "One character from full marks"),
        (claim(|_, it| it.score = Some(Points::ZERO)), "One character from a score of 0 / 1"),
    ] {
        assert!(message.contains(phrase), "{message}");
    }
}

#[test]
fn the_caret_stays_under_its_span_in_any_line() {
    for (before, after) in [(0, 0), (5, 0), (33, 1), (34, 0), (60, 0), (60, 50), (1, 100)] {
        let code = format!("\t{}\t@{}", "棋".repeat(before), "é".repeat(after));
        let text = text(suspected(vec![edit(120, &code, "@", MistakeKind::ChainedComparison)]));
        let column = |sign| {
            text.lines().find_map(|line| Some(width(line.split_once(sign)?.0))).expect(&text)
        };
        assert_eq!(column('@'), column('^'), "{text}");
        assert!(text.lines().all(|line| width(line) <= 80), "{text}");
    }
}

#[test]
fn each_format_gives_what_the_suite_reveals_and_no_more() {
    for format in Format::value_variants() {
        for (reveal, expected) in [
            (Reveal::None, [false, false]),
            (Reveal::Line, [true, false]),
            (Reveal::Edit, [true, true]),
        ] {
            let report = report(*format, semicolon(), reveal);
            let told = ["line 9 of count.c", "mended"].map(|it| report.contains(it));
            assert_eq!(told, expected, "{report}");
            assert!(!report.contains("full marks") && !report.contains("\"characters"), "{report}");
        }
    }
}

#[test]
fn json_lists_the_suspects() {
    let parsed = |record, reveal| report(Format::Json, record, reveal).parse::<Value>().unwrap();
    assert_eq!(parsed(semicolon(), Reveal::None)["suspects"], json!([]));
    let report = parsed(semicolon(), Reveal::Edit);
    let fields = ["file", "line", "kind", "evidence"].map(|name| &report["suspects"][0][name]);
    assert_eq!(json!(fields), json!(["count.c", 9, "stray-semicolon", "edit"]));
    assert_eq!(report["suspects"][0]["edit"]["after"], json!(["mended"]));
    assert_eq!(report["repair"], json!({"cases": 6, "fresh_inputs": 0}));
}

#[test]
fn a_crash_is_told_once() {
    let mut record =
        suspected(vec![suspect(9, "*p = 1;", "", MistakeKind::Crash, Evidence::Crash)]);
    assert!(text(record.clone()).contains("Look at line 9 of count.c. Your program crashed here."));
    let mut crash = saying("It crashed.");
    crash.frames.push(record.suspects[0].place.clone());
    record.cases[0].explanation = Some(crash.into());
    for format in [Format::Text, Format::Html, Format::Github, Format::Junit, Format::Json] {
        let report = report(format, record.clone(), Reveal::Line);
        assert_eq!(report.contains("crashed here"), format == Format::Json, "{report}");
    }
}

#[test]
fn suspects_add_no_test_for_a_service_to_count() {
    let both = |format| [Reveal::None, Reveal::Edit].map(|it| report(format, semicolon(), it));
    for (format, test) in [
        (Format::Junit, "<testcase"),
        (Format::Tap, "ok "),
        (Format::Gradescope, "\"status\""),
        (Format::Classroom50, "\"test-name\""),
    ] {
        let starts = |it: String| it.replace("Look ", "").matches(test).count();
        assert_eq!(both(format).map(starts), [6, 6], "{format:?}");
    }
}

#[test]
fn github_annotates_the_line() {
    let report = report(Format::Github, semicolon(), Reveal::Line);
    let annotation = "\n::error file=lab/count.c,line=9,title=suspect line::Look at line 9";
    assert!(report.contains(annotation), "{report}");
}

#[test]
fn hostile_code_stays_text() {
    let code = "::error::x \x1b[2J ##[group]x <script> ``` \u{202e}";
    let mut suspect = edit(1, code, "<script>", MistakeKind::Wording);
    suspect.evidence = Evidence::Edit(Some(Change {
        before: vec![format!("{}::error::x", " ".repeat(74))],
        after: vec!["</del><script> ##[group]x ````".to_owned()],
    }));
    let view = View::for_student(suspected(vec![suspect]), Reveal::Edit, Vec::new(), false);
    for format in services().chain([Format::Text]) {
        let report = format.render(&view);
        assert!(["\x1b[2J", "##[", "\u{202e}"].iter().all(|it| !report.contains(it)), "{report}");
        let plain = anstream::adapter::strip_str(&report).to_string();
        assert!(!plain.lines().any(|it| it.trim_start().starts_with("::error::x")), "{report}");
    }
    for format in [Format::Html, Format::Junit] {
        assert!(!format.render(&view).contains("<script>"));
    }
    assert!(Format::Markdown.render(&view).contains("\n`````text\n"));
}
