//! Where one submission stands: the little that is kept in memory for each.

use derive_more::Display;

use super::graded::Graded;
use super::layout::page;
use super::manifest::Submitter;
use super::moves::{Announced, Mark};
use crate::gradebook::{Grade, Terms};
use crate::intake::download::{Entry, Student};
use crate::model::Delta;
use crate::record::{Outcome, Record};
use crate::report::{html, words};
use crate::stop::unless_it_panics;

/// The `status` of a submission in a class's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[display(rename_all = "kebab-case")]
pub enum State {
    Graded,
    /// A person should look.
    Review,
    /// The grader failed, so there is no grade yet.
    Incomplete,
}

/// One submission's final grade, and what the staff must know about it.
pub struct Standing<'a> {
    pub entry: &'a Entry,
    pub grade: Grade,
    pub state: State,
    /// Every reason for a person to look, the gravest first, apart from what is left to mark.
    pub attention: Vec<String>,
    /// The grade that the staff saw last, if it has moved since.
    pub moved_from: Option<Mark>,
    /// The path of its page from the output folder.
    pub page: String,
    /// A few sentences on the program, which its student may read.
    pub(super) gist: Vec<String>,
}

impl<'a> Standing<'a> {
    pub(super) fn of(
        submitter: &Submitter<'a>,
        graded: &Graded,
        terms: &Terms,
        announced: &mut Announced,
    ) -> Self {
        let (entry, record) = (submitter.entry, &graded.record);
        let grade = terms.grade(entry, &graded.work());
        let is_incomplete = record.outcome() == Outcome::Incomplete;
        let mut attention = words::attention(record, grade.is_settled);
        attention.extend_from_slice(&grade.attention);
        let state = match attention[..] {
            _ if is_incomplete => State::Incomplete,
            [] if grade.left_to_mark().is_none() => State::Graded,
            _ => State::Review,
        };
        let mark = Mark { score: grade.score, max_score: grade.max_score };
        let moved_from = (!is_incomplete).then(|| announced.note(&entry.key, mark)).flatten();
        let (page, gist) = (page(&submitter.stem), Vec::new());
        Self { entry, grade, state, attention, moved_from, page, gist }
    }

    /// All that stands between it and being done.
    pub(super) fn reasons(&self) -> Vec<String> {
        self.attention.iter().cloned().chain(self.grade.left_to_mark()).collect()
    }

    pub fn mark(&self) -> Mark {
        Mark { score: self.grade.score, max_score: self.grade.max_score }
    }

    /// What identifies each student who gets this grade, and their name.
    pub(super) fn members(&self) -> impl Iterator<Item = (String, String)> {
        let Entry { key, name, students, .. } = self.entry;
        students.iter().map(move |student| {
            let Student { name: own_name, id, login, email } = student;
            let known_as = [id, login, email, own_name].into_iter().find_map(Option::as_ref);
            match students.len() {
                1 => (key.clone(), name.clone()),
                _ => (known_as.unwrap_or(key).clone(), own_name.as_ref().unwrap_or(name).clone()),
            }
        })
    }

    pub(super) fn row(&self, record: &Record) -> html::Row {
        let Self { entry, grade, .. } = self;
        let late = grade.late_by.as_ref().map(|late_by| match grade.late_penalty.thousandths() {
            0 => format!("{late_by} late"),
            _ => format!("{late_by} late, -{}", grade.late_penalty),
        });
        let adjusted =
            (grade.adjustment != 0.0).then(|| format!("adjusted, {:+}", grade.adjustment));
        let credited = (grade.part_credit != Delta::ZERO)
            .then(|| format!("part credit, {}", grade.part_credit));
        let commit = entry.commit.as_ref().map(|id| format!("commit {id:.12}"));
        let former = self.moved_from.map(|mark| mark.score);
        html::Row {
            name: entry.name.clone(),
            id: entry.key.clone(),
            page: self.page.clone(),
            summary: unless_it_panics(|| html::Summary::of(record)).unwrap_or_default(),
            grade: grade.score,
            is_set_by_hand: grade.is_set_by_hand,
            has_marks: !grade.marking.criteria.is_empty() || credited.is_some(),
            is_settled: grade.is_settled,
            moved_from: former.filter(|score| *score != grade.score),
            attention: self.reasons(),
            remarks: [late, credited, adjusted, commit].into_iter().flatten().collect(),
        }
    }
}
