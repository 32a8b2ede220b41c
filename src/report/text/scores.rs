//! The table of scores that closes a report.

use anstyle::Style;

use super::page::{BAD, BOLD, FAINT, GOOD, NOTICE, PLAIN, Page, clip, pad};
use crate::model::{Points, Verdict};
use crate::record::{CaseResult, Outcome, Record};
use crate::report::alike::grouped;
use crate::text::width;

/// Up to this many cases are listed one by one; more are summed up, and sooner if they have groups.
const LISTED_CASES: usize = 20;
const NAME_COLUMNS: usize = 46;

struct Row {
    name: String,
    status: String,
    style: Style,
    points: String,
}

fn fraction(score: Option<Points>, most: Points) -> String {
    format!("{} / {most}", score.map_or_else(|| "?".to_owned(), |score| score.to_string()))
}

fn label(name: &str, marks: [(bool, &str); 2]) -> String {
    let marks: String = marks
        .iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, mark)| format!(" ({mark})"))
        .collect();
    clip(name, NAME_COLUMNS - marks.len()) + &marks
}

fn case_row(case: &CaseResult) -> Row {
    let style = match case.verdict {
        Verdict::Passed => GOOD,
        _ if case.bonus => NOTICE,
        _ => BAD,
    };
    let name = label(&case.name, [(case.hidden, "hidden"), (case.bonus, "bonus")]);
    Row {
        name,
        status: case.verdict.name().to_owned(),
        style,
        points: fraction(case.score(), case.max_score),
    }
}

fn group_row(cases: &[&CaseResult], name: &str) -> Row {
    let passed = cases.iter().filter(|case| case.verdict == Verdict::Passed).count();
    let is_bonus = cases[0].bonus;
    Row {
        name: label(name, [(false, "hidden"), (is_bonus, "bonus")]),
        status: format!("{passed} of {} passed", cases.len()),
        style: if passed == cases.len() {
            GOOD
        } else if is_bonus {
            NOTICE
        } else {
            BAD
        },
        points: fraction(
            cases.iter().map(|case| case.score()).sum(),
            cases.iter().map(|case| case.max_score).sum(),
        ),
    }
}

fn rows(record: &Record, lists_all: bool) -> Vec<Row> {
    let has_groups = record.cases.iter().any(|case| case.group.is_some());
    let most_listed = if has_groups { LISTED_CASES / 2 } else { LISTED_CASES };
    // A failure that stopped every case has been told once; only hidden cases keep their rows.
    if lists_all || (record.cases.len() <= most_listed && record.blocker.is_none()) {
        return record.cases.iter().map(case_row).collect();
    }
    let (hidden, visible): (Vec<&CaseResult>, Vec<&CaseResult>) =
        record.cases.iter().partition(|case| case.hidden);
    let groups = grouped(visible, |case| (case.group.as_deref(), case.bonus));
    let ungrouped =
        if groups.iter().any(|cases| cases[0].group.is_some()) { "other cases" } else { "cases" };
    let summed =
        groups.iter().map(|cases| group_row(cases, cases[0].group.as_deref().unwrap_or(ungrouped)));
    summed.chain(hidden.into_iter().map(case_row)).collect()
}

pub fn draw(page: &mut Page, record: &Record, lists_all: bool) {
    let mut rows = rows(record, lists_all);
    if !record.rules.is_empty() {
        let (all, broken) = (record.rules.len(), record.broken_rules().count());
        let lost: Points = record.rules.iter().map(|rule| record.deduction(rule)).sum();
        rows.push(Row {
            name: "source rules".to_owned(),
            status: if broken == 0 && !record.review.is_empty() {
                "to be reviewed".to_owned()
            } else {
                format!("{} of {all} kept", all - broken)
            },
            style: if broken == 0 { GOOD } else { BAD },
            points: if lost == Points::ZERO { String::new() } else { format!("-{lost}") },
        });
    }
    let widest =
        |text: fn(&Row) -> &String| rows.iter().map(|row| width(text(row))).max().unwrap_or(0);
    let (names, statuses) = (widest(|row| &row.name) + 2, widest(|row| &row.status) + 2);
    page.gap();
    for row in &rows {
        page.line(&[
            (PLAIN, "  "),
            (PLAIN, &pad(&row.name, names)),
            (row.style, &pad(&row.status, statuses)),
            (PLAIN, &row.points),
        ]);
    }
    page.gap();
    let score = match record.outcome() {
        Outcome::Incomplete => "Score: incomplete, because the grader failed".to_owned(),
        _ if record.is_partial => {
            format!("Score for the chosen cases: {}", fraction(record.score(), record.max_score()))
        }
        _ => format!("Score: {}", fraction(record.score(), record.max_score())),
    };
    let containment =
        record.containment.map(|enforced| format!("{} containment", enforced.level.name()));
    let about: Vec<&str> =
        [Some(record.suite.as_str()), record.graded_as.as_deref(), containment.as_deref()]
            .into_iter()
            .flatten()
            .collect();
    let about = clip(&about.join(", "), super::page::COLUMNS.saturating_sub(score.len() + 4));
    page.line(&[(BOLD, &score), (FAINT, &format!("  ({about})"))]);
}
