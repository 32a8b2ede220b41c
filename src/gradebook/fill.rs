//! Writes the grades into an LMS's gradebook.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::comments;
use super::grade::Grade;
use super::identity::some_of;
use super::layout::{Layout, is_excused};
use super::roster::{ListedStudent, Roster};
use super::sheet::number;
use super::worksheet;
use crate::intake::download::Entry;
use crate::model::Points;

/// An LMS's gradebook with the grades in it.
pub struct Filled {
    pub file_name: String,
    pub bytes: Vec<u8>,
    /// How many rows got a grade.
    pub filled: usize,
    pub without_submission: Vec<String>,
    pub without_row: Vec<String>,
    pub warnings: Vec<String>,
}

/// What one entry gets back.
pub struct Returned<'a> {
    pub entry: &'a Entry,
    pub grade: &'a Grade,
    /// A few sentences on the program, which its student may read.
    pub gist: &'a [String],
}

/// A roster whose rows are matched to entries, and so is ready to take grades.
pub struct Gradebook {
    pub roster: Roster,
    /// The key of each entry, by the index that the roster knows it by.
    pub keys: Vec<String>,
    pub scales: bool,
}

impl Gradebook {
    /// Where a row has lost its own, it is that of the others.
    fn maximum_as_written(&self, student: &ListedStudent) -> Option<String> {
        let Roster { sheet, layout, column, .. } = &self.roster;
        let mut students = [student].into_iter().chain(self.roster.sound());
        students.find_map(|student| layout.maximum(sheet, self.roster.row(student), *column))
    }

    fn maximum(&self, student: &ListedStudent) -> Option<Points> {
        let maximum = Points::from_number(number(&self.maximum_as_written(student)?)?).ok();
        maximum.filter(|maximum| *maximum > Points::ZERO)
    }

    /// The maximum of its column, as the first row has it.
    pub fn usual_maximum(&self) -> Option<Points> {
        self.maximum(self.roster.sound().next()?)
    }

    /// The `maximum` of a row, if scores out of `max_score` are scaled to it.
    pub fn scale(&self, max_score: Points, maximum: Option<Points>) -> Option<Points> {
        maximum.filter(|_| self.scales && max_score > Points::ZERO)
    }

    /// What is written for `score` in a row with this `maximum`, and what to say if it is above that.
    pub fn recorded(
        &self,
        mut score: Points,
        max_score: Points,
        maximum: Option<Points>,
    ) -> (Points, Option<&'static str>) {
        if let Some(maximum) = self.scale(max_score, maximum) {
            score = score.scaled(maximum.thousandths(), max_score.thousandths());
        }
        let (score, remark) = match (maximum.filter(|maximum| score > *maximum), self.roster.layout)
        {
            (Some(maximum), Layout::Moodle) => (
                maximum,
                Some("Moodle skips a grade above its maximum, so the maximum was written"),
            ),
            (Some(_), Layout::Brightspace) => (
                score,
                Some("Brightspace caps a grade above its maximum, unless the item can exceed it"),
            ),
            _ => (score, None),
        };
        // With a third decimal, `8,125` could be read as thousands.
        (score.rounded(), remark)
    }

    /// The name of each entry that is one student's, by its key.
    pub fn names(&self) -> BTreeMap<String, Option<String>> {
        let mut names = BTreeMap::new();
        for (student, entry) in self.roster.matched() {
            let name = names.entry(self.keys[entry].clone());
            name.and_modify(|it| *it = None).or_insert_with(|| student.identity.name.clone());
        }
        names
    }

    /// What the staff should know about the rows of each entry, by its key.
    pub fn concerns(&self) -> BTreeMap<String, BTreeSet<String>> {
        let (roster, mut concerns) = (&self.roster, BTreeMap::<_, BTreeSet<_>>::new());
        let unsubmitted = worksheet::unsubmitted(roster);
        for (student, entry) in roster.matched() {
            let damage =
                student.damage.as_ref().map(|it| format!("{it}. Enter this grade by hand."));
            let status = (unsubmitted.get(&student.row)).map(|status| {
                format!("It may be only a draft: its status in Moodle is \"{status}\".")
            });
            concerns.entry(self.keys[entry].clone()).or_default().extend(damage.or(status));
        }
        concerns
    }

    /// What becomes of the grades, if the LMS counts to another maximum than the suite.
    pub fn scaling(&self, max_score: Points) -> Option<String> {
        let name = &self.roster.sheet.name;
        if worksheet::has_scale(&self.roster) {
            return Some(format!(
                "{name} is graded on a scale, and Moodle takes only that scale's own words, so no \
                 grade is filled in. Enter them by hand, or give the assignment a maximum in points."
            ));
        }
        let Some(theirs) = self.usual_maximum() else {
            let warning = format!(
                "{name} gives no maximum for that column, so its grades are out of {max_score}."
            );
            return (self.scales && self.roster.layout != Layout::Plain).then_some(warning);
        };
        let effect = if self.scales {
            format!("Its grades are scaled to {theirs}; --no-scale writes them as they are.")
        } else {
            "Its grades are not scaled.".to_owned()
        };
        (theirs != max_score).then(|| {
            format!("The suite is out of {max_score}, but {name} is out of {theirs}. {effect}")
        })
    }

    /// The mark that the file's own numbers use. If it has none, semicolons mean decimal commas.
    fn decimal_mark(&self) -> &'static str {
        let Roster { sheet, students, column, .. } = &self.roster;
        let grades = sheet.rows.iter().map(|row| row.get(*column));
        let others = students.iter().flat_map(|it| &self.roster.row(it).cells).map(String::as_str);
        let maximum = self.roster.sound().next().and_then(|first| self.maximum_as_written(first));
        let cells = maximum.as_deref().into_iter().chain(grades).chain(others);
        let mut numbers = cells.filter(|cell| number(cell).is_some());
        let mark = numbers.find_map(|cell| cell.rmatches(['.', ',']).next());
        if mark == Some(",") || (mark.is_none() && sheet.delimiter == b';') { "," } else { "." }
    }

    /// `is_marked` says whether the staff have said anything of the class's work by hand.
    pub fn fill(&self, grades: &[Returned<'_>], is_marked: bool) -> Filled {
        let Roster { sheet, layout, column, students } = &self.roster;
        let by_key = BTreeMap::from_iter(grades.iter().map(|it| (&*it.entry.key, it)));
        // Blackboard takes back no files, so there the comment is all that a student gets.
        let comments = comments::column_of(&self.roster)
            .filter(|_| is_marked || *layout == Layout::Blackboard);
        let mark = self.decimal_mark();
        let mut values = Vec::new();
        let mut remarks: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        let takes_numbers = !worksheet::has_scale(&self.roster);
        let can_fill =
            |(student, _): &(&ListedStudent, _)| takes_numbers && student.damage.is_none();
        for (student, entry) in self.roster.matched().filter(can_fill) {
            let mut remark = |what| remarks.entry(what).or_default().push(student.identity.label());
            let returned = by_key.get(&*self.keys[entry]);
            let old = self.roster.row(student).get(*column);
            let Some((Returned { grade, gist, .. }, score)) =
                returned.and_then(|it| Some((it, it.grade.score?)))
            else {
                remark("No grade is ready, so nothing was written");
                continue;
            };
            if is_excused(old) {
                remark("The gradebook says excused, and that was kept");
                continue;
            }
            let (score, excess) = self.recorded(score, grade.max_score, self.maximum(student));
            excess.into_iter().for_each(&mut remark);
            if number(old).is_some_and(|old| Points::from_number(old) != Ok(score)) {
                remark("Another grade was there, and was replaced");
            }
            values.push((student.row, *column, score.to_string().replace('.', mark)));
            if let Some(at) = comments {
                match comments::is_free(self.roster.row(student).get(at)) {
                    true => values.push((student.row, at, comments::text(gist, grade))),
                    false => remark("The gradebook has another comment, and that was kept"),
                }
            }
        }
        values.sort();
        let placed: BTreeSet<&str> = self.roster.matched().map(|(_, at)| &*self.keys[at]).collect();
        let unplaced = grades.iter().filter(|it| !placed.contains(&*it.entry.key));
        let absent = students.iter().filter(|student| !student.may_have_work);
        let own = Path::new(&sheet.name).extension().unwrap_or_default();
        let extension = ["tsv", "txt", "xls"].into_iter().find(|it| own.eq_ignore_ascii_case(it));
        let warning = |(what, names)| format!("{what}, for {}.", some_of(names));
        Filled {
            file_name: format!("gradebook.{}", extension.unwrap_or("csv")),
            bytes: sheet.with(&values),
            filled: values.iter().filter(|(_, at, _)| at == column).count(),
            without_submission: absent.map(|student| student.identity.label()).collect(),
            without_row: unplaced.map(|it| it.entry.label()).collect(),
            warnings: remarks.into_iter().map(warning).collect(),
        }
    }
}
