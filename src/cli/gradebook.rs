//! The flags that turn scores into grades.

use std::path::{Path, PathBuf};

use super::output;
use crate::class::MarksFolder;
use crate::gradebook::{CsvFile, Sources, Terms};
use crate::intake::download::{Entry, Lms};
use crate::intake::time::{self, Written};
use crate::model::{Criterion, Points};
use crate::stop::Stop;
use crate::suite::{self, LatePolicy, Penalty};

const HEADING: &str = "Grades";

#[derive(clap::Args)]
#[group(id = "grades")]
pub struct Flags {
    /// A gradebook exported from the LMS; a copy with the grades in it is written
    #[arg(long, value_name = "CSV", help_heading = HEADING)]
    gradebook: Option<PathBuf>,
    /// The gradebook's column for this assignment
    #[arg(long, value_name = "TITLE", requires = "gradebook", help_heading = HEADING)]
    column: Option<String>,
    /// Do not scale the grades to the gradebook's maximum
    #[arg(long, requires = "gradebook", help_heading = HEADING)]
    no_scale: bool,
    /// The deadline, such as "2026-03-04 23:59"
    #[arg(long, value_name = "TIME", help_heading = HEADING)]
    due: Option<Written>,
    /// The course's time zone, such as America/Toronto
    #[arg(long, value_name = "ZONE", help_heading = HEADING)]
    time_zone: Option<String>,
    /// What each late day begun costs, such as 10% or "5 points"
    #[arg(long, value_name = "COST", help_heading = HEADING)]
    late_penalty: Option<Penalty>,
    /// Students' own deadlines, in the columns student and due or extension
    #[arg(long, value_name = "CSV", help_heading = HEADING)]
    extensions: Option<PathBuf>,
    /// Changes by hand, in the columns student, points or score, and comment; may be repeated
    #[arg(long, value_name = "CSV", help_heading = HEADING)]
    adjustments: Vec<PathBuf>,
    /// A file of [[rubric]] tables, in place of the suite's
    #[arg(long, value_name = "TOML", help_heading = HEADING)]
    rubric: Option<PathBuf>,
    /// The folder of the markers' files [default: marks, in the output folder]
    #[arg(long, value_name = "DIR", help_heading = HEADING)]
    pub marks: Option<PathBuf>,
    /// Explain hidden cases to the students like visible ones
    #[arg(long, help_heading = HEADING)]
    pub show_hidden: bool,
}

/// What the flags apply to.
#[derive(Clone, Copy)]
pub struct Class<'a> {
    pub late: Option<&'a LatePolicy>,
    pub rubric: &'a [Criterion],
    /// What the required cases are worth.
    pub max_score: Points,
    pub kind: Lms,
    pub entries: &'a [Entry],
}

impl Flags {
    /// The files that the flags name, without links.
    pub fn files(&self) -> Vec<PathBuf> {
        let named =
            [&self.gradebook, &self.extensions, &self.rubric, &self.marks].into_iter().flatten();
        named.chain(&self.adjustments).filter_map(|path| path.canonicalize().ok()).collect()
    }

    /// Whether any is given that has no say in whose deadline is when.
    pub fn go_beyond_deadlines(&self) -> bool {
        let Self { no_scale, late_penalty, adjustments, rubric, marks, show_hidden, .. } = self;
        *no_scale
            || *show_hidden
            || late_penalty.is_some()
            || rubric.is_some()
            || marks.is_some()
            || !adjustments.is_empty()
    }

    pub fn bear_on_deadlines(&self) -> bool {
        self.due.is_some()
            || self.time_zone.is_some()
            || self.extensions.is_some()
            || self.gradebook.is_some()
    }

    pub fn marks_folder(&self, out: &Path) -> MarksFolder {
        MarksFolder::of(self.marks.as_deref(), out)
    }

    /// Reads and checks every file, so that a mistake in one shows before any grading.
    pub fn load(&self, class: Class<'_>, out: &Path) -> Result<Terms, Stop> {
        let mut terms = self.without_marks(class)?;
        self.read_marks(&mut terms, class.entries, out)?;
        let folder = self.marks_folder(out);
        let of_rows = terms.marks.files.iter().flat_map(|file| file.warnings.clone());
        terms.warnings.extend(of_rows.chain(folder.warnings(out)?));
        if self.marks.is_some() && !folder.0.exists() {
            let named = folder.0.display();
            terms.warnings.push(format!("There is no folder {named}, so there are no marks yet."));
        }
        terms.sources.marks_folder = folder.to_remember(out);
        terms.warnings.iter().for_each(output::warn);
        Ok(terms)
    }

    /// Brings `terms` up to date with the markers' files.
    pub fn read_marks(&self, terms: &mut Terms, entries: &[Entry], out: &Path) -> Result<(), Stop> {
        let errors = terms.read_marks(self.marks_folder(out).read()?, entries);
        errors.into_iter().next().map_or(Ok(()), |error| Err(Stop::Usage(error)))
    }

    /// It prints no warning.
    pub fn without_marks(&self, class: Class<'_>) -> Result<Terms, Stop> {
        let read = |path: &PathBuf| CsvFile::read(path).map_err(Stop::Usage);
        let mut warnings = Vec::new();
        let rubric = self.rubric.as_ref().map(|path| suite::load_rubric(path, &mut warnings));
        let sources = Sources {
            policy: self.policy(class.late.cloned().unwrap_or_default()).map_err(Stop::Usage)?,
            rubric: rubric.transpose()?.unwrap_or_else(|| class.rubric.to_vec()),
            extensions: self.extensions.as_ref().map(read).transpose()?,
            adjustments: self.adjustments.iter().map(read).collect::<Result<_, _>>()?,
            gradebook: self.gradebook.as_ref().map(read).transpose()?,
            column: self.column.clone(),
            keeps_scores: self.no_scale,
            marks_folder: None,
        };
        let mut terms =
            Terms::new(sources, class.kind, class.entries, class.max_score).map_err(Stop::Usage)?;
        terms.warnings.extend(warnings);
        Ok(terms)
    }

    /// This machine's zone is never assumed: the same command must give the same grades anywhere.
    fn policy(&self, mut policy: LatePolicy) -> Result<LatePolicy, String> {
        policy.time_zone = self.time_zone.clone().or(policy.time_zone);
        policy.penalty = self.late_penalty.or(policy.penalty);
        let zone = policy.time_zone.as_deref().map(time::zone).transpose()?;
        if let Some(due) = self.due {
            let advice = "--due needs a time zone; add one such as --time-zone America/Toronto";
            policy.due = Some(due.as_deadline(zone.as_ref()).ok_or(advice)?);
        }
        if self.late_penalty.is_some() && policy.due.is_none() {
            return Err("--late-penalty needs a deadline; give one with --due".to_owned());
        }
        Ok(policy)
    }
}
