//! Writes the grades into an LMS's gradebook.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::Grade;
use super::identity::some_of;
use super::layout::Layout;
use super::roster::{Member, Roster};
use super::sheet::number;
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

pub struct Gradebook {
    pub roster: Roster,
    /// Those of the entries that the roster's members refer to.
    pub keys: Vec<String>,
    pub scales: bool,
}

impl Gradebook {
    fn maximum_as_written(&self, member: &Member) -> Option<&str> {
        let Roster { sheet, layout, column, .. } = &self.roster;
        layout.maximum(sheet, self.roster.row(member), *column)
    }

    fn maximum(&self, member: &Member) -> Option<Points> {
        let maximum = Points::from_number(number(self.maximum_as_written(member)?)?).ok();
        maximum.filter(|maximum| *maximum > Points::ZERO)
    }

    /// What becomes of the grades, if the LMS counts to another maximum than the suite.
    pub fn scaling(&self, max_score: Points) -> Option<String> {
        let name = &self.roster.sheet.name;
        let Some(theirs) = self.maximum(&self.roster.members[0]) else {
            let warning = format!(
                "{name} gives no maximum for that column, so its grades are out of {max_score}."
            );
            return (self.scales && self.roster.layout != Layout::Plain).then_some(warning);
        };
        let outcome = match self.scales {
            true => {
                format!("Its grades are scaled to {theirs}; --no-scale writes them as they are.")
            }
            false => "Its grades are not scaled.".to_owned(),
        };
        (theirs != max_score).then(|| {
            format!("The suite is out of {max_score}, but {name} is out of {theirs}. {outcome}")
        })
    }

    /// As the file's own numbers have it. Failing those, semicolons mean decimal commas.
    fn decimal_mark(&self) -> &'static str {
        let Roster { sheet, members, column, .. } = &self.roster;
        let grades = sheet.rows.iter().map(|row| row.get(*column));
        let others = members.iter().flat_map(|member| &self.roster.row(member).cells);
        let cells = self
            .maximum_as_written(&members[0])
            .into_iter()
            .chain(grades)
            .chain(others.map(String::as_str));
        let mark = cells
            .filter(|cell| number(cell).is_some())
            .find_map(|cell| cell.rmatches(['.', ',']).next());
        if mark == Some(",") || (mark.is_none() && sheet.delimiter == b';') { "," } else { "." }
    }

    pub fn fill(&self, grades: &[(&Entry, &Grade)]) -> Filled {
        let Roster { sheet, layout, column, members } = &self.roster;
        let by_key: BTreeMap<&str, &Grade> =
            grades.iter().map(|(entry, grade)| (&*entry.key, *grade)).collect();
        let mark = self.decimal_mark();
        let mut values = Vec::new();
        let mut remarks: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for member in members.iter().filter(|member| member.is_matched) {
            let mut remark = |what| remarks.entry(what).or_default().push(member.identity.label());
            let grade = by_key.get(&*self.keys[member.entries[0]]);
            let old = self.roster.row(member).get(*column);
            let Some((mut score, max_score)) =
                grade.and_then(|grade| Some((grade.score?, grade.max_score)))
            else {
                remark("No grade is ready, so nothing was written");
                continue;
            };
            if ["ex", "excused", "exempt"].contains(&&*old.to_lowercase()) {
                remark("The gradebook says excused, and that was kept");
                continue;
            }
            if let Some(maximum) = self.maximum(member) {
                if self.scales && max_score > Points::ZERO {
                    score = score.scaled(maximum.thousandths(), max_score.thousandths());
                }
                if score > maximum && *layout == Layout::Moodle {
                    remark("Moodle skips a grade above its maximum, so the maximum was written");
                    score = maximum;
                } else if score > maximum && *layout == Layout::Brightspace {
                    remark(
                        "Brightspace caps a grade above its maximum, unless the item can exceed it",
                    );
                }
            }
            // Two decimals are what an LMS keeps, and `8,125` could be read as thousands.
            let score = score.scaled(1, 10).scaled(10, 1);
            if number(old).is_some_and(|old| Points::from_number(old) != Ok(score)) {
                remark("Another grade was there, and was replaced");
            }
            values.push((member.row, score.to_string().replace('.', mark)));
        }
        let placed: BTreeSet<&str> = (members.iter().filter(|member| member.is_matched))
            .map(|member| &*self.keys[member.entries[0]])
            .collect();
        let extension = Path::new(&sheet.name)
            .extension()
            .and_then(|found| found.to_str())
            .map(str::to_lowercase);
        let extension = extension.filter(|found| ["tsv", "txt", "xls"].contains(&found.as_str()));
        let warning = |(what, names)| format!("{what}, for {}.", some_of(names));
        Filled {
            file_name: format!("gradebook.{}", extension.as_deref().unwrap_or("csv")),
            bytes: sheet.with(*column, &values),
            filled: values.len(),
            without_submission: (members.iter().filter(|member| member.entries.is_empty()))
                .map(|member| member.identity.label())
                .collect(),
            without_row: (grades.iter().filter(|(entry, _)| !placed.contains(&*entry.key)))
                .map(|(entry, _)| entry.label())
                .collect(),
            warnings: remarks.into_iter().map(warning).collect(),
        }
    }
}
