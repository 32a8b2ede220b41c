//! Reads a student's git repository.
//!
//! Only its references and objects are read, and by a library. So its config and hooks have no say,
//! and nothing in it is written.

use std::collections::HashSet;
use std::error::Error;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use gix_hash::{Kind, ObjectId, Prefix};
use gix_object::tree::EntryKind;
use gix_object::{Exists, FindExt};
use gix_odb::HeaderExt;
use gix_ref::file::ReferenceExt;
use jiff::Timestamp;

use crate::intake::archive::{Member, MemberKind, as_text};
use crate::intake::collection::{Collection, MAX_BYTES, ReadError};
use crate::model::RelPath;

/// Nothing checks an object against its id, so a made-up history can run in a circle.
const MOST_COMMITS: usize = 200_000;

/// One commit of a history.
pub struct Node {
    pub id: ObjectId,
    pub time: Timestamp,
    parents: Vec<ObjectId>,
    tree: ObjectId,
}

/// Why no commit is graded. The sentences are for the student.
#[derive(Clone)]
pub enum NoCommit {
    TooLate(String),
    /// There may be one, but it cannot be found.
    Unknown(String),
}

impl<E: Into<Box<dyn Error>>> From<E> for NoCommit {
    fn from(error: E) -> Self {
        Self::Unknown(format!("The git repository cannot be read: {}.", error.into()))
    }
}

impl From<NoCommit> for ReadError {
    fn from(lack: NoCommit) -> Self {
        match lack {
            NoCommit::TooLate(why) => Self::Refused(why),
            NoCommit::Unknown(why) => Self::Unopened(why),
        }
    }
}

/// Whether `folder` is a clone, with or without its files checked out.
pub fn is_repository(folder: &Path) -> bool {
    folder.join(".git").exists() || gix_discover::is_git(folder).is_ok()
}

/// An open repository.
pub struct Repository {
    folder: PathBuf,
    /// Where the objects and branches are. Only a further worktree has them elsewhere.
    common: PathBuf,
    objects: gix_odb::Handle,
}

impl Repository {
    pub fn open(clone: &Path) -> Result<Self, NoCommit> {
        let folder = match clone.join(".git") {
            // A submodule or a worktree has a file that names the folder.
            file if file.is_file() => gix_discover::path::from_gitdir_file(&file)?,
            folder if folder.is_dir() => folder,
            _ => clone.to_owned(),
        };
        let common = gix_discover::path::from_plain_file(&folder.join("commondir")).transpose()?;
        let common = folder.join(common.unwrap_or_default());
        let alloc_limit_bytes = Some(MAX_BYTES as usize);
        let options = gix_odb::store::init::Options { alloc_limit_bytes, ..Default::default() };
        let objects = gix_odb::at_opts(common.join("objects"), Kind::Sha1, None, options)?;
        Ok(Self { folder, common, objects })
    }

    pub fn listed(&self, id: &str) -> Result<ObjectId, NoCommit> {
        let found = Prefix::from_hex(id).ok().map(|it| self.objects.lookup_prefix(it, None));
        match found.transpose()?.flatten() {
            Some(Ok(id)) => Ok(id),
            _ => Err(NoCommit::Unknown(format!(
                "The clone has no commit {id}. It may need fetching."
            ))),
        }
    }

    pub fn head(&self) -> Result<ObjectId, NoCommit> {
        let (folder, common) = (self.folder.clone(), self.common.clone());
        let references = gix_ref::file::Store::for_linked_worktree(folder, common, Kind::Sha1);
        let lack = "The branch that is checked out has no commit, or the repository is damaged.";
        let head = references.find("HEAD")?.peel_to_id(&references, &self.objects);
        head.map_err(|_| NoCommit::Unknown(lack.to_owned()))
    }

    /// The states that a branch has been in, from `last` backwards, and whether older ones are
    /// missing. A side branch counts from when it was merged.
    pub fn history(&self, last: ObjectId) -> Result<(Vec<Node>, bool), NoCommit> {
        let mut history = vec![self.node(last)?];
        let mut next = history[0].parents.first().copied();
        while let Some(id) =
            next.filter(|id| self.objects.exists(id) && history.len() < MOST_COMMITS)
        {
            let node = self.node(id)?;
            next = node.parents.first().copied();
            history.push(node);
        }
        Ok((history, next.is_some()))
    }

    /// The newest commit between two times that the `later` ones merged in. A partner's `git pull`
    /// can turn what was the branch at the deadline into such a side branch.
    pub fn merged_later(
        &self,
        later: &[Node],
        after: Timestamp,
        until: Timestamp,
    ) -> Result<Option<Node>, NoCommit> {
        let mut waiting =
            Vec::from_iter(later.iter().flat_map(|it| it.parents.iter().skip(1).copied()));
        let (mut seen, mut found) = (HashSet::new(), Vec::new());
        while let Some(id) = waiting.pop().filter(|_| seen.len() < MOST_COMMITS) {
            if seen.insert(id) && self.objects.exists(&id) {
                match self.node(id)? {
                    node if node.time > until => waiting.extend(node.parents),
                    node => found.extend((node.time > after).then_some(node)),
                }
            }
        }
        Ok(found.into_iter().max_by_key(|it| it.time))
    }

    fn node(&self, id: ObjectId) -> Result<Node, NoCommit> {
        let mut buffer = Vec::new();
        let commit = self.objects.find_commit(&id, &mut buffer)?;
        Ok(Node {
            id,
            time: Timestamp::from_second(commit.time()?.seconds)?,
            parents: commit.parents().collect(),
            tree: commit.tree(),
        })
    }

    /// Adds the files of a commit.
    pub fn gather(&self, commit: ObjectId, into: &mut Collection) -> Result<(), ReadError> {
        let root = self.node(commit)?.tree;
        let inner = into.subdir.as_ref().and_then(|subdir| self.folder_at(root, subdir));
        into.subdir.take_if(|_| inner.is_some());
        self.gather_tree(inner.unwrap_or(root), "", into)
    }

    /// It is equal for two commits if the files that would be graded are.
    pub fn files_of(&self, node: &Node, subdir: Option<&RelPath>) -> ObjectId {
        subdir.and_then(|path| self.folder_at(node.tree, path)).unwrap_or(node.tree)
    }

    fn folder_at(&self, root: ObjectId, path: &RelPath) -> Option<ObjectId> {
        path.as_str().split('/').try_fold(root, |tree, name| {
            let mut entries = self.entries(tree).ok()?.into_iter();
            Some(entries.find(|it| it.filename == name && it.mode.is_tree())?.oid)
        })
    }

    fn entries(&self, tree: ObjectId) -> Result<Vec<gix_object::tree::Entry>, NoCommit> {
        Ok(self.objects.find_tree(&tree, &mut Vec::new())?.into_owned().entries)
    }

    /// The collection's limits bound the depth and the number of files.
    fn gather_tree(
        &self,
        tree: ObjectId,
        folder: &str,
        into: &mut Collection,
    ) -> Result<(), ReadError> {
        for entry in self.entries(tree)? {
            let name = format!("{folder}{}", as_text(&entry.filename));
            let empty = |kind| Member::new(&name, kind, io::empty());
            let member = match entry.mode.kind() {
                _ if !into.admits(&name)? => continue,
                EntryKind::Tree => {
                    self.gather_tree(entry.oid, &format!("{name}/"), into)?;
                    empty(MemberKind::Folder)
                }
                EntryKind::Commit => {
                    into.lose(&name, "a submodule's files are not in the repository");
                    continue;
                }
                EntryKind::Link => empty(MemberKind::Link),
                kind => Member {
                    executable: kind == EntryKind::BlobExecutable,
                    ..self.file(&name, entry.oid)?
                },
            };
            into.add(member)?.map_err(NoCommit::from)?;
        }
        Ok(())
    }

    fn file(&self, name: &str, id: ObjectId) -> Result<Member<'static>, NoCommit> {
        let size = self.objects.header(id)?.size();
        // The collection leaves out a larger one by its size alone.
        let bytes = match size {
            1..=MAX_BYTES => self.objects.find_blob(&id, &mut Vec::new())?.data.to_vec(),
            _ => Vec::new(),
        };
        Ok(Member { size, ..Member::new(name, MemberKind::File, Cursor::new(bytes)) })
    }
}
