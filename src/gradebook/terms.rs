//! Everything that stands between a score and a grade.

use std::collections::{BTreeMap, BTreeSet};

use super::adjustments::{self, Adjustments};
use super::extensions::{self, Calendar};
use super::fill::{Filled, Gradebook};
use super::grade::Grade;
use super::lateness::Lateness;
use super::matching;
use super::people::People;
use super::roster::Roster;
use super::sheet::CsvFile;
use crate::intake::download::{Entry, HandedIn, Lms};
use crate::intake::time;
use crate::model::Points;
use crate::suite::LatePolicy;

/// The policy and the files that the staff supply.
#[derive(Default)]
pub struct Sources {
    pub policy: LatePolicy,
    pub extensions: Option<CsvFile>,
    pub adjustments: Option<CsvFile>,
    pub gradebook: Option<CsvFile>,
    pub column: Option<String>,
    /// Whether to write scores as they are, whatever the gradebook's maximum.
    pub keeps_scores: bool,
}

/// Turns the scores of one class into grades. It is checked in full before any grading.
pub struct Terms {
    /// Sentences for the staff.
    pub warnings: Vec<String>,
    max_score: Points,
    lateness: Lateness,
    adjustments: Adjustments,
    gradebook: Option<Gradebook>,
    /// What the gradebook shows that needs a look, by the keys of the entries.
    concerns: BTreeMap<String, BTreeSet<String>>,
}

impl Terms {
    /// Fails with a sentence that names the file and the line.
    pub fn new(
        sources: Sources,
        lms: Lms,
        entries: &[Entry],
        max_score: Points,
    ) -> Result<Self, String> {
        let mut warnings = Vec::new();
        let read = |input: &CsvFile| {
            let mut roster = Roster::read(input, sources.column.as_deref(), lms)?;
            let damage = roster.students.iter().filter_map(|student| student.damage.as_ref());
            warnings.extend(damage.map(|damage| format!("{damage}, so that row is not filled.")));
            warnings.extend(matching::pair(&mut roster, lms, entries));
            if roster.students.iter().all(|member| !member.may_have_work) {
                let advice = match lms {
                    Lms::Brightspace => "export it with first and last names",
                    Lms::Folders => "name each folder after its student's id, login, email or name",
                    _ => "is it from the same course and assignment, with marking not anonymous?",
                };
                return Err(format!("no student in {} has a submission; {advice}", input.name));
            }
            let keys = entries.iter().map(|entry| entry.key.clone()).collect();
            Ok(Gradebook { roster, keys, scales: !sources.keeps_scores })
        };
        let gradebook = sources.gradebook.as_ref().map(read).transpose()?;
        warnings.extend(gradebook.as_ref().and_then(|book| book.scaling(max_score)));
        let roster = gradebook.as_ref().map(|book| &book.roster);

        let people = People::new(lms, entries, roster);
        let zone = sources.policy.time_zone.as_deref().map(time::zone).transpose()?;
        let calendar = Calendar { due: sources.policy.due, zone };
        let read = |input| extensions::read(input, &people, &calendar, &mut warnings);
        let extensions = sources.extensions.as_ref().map(read).transpose()?.unwrap_or_default();
        let read = |input| adjustments::read(input, &people, &mut warnings);
        let adjustments = sources.adjustments.as_ref().map(read).transpose()?.unwrap_or_default();

        let lateness = Lateness::new(sources.policy, calendar, extensions, lms, roster, entries);
        lateness.check(entries, &mut warnings)?;
        let concerns = gradebook.as_ref().map(Gradebook::concerns).unwrap_or_default();
        Ok(Self { warnings, max_score, lateness, adjustments, gradebook, concerns })
    }

    /// `earned` is `None` if grading is incomplete.
    pub fn grade(&self, entry: &Entry, earned: Option<Points>) -> Grade {
        let mut grade =
            Grade { score: earned, earned, max_score: self.max_score, ..Grade::default() };
        entry.doubt.iter().for_each(|doubt| grade.withhold(doubt));
        // Only Blackboard and Brightspace, whose times are local, hold the earlier attempts' files.
        let has_earlier =
            entry.attempts.len() > 1 && matches!(entry.handed_in(), HandedIn::Local(_));
        if has_earlier && grade.score == Some(Points::ZERO) {
            let reason = "The latest attempt earns nothing, and may only add to an earlier one.";
            grade.withhold(reason);
        }
        grade.attention.extend(self.concerns.get(&entry.key).into_iter().flatten().cloned());
        self.lateness.apply(entry, &mut grade);
        if let Some(adjustments) = self.adjustments.get(&entry.key) {
            adjustments::apply(adjustments, &mut grade);
        }
        grade
    }

    /// `None` without a gradebook.
    pub fn fill(&self, grades: &[(&Entry, &Grade)]) -> Option<Filled> {
        self.gradebook.as_ref().map(|gradebook| gradebook.fill(grades))
    }
}
