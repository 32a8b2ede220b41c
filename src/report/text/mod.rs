//! `--format text`: what went wrong first and what to do about it, within about one screen.

mod cause;
mod diff;
mod explanation;
pub mod figure;
mod page;
mod rules;
mod scores;

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

pub use cause::draw as draw_cause;
pub use diff::draw as draw_diff;
pub use page::{BAD, BOLD, FAINT, GOOD, NOTICE, PLAIN, Page, clip};

use super::View;
use crate::model::Verdict;
use crate::record::{CaseResult, Explanation, Outcome, Record};
use crate::text::{count, width};
use explanation::Room;
use page::COLUMNS;

/// A further failure is shown in full only while the report is shorter than this.
const LINES_FOR_FAILURES: usize = 20;
const BRIEF_FAILURES: usize = 4;

/// The cases that fail alike, and the first one's explanation.
struct Repeated<'a> {
    first: &'a CaseResult,
    explanation: &'a Explanation,
    others: usize,
}

/// Groups in the order of their first members.
pub(super) fn grouped<T, K: Eq + Hash>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let (mut groups, mut positions): (Vec<Vec<T>>, HashMap<K, usize>) = Default::default();
    for item in items {
        let position = *positions.entry(key(&item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        groups[position].push(item);
    }
    groups
}

fn is_asked_in_full(view: &View) -> bool {
    view.is_verbose || (view.record().is_partial && view.record().cases.len() == 1)
}

fn failures(view: &View) -> Vec<Repeated<'_>> {
    let named: HashSet<&String> =
        view.record().diagnoses.iter().flat_map(|each| &each.cases).collect();
    // Without a game to show it, a name is no stand-in for its cases.
    let shows_all = is_asked_in_full(view) || view.record().smallest.is_none();
    let mut failed: Vec<(&CaseResult, &Explanation)> = view
        .record()
        .cases
        .iter()
        .filter(|case| shows_all || !named.contains(&case.name))
        .filter_map(|case| Some((case, case.explanation.as_deref()?)))
        .collect();
    failed.sort_by_key(|(case, _)| (case.verdict != Verdict::GraderError, case.bonus));
    let groups = grouped(failed, |(case, explanation)| {
        (case.verdict, &explanation.kind, view.is_verbose.then_some(&case.name))
    });
    groups
        .iter()
        .map(|group| Repeated {
            first: group[0].0,
            explanation: group[0].1,
            others: group.len() - 1,
        })
        .collect()
}

pub fn render(view: &View) -> String {
    let record = view.record();
    // Extra credit is explained only on request, so that it never buries what is required.
    let explains_bonus = view.is_verbose || record.is_partial;
    let (failures, unexplained): (Vec<_>, Vec<_>) =
        failures(view).into_iter().partition(|failure| {
            !failure.first.bonus || explains_bonus || failure.first.verdict == Verdict::GraderError
        });
    let has_cause = record.smallest.is_some() || !record.diagnoses.is_empty();
    let mut page = Page::default();
    if let Some(blocker) = &record.blocker {
        page.paragraph("", BAD.bold(), &blocker.sentence);
        explanation::draw(&mut page, blocker, if view.is_verbose { Room::All } else { Room::More });
    } else if has_cause {
        let first =
            failures.first().map(|failure| (failure.first.name.as_str(), which_cases(failure)));
        cause::draw_with_reruns(&mut page, view, first);
    } else if failures.is_empty() {
        let style = if record.outcome() == Outcome::Passed { GOOD } else { BAD };
        page.paragraph("", style.bold(), &summary(record));
    }
    let mut remaining = failures.iter().peekable();
    // The smallest input has stood in for the first failure.
    remaining.next_if(|_| {
        record.smallest.is_some() && record.diagnoses.is_empty() && !is_asked_in_full(view)
    });
    let has_room = |page: &Page| record.smallest.is_none() && page.lines() < LINES_FOR_FAILURES;
    while let Some(failure) = remaining.next_if(|_| is_asked_in_full(view) || has_room(&page)) {
        in_full(&mut page, view, failure);
    }
    let brief: Vec<&Repeated<'_>> = remaining.collect();
    in_brief(&mut page, &brief);
    let told = &failures[..failures.len() - brief.len().saturating_sub(BRIEF_FAILURES)];
    rules::draw(
        &mut page,
        view,
        &told.iter().map(|failure| failure.explanation.sentence.as_str()).collect::<Vec<_>>(),
    );
    if let Some(bonus) = unexplained.first().filter(|_| failures.is_empty() && !has_cause) {
        page.gap();
        page.paragraph(
            "",
            NOTICE,
            &format!("For extra credit, start with the bonus case \"{}\":", bonus.first.name),
        );
        command(&mut page, view, &bonus.first.name);
    }
    page.gap();
    record.notes.iter().for_each(|note| page.paragraph("Note: ", PLAIN, note));
    for reason in &record.review {
        let is_told = record.blocker.as_ref().is_some_and(|blocker| blocker.sentence == *reason);
        page.paragraph(
            "",
            NOTICE,
            &if is_told {
                "Marked for review.".to_owned()
            } else {
                format!("Marked for review: {reason}")
            },
        );
    }
    scores::draw(&mut page, record, view.is_verbose);
    page.finish()
}

/// One explanation on its own, without colour.
pub fn plain(explanation: &Explanation) -> String {
    let mut page = Page::default();
    page.paragraph("", PLAIN, &explanation.sentence);
    explanation::draw(&mut page, explanation, Room::More);
    anstream::adapter::strip_str(page.finish().trim_end()).to_string()
}

/// The opening sentence when there is no required case to explain.
fn summary(record: &Record) -> String {
    let failed =
        record.cases.iter().filter(|case| !case.bonus && case.verdict != Verdict::Passed).count();
    let cases = match (
        record.cases.iter().any(|case| case.bonus && case.verdict != Verdict::Passed),
        record.cases.len(),
    ) {
        (true, _) => "Every required case passed".to_owned(),
        (false, 1) => "The case passed".to_owned(),
        (false, all) => format!("All {all} cases passed"),
    };
    if record.cases.iter().all(|case| case.bonus && case.verdict != Verdict::Passed) {
        return "No bonus case passed.".to_owned();
    }
    match (failed, record.broken_rules().count()) {
        (0, 0) => format!("{cases}."),
        (0, broken) => format!("{cases}, but your code breaks {}.", count(broken, "source rule")),
        _ => format!(
            "Your program failed {}, whose input and output are not shown.",
            count(failed, "hidden case")
        ),
    }
}

fn which_cases(failure: &Repeated<'_>) -> String {
    let others = if failure.others == 0 {
        String::new()
    } else {
        format!(", and {} more like it", failure.others)
    };
    format!(
        "{} \"{}\"{others}",
        if failure.first.bonus { "Bonus case" } else { "Case" },
        failure.first.name
    )
}

fn in_full(page: &mut Page, view: &View, failure: &Repeated<'_>) {
    if page.lines() > 0 {
        page.gap();
        page.line(&[(FAINT, &"-".repeat(COLUMNS / 2))]);
    }
    page.paragraph(
        "",
        if failure.first.bonus { NOTICE } else { BAD }.bold(),
        &failure.explanation.sentence,
    );
    page.paragraph("", PLAIN, &format!("{}.", which_cases(failure)));
    explanation::draw(
        page,
        failure.explanation,
        if is_asked_in_full(view) { Room::All } else { Room::Little },
    );
    page.line(&[(PLAIN, "Run this case again:")]);
    command(page, view, &failure.first.name);
}

fn command(page: &mut Page, view: &View, case: &str) {
    let (command, choice) = view.rerun(case);
    // A command is never cut, and is broken only where a shell would join it again.
    if width(&command) + width(&choice) + 3 > COLUMNS && width(&command) + 4 <= COLUMNS {
        page.line(&[(BOLD, &format!("  {command} \\"))]);
        page.line(&[(BOLD, &format!("    {choice}"))]);
    } else {
        page.line(&[(BOLD, &format!("  {command} {choice}"))]);
    }
}

fn in_brief(page: &mut Page, failures: &[&Repeated<'_>]) {
    if failures.is_empty() {
        return;
    }
    page.gap();
    page.line(&[(BOLD, "Other failures"), (PLAIN, " (--verbose shows them in full):")]);
    for failure in failures.iter().take(BRIEF_FAILURES) {
        page.paragraph("- ", PLAIN, &failure.explanation.sentence);
        page.paragraph("  ", FAINT, &format!("{}.", which_cases(failure)));
    }
    let rest: usize = failures.iter().skip(BRIEF_FAILURES).map(|failure| failure.others + 1).sum();
    if rest > 0 {
        page.paragraph("- ", PLAIN, &format!("And {}.", count(rest, "more case")));
    }
}
