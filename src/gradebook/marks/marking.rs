//! What all the markers' rows about one student come to.

use super::mark::{Mark, PART_CREDIT, REVIEW, SCORE};
use crate::model::{Criterion, Delta, Points};
use crate::text::listed;

/// A mark, with all that is needed to show it.
#[derive(Clone, Debug)]
pub struct Remark {
    pub marker: String,
    pub mark: Mark,
    /// Its item's text, and then its comment.
    pub text: String,
    pub points: Option<Delta>,
    /// Whether what it was made on has changed since.
    pub is_stale: bool,
}

/// How a student did on one criterion. `results.json` shows these fields.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Judged {
    pub name: String,
    pub max_score: Points,
    pub bonus: bool,
    /// This is `None` if it is yet to be marked, or its markers disagree.
    pub score: Option<Points>,
}

/// All that was decided by hand about one student.
#[derive(Clone, Debug, Default)]
pub struct Marking {
    pub criteria: Vec<Judged>,
    /// What the student is told. Where markers agree, only the first one's points are among it.
    pub remarks: Vec<Remark>,
    /// The criteria that need a row, and have none.
    pub unmarked: Vec<String>,
    /// A sentence for each thing on which markers disagree.
    pub disputes: Vec<String>,
    /// The markers who saw other code than is there now, unless somebody has reviewed it since.
    pub stale: Vec<String>,
    pub(in crate::gradebook) part_credit: Option<Delta>,
    pub(in crate::gradebook) set_score: Option<Points>,
    pub(in crate::gradebook) settles: bool,
}

impl Remark {
    pub(super) fn of(marker: &str, mark: &Mark, rubric: &[Criterion], is_stale: bool) -> Self {
        let item = mark.item(rubric).map_or("", |item| &item.text);
        let text = format!("{item}\n{}", mark.comment).trim().to_owned();
        Self {
            marker: marker.into(),
            mark: mark.clone(),
            text,
            points: mark.worth(rubric),
            is_stale,
        }
    }

    /// Where it points, such as `main.c, line 14`.
    pub fn place(&self) -> Option<String> {
        let Mark { file, line, .. } = &self.mark;
        let line = line.map(|line| format!(", line {line}")).unwrap_or_default();
        let when = if self.is_stale { " of an earlier version" } else { "" };
        (!file.is_empty()).then(|| format!("{file}{line}{when}"))
    }

    /// The points that it adds or takes off, unless that is nothing.
    pub fn change(&self) -> Option<Delta> {
        self.points.filter(|points| *points != Delta::ZERO && self.mark.criterion != SCORE)
    }

    /// The grade that it sets, if it sets one.
    pub fn score(&self) -> Option<Points> {
        self.points.filter(|_| self.mark.criterion == SCORE).map(|it| Points::ZERO.changed(it))
    }

    /// What it says and costs, on one line.
    pub fn in_brief(&self) -> String {
        let bracketed = |points: Delta| {
            if self.text.is_empty() { points.to_string() } else { format!("({points})") }
        };
        let change = self.change().map(bracketed);
        Vec::from_iter(self.text.split_whitespace().chain(change.as_deref())).join(" ")
    }
}

impl Marking {
    /// `remarks` has each marker's together.
    pub fn of(rubric: &[Criterion], remarks: &[Remark]) -> Self {
        let mut marking = Self::default();
        for criterion @ Criterion { name, points, bonus, .. } in rubric {
            let agreed = marking.agreed(name, remarks, |sum| criterion.start().changed(sum));
            let has_rows = remarks.iter().any(|it| it.mark.criterion == *name);
            marking.unmarked.extend((!has_rows && !bonus).then(|| name.clone()));
            let score = agreed.or((!has_rows && *bonus).then_some(Points::ZERO));
            let (name, max_score, bonus) = (name.clone(), *points, *bonus);
            marking.criteria.push(Judged { name, max_score, bonus, score });
        }
        marking.part_credit = marking.agreed(PART_CREDIT, remarks, |sum| sum);
        marking.set_score = marking.agreed(SCORE, remarks, |sum| Points::ZERO.changed(sum));
        marking.settles = remarks.iter().any(|it| it.mark.criterion == REVIEW && !it.is_stale);
        let are_free = |it: &&Remark| ["", REVIEW].contains(&&*it.mark.criterion);
        remarks.iter().filter(are_free).for_each(|remark| marking.tell(remark.clone()));
        let stale = remarks
            .iter()
            .filter(|it| it.is_stale && it.mark.criterion != REVIEW && !marking.settles);
        marking.stale = stale.map(|it| it.marker.clone()).collect();
        marking.stale.dedup();
        marking
    }

    /// The `total` on which all who have rows under `name` agree.
    fn agreed<T: PartialEq + ToString>(
        &mut self,
        name: &str,
        remarks: &[Remark],
        total: impl Fn(Delta) -> T,
    ) -> Option<T> {
        let under = Vec::from_iter(remarks.iter().filter(|it| it.mark.criterion == name));
        let total = |rows: &[&Remark]| total(rows.iter().filter_map(|it| it.points).sum());
        let by_marker = || under.chunk_by(|one, other| one.marker == other.marker);
        let first = by_marker().next()?;
        if by_marker().any(|rows| total(rows) != total(first)) {
            let said =
                |rows: &[&Remark]| format!("{} gives {}", rows[0].marker, total(rows).to_string());
            let (name, said) =
                (name.trim_matches(['(', ')']), listed(by_marker().map(said), "and"));
            self.disputes.push(format!("The markers disagree on {name}: {said}."));
            return None;
        }
        let says_something = |it: &&&Remark| !it.text.is_empty() || it.change().is_some();
        self.remarks.extend(first.iter().filter(says_something).map(|it| (*it).clone()));
        for remark in under[first.len()..].iter().filter(|it| !it.mark.comment.is_empty()) {
            self.tell(Remark { points: None, ..(*remark).clone() });
        }
        Some(total(first))
    }

    /// Adds a remark that costs nothing, unless it has been made already.
    fn tell(&mut self, new: Remark) {
        let is_same = |old: &Remark| old.text == new.text && old.place() == new.place();
        if !new.text.is_empty() && !self.remarks.iter().any(is_same) {
            self.remarks.push(new);
        }
    }

    /// The points of the criteria that have been decided.
    pub fn total(&self) -> Points {
        self.criteria.iter().filter_map(|it| it.score).sum()
    }

    pub fn remarks_on<'a>(&'a self, criterion: &'a Judged) -> impl Iterator<Item = &'a Remark> {
        self.remarks.iter().filter(|it| it.mark.criterion == criterion.name)
    }

    /// The remarks that are under no criterion of the rubric.
    pub fn comments(&self) -> impl Iterator<Item = &Remark> {
        self.remarks
            .iter()
            .filter(|it| self.criteria.iter().all(|each| each.name != it.mark.criterion))
    }

    /// The rubric and the comments as plain text, with a line for each.
    pub fn lines(&self) -> Vec<String> {
        let item = |remark: &Remark| match remark.place() {
            Some(place) => format!("* {place}: {}", remark.in_brief()),
            None => format!("* {}", remark.in_brief()),
        };
        let mut lines = Vec::new();
        for criterion in &self.criteria {
            let bonus = if criterion.bonus { " (bonus)" } else { "" };
            lines.push(format!("{}{bonus}: {}", criterion.name, criterion.fraction()));
            lines.extend(self.remarks_on(criterion).map(item));
        }
        lines.extend(self.comments().next().map(|_| "Comments:".to_owned()));
        lines.extend(self.comments().map(item));
        lines
    }
}

impl Judged {
    pub fn fraction(&self) -> String {
        self.score.map_or_else(|| "no mark".into(), |it| format!("{it} / {}", self.max_score))
    }
}
