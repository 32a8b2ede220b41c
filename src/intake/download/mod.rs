//! A whole class: a folder with one entry per student, or an LMS's download.

mod attempts;
mod blackboard;
mod brightspace;
mod canvas;
mod entry;
mod folders;
mod git;
mod gradescope;
mod moodle;
mod revision;
mod tree;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fmt, io, iter};

use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

pub use entry::{Attachment, Entry, HandedIn, Student};
pub use revision::Revision;

use super::collection::{Collection, Origin, ReadError, Unreadable, unreadable};
use super::submission::Gathered;
use super::{ExpectedNames, Submission};
use crate::model::RelPath;
use attempts::{Claim, Work};
use git::Repository;
use revision::Chooser;
use tree::{Item, Tree};

/// The system that named the files of a download. With `Folders`, a person named them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lms {
    Folders,
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
}

/// For each item, whose it is, or `None` if the LMS would not have named it so. Any further claims
/// are for work that the download lacks.
type Reader = fn(&Tree, &[Item]) -> Result<Vec<Option<Claim>>, Unreadable>;

type Claimed = (Option<Claim>, Item);

/// The readers go from the most particular way of naming to the least, since the first wins a tie.
const READERS: [(Lms, Reader); 5] = [
    (Lms::Gradescope, gradescope::claims),
    (Lms::Moodle, |_, items| Ok(items.iter().map(moodle::claim).collect())),
    (Lms::Blackboard, blackboard::claims),
    (Lms::Brightspace, |_, items| Ok(items.iter().map(brightspace::claim).collect())),
    (Lms::Canvas, canvas::claims),
];
const MAX_WRAPPERS: usize = 3;

impl fmt::Display for Lms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Folders => f.write_str("folder of submissions"),
            lms => write!(f, "{lms:?} download"),
        }
    }
}

/// The work of a whole class. Each submission is read from it when it is graded.
pub struct Download {
    /// Where it lies, without links.
    pub path: PathBuf,
    pub kind: Lms,
    /// What belongs to nobody, and was left out.
    pub notes: Vec<String>,
    /// There is at least one, and they are in the order of their keys.
    pub entries: Vec<Entry>,
    /// The one folder of each submission that is graded.
    pub subdir: Option<RelPath>,
    tree: Tree,
    works: BTreeMap<String, Work>,
}

/// Reads only names and records. Whatever is in `skip` is nobody's work.
pub fn open(path: &Path, skip: &[PathBuf]) -> Result<Download, Unreadable> {
    let real = path.canonicalize().map_err(unreadable(path))?;
    let (tree, top) = Tree::open(&real, skip)?;
    let (kind, claims) = find_work(&tree, &top)?;
    let mut notes = Vec::new();
    let mut claimed = Vec::new();
    for (claim, item) in claims {
        match (claim, folders::why_nobodys(&item, &tree)) {
            (Some(claim), _) => claimed.push((claim, item)),
            (None, Some(reason)) => notes.push(format!("{} was left out: {reason}.", item.name)),
            (None, None) => {
                let why = format!("is not named as {kind:?} names work");
                let note = format!("{} {why}, so it has a row of its own.", item.name);
                notes.extend((kind != Lms::Folders).then_some(note));
                claimed.push((folders::claim(&item), item));
            }
        }
    }
    let (entries, works): (Vec<Entry>, Vec<Work>) =
        attempts::group(claimed, &tree).into_iter().unzip();
    if entries.is_empty() {
        return Err(unreadable(path)(io::Error::other("it holds no submissions")));
    }
    let works = entries.iter().map(|entry| entry.key.clone()).zip(works).collect();
    Ok(Download { path: real, kind, notes, entries, subdir: None, tree, works })
}

/// Looks inside any wrapping folders for the LMS that named at least half of the items.
fn find_work(tree: &Tree, top: &Item) -> Result<(Lms, Vec<Claimed>), Unreadable> {
    let outermost = tree.items_in(top)?;
    let mut items = outermost.clone();
    for _ in 0..=MAX_WRAPPERS {
        let is_somebodys = |item: &&Item| folders::why_nobodys(item, tree).is_none();
        let candidates: Vec<&Item> = items.iter().filter(is_somebodys).collect();
        let mut best = (0, None);
        for (kind, reader) in READERS {
            let claims = reader(tree, &items)?;
            let count = claims.iter().flatten().count();
            if count > best.0 && count * 2 >= candidates.len() {
                best = (count, Some((kind, claims)));
            }
        }
        if let (_, Some((kind, claims))) = best {
            let items = items.into_iter().chain(iter::repeat_with(Item::lacking));
            return Ok((kind, claims.into_iter().zip(items).collect()));
        }
        match candidates[..] {
            // A folder that cannot be listed is one student's, and fails when it is read.
            [only] if only.is_folder() => items = tree.items_in(only).unwrap_or_default(),
            // Zipping a class wraps it. On disk, one folder is one student, whatever it holds.
            [_, _, ..] if tree.is_zipped() => {
                return Ok((Lms::Folders, items.into_iter().map(|item| (None, item)).collect()));
            }
            _ => break,
        }
    }
    Ok((Lms::Folders, outermost.into_iter().map(|item| (None, item)).collect()))
}

impl Download {
    /// The folder that is all of the entry's work, if it is a git repository.
    fn clone_of(&self, key: &str) -> Option<&Path> {
        let [(_, item)] = &self.works.get(key)?.parts[..] else { return None };
        self.tree.folder_of(item).filter(|folder| git::is_repository(folder))
    }

    pub fn is_repository(&self, entry: &Entry) -> bool {
        self.clone_of(&entry.key).is_some()
    }

    /// From now on, each entry with a revision is that commit, handed in when it was made.
    pub fn pin(&mut self, revisions: &BTreeMap<String, Revision>, zone: Option<&TimeZone>) {
        let subdir = self.subdir.as_ref();
        let choose = |entry: &Entry| {
            let (clone, revision) = self.clone_of(&entry.key).zip(revisions.get(&entry.key))?;
            Some(
                Repository::open(clone)
                    .and_then(|repository| Chooser { repository, subdir, zone }.choose(revision)),
            )
        };
        let chosen = Vec::from_iter(self.entries.iter().map(choose));
        for (entry, chosen) in self.entries.iter_mut().zip(chosen) {
            let Some((work, chosen)) = self.works.get_mut(&entry.key).zip(chosen) else { continue };
            entry.attempts =
                vec![chosen.as_ref().map_or(HandedIn::Unknown, |it| HandedIn::At(it.time))];
            work.commit = Some(chosen.map(|commit| {
                entry.commit = Some(commit.id.to_string());
                entry.doubt = entry.doubt.take().or(commit.doubt);
                entry.concern = commit.concern;
                work.notes.push(commit.note);
                commit.id
            }));
        }
    }

    /// An error is the machine's. What is wrong with the work itself is the submission's refusal.
    pub fn read(&self, entry: &Entry, expected: &ExpectedNames) -> Result<Submission, Unreadable> {
        let unknown = || unreadable(&self.path)(io::Error::other("it has no such submission"));
        let work = self.works.get(&entry.key).ok_or_else(unknown)?;
        let mut collection = Collection::default();
        collection.notes.clone_from(&work.notes);
        collection.subdir.clone_from(&self.subdir);
        let gathered = self.gather(work, &mut collection);
        // Only an LMS numbers the copies that it is sent. Any other folder is as `check` finds it.
        let origin = match self.kind {
            Lms::Folders | Lms::Gradescope => Origin::Archive,
            _ => Origin::Upload,
        };
        let path = match &work.parts[..] {
            [(_, item)] => self.tree.path_of(item),
            _ => &self.path,
        };
        Gathered { path: path.to_owned(), is_folder: true, origin, collection }
            .into_submission(gathered, Some(expected))
    }

    fn gather(&self, work: &Work, into: &mut Collection) -> Result<(), ReadError> {
        match (&work.commit, &work.parts[..]) {
            (Some(commit), [(_, clone)]) => {
                let commit = commit.clone()?;
                Repository::open(self.tree.path_of(clone))?.gather(commit, into)
            }
            (_, parts) => {
                parts.iter().try_for_each(|(name, item)| self.tree.gather(item, name, into))
            }
        }
    }
}
