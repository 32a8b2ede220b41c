//! One row of a marks file.

use serde::{Deserialize, Serialize};

use crate::gradebook::sheet::number;
use crate::model::{Criterion, Delta, Item, Points};
use crate::text::{folded, listed};

/// In the place of a criterion, this gives back some of what the cases and rules cost.
pub const PART_CREDIT: &str = "(part credit)";
/// In the place of a criterion, this sets the grade.
pub const SCORE: &str = "(score)";
/// In the place of a criterion, this says that a person has looked, and that the grade stands.
pub const REVIEW: &str = "(review)";

/// One thing that a marker has said of a student. An empty text is an empty cell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mark {
    pub criterion: String,
    pub item: String,
    pub points: Option<Delta>,
    pub file: String,
    pub line: Option<usize>,
    pub comment: String,
    /// The version of the student's work that the marker saw.
    pub code: String,
}

impl Mark {
    /// The mark with the rubric's own spellings, or else what is wrong with it.
    pub(super) fn checked(mut self, rubric: &[Criterion]) -> Result<Self, String> {
        self.comment = self.comment.trim().replace("\r\n", "\n").replace('\r', "\n");
        if !self.criterion.is_empty() {
            let own = [PART_CREDIT, SCORE, REVIEW];
            let names = Vec::from_iter(rubric.iter().map(|it| &*it.name).chain(own));
            self.criterion = spelled(&self.criterion, &names, "there is no criterion")?;
        }
        let criterion = rubric.iter().find(|it| it.name == self.criterion);
        if let Some(Criterion { name, items, .. }) = criterion.filter(|_| !self.item.is_empty()) {
            let ids = Vec::from_iter(items.iter().map(|item| &*item.id));
            self.item = spelled(&self.item, &ids, &format!("{name} has no item"))?;
        }
        let problem = match (&*self.criterion, self.points) {
            _ if criterion.is_none() && !self.item.is_empty() => "an item needs its criterion",
            (_, Some(_)) if !self.item.is_empty() => "give either an item or points, not both",
            ("", Some(_)) => "points need a criterion, which can be (part credit) or (score)",
            (REVIEW, Some(_)) => "(review) takes no points; to set the grade, use (score)",
            (PART_CREDIT | SCORE, None) => "the points are missing",
            (SCORE, Some(score)) if score < Delta::ZERO => "a score cannot be negative",
            _ if self.line.is_some() && self.file.is_empty() => "a line needs its file",
            // An unquoted `-0,5` spills into the next cell.
            (_, Some(_)) if self.file.parse::<u32>().is_ok() => {
                "the file is just a number; if that is a decimal, write it with a point"
            }
            _ => return Ok(self),
        };
        Err(problem.to_owned())
    }

    pub(super) fn item<'a>(&self, rubric: &'a [Criterion]) -> Option<&'a Item> {
        let criterion = rubric.iter().find(|it| it.name == self.criterion)?;
        criterion.items.iter().find(|item| item.id == self.item)
    }

    /// Its own points, or else those that its item has now.
    pub(super) fn worth(&self, rubric: &[Criterion]) -> Option<Delta> {
        self.points.or_else(|| Some(self.item(rubric)?.points))
    }

    /// Whether it gives new points for the same thing as `old`, and so takes its place.
    pub(super) fn corrects(&self, old: &Self) -> bool {
        let has_points = self.points.is_some() && old.points.is_some();
        let reason = |it: &Self| {
            (it.criterion != SCORE)
                .then(|| (it.comment.trim().to_owned(), it.file.clone(), it.line))
        };
        has_points && self.criterion == old.criterion && reason(self) == reason(old)
    }

    /// What it adds to a marker's `others`, if anything. An item that they have already is not
    /// charged again, but its comment is kept.
    pub(super) fn beside<'a>(
        mut self,
        others: impl Iterator<Item = &'a Self> + Clone,
    ) -> Option<Self> {
        let is_same_item =
            |other: &Self| other.criterion == self.criterion && other.item == self.item;
        let is_new = |mark: &Self| others.clone().all(|other| other != mark);
        if is_new(&self) && !self.item.is_empty() && others.clone().any(is_same_item) {
            (self.criterion, self.item) = Default::default();
            if self.comment.is_empty() {
                return None;
            }
        }
        is_new(&self).then_some(self)
    }
}

/// Fails if one marker's rows about a student cannot all hold. The error has the row to blame.
pub(super) fn check_together<'a, T>(
    rows: &'a [(T, Mark)],
    rubric: &[Criterion],
) -> Result<(), (&'a T, String)> {
    let under = |name: &str| Vec::from_iter(rows.iter().filter(|(_, it)| it.criterion == name));
    if let Some((row, _)) = under(SCORE).get(1) {
        return Err((row, "an earlier row also sets this student's score".to_owned()));
    }
    for criterion @ Criterion { name, points, .. } in rubric {
        let rows = under(name);
        let worth = |(_, mark): &&(T, Mark)| mark.worth(rubric).unwrap_or_default();
        let total: Points = criterion.start().changed(rows.iter().map(worth).sum());
        if let Some((row, _)) = rows.iter().rfind(|it| total > *points && worth(it) > Delta::ZERO) {
            let advice = if criterion.bonus { "" } else { "; a deduction is negative, as -1" };
            return Err((row, format!("{name} comes to {total}, but is out of {points}{advice}")));
        }
    }
    Ok(())
}

/// The one of `names` that `text` is, after whatever a spreadsheet did to it.
fn spelled(text: &str, names: &[&str], lack: &str) -> Result<String, String> {
    let exact = names.iter().find(|name| **name == text || folded(name) == folded(text));
    let as_number = || {
        let mut equal =
            names.iter().filter(|it| number(it).is_some_and(|it| Some(it) == number(text)));
        equal.next().filter(|_| equal.next().is_none())
    };
    exact.or_else(as_number).map(|name| (*name).to_owned()).ok_or_else(|| match names {
        [] => format!("{lack} \"{text}\""),
        _ => format!("{lack} \"{text}\"; use {}", listed(names, "or")),
    })
}
