//! From the items of a download to one entry for each student, with the attempt that counts.

use std::collections::{BTreeMap, BTreeSet};

use super::entry::{Attachment, Entry, HandedIn, Student};
use super::git::NoCommit;
use super::tree::{Item, Tree};
use crate::intake::file_kind::{is_archive, is_code};
use crate::intake::renaming::copy_of;
use crate::lang::notebook::is_notebook;
use crate::text::{has_extension, listed};

/// What an LMS says of one item.
#[derive(Clone)]
pub struct Claim {
    /// The owner. Its attempts are those known only by their time, and then this item's.
    pub entry: Entry,
    /// What tells attempts apart where their time cannot be read.
    pub attempt: String,
    /// The name that the student gave the file, or `None` for one of the LMS's own.
    pub file_name: Option<String>,
}

impl Claim {
    /// A claim for a file that one student handed in at an unknown time.
    pub fn new(key: &str, name: &str, student: Student, file_name: &str) -> Self {
        let (students, attempts) = (vec![student], vec![HandedIn::Unknown]);
        let entry =
            Entry { key: key.into(), name: name.into(), students, attempts, ..Entry::default() };
        Self { entry, attempt: String::new(), file_name: Some(file_name.to_owned()) }
    }

    pub fn at(mut self, handed_in: HandedIn) -> Self {
        self.entry.attempts = vec![handed_in];
        self
    }
}

/// The items of the attempt that counts, each with the name that it gets if it is a file.
#[derive(Default)]
pub struct Work {
    pub parts: Vec<(String, Item)>,
    pub notes: Vec<String>,
    /// What is graded in the place of the files, if the one item is a repository.
    pub commit: Option<Result<gix_hash::ObjectId, NoCommit>>,
}

type Attempts = BTreeMap<(HandedIn, String), (Entry, Work)>;

/// Returns the entries in the order of their keys.
pub fn group(claimed: Vec<(Claim, Item)>, tree: &Tree) -> Vec<(Entry, Work)> {
    let mut owners: BTreeMap<(String, String), Attempts> = BTreeMap::new();
    for (Claim { entry, attempt, file_name }, item) in claimed {
        let attempts = owners.entry((entry.key.clone(), entry.name.clone())).or_default();
        let attachment = entry.attachment.clone();
        let (entry, work) =
            attempts.entry((entry.handed_in(), attempt)).or_insert((entry, Work::default()));
        entry.attachment =
            entry.attachment.take().into_iter().chain(attachment).min_by_key(unfitness);
        work.parts.extend(file_name.map(|name| (name, item)));
    }
    // One number under two names is two people, or a student and a group.
    let mut sharing: BTreeMap<String, usize> = BTreeMap::new();
    owners.keys().for_each(|(key, _)| *sharing.entry(key.clone()).or_default() += 1);
    let mut works: Vec<(Entry, Work)> =
        owners.into_values().filter_map(|attempts| choose(attempts, tree)).collect();
    let mut taken = BTreeSet::new();
    for (entry, work) in &mut works {
        if work.parts.iter().any(|(_, item)| tree.has_repeats(item)) {
            let reason = "The zip holds two of its files under one name. Unpack it, keeping both.";
            entry.doubt = Some(reason.to_owned());
        }
        if sharing[&entry.key] > 1 {
            entry.key = format!("{} {}", entry.key, entry.name);
        }
        while !taken.insert(entry.key.clone()) {
            entry.key.push('+');
        }
    }
    works.sort_by(|one, other| one.0.key.cmp(&other.0.key));
    works
}

/// Feedback gets an attachment's name, so the best is one whose kind of file can hold it.
fn unfitness(Attachment { name, .. }: &Attachment) -> (bool, bool) {
    (!is_code(name) || is_notebook(name), !has_extension(name, &["zip", "txt", "md"]))
}

/// The latest attempt that has code. One that only adds a report does not undo the program.
fn choose(attempts: Attempts, tree: &Tree) -> Option<(Entry, Work)> {
    let mut attempts: Vec<(Entry, Work)> = attempts.into_values().collect();
    let total = attempts.len();
    if total == 1 {
        return attempts.pop();
    }
    let code: Vec<_> = attempts.iter().map(|(_, work)| code_names(work, tree)).collect();
    let chosen = code.iter().rposition(|names| !names.is_empty()).unwrap_or(total - 1);
    let times: Vec<HandedIn> = attempts.iter().map(|(entry, _)| entry.handed_in()).collect();
    let (mut entry, mut work) = attempts.swap_remove(chosen);
    entry.attempts = times[..=chosen].to_vec();
    let why = if chosen + 1 == total { "the latest" } else { "the latest with code" };
    work.notes.push(format!("Attempt {} of {total} was graded, as {why}.", chosen + 1));

    let earlier: BTreeSet<String> = code[..chosen].iter().flatten().cloned().collect();
    let lacking: Vec<&String> =
        earlier.difference(&code[chosen]).filter(|name| is_code(name)).collect();
    let is_packed = code[chosen].iter().any(is_archive);
    // One file for another is a change of name. Anything else may be work handed in piece by piece.
    let is_whole = lacking.is_empty() || is_packed || earlier.len() + code[chosen].len() == 2;
    if times.contains(&HandedIn::Unknown) {
        let reason = format!("The dates of its {total} attempts cannot be read");
        entry.doubt = Some(reason + ", so the latest is not known.");
    } else if !is_whole {
        let names = listed(lacking.iter().take(5), "and");
        entry.doubt = Some(format!("The latest attempt lacks {names}, which an earlier one has."));
    } else if !lacking.is_empty() && !is_packed {
        work.notes.push(format!("Only an earlier attempt has {}.", listed(lacking, "and")));
    }
    Some((entry, work))
}

/// The names of the files that are code, or may hold some.
fn code_names(work: &Work, tree: &Tree) -> BTreeSet<String> {
    let names = work.parts.iter().flat_map(|(name, item)| match item.is_folder() {
        true => tree.file_names_in(item),
        false => vec![name.clone()],
    });
    let original = |name: String| copy_of(name.trim_end_matches(".txt")).0;
    names.map(original).filter(|name| is_code(name) || is_archive(name)).collect()
}
