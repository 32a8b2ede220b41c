//! Reads the members of a zip, a tar or a folder in one form. The caller decides what to keep.

use std::io::{self, Cursor, Read, Seek};
use std::path::Path;
use std::{fs, str};

use regex::regex;
use zip::ZipArchive;
use zip::result::ZipResult;

use crate::runner::os;

/// The format of an archive, as its first bytes show it.
#[derive(Clone, Copy)]
pub enum Format {
    Zip,
    Tar,
    Gzip,
    /// A format that markwell can name, but not open.
    Other(&'static str),
}

impl Format {
    /// How many bytes [`Self::of`] needs at most.
    pub const HEADER_BYTES: u64 = 512;

    pub fn of(bytes: &[u8]) -> Option<Self> {
        const STARTS: [(&[u8], Format); 11] = [
            (b"PK\x03\x04", Format::Zip),
            (b"PK\x05\x06", Format::Zip),
            (b"\x1f\x8b\x08", Format::Gzip),
            (b"Rar!\x1a\x07", Format::Other("RAR")),
            (b"7z\xbc\xaf\x27\x1c", Format::Other("7z")),
            (b"\xfd7zXZ\0", Format::Other("xz")),
            (b"LZIP\x01", Format::Other("lzip")),
            (b"\x5d\0\0", Format::Other("LZMA")),
            (b"\x04\x22\x4d\x18", Format::Other("LZ4")),
            (b"MSCF\0", Format::Other("CAB")),
            (b"\x28\xb5\x2f\xfd", Format::Other("Zstandard")),
        ];
        let known = STARTS.iter().find(|(start, _)| bytes.starts_with(start));
        let is_tar = matches!(bytes.get(257..263), Some(b"ustar\0" | b"ustar "));
        // The fourth byte of a bzip2 file is the size of its blocks.
        let is_bzip2 = bytes.starts_with(b"BZh") && bytes.get(4..10) == Some(b"1AY&SY");
        let others = is_tar.then_some(Self::Tar).or(is_bzip2.then_some(Self::Other("bzip2")));
        known.map(|(_, format)| *format).or(others)
    }
}

/// What a member is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MemberKind {
    File,
    Folder,
    Link,
    /// A device, a pipe or a socket.
    Special,
}

/// One entry of an archive or a folder.
pub struct Member<'a> {
    /// Its path, with `/` between the parts. In an archive, it can lead outside.
    pub name: String,
    pub kind: MemberKind,
    /// The size that it claims to have.
    pub size: u64,
    pub executable: bool,
    /// A file's bytes, or a link's target as seen from the link's folder.
    pub content: io::Result<Box<dyn Read + 'a>>,
}

/// Bytes that are not UTF-8 become `%E9`, so that two such names stay different.
pub fn as_text(name: &[u8]) -> String {
    let spelled = |chunk: str::Utf8Chunk<'_>| {
        let invalid = chunk.invalid().iter();
        invalid.fold(chunk.valid().to_owned(), |text, byte| format!("{text}%{byte:02X}"))
    };
    name.utf8_chunks().map(spelled).collect()
}

impl<'a> Member<'a> {
    pub fn new(name: &str, kind: MemberKind, content: impl Read + 'a) -> Self {
        Self { name: name.into(), kind, size: 0, executable: false, content: Ok(Box::new(content)) }
    }

    /// Opens only an ordinary file. A link's target is not read.
    pub fn on_disk(name: &str, path: &Path) -> Self {
        let empty = |kind| Self::new(name, kind, io::empty());
        let open = |file: fs::Metadata| {
            let (size, executable) = (file.len(), os::is_executable(&file));
            Ok(match file.file_type() {
                kind if kind.is_dir() => empty(MemberKind::Folder),
                kind if kind.is_symlink() => empty(MemberKind::Link),
                kind if !kind.is_file() => empty(MemberKind::Special),
                _ => Self {
                    size,
                    executable,
                    ..Self::new(name, MemberKind::File, fs::File::open(path)?)
                },
            })
        };
        let opened = fs::symlink_metadata(path).and_then(open);
        opened.unwrap_or_else(|error| Self { content: Err(error), ..empty(MemberKind::File) })
    }

    fn in_tar(entry: tar::Entry<'a, impl Read>) -> Self {
        let name = as_text(&entry.path_bytes()).replace('\\', "/");
        let target = as_text(&entry.link_name_bytes().unwrap_or_default());
        let link = |target: String| Self::new(&name, MemberKind::Link, Cursor::new(target));
        let (size, executable) = (entry.size(), entry.header().mode().is_ok_and(is_executable));
        match entry.header().entry_type() {
            kind if kind.is_dir() || name.ends_with('/') => {
                Self::new(&name, MemberKind::Folder, entry)
            }
            kind if kind.is_symlink() => link(target),
            // The target of a hard link starts at the top of the archive.
            kind if kind.is_hard_link() => {
                let depth = name.split('/').filter(|part| !matches!(*part, "" | ".")).count();
                link("../".repeat(depth.saturating_sub(1)) + &target)
            }
            kind if !kind.is_file() => Self::new(&name, MemberKind::Special, entry),
            _ => Self { size, executable, ..Self::new(&name, MemberKind::File, entry) },
        }
    }
}

/// Archives store a Unix mode, whatever system reads them.
fn is_executable(mode: u32) -> bool {
    mode & 0o100 != 0
}

pub fn tar_members(
    tar: &mut tar::Archive<impl Read>,
) -> io::Result<impl Iterator<Item = io::Result<Member<'_>>>> {
    let entries = tar.entries()?.filter(|entry| {
        !entry.as_ref().is_ok_and(|entry| entry.header().entry_type().is_pax_global_extensions())
    });
    Ok(entries.map(|entry| entry.map(Member::in_tar)))
}

/// The name and kind of a zip's member, which cost less than opening it.
pub fn zip_header(
    zip: &ZipArchive<impl Read + Seek>,
    index: usize,
) -> ZipResult<(String, MemberKind)> {
    let header = zip.by_index_data(index)?;
    let name = header.name()?;
    let name = match name.as_bytes() == header.name_raw() {
        true => name.replace('\\', "/"),
        // In Chinese and Japanese, the second byte of a letter can pass for a backslash.
        false => regex!(r"([^\x00-\x7f])\\").replace_all(&name, "${1}_").replace('\\', "/"),
    };
    let kind = match name.ends_with('/') {
        true => MemberKind::Folder,
        false if header.is_symlink() => MemberKind::Link,
        false => MemberKind::File,
    };
    Ok((name, kind))
}

pub fn zip_member(zip: &mut ZipArchive<impl Read + Seek>, index: usize) -> ZipResult<Member<'_>> {
    let ((name, kind), header) = (zip_header(zip, index)?, zip.by_index_data(index)?);
    let (size, executable) = (header.size(), header.unix_mode().is_some_and(is_executable));
    let content = zip.by_index(index).map(|reader| Box::new(reader) as _).map_err(io::Error::from);
    Ok(Member { name, kind, size, executable, content })
}
