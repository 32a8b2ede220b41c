//! The flags that choose a commit from each student's clone.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::cli::output;
use crate::gradebook::{CsvFile, Terms};
use crate::intake::download::{Download, Revision};
use crate::intake::time::{self, Written};
use crate::stop::Stop;
use crate::text::first_few;

const HEADING: &str = "Git";
const NEEDS_DEADLINE: &str = "--git-at due needs a deadline; give one with --due";
const NEEDS_ZONE: &str = "--git-at needs a time zone; add one such as --time-zone America/Toronto";

#[derive(clap::Args)]
#[group(id = "git")]
pub struct Flags {
    /// Grade each clone's last commit up to this time; `due` is that student's deadline
    #[arg(long, value_name = "TIME", help_heading = HEADING)]
    git_at: Option<Moment>,
    /// Grade the commits that a file lists, in the columns student and commit
    #[arg(long, value_name = "CSV", help_heading = HEADING)]
    pub git_commits: Option<PathBuf>,
    /// How a Slurm task learns what the other two came to.
    #[arg(long, hide = true)]
    revisions: Option<PathBuf>,
}

#[derive(Clone, Copy)]
enum Moment {
    Due,
    At(Written),
}

impl FromStr for Moment {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("due") { Ok(Self::Due) } else { text.parse().map(Self::At) }
    }
}

/// Which commit is wanted of each clone.
#[derive(Serialize, Deserialize)]
pub struct Revisions {
    by_key: BTreeMap<String, Revision>,
    /// The zone in which students are told the times.
    time_zone: Option<String>,
}

impl Revisions {
    pub fn pin(&self, class: &mut Download) -> Result<(), Stop> {
        let zone = self.time_zone.as_deref().map(time::zone).transpose().map_err(Stop::Usage)?;
        class.pin(&self.by_key, zone.as_ref());
        Ok(())
    }
}

impl Flags {
    pub fn are_given(&self) -> bool {
        self.git_at.is_some() || self.git_commits.is_some()
    }

    /// `None` if the folders are to be graded as they are.
    pub fn revisions(
        &self,
        class: &Download,
        terms: impl FnOnce() -> Result<Terms, Stop>,
    ) -> Result<Option<Revisions>, Stop> {
        if let Some(path) = &self.revisions {
            return Ok(serde_json::from_slice(&fs::read(path)?).map_err(std::io::Error::other)?);
        }
        let (clones, others): (Vec<_>, Vec<_>) =
            class.entries.iter().partition(|entry| class.is_repository(entry));
        if !self.are_given() {
            if clones.len() > others.len() {
                output::note(
                    "the clones are graded as they are checked out; --git-at due takes the commit at each deadline",
                );
            }
            return Ok(None);
        }
        if !others.is_empty() {
            let names = first_few(&Vec::from_iter(others.iter().map(|it| it.label())), 10);
            output::warn(format!(
                "There is no git repository in the folder of {names}, so the files are graded as they are."
            ));
        }
        let (terms, mut warnings) = (terms()?, Vec::new());
        let read =
            |path: &PathBuf| terms.commits(&CsvFile::read(path)?, &class.entries, &mut warnings);
        let mut listed = self.git_commits.as_ref().map(read).transpose().map_err(Stop::Usage)?;
        warnings.iter().for_each(output::warn);
        let time_zone = terms.sources.policy.time_zone.clone();
        let zone = time_zone.as_deref().map(time::zone).transpose().map_err(Stop::Usage)?;
        let mut by_key = BTreeMap::new();
        for entry in clones {
            let id = listed.as_mut().and_then(|listed| listed.remove(&entry.key));
            let until = |time: Option<_>, lack: &str| {
                let time = time.ok_or_else(|| Stop::Usage(lack.to_owned()))?;
                Ok::<_, Stop>(Revision::Until { time, extension: terms.extended_until(entry) })
            };
            let revision = match (id, self.git_at) {
                (Some(id), _) => Revision::Id(id),
                (None, None) => Revision::Unlisted,
                (None, Some(Moment::Due)) => until(terms.last_moment(entry), NEEDS_DEADLINE)?,
                (None, Some(Moment::At(time))) => {
                    until(time.as_deadline(zone.as_ref()), NEEDS_ZONE)?
                }
            };
            by_key.insert(entry.key.clone(), revision);
        }
        Ok(Some(Revisions { by_key, time_zone }))
    }
}
