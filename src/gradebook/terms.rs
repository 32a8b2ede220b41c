//! Everything that stands between a score and a grade.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::adjustments::{self, Adjustments};
use super::extensions::{self, Calendar};
use super::fill::{Filled, Gradebook, Returned};
use super::grade::{Grade, Work};
use super::lateness::Lateness;
use super::marks::{Marking, Marks, Versions, short_hash};
use super::people::{Lookup, People};
use super::roster::Roster;
use super::sheet::CsvFile;
use super::{commits, matching};
use crate::intake::download::{Entry, HandedIn, Lms};
use crate::intake::time;
use crate::model::{Criterion, Points};
use crate::suite::LatePolicy;
use crate::text::listed;

/// The policy and the files that the staff supply.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Sources {
    pub policy: LatePolicy,
    pub rubric: Vec<Criterion>,
    pub extensions: Option<CsvFile>,
    pub adjustments: Vec<CsvFile>,
    pub gradebook: Option<CsvFile>,
    pub column: Option<String>,
    /// Whether to write scores as they are, whatever the gradebook's maximum.
    pub keeps_scores: bool,
    /// The folder in which marks were last found, without links.
    pub marks_folder: Option<PathBuf>,
}

/// Turns the scores of one class into grades. It is checked in full before any grading.
pub struct Terms {
    pub sources: Sources,
    /// Sentences for the staff.
    pub warnings: Vec<String>,
    /// The points of the required cases and criteria.
    pub max_score: Points,
    /// The same, unless the gradebook counts further for the sake of the adjustments.
    pub out_of: Points,
    pub marks: Marks,
    lms: Lms,
    lateness: Lateness,
    adjustments: Adjustments,
    gradebook: Option<Gradebook>,
    /// What the gradebook shows that needs a look, by the keys of the entries.
    concerns: BTreeMap<String, BTreeSet<String>>,
    /// The gradebook's names, by the same keys.
    names: BTreeMap<String, Option<String>>,
}

impl Terms {
    /// `of_cases` is what the required cases are worth. An error names the file and the line.
    pub fn new(
        sources: Sources,
        lms: Lms,
        entries: &[Entry],
        of_cases: Points,
    ) -> Result<Self, String> {
        let max_score = sources.rubric.iter().map(Criterion::start).chain([of_cases]).sum();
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
        let mut adjustments = Adjustments::new();
        for input in &sources.adjustments {
            adjustments::read(input, &people, &mut adjustments, &mut warnings)?;
        }

        let policy = sources.policy.clone();
        let lateness = Lateness::new(policy, calendar, extensions, lms, roster, entries);
        lateness.check(entries, &mut warnings)?;
        let leaves_room = |book: &&Gradebook| !book.scales && !adjustments.is_empty();
        let theirs = gradebook.as_ref().filter(leaves_room).and_then(Gradebook::usual_maximum);
        Ok(Self {
            warnings,
            max_score,
            out_of: theirs.unwrap_or_default().max(max_score),
            marks: Marks { rubric: sources.rubric.clone(), ..Marks::default() },
            concerns: gradebook.as_ref().map(Gradebook::concerns).unwrap_or_default(),
            names: gradebook.as_ref().map(Gradebook::names).unwrap_or_default(),
            sources,
            lms,
            lateness,
            adjustments,
            gradebook,
        })
    }

    /// Takes `inputs` as all the markers' files. It returns the error of each that cannot be used.
    pub fn read_marks(&mut self, inputs: Vec<CsvFile>, entries: &[Entry]) -> Vec<String> {
        let roster = self.gradebook.as_ref().map(|book| &book.roster);
        let people = LazyCell::new(|| People::new(self.lms, entries, roster));
        let by_key =
            LazyCell::new(|| HashMap::<_, _>::from_iter(entries.iter().map(|it| (&*it.key, it))));
        self.marks.read(inputs, &mut |student, is_from_page| match by_key.get(student) {
            // A number that a person typed could be somebody else's other id.
            Some(entry) if is_from_page || student.parse::<u64>().is_err() => {
                Ok(Lookup::Author(entry))
            }
            _ => people.named(student),
        })
    }

    /// Reads a list of commits, and gives their ids by the keys of their entries.
    pub fn commits(
        &self,
        input: &CsvFile,
        entries: &[Entry],
        warnings: &mut Vec<String>,
    ) -> Result<BTreeMap<String, String>, String> {
        let roster = self.gradebook.as_ref().map(|book| &book.roster);
        commits::read(input, &People::new(self.lms, entries, roster), warnings)
    }

    /// The last moment at which the entry is on time, if it has a deadline.
    pub fn last_moment(&self, entry: &Entry) -> Option<Timestamp> {
        self.lateness.last_moment(entry)
    }

    /// The same, if the entry's deadline is later than that of the class.
    pub fn extended_until(&self, entry: &Entry) -> Option<Timestamp> {
        self.last_moment(entry).filter(|_| self.lateness.has_longer(entry))
    }

    /// The gradebook's name for the student, since a download may run it together or have a login.
    pub fn full_name<'a>(&'a self, entry: &'a Entry) -> &'a str {
        let listed = self.names.get(&entry.key).filter(|_| entry.students.len() == 1);
        listed.and_then(Option::as_deref).unwrap_or(&entry.name)
    }

    pub fn versions(&self, entry: &Entry, Work { code, earned, .. }: &Work) -> Versions {
        let reviewed = || short_hash(&(code, earned, self.lateness.late_by(entry)));
        Versions {
            code: code.clone(),
            reviewed: if code.is_empty() { String::new() } else { reviewed() },
        }
    }

    pub fn grade(&self, entry: &Entry, work: &Work) -> Grade {
        let Self { max_score, out_of, .. } = *self;
        let remarks = self.marks.remarks(&entry.key, &self.versions(entry, work));
        let marking = Marking::of(&self.marks.rubric, &remarks);
        let (score, earned) = (work.earned, work.earned);
        let mut grade = Grade { score, earned, max_score, out_of, marking, ..Grade::default() };
        grade.add_marks(work.lost);
        let if_on_time = grade.score;
        entry.doubt.iter().for_each(|doubt| grade.withhold(doubt));
        // Only Blackboard and Brightspace, whose times are local, hold the earlier attempts' files.
        let has_earlier =
            entry.attempts.len() > 1 && matches!(entry.handed_in(), HandedIn::Local(_));
        if has_earlier && grade.score.and(earned) == Some(Points::ZERO) {
            let reason = "The latest attempt earns nothing, and may only add to an earlier one.";
            grade.withhold(reason);
        }
        grade.attention.extend(self.concerns.get(&entry.key).into_iter().flatten().cloned());
        grade.attention.extend(entry.concern.clone());
        self.lateness.apply(entry, if_on_time, &mut grade);
        if grade.marking.settles && grade.score.is_some() {
            grade.settle();
        }
        grade.marking.disputes.clone().iter().for_each(|dispute| grade.withhold(dispute));
        grade.score.take_if(|_| !grade.marking.unmarked.is_empty());
        let adjustments = self.adjustments.get(&entry.key).map_or(&[][..], Vec::as_slice);
        adjustments::apply(adjustments, grade.marking.set_score, &mut grade);
        if !grade.marking.stale.is_empty() {
            let markers = listed(&grade.marking.stale, "and");
            grade.attention.push(format!(
                "The code has changed since {markers} marked it. The marks were kept."
            ));
        }
        grade
    }

    /// The grade and its maximum, scaled and rounded as a gradebook gets them.
    pub fn as_recorded(&self, grade: &Grade) -> Option<(Points, Points)> {
        let score = grade.score?;
        let Some(book) = &self.gradebook else { return Some((score.rounded(), grade.out_of)) };
        let theirs = book.usual_maximum();
        let most = book.scale(grade.max_score, theirs).unwrap_or(grade.out_of);
        Some((book.recorded(score, grade.max_score, theirs).0, most))
    }

    /// `None` without a gradebook.
    pub fn fill(&self, grades: &[Returned<'_>]) -> Option<Filled> {
        let is_marked = self.marks.are_in_use() || !self.adjustments.is_empty();
        self.gradebook.as_ref().map(|gradebook| gradebook.fill(grades, is_marked))
    }
}
