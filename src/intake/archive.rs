//! Unpacks one archive, in memory. Whatever goes wrong here is therefore the archive's fault.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;
use unicode_normalization::UnicodeNormalization;
use zip::{CompressionMethod, ZipArchive};

use super::collection::{Collection, MAX_BYTES, ReadError, as_text, too_much};
use super::file_kind::{holds_code, is_archive, is_code};
use super::folder::{LINK, SPECIAL};
use crate::model::{ByteSize, File};

const ADVICE: &str = "Pack the files again as a plain .zip.";
const METHODS: [CompressionMethod; 3] =
    [CompressionMethod::STORE, CompressionMethod::DEFLATE, CompressionMethod::DEFLATE64];

#[derive(Clone, Copy)]
enum Format {
    Zip,
    Tar,
    Gzip,
    Other(&'static str),
}

fn format_of(bytes: &[u8]) -> Option<Format> {
    const STARTS: [(&[u8], Format); 8] = [
        (b"PK\x03\x04", Format::Zip),
        (b"PK\x05\x06", Format::Zip),
        (b"\x1f\x8b\x08", Format::Gzip),
        (b"Rar!\x1a\x07", Format::Other("RAR")),
        (b"7z\xbc\xaf\x27\x1c", Format::Other("7z")),
        (b"\xfd7zXZ\0", Format::Other("xz")),
        (b"BZh9", Format::Other("bzip2")),
        (b"\x28\xb5\x2f\xfd", Format::Other("Zstandard")),
    ];
    let known = STARTS.iter().find(|(start, _)| bytes.starts_with(start));
    let is_tar = matches!(bytes.get(257..263), Some(b"ustar\0" | b"ustar "));
    known.map(|(_, format)| *format).or(is_tar.then_some(Format::Tar))
}

/// Also an archive that has lost its extension, or been given that of a source. A `.docx` or a
/// `.jar` is a zip too, but is not meant as one.
pub fn is_one(file: &File) -> bool {
    is_archive(&file.path)
        || (format_of(&file.bytes).is_some()
            && (file.path.extension().is_none() || is_code(&file.path)))
}

/// A member's name with `/` between its parts, and accents as editors write them.
pub fn tidy_name(name: &str) -> String {
    name.replace('\\', "/").nfc().collect()
}

pub fn unpack(archive: &File, collection: &mut Collection) -> Result<(), ReadError> {
    let name = archive.path.file_name();
    let mut unpacking = Unpacking { name, collection, strays: Collection::default() };
    let bytes = &archive.bytes[..];
    let says_tar = [".tar", ".tgz"].iter().any(|part| name.to_lowercase().contains(part));
    match format_of(bytes) {
        _ if bytes.is_empty() => Err(unpacking.refusal("is empty")),
        Some(Format::Other(format)) => {
            Err(unpacking.refusal(&format!("is in the {format} format, which cannot be opened")))
        }
        Some(Format::Gzip) => unpacking.gzip(bytes, says_tar),
        Some(Format::Tar) => unpacking.tar(bytes),
        None if says_tar => unpacking.tar(bytes),
        Some(Format::Zip) | None => unpacking.zip(bytes),
    }?;
    unpacking.settle_strays();
    Ok(())
}

struct Unpacking<'a> {
    name: &'a str,
    collection: &'a mut Collection,
    /// Members such as `../hw/main.c`, without the start that leads outside.
    strays: Collection,
}

impl Unpacking<'_> {
    fn refusal(&self, fault: &str) -> ReadError {
        ReadError::Refused(format!("{} {fault}. {ADVICE}", self.name))
    }

    fn damaged(&self) -> ReadError {
        self.refusal("is damaged, incomplete or not an archive")
    }

    fn zip(&mut self, bytes: &[u8]) -> Result<(), ReadError> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| self.damaged())?;
        if zip.has_duplicate_names() {
            let note = format!("{} holds files of one name; the last of each counts.", self.name);
            self.collection.notes.push(note);
        }
        for index in 0..zip.len() {
            let member = zip.by_index_data(index).map_err(|_| self.damaged())?;
            let name = tidy_name(&member.name().map_err(|_| self.damaged())?);
            if !self.collection.admits(&name)? || name.ends_with('/') {
                continue;
            } else if member.is_symlink() {
                self.collection.leave_out(&name, LINK);
                continue;
            } else if member.encrypted() {
                return Err(self.refusal("is locked with a password"));
            } else if !METHODS.contains(&member.compression()) {
                return Err(self.refusal("is compressed by a rare method"));
            }
            let (size, mode) = (member.size(), member.unix_mode().unwrap_or(0));
            let is_read = match zip.by_index(index) {
                Ok(reader) => self.add(&name, size, mode, reader)?.is_ok(),
                Err(_) => false,
            };
            match is_read {
                true => {}
                false if is_code(&name) || is_archive(&name) => return Err(self.damaged()),
                false => self.collection.leave_out(&name, "it is damaged"),
            }
        }
        Ok(())
    }

    fn gzip(&mut self, bytes: &[u8], says_tar: bool) -> Result<(), ReadError> {
        let mut start = Vec::new();
        MultiGzDecoder::new(bytes).take(512).read_to_end(&mut start).map_err(|_| self.damaged())?;
        match format_of(&start) {
            Some(Format::Tar) => self.tar(MultiGzDecoder::new(bytes)),
            None if says_tar && start.contains(&0) => self.tar(MultiGzDecoder::new(bytes)),
            _ => {
                let name = self.name.strip_suffix(".gz").unwrap_or(self.name);
                self.add(name, 0, 0, MultiGzDecoder::new(bytes))?.map_err(|_| self.damaged())
            }
        }
    }

    fn tar(&mut self, reader: impl Read) -> Result<(), ReadError> {
        // A tar has no index, so even what is left out has to be read through.
        let mut bounded = self.collection.allowance(reader);
        let outcome = self.tar_members(&mut bounded).and_then(|()| {
            // Only the end of a compressed stream shows whether its bytes are right. What follows
            // that end is of no concern.
            match io::copy(&mut bounded, &mut io::sink()) {
                Err(error) if error.to_string().contains("checksum") => Err(self.damaged()),
                _ => Ok(()),
            }
        });
        self.collection.charge(&bounded);
        if bounded.limit() == 0 { Err(too_much(ByteSize(MAX_BYTES))) } else { outcome }
    }

    fn tar_members(&mut self, reader: impl Read) -> Result<(), ReadError> {
        let mut tar = tar::Archive::new(reader);
        for member in tar.entries().map_err(|_| self.damaged())? {
            let member = member.map_err(|_| self.damaged())?;
            let name = tidy_name(&as_text(&member.path_bytes()));
            let kind = member.header().entry_type();
            if kind.is_pax_global_extensions() || !self.collection.admits(&name)? {
                continue;
            }
            match () {
                () if kind.is_dir() || name.ends_with('/') => {}
                () if kind.is_symlink() || kind.is_hard_link() => {
                    self.collection.leave_out(&name, LINK)
                }
                () if !kind.is_file() => self.collection.leave_out(&name, SPECIAL),
                () => {
                    let (size, mode) = (member.size(), member.header().mode().unwrap_or(0));
                    self.add(&name, size, mode, member)?.map_err(|_| self.damaged())?;
                }
            }
        }
        Ok(())
    }

    fn add(
        &mut self,
        name: &str,
        size: u64,
        mode: u32,
        reader: impl Read,
    ) -> Result<io::Result<()>, ReadError> {
        let executable = mode & 0o100 != 0;
        let inside = name.rsplit_once("../").map_or(name, |(_, rest)| rest).trim_start_matches('/');
        if !name.starts_with('/') && name.split('/').all(|part| part != "..") {
            return self.collection.add(name, size, executable, reader);
        }
        let (stray, outcome) =
            self.collection.apart(|stray| stray.add(inside, size, executable, reader));
        self.strays.absorb(stray, "");
        outcome
    }

    /// `zip hw.zip ../hw/*.c` makes such names in good faith. Beside other code they are no use.
    fn settle_strays(self) {
        if self.collection.files.values().any(holds_code) {
            for path in self.strays.files.keys() {
                self.collection.leave_out(path.as_str(), "its path leads outside the archive");
            }
        } else {
            let note = format!("Paths that lead outside {} were cut short.", self.name);
            self.collection.notes.extend((!self.strays.files.is_empty()).then_some(note));
            self.collection.absorb(self.strays, "");
        }
    }
}
