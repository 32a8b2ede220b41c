//! Which commit of a student's repository is graded, and what could make that the wrong one.

use gix_hash::ObjectId;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::git::{NoCommit, Node, Repository};
use crate::intake::time::shown;
use crate::model::RelPath;
use crate::text::count;

/// Which commit of a repository is to be graded.
#[derive(Clone, Serialize, Deserialize)]
pub enum Revision {
    /// The last one up to `time`, on the branch that is checked out. The student may have an
    /// `extension` until some other time.
    Until { time: Timestamp, extension: Option<Timestamp> },
    /// The one with this id, which may be shortened.
    Id(String),
    /// The list of commits has none for it.
    Unlisted,
}

/// The commit that was chosen.
pub struct Commit {
    pub id: ObjectId,
    /// When the files that are graded were last changed.
    pub time: Timestamp,
    /// What the student is told.
    pub note: String,
    /// Why its date may be false.
    pub doubt: Option<String>,
    /// Why another may be the one that should count.
    pub concern: Option<String>,
}

/// One repository, as one course reads it.
pub struct Chooser<'a> {
    pub repository: Repository,
    pub subdir: Option<&'a RelPath>,
    /// The zone in which students are told the times.
    pub zone: Option<&'a TimeZone>,
}

impl Chooser<'_> {
    pub fn choose(&self, revision: &Revision) -> Result<Commit, NoCommit> {
        match revision {
            Revision::Until { time, extension } => self.last_until(*time, *extension),
            Revision::Id(id) => {
                let (history, _) = self.repository.history(self.repository.listed(id)?)?;
                Ok(self.commit(&history, "as listed"))
            }
            Revision::Unlisted => {
                Err(NoCommit::Unknown("The list of commits has none for it.".to_owned()))
            }
        }
    }

    fn last_until(
        &self,
        until: Timestamp,
        extension: Option<Timestamp>,
    ) -> Result<Commit, NoCommit> {
        let (history, is_cut) = self.repository.history(self.repository.head()?)?;
        let limit = shown(until, self.zone);
        let Some(at) = history.iter().position(|it| it.time <= until) else {
            let shallow =
                format!("The clone is shallow, and has no commit up to {limit}. Fetch all of it.");
            let late = format!("The repository has no commit up to {limit}.");
            return Err(if is_cut { NoCommit::Unknown(shallow) } else { NoCommit::TooLate(late) });
        };
        let (later, last) = (&history[..at], &history[at]);
        let mut why = format!("as the last up to {limit}");
        why.extend((at > 0).then(|| format!(", with {} left out", count(at, "later commit"))));
        let doubt = history[at..].iter().find(|it| it.time > until).map(|it| {
            format!("Its commit comes after {}, so one of their dates is false.", self.named(it))
        });
        let merged = self.repository.merged_later(later, last.time, until)?;
        let extended = later.iter().filter(|it| Some(it.time) <= extension);
        let rivals = (extended.map(|it| (it, "is within the student's extension")))
            .chain(merged.iter().map(|it| (it, "is newer and in time, and was merged only later")));
        let rival = rivals.into_iter().find(|(it, _)| !self.are_alike(it, last));
        let concern =
            rival.map(|(it, why)| format!("Commit {} was left out, but {why}.", self.named(it)));
        Ok(Commit { doubt, concern, ..self.commit(&history[at..], &why) })
    }

    /// The first of `history`. Work on the next lab does not make this one late.
    fn commit(&self, history: &[Node], why: &str) -> Commit {
        let last = &history[0];
        let first = history.iter().take_while(|it| self.are_alike(it, last)).last().unwrap_or(last);
        let mut note = format!("Commit {} was graded, {why}.", self.named(last));
        if first.id != last.id {
            note += &format!(" The graded files date from {}.", self.named(first));
        }
        Commit { id: last.id, time: first.time.min(last.time), note, doubt: None, concern: None }
    }

    fn are_alike(&self, one: &Node, other: &Node) -> bool {
        self.repository.files_of(one, self.subdir) == self.repository.files_of(other, self.subdir)
    }

    fn named(&self, node: &Node) -> String {
        format!("{} of {}", node.id.to_hex_with_len(12), shown(node.time, self.zone))
    }
}
