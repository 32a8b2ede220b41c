//! `--format text`: what went wrong first and what to do about it, within about one screen.

mod cause;
mod diff;
mod explanation;
pub mod figure;
mod page;
mod rules;
mod scores;
mod suspects;

use std::collections::HashSet;

pub use cause::draw as draw_cause;
pub use diff::draw as draw_diff;
pub use page::{BAD, BOLD, FAINT, GOOD, NOTICE, PLAIN, Page, clip};
pub use suspects::added_to as with_suspects;

use super::alike::{self, Alike};
use super::view::View;
use super::words;
use crate::model::Verdict;
use crate::record::{Explanation, Outcome, Record, Review, Smallest};
use crate::text::count;
use explanation::{Room, command};
use page::COLUMNS;

/// A further failure is shown in full only while the report is shorter than this.
const LINES_FOR_FAILURES: usize = 20;
const BRIEF_FAILURES: usize = 4;

fn is_asked_in_full(view: &View) -> bool {
    view.is_verbose || (view.record().is_partial && view.record().cases.len() == 1)
}

fn failures(view: &View) -> Vec<Alike<'_>> {
    let named: HashSet<&String> =
        view.record().diagnoses.iter().flat_map(|each| &each.cases).collect();
    // Without a game to show it, a name is no stand-in for its cases.
    let shows_all = is_asked_in_full(view) || view.record().smallest.is_none();
    alike::failures(view, |case| shows_all || !named.contains(&case.name))
}

pub fn render(view: &View) -> String {
    let record = view.record();
    // Extra credit is explained only on request, so that it never buries what is required.
    let explains_bonus = view.is_verbose || record.is_partial;
    let is_explained = |Alike { cases, .. }: &Alike<'_>| {
        !cases[0].bonus || explains_bonus || cases[0].verdict == Verdict::GraderError
    };
    let (failures, unexplained): (Vec<_>, Vec<_>) =
        failures(view).into_iter().partition(is_explained);
    let has_cause = record.smallest.is_some() || !record.diagnoses.is_empty();
    let mut page = Page::default();
    if let Some(blocker) = &record.blocker {
        page.say(BAD.bold(), words::sentence(&blocker.cause));
        explanation::draw(&mut page, blocker, if view.is_verbose { Room::All } else { Room::More });
    } else if has_cause {
        let first = failures.first().map(|it| (it.cases[0].name.as_str(), which_cases(it, "case")));
        cause::draw_with_reruns(&mut page, view, first);
    } else if failures.is_empty() {
        let style = if record.outcome() == Outcome::Passed { GOOD } else { BAD };
        page.say(style.bold(), summary(record));
    }
    let mut remaining = failures.iter().peekable();
    // The smallest input has stood in for the first failure.
    remaining.next_if(|_| {
        record.smallest.is_some() && record.diagnoses.is_empty() && !is_asked_in_full(view)
    });
    let suspects = suspects::beside(view, &failures);
    let room = LINES_FOR_FAILURES.saturating_sub(suspects.lines()).max(1);
    let has_room = |page: &Page| record.smallest.is_none() && page.lines() < room;
    while let Some(failure) = remaining.next_if(|_| is_asked_in_full(view) || has_room(&page)) {
        in_full(&mut page, view, failure);
    }
    page.insert(suspects);
    let brief: Vec<&Alike<'_>> = remaining.collect();
    in_brief(&mut page, &brief);
    let told = &failures[..failures.len() - brief.len().saturating_sub(BRIEF_FAILURES)];
    let told: Vec<_> = told.iter().map(|failure| &failure.explanation.cause).collect();
    rules::draw(&mut page, view, &told);
    if let Some(bonus) = unexplained.first()
        && failures.is_empty()
        && !has_cause
    {
        let name = &bonus.cases[0].name;
        page.section(NOTICE, format!("For extra credit, start with the bonus case \"{name}\":"));
        command(&mut page, view, name);
    }
    page.gap();
    record.notes.iter().for_each(|note| page.paragraph("Note: ", PLAIN, words::note(note)));
    let mut reviews = Vec::from_iter(record.review.iter().map(|reason| match reason {
        // The blocker, or the case of a lab's program, has given this reason already.
        Review::Unusable(_) => "Marked for review.".to_owned(),
        _ => format!("Marked for review: {}", words::review(reason)),
    }));
    reviews.dedup();
    reviews.iter().for_each(|sentence| page.say(NOTICE, sentence));
    scores::draw(&mut page, record, view.is_verbose);
    page.finish()
}

/// One explanation on its own, without colour.
pub fn plain(explanation: &Explanation) -> String {
    plain_under(&words::sentence(&explanation.cause), explanation)
}

/// The smallest input on its own, without colour. It `is_named` if a diagnosis goes before it.
pub fn plain_smallest(smallest: &Smallest, is_named: bool) -> String {
    plain_under(&words::smallest(smallest, is_named), &smallest.explanation)
}

fn plain_under(sentence: &str, explanation: &Explanation) -> String {
    let mut page = Page::default();
    page.say(PLAIN, sentence);
    explanation::draw(&mut page, explanation, Room::More);
    anstream::adapter::strip_str(page.finish().trim_end()).to_string()
}

/// The opening sentence when there is no required case to explain.
fn summary(record: &Record) -> String {
    let failures = || record.cases.iter().filter(|case| case.verdict != Verdict::Passed);
    let failed = failures().filter(|case| !case.bonus).count();
    let cases = match (failures().filter(|case| case.bonus).count(), record.cases.len()) {
        (bonus, all) if bonus == all => return "No bonus case passed.".to_owned(),
        (0, 1) => "The case passed".to_owned(),
        (0, all) => format!("All {all} cases passed"),
        _ => "Every required case passed".to_owned(),
    };
    match (failed, record.broken_rules().count()) {
        (0, 0) => format!("{cases}."),
        (0, broken) => format!("{cases}, but your code breaks {}.", count(broken, "source rule")),
        _ => format!(
            "Your program failed {}, whose input and output are not shown.",
            count(failed, "hidden case")
        ),
    }
}

/// The first case's name, and how many are like it. `noun` is `case`, with or without a capital.
fn which_cases(failure: &Alike<'_>, noun: &str) -> String {
    let noun = if failure.cases[0].bonus { "Bonus case" } else { noun };
    format!("{noun} \"{}\"{}", failure.cases[0].name, words::more_like_it(failure.cases.len()))
}

fn in_full(page: &mut Page, view: &View, failure: &Alike<'_>) {
    if page.lines() > 0 {
        page.gap();
        page.line(&[(FAINT, &"-".repeat(COLUMNS / 2))]);
    }
    let style = if failure.cases[0].bonus { NOTICE } else { BAD };
    page.say(style.bold(), words::sentence(&failure.explanation.cause));
    page.say(PLAIN, format!("{}.", which_cases(failure, "Case")));
    let room = if is_asked_in_full(view) { Room::All } else { Room::Little };
    explanation::draw(page, failure.explanation, room);
    page.line(&[(PLAIN, "Run this case again:")]);
    command(page, view, &failure.cases[0].name);
}

fn in_brief(page: &mut Page, failures: &[&Alike<'_>]) {
    if failures.is_empty() {
        return;
    }
    page.gap();
    page.line(&[(BOLD, "Other failures"), (PLAIN, " (--verbose shows them in full):")]);
    for failure in failures.iter().take(BRIEF_FAILURES) {
        page.item(words::sentence(&failure.explanation.cause));
        page.paragraph("  ", FAINT, format!("{}.", which_cases(failure, "Case")));
    }
    let rest: usize = failures.iter().skip(BRIEF_FAILURES).map(|failure| failure.cases.len()).sum();
    if rest > 0 {
        page.item(format!("And {}.", count(rest, "more case")));
    }
}
