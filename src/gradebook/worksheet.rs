//! What Moodle's grading worksheet says of each student's work, in any language.
//!
//! Its columns keep one order: who it is, the status, three dates if anyone has an override, the
//! group, the grade, its maximum or scale, and then the times of the work and of the grade.

use std::collections::BTreeMap;

use regex::regex;

use super::identity::{column, words};
use super::layout::Layout;
use super::roster::Roster;
use super::sheet::Row;
use crate::intake::time::Written;

const STATUS: [&str; 12] = [
    "status",
    "statut",
    "estado",
    "estatus",
    "stato",
    "estat",
    "stav",
    "tila",
    "durum",
    "статус",
    "状态",
    "ステータス",
];
const HANDED_IN: [&str; 4] = [
    "lastmodifiedsubmission",
    "zuletztgeandertabgabe",
    "dernieremodificationtravailremis",
    "ultimamodificacionentrega",
];
const DRAFT: [&str; 8] =
    ["draft", "entwurf", "brouillon", "borrador", "rascunho", "bozza", "concept", "utkast"];

/// The columns that say when work came and when it was due.
pub struct Worksheet<'a> {
    roster: &'a Roster,
    status: Option<usize>,
    due: Option<usize>,
    pub handed_in: Option<usize>,
}

/// The deadline that one row gives its student.
pub enum ListedDeadline {
    Extension(Written),
    /// The row's due date, which an override may have changed.
    Due(Written),
    /// The due date is empty: there is none for this student, or none for the assignment.
    Blank,
    /// There is a date, but it cannot be read.
    Unreadable,
}

/// Whether a text holds a date, even one that cannot be read.
fn is_dated(text: &str) -> bool {
    let has_time = regex!(r"\s\D*\d{1,2}[:.h時时]\s?\d\d").is_match(text);
    has_time && has_year(text) || text.parse::<Written>().is_ok()
}

fn has_year(text: &str) -> bool {
    regex!(r"(^|\D)\d{4}(\D|$)").is_match(text)
}

/// The remarks of a status: the state of the work, and then its lateness, extension and the like.
fn remarks(status: &str) -> impl Iterator<Item = &str> {
    status.lines().flat_map(|line| line.split(" - ")).map(str::trim)
}

fn is_only_a_date(cell: &str) -> bool {
    is_dated(cell) && remarks(cell).count() == 1
}

fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "-")
}

impl<'a> Worksheet<'a> {
    /// An edited worksheet may no longer look like Moodle's, yet keep its headings.
    pub fn of(roster: &'a Roster) -> Option<Self> {
        let (header, grades) = (&roster.sheet.header, roster.column);
        let headed = column(header, &HANDED_IN);
        if roster.layout != Layout::Moodle && headed.is_none() {
            return None;
        }
        let cells = |at: usize| roster.sound().map(move |student| roster.row(student).get(at));
        let takes_dates = |at: &usize| cells(*at).all(|it| is_blank(it) || is_only_a_date(it));
        let has_dates = |at: &usize| cells(*at).any(is_only_a_date);
        let before_dates = || {
            let first = (1..grades).find(has_dates)?;
            (1..first).rfind(|at| !takes_dates(at))
        };
        let status = column(header, &STATUS)
            .or_else(before_dates)
            .or_else(|| (1..grades).find(|at| cells(*at).any(is_dated)));
        let has_overrides = |status: &usize| {
            status + 3 < grades && [1, 3].iter().all(|offset| takes_dates(&(status + offset)))
        };
        let due = column(header, &["duedate"]).or(status.filter(has_overrides).map(|at| at + 2));
        // With the time of the grade after it, this cannot be that time.
        let is_time = |at: &usize| has_dates(at) || cells(*at).all(|cell| cell == "-");
        let mut times = (grades + 2..header.cells.len()).filter(is_time);
        let handed_in = headed.or(times.next().filter(|_| times.next().is_some()));
        Some(Self { roster, status, due, handed_in })
    }

    /// `None` if the worksheet says nothing of it.
    pub fn deadline(&self, row: &Row) -> Option<ListedDeadline> {
        let read = |text: &str, kind: fn(Written) -> ListedDeadline| {
            Some(text.parse().map_or(ListedDeadline::Unreadable, kind))
        };
        // Only an extension puts a date in the status.
        let is_extension = |remark: &&str| {
            has_year(remark) || is_dated(remark) || remark.to_lowercase().contains("extension")
        };
        if let Some(remark) = row.filled(self.status).and_then(|it| remarks(it).find(is_extension))
        {
            return read(remark.rsplit(": ").next()?, ListedDeadline::Extension);
        }
        match self.due.map(|at| row.get(at)) {
            Some(cell) if is_blank(cell) => Some(ListedDeadline::Blank),
            Some(cell) => read(cell, ListedDeadline::Due),
            // Columns have been removed, so any date before the grade could be the due date.
            None => (row.cells.iter().take(self.roster.column).any(|cell| is_only_a_date(cell)))
                .then_some(ListedDeadline::Unreadable),
        }
    }
}

/// The state of the work in each row whose work is in the download, but was not handed in. In a
/// language unknown, that is any state but the commonest.
pub fn unsubmitted(roster: &Roster) -> BTreeMap<usize, &str> {
    let status = Worksheet::of(roster).and_then(|worksheet| worksheet.status);
    let with_work = roster.sound().filter(|student| student.entry.is_some());
    let mut states: BTreeMap<usize, &str> = with_work
        .filter_map(|it| Some((it.row, remarks(roster.row(it).filled(status)?).next()?)))
        .collect();
    let is_draft = |state: &str| words(state).iter().any(|word| DRAFT.contains(&word.as_str()));
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for state in states.values().filter(|state| !is_draft(state)) {
        *counts.entry(state).or_default() += 1;
    }
    let most = counts.values().max();
    states.retain(|_, state| is_draft(state) || counts.get(state) < most);
    states
}

/// Whether the grades are words from a list, which stands in the place of the maximum.
pub fn has_scale(roster: &Roster) -> bool {
    let next = roster.column + 1;
    let is_list = roster.sound().all(|student| roster.row(student).get(next).contains('\n'));
    roster.layout == Layout::Moodle
        && (is_list || words(roster.sheet.header.get(next)) == ["scale"])
}

/// A name without what Moodle drops from the names of files. It turns `&` into `&amp;` first.
pub fn as_in_file_names(name: &str) -> String {
    let kept = regex!(r#"&?amp;|[&<>"`|':\\/]"#).replace_all(name, "");
    kept.replace('_', " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The column for comments. In any language it is the last, and follows the time of the grade.
pub fn comments_column(roster: &Roster) -> Option<usize> {
    let (header, rows) = (&roster.sheet.header, || roster.sound().map(|it| roster.row(it)));
    let is_time = |at: usize| rows().all(|row| row.get(at) == "-" || is_only_a_date(row.get(at)));
    let is_it = |at: &usize| *at > roster.column + 3 && is_time(at - 1) && !is_time(*at);
    column(header, &["feedbackcomments"]).or(Some(header.cells.len() - 1).filter(is_it))
}
