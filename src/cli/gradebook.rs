//! The flags that turn scores into grades.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::output;
use crate::gradebook::{CsvFile, Sources, Terms};
use crate::intake::download::{Entry, Lms};
use crate::intake::time::{self, Written};
use crate::model::{ByteSize, Points};
use crate::stop::Stop;
use crate::suite::{LatePolicy, Penalty};

const MAX_BYTES: u64 = ByteSize::mib(64);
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
    /// Changes by hand, in the columns student, points or score, and comment
    #[arg(long, value_name = "CSV", help_heading = HEADING)]
    adjustments: Option<PathBuf>,
}

impl Flags {
    /// The files that the flags name, without links.
    pub fn files(&self) -> Vec<PathBuf> {
        let named = [&self.gradebook, &self.extensions, &self.adjustments].into_iter().flatten();
        named.filter_map(|path| path.canonicalize().ok()).collect()
    }

    /// Reads and checks every file, so that a mistake in one shows before any grading.
    pub fn load(
        &self,
        policy: Option<&LatePolicy>,
        kind: Lms,
        entries: &[Entry],
        max_score: Points,
    ) -> Result<Terms, Stop> {
        let input = |path: &Option<PathBuf>| path.as_deref().map(read).transpose();
        let sources = Sources {
            policy: self.policy(policy.cloned().unwrap_or_default()).map_err(Stop::Usage)?,
            extensions: input(&self.extensions)?,
            adjustments: input(&self.adjustments)?,
            gradebook: input(&self.gradebook)?,
            column: self.column.clone(),
            keeps_scores: self.no_scale,
        };
        let terms = Terms::new(sources, kind, entries, max_score).map_err(Stop::Usage)?;
        terms.warnings.iter().for_each(output::warn);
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

fn read(path: &Path) -> Result<CsvFile, Stop> {
    let (name, mut bytes) = (path.display().to_string(), Vec::new());
    let cannot = |why: String| Stop::Usage(format!("cannot read {name}: {why}"));
    let read = fs::File::open(path).and_then(|it| it.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| cannot(error.to_string()))? as u64 > MAX_BYTES {
        return Err(cannot(format!("it is larger than {}", ByteSize(MAX_BYTES))));
    }
    Ok(CsvFile { name, bytes })
}
