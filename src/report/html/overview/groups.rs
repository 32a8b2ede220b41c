//! The students who share something: a reason for attention, or a cause of lost points.

use std::cmp::Reverse;

use super::roster::{Overview, Row};
use super::summary::{Cell, FirstFailure, Summary};
use crate::model::MistakeKind;
use crate::report::alike::grouped;
use crate::report::html::document::shortened;
use crate::report::words;
use crate::text::count;

/// A reason for attention can list a student's files, of which there may be many.
const LONGEST_HEADING: usize = 600;

/// Some students, and what they have in common.
pub struct Group {
    pub heading: String,
    pub tag: &'static str,
    pub detail: String,
    /// Places among the overview's rows.
    pub members: Vec<usize>,
    /// Whether the suspect lines of the members are shown beside their names.
    pub has_lines: bool,
    /// The id of the rule that they break, if that is what they share.
    pub rule: Option<String>,
}

impl Group {
    fn new(heading: String, tag: &'static str, members: Vec<usize>) -> Self {
        Self { heading, tag, detail: String::new(), members, has_lines: false, rule: None }
    }

    /// The members, as the page's script reads them.
    pub fn list(&self) -> String {
        self.members.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
    }
}

/// Groups the students by the key of each key and heading that `of` gives for them.
fn sharing<'a, I: Iterator<Item = (&'a str, &'a str)>>(
    overview: &'a Overview,
    tag: &'static str,
    of: impl Fn(&'a Row) -> I,
) -> impl Iterator<Item = (&'a str, Group)> {
    let rows = overview.rows.iter().enumerate();
    let all = rows.flat_map(|(member, row)| of(row).map(move |item| (member, item)));
    let group = move |items: Vec<(usize, (&'a str, &str))>| {
        let mut members: Vec<usize> = items.iter().map(|(member, _)| *member).collect();
        members.dedup();
        let (_, (key, heading)) = items[0];
        (key, Group::new(shortened(heading, LONGEST_HEADING), tag, members))
    };
    grouped(all, |(_, (key, _))| *key).into_iter().map(group)
}

fn pairs(items: &[(String, String)]) -> impl Iterator<Item = (&str, &str)> {
    items.iter().map(|(id, words)| (id.as_str(), words.as_str()))
}

/// The reasons for attention. Those with no grade come first, since nothing can be uploaded for them.
pub fn attention(overview: &Overview) -> Vec<Group> {
    let reasons = sharing(overview, "", |row| row.reasons().into_iter().map(|why| (why, why)));
    let mut groups = Vec::from_iter(reasons.map(|(_, group)| group));
    for group in &mut groups {
        if group.members.iter().all(|member| overview.rows[*member].grade.is_none()) {
            group.tag = "no grade";
        }
    }
    groups.sort_by_key(|group| (group.tag.is_empty(), Reverse(group.members.len())));
    groups
}

/// The causes of lost points, the largest first. A student is grouped by named mistakes, or else by
/// the kind of their mistake, or else by their failures.
pub fn causes(overview: &Overview) -> Vec<Group> {
    let named = sharing(overview, "named mistake", |row| pairs(&row.summary.mistakes));
    let mut groups = Vec::from_iter(named.map(|(_, group)| group));
    for Group { heading, members, .. } in &mut groups {
        *heading =
            format!("{} as if {heading}", if members.len() == 1 { "behaves" } else { "behave" });
    }
    groups.extend(by_kind(overview));
    groups.extend(by_failures(overview));
    for Group { members, has_lines, .. } in &mut groups {
        *has_lines = members.iter().any(|it| overview.rows[*it].summary.suspicion.is_some());
    }
    let broken = sharing(overview, "broken rule", |row| pairs(&row.summary.rules));
    groups.extend(broken.map(|(id, group)| Group { rule: Some(id.to_owned()), ..group }));
    groups.sort_by_key(|group| Reverse(group.members.len()));
    groups
}

fn by_kind(overview: &Overview) -> Vec<Group> {
    let summaries = overview.rows.iter().map(|row| &row.summary).enumerate();
    let known = summaries.filter_map(|(member, it)| Some((member, it, it.unnamed_kind()?)));
    let group = |students: Vec<(usize, &Summary, MistakeKind)>| {
        let (_, _, kind) = students[0];
        let tag = if kind.is_of_format() { "slip of format" } else { "suspected" };
        let members = students.iter().map(|it| it.0).collect();
        let failures = students.iter().filter_map(|it| it.1.first_failure.as_ref());
        let detail = if kind.is_of_format() { feedback(failures) } else { String::new() };
        Group { detail, ..Group::new(words::mistake(kind).heading.to_owned(), tag, members) }
    };
    grouped(known, |(_, _, kind)| *kind).into_iter().map(group).collect()
}

/// A student whose mistake has neither a name nor a kind.
struct Failing<'a> {
    member: usize,
    first: &'a FirstFailure,
    /// How each required case ended.
    cells: Vec<Cell>,
}

fn by_failures(overview: &Overview) -> Vec<Group> {
    let failing = overview.rows.iter().enumerate().filter_map(|(member, Row { summary, .. })| {
        let (Some(first), [], None) = (&summary.first_failure, &summary.mistakes[..], summary.kind)
        else {
            return None;
        };
        let required = summary.cells.iter().zip(&overview.cases).filter(|(_, case)| !case.bonus);
        Some(Failing { member, first, cells: required.map(|(cell, _)| *cell).collect() })
    });
    let groups = grouped(failing, |each| (each.cells.clone(), each.first.likeness));
    let (identical, alone): (Vec<_>, Vec<_>) = groups.into_iter().partition(|it| it.len() > 1);
    // Two mistakes each make most programs unique, but many of those still share the first.
    let begin_alike =
        grouped(alone.into_iter().flatten(), |each| (each.first.case, each.first.likeness));
    identical.iter().chain(&begin_alike).map(|group| described(overview, group)).collect()
}

fn described(overview: &Overview, students: &[Failing<'_>]) -> Group {
    let Failing { first, cells, .. } = &students[0];
    let members = students.iter().map(|each| each.member).collect();
    let Some(case) = first.case.and_then(|case| overview.cases.get(case)) else {
        let heading = "the program does not build".to_owned();
        return Group::new(heading, "", members);
    };
    let failed = cells.iter().filter(|cell| cell.is_failure()).count();
    let name = format!("“{}”", case.name);
    let cases = match failed {
        0 | 1 => format!("only {name}"),
        _ => format!("{name} and {}", count(failed - 1, "other case")),
    };
    let (heading, tag) = match students {
        [_] => (format!("fails {cases}"), ""),
        _ if students.iter().all(|each| each.cells == *cells) => {
            (format!("fail {cases}"), "identical failures")
        }
        _ => (format!("first fail at {name}"), "same first failure"),
    };
    let detail = feedback(students.iter().map(|each| each.first));
    Group { detail, ..Group::new(heading, tag, members) }
}

/// What some students were told of their first `failures`.
fn feedback<'a>(mut failures: impl Iterator<Item = &'a FirstFailure>) -> String {
    match failures.next().map_or("", |first| &first.sentence) {
        "" => String::new(),
        sentence if failures.all(|each| each.sentence == sentence) => {
            format!("Their feedback: {sentence}")
        }
        sentence => format!("The first one's feedback: {sentence}"),
    }
}
