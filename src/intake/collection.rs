//! A submission's files as they are gathered, within the limits.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use derive_more::{Display, Error, From};
use regex::regex;
use unicode_normalization::UnicodeNormalization;

use super::archive::{Member, MemberKind};
use super::file_kind::{is_archive, is_clutter, is_native};
use crate::lang;
use crate::model::{Assumption, ByteSize, File, RelPath};
use crate::text::{CodePage, count, first_few, visible};

/// The limit for all of a submission's files together. Its archives may hold as much again.
pub const MAX_BYTES: u64 = ByteSize::mib(128);
/// Larger files are recordings and old binaries, not code.
pub const MAX_FILE_BYTES: u64 = ByteSize::mib(32);
const MAX_ENTRIES: usize = 10_000;
const MAX_DEPTH: usize = 40;
/// A longer path could not be made in the folder of a build.
const MAX_PATH_BYTES: usize = 768;
/// How many of the files that were left out are named.
const MAX_NAMED: usize = 5;
const MAX_REPAIRS_NAMED: usize = 40;

pub const SPECIAL: &str = "it is not an ordinary file";

/// A path is wrong or unreadable, which says nothing about the student's work.
#[derive(Debug, Display, Error)]
#[display("cannot read {}: {cause}", visible(path.as_os_str().as_encoded_bytes()))]
pub struct Unreadable {
    path: PathBuf,
    cause: io::Error,
}

pub fn unreadable(path: &Path) -> impl Fn(io::Error) -> Unreadable {
    move |cause| Unreadable { path: path.to_owned(), cause }
}

/// Why reading a submission stopped.
#[derive(Debug, Display, From)]
pub enum ReadError {
    /// The submission is at fault. The sentence is for the student.
    Refused(String),
    /// The submission may be sound, but is beyond what markwell opens.
    Unopened(String),
    #[from]
    Unreadable(Unreadable),
}

/// How the files came, which decides how far they are repaired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Someone is working in this folder, so reports must name the paths as they are.
    WorkingFolder,
    Archive,
    /// The files were handed in one by one, so a numbered copy is a later version.
    Upload,
}

/// The files of one submission while they are gathered and repaired.
#[derive(Clone, Debug, Default)]
pub struct Collection {
    pub files: BTreeMap<RelPath, File>,
    /// What was unpacked or renamed, in sentences for the student.
    pub notes: Vec<String>,
    /// Whether the submission is a single file, which may then use the whole limit.
    pub is_one_file: bool,
    /// The one folder of it that counts, until the other files have been dropped.
    pub subdir: Option<RelPath>,
    /// The names of its folders, including those that hold nothing.
    pub folder_names: BTreeSet<String>,
    /// The encoding of its code, if any of that is not Unicode.
    pub code_page: Option<CodePage>,
    /// The files that could not be read.
    pub lost: Vec<String>,
    pub assumptions: Vec<Assumption>,
    /// The one assumption that is not to be made this time.
    pub dropped: Option<Assumption>,
    omissions: Vec<String>,
    /// The names of the built and hidden files.
    pub clutter: BTreeSet<String>,
    used: Usage,
}

/// What was really read, whatever an archive claims.
#[derive(Clone, Copy, Debug, Default)]
struct Usage {
    entries: usize,
    bytes: u64,
    packed_bytes: u64,
    /// The bytes of tars, including the files that are left out.
    streamed_bytes: u64,
}

pub fn too_much(limit: impl std::fmt::Display) -> ReadError {
    ReadError::Unopened(format!(
        "The submission holds more than {limit}. Is this the right folder?"
    ))
}

impl Collection {
    /// Fills another collection, whose files count against this one's limits.
    pub fn apart<T>(&mut self, fill: impl FnOnce(&mut Self) -> T) -> (Self, T) {
        let mut inner = Self { used: self.used, dropped: self.dropped.clone(), ..Self::default() };
        let result = fill(&mut inner);
        self.used = inner.used;
        (inner, result)
    }

    /// Takes over the files of `inner`, with `folder` before their names.
    pub fn absorb(&mut self, inner: Self, folder: &str) {
        self.notes.extend(inner.notes);
        self.omissions.extend(inner.omissions);
        self.clutter.extend(inner.clutter);
        self.folder_names.extend(inner.folder_names);
        self.lost.extend(inner.lost);
        self.assumptions.extend(inner.assumptions);
        for file in inner.files.into_values() {
            if let Some(path) = self.checked(&format!("{folder}{}", file.path)) {
                self.put(File { path, ..file });
            }
        }
    }

    /// Records a choice, and says whether to go that way.
    pub fn assumes(&mut self, assumption: Assumption) -> bool {
        let holds = self.dropped.as_ref() != Some(&assumption);
        self.assumptions.push(assumption);
        holds
    }

    /// Counts a file, folder or link. `false` if it is clutter, or lies in some.
    pub fn admits(&mut self, name: &str) -> Result<bool, ReadError> {
        let parts = || name.split('/').filter(|part| !matches!(*part, "" | "." | ".."));
        let folders = name.split_inclusive('/').filter_map(|part| part.strip_suffix('/'));
        let folders = folders.take_while(|it| !is_clutter(it.as_ref())).take(MAX_DEPTH);
        if self.folder_names.len() < MAX_ENTRIES {
            self.folder_names.extend(folders.map(str::to_owned));
        }
        if let Some(part) = parts().find(|part| is_clutter(part.as_ref())) {
            self.clutter.insert(part.chars().take(80).collect());
            return Ok(false);
        }
        // Cargo's caches can be larger than any submission may be, and may come before its manifest.
        if regex!(r"(^|/)target/(debug|release)/(deps|incremental)(/|$)").is_match(name)
            || self.is_built_by_cargo(name)
        {
            self.clutter.insert("target".to_owned());
            return Ok(false);
        }
        self.used.entries += 1;
        if self.used.entries > MAX_ENTRIES {
            return Err(too_much(format!("{MAX_ENTRIES} files")));
        }
        if parts().count() > MAX_DEPTH {
            return Err(too_much(format!("{MAX_DEPTH} levels of folders")));
        }
        Ok(true)
    }

    fn is_built_by_cargo(&self, name: &str) -> bool {
        let built = || regex!(r"^(|.*?/)target/(debug|release|doc)(/|$)").captures(name);
        let root = name.contains("target/").then(built).flatten();
        let manifest = root.and_then(|root| RelPath::new(&format!("{}Cargo.toml", &root[1])).ok());
        manifest.is_some_and(|path| self.files.contains_key(&path))
    }

    /// Reads a member that was admitted, if it is a file. The inner error is the member's own.
    pub fn add(&mut self, member: Member) -> Result<io::Result<()>, ReadError> {
        let Member { ref name, kind, size, executable, content } = member;
        match kind {
            MemberKind::Link => self.lose(name, "links are never followed"),
            MemberKind::Special => self.leave_out(name, SPECIAL),
            MemberKind::Folder => {
                self.folder_names.extend(name.split_terminator('/').next_back().map(str::to_owned));
            }
            MemberKind::File => {}
        }
        let reader = match content {
            _ if kind != MemberKind::File => return Ok(Ok(())),
            Err(error) => return Ok(Err(error)),
            Ok(reader) => reader,
        };
        let Some(path) = self.checked(name) else { return Ok(Ok(())) };
        if self.used.bytes.max(self.used.packed_bytes) > MAX_BYTES {
            return Err(too_much(ByteSize(MAX_BYTES)));
        }
        let most = if is_archive(name) || self.is_one_file { MAX_BYTES } else { MAX_FILE_BYTES };
        let has_room = !is_archive(name) || self.used.packed_bytes.saturating_add(size) <= most;
        let mut bytes = Vec::new();
        let wanted = if size <= most && has_room { most + 1 } else { 0 };
        let result = reader.take(wanted).read_to_end(&mut bytes);
        let used =
            if is_archive(name) { &mut self.used.packed_bytes } else { &mut self.used.bytes };
        *used += bytes.len() as u64;
        if *used > MAX_BYTES {
            return Err(too_much(ByteSize(MAX_BYTES)));
        }
        if size.max(bytes.len() as u64) > most {
            self.lose(name, &format!("it is larger than {}", ByteSize(most)));
        } else if !has_room {
            self.lose(name, &format!("the archives hold more than {}", ByteSize(most)));
        } else if result.is_ok() {
            self.put(File { executable, ..File::new(path, bytes) });
        }
        Ok(result.map(drop))
    }

    /// Ends `stream` where all streams together are over the limit. Each must then be charged.
    pub fn bound<R: Read>(&self, stream: R) -> io::Take<R> {
        stream.take(MAX_BYTES + 1 - self.used.streamed_bytes)
    }

    pub fn charge<R>(&mut self, stream: &io::Take<R>) -> Result<(), ReadError> {
        self.used.streamed_bytes = MAX_BYTES + 1 - stream.limit();
        if stream.limit() == 0 { Err(too_much(ByteSize(MAX_BYTES))) } else { Ok(()) }
    }

    fn checked(&mut self, name: &str) -> Option<RelPath> {
        let path = match name.len() > MAX_PATH_BYTES {
            true => Err("its path is too long".to_owned()),
            // A Mac stores `Ü` as two characters, and code spells it as one.
            false => RelPath::new(&name.nfc().collect::<String>()),
        };
        path.map_err(|reason| self.leave_out(name, &reason)).ok()
    }

    pub fn put(&mut self, file: File) {
        let bytes_differ = |old: &File| old.bytes != file.bytes;
        if self.files.get(&file.path).is_some_and(bytes_differ) {
            self.leave_out(&format!("An earlier {}", file.path), "a later one has its name");
        }
        self.files.insert(file.path.clone(), file);
    }

    pub fn leave_out(&mut self, name: &str, reason: &str) {
        self.omissions.push(format!("{name:.200} was left out: {reason:.200}."));
    }

    /// Leaves out a file that the program may need.
    pub fn lose(&mut self, name: &str, reason: &str) {
        self.lost.push(name.to_owned());
        self.leave_out(name, reason);
    }

    /// Drops what Python put into a virtual environment. Students keep their own scripts there too.
    pub fn drop_environments(&mut self) {
        const MARKS: [&str; 4] =
            ["pyvenv.cfg", "conda-meta/", "bin/activate_this.py", "Scripts/activate_this.py"];
        let parts = || {
            regex!(
                r"^(pyvenv\.cfg|lib64|(conda-meta|bin|Scripts|Lib|Include|DLLs|Tools)/|lib/python[23])"
            )
        };
        let root_of = |path: &RelPath| {
            Some(MARKS.iter().find_map(|mark| path.as_str().split_once(mark))?.0.to_owned())
        };
        let roots = BTreeSet::from_iter(self.files.keys().filter_map(root_of));
        let is_part = |path: &str| {
            let starts = path.match_indices('/').map(|(at, _)| at + 1).chain([0]);
            starts.map(|at| path.split_at(at)).any(|(root, rest)| {
                (roots.contains(root) || root.ends_with("venv/")) && parts().is_match(rest)
            })
        };
        let before = self.files.len();
        self.files.retain(|path, _| !is_part(path.as_str()));
        self.lost.retain(|path| !is_part(path));
        self.omissions.retain(|omission| !is_part(omission));
        if self.files.len() < before {
            self.clutter.insert("a virtual environment".to_owned());
        }
    }

    /// `make` would take an old program for the result of sources that no longer compile.
    pub fn drop_stale_binaries(&mut self) {
        let built = self.files.keys().filter(|path| self.is_built_by_cargo(path.as_str()));
        for path in Vec::from_iter(built.cloned()) {
            self.files.remove(&path);
            self.clutter.insert("target".to_owned());
        }
        let is_compiled =
            |path| lang::of(path).is_some_and(|it| it.builds_binary && it.is_source(path));
        if self.files.keys().any(is_compiled) {
            let is_stale = |path: &RelPath, file: &mut File| {
                is_native(file) && !matches!(path.extension(), Some("so" | "dylib"))
            };
            let stale = self.files.extract_if(.., is_stale);
            self.clutter.extend(stale.map(|(path, _)| path.file_name().to_owned()));
        }
    }

    pub fn mention_clutter(&mut self) {
        let names = first_few(&Vec::from_iter(self.clutter.iter().cloned()), MAX_NAMED);
        if !names.is_empty() {
            self.notes.push(format!("Built and hidden files were left out: {names}."));
        }
    }

    /// The files in the order of a sorted walk, and the notes.
    pub fn into_contents(mut self) -> (Vec<File>, Vec<String>) {
        let mut sorted: Vec<File> = std::mem::take(&mut self.files).into_values().collect();
        sorted.sort_by(|one, other| Path::cmp(one.path.as_ref(), other.path.as_ref()));
        let mut files: Vec<File> = Vec::new();
        for file in sorted {
            if let Some(last) = files.pop_if(|last| last.is_in_the_way_of(&file.path)) {
                self.leave_out(last.path.as_str(), "a folder has the same name");
            }
            files.push(file);
        }
        if self.notes.len() > MAX_REPAIRS_NAMED {
            let rest = self.notes.split_off(MAX_REPAIRS_NAMED);
            self.notes.push(format!("Not listed here: {}.", count(rest.len(), "further repair")));
        }
        let unnamed = self.omissions.len().saturating_sub(MAX_NAMED);
        self.notes.extend(self.omissions.into_iter().take(MAX_NAMED));
        if unnamed > 0 {
            self.notes.push(format!("Also left out: {}.", count(unnamed, "other file")));
        }
        (files, self.notes)
    }
}
