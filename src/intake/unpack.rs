//! Unpacks one of a submission's archives. It is in memory, so every error is the archive's fault.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;
use zip::result::ZipError;

use super::archive::{self, Format, Member, MemberKind};
use super::collection::{Collection, ReadError};
use super::file_kind::{holds_code, is_archive, is_code};
use crate::model::File;
use crate::text::has_extension;

pub fn unpack(archive: &File, collection: &mut Collection) -> Result<(), ReadError> {
    let name = archive.path.file_name();
    let mut unpacker = Unpacker { name, collection, strays: Collection::default() };
    let bytes = &archive.bytes[..];
    let says_tar = [".tar", ".tgz"].iter().any(|part| name.to_lowercase().contains(part));
    match Format::of(bytes) {
        _ if bytes.is_empty() => Err(unpacker.refusal("is empty")),
        Some(Format::Other(format)) => {
            Err(unpacker.unopened(&format!("is in the {format} format, which cannot be opened")))
        }
        Some(Format::Gzip) => unpacker.gzip(bytes, says_tar),
        Some(Format::Tar) => unpacker.tar(bytes),
        None if says_tar => unpacker.tar(bytes),
        // Such a file has no telling first bytes.
        None if has_extension(name, &["dmg"]) => Err(unpacker.unopened("is a disk image")),
        Some(Format::Zip) | None => unpacker.zip(bytes),
    }?;
    unpacker.settle_strays();
    Ok(())
}

struct Unpacker<'a> {
    name: &'a str,
    collection: &'a mut Collection,
    /// Members such as `../hw/main.c`, without the start that leads outside.
    strays: Collection,
}

impl Unpacker<'_> {
    fn refusal(&self, fault: &str) -> ReadError {
        ReadError::Refused(self.sentence(fault))
    }

    fn unopened(&self, reason: &str) -> ReadError {
        ReadError::Unopened(self.sentence(reason))
    }

    fn sentence(&self, fault: &str) -> String {
        format!("{} {fault}. Pack the files again as a plain .zip.", self.name)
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
            let (name, _) = archive::zip_header(&zip, index).map_err(|_| self.damaged())?;
            if !self.collection.admits(&name)? {
                continue;
            }
            let member = archive::zip_member(&mut zip, index).map_err(|_| self.damaged())?;
            let Err(error) = self.add(Member { name: name.clone(), ..member })? else { continue };
            match error.downcast() {
                Ok(ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED)) => {
                    return Err(self.unopened("is locked with a password"));
                }
                Ok(ZipError::CompressionMethodNotSupported(_)) => {
                    return Err(self.unopened("is compressed by a rare method"));
                }
                _ if is_code(&name) || is_archive(&name) => return Err(self.damaged()),
                _ => self.collection.lose(&name, "it is damaged"),
            }
        }
        Ok(())
    }

    fn gzip(&mut self, bytes: &[u8], says_tar: bool) -> Result<(), ReadError> {
        let (inflated, mut start) = (|| MultiGzDecoder::new(bytes), Vec::new());
        let mut header = inflated().take(Format::HEADER_BYTES);
        header.read_to_end(&mut start).map_err(|_| self.damaged())?;
        match Format::of(&start) {
            Some(Format::Tar) => self.tar(inflated()),
            None if says_tar && start.contains(&0) => self.tar(inflated()),
            _ => {
                let name = self.name.strip_suffix(".gz").unwrap_or(self.name);
                self.add(Member::new(name, MemberKind::File, inflated()))?
                    .map_err(|_| self.damaged())
            }
        }
    }

    fn tar(&mut self, reader: impl Read) -> Result<(), ReadError> {
        // A tar has no index, so even what is left out has to be read through.
        let mut bounded = self.collection.bound(reader);
        let result = self.tar_members(&mut bounded);
        self.collection.charge(&bounded).and(result)
    }

    fn tar_members(&mut self, reader: impl Read) -> Result<(), ReadError> {
        let mut tar = tar::Archive::new(reader);
        for member in archive::tar_members(&mut tar).map_err(|_| self.damaged())? {
            let member = member.map_err(|_| self.damaged())?;
            if self.collection.admits(&member.name)? {
                self.add(member)?.map_err(|_| self.damaged())?;
            }
        }
        // A compressed stream ends in its checksum. Whatever follows that does no harm.
        match io::copy(&mut tar.into_inner(), &mut io::sink()) {
            Err(error) if error.to_string().contains("checksum") => Err(self.damaged()),
            _ => Ok(()),
        }
    }

    fn add(&mut self, member: Member) -> Result<io::Result<()>, ReadError> {
        let name = &member.name;
        let leads_outside = name.starts_with('/') || name.split('/').any(|part| part == "..");
        if !leads_outside || member.kind != MemberKind::File {
            return self.collection.add(member);
        }
        let name = name.rsplit("../").next().unwrap_or(name).trim_start_matches('/').to_owned();
        let (stray, result) = self.collection.apart(|stray| stray.add(Member { name, ..member }));
        self.strays.absorb(stray, "");
        result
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
