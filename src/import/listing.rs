//! Lists what a folder or an archive holds. No link is followed, and nothing is written.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::Path;
use std::rc::Rc;

use flate2::read::MultiGzDecoder;
use walkdir::WalkDir;

use crate::intake::archive::{self, Format, Member, MemberKind};
use crate::model::{ByteSize, RelPath};
use crate::suite::MAX_FILE_BYTES;

/// A suite can hold no more than this.
const MAX_BYTES: u64 = ByteSize::mib(2048);
pub const MAX_ENTRIES: usize = 200_000;

/// A file of a package. Its copies share their bytes.
#[derive(Clone)]
pub struct Content {
    pub bytes: Rc<[u8]>,
    pub executable: bool,
}

/// The files and links of a package, by their paths.
#[derive(Default)]
pub struct Listing {
    pub files: BTreeMap<String, Content>,
    /// Each link's target, from the folder that the link is in.
    pub links: BTreeMap<String, String>,
    bytes: u64,
}

fn is_clutter(name: &str) -> bool {
    (name.starts_with('.') && name != ".timelimit") || ["__MACOSX", "__pycache__"].contains(&name)
}

impl Listing {
    pub fn read(source: &Path) -> io::Result<Self> {
        let mut listing = Self::default();
        if fs::metadata(source)?.is_dir() {
            listing.folder(&source.canonicalize()?)?;
            return Ok(listing);
        }
        if !source.is_file() {
            return Err(io::Error::other("it is neither a file nor a folder"));
        }
        let (mut file, mut start) = (BufReader::new(fs::File::open(source)?), Vec::new());
        file.by_ref().take(Format::HEADER_BYTES).read_to_end(&mut start)?;
        file.rewind()?;
        match Format::of(&start) {
            Some(Format::Zip) => {
                let mut zip = zip::ZipArchive::new(file)?;
                (0..zip.len())
                    .try_for_each(|at| listing.add(archive::zip_member(&mut zip, at)?))?;
            }
            Some(Format::Gzip) => listing.tar(MultiGzDecoder::new(file).take(2 * MAX_BYTES))?,
            Some(Format::Tar) => listing.tar(file)?,
            _ => return Err(io::Error::other("it is not a folder, a zip or a tar archive")),
        }
        Ok(listing)
    }

    fn add(&mut self, member: Member) -> io::Result<()> {
        if !matches!(member.kind, MemberKind::File | MemberKind::Link) {
            return Ok(());
        } else if self.files.len() + self.links.len() > MAX_ENTRIES {
            return Err(io::Error::other(format!("it holds more than {MAX_ENTRIES} files")));
        }
        let name = RelPath::new(&member.name).map_err(io::Error::other)?.to_string();
        if name.split('/').any(is_clutter) {
            return Ok(());
        }
        let (reader, mut bytes) = (member.content?, Vec::new());
        if member.kind == MemberKind::Link {
            self.links.insert(name, io::read_to_string(reader.take(4096))?);
            return Ok(());
        }
        self.bytes += reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            let most = ByteSize(MAX_FILE_BYTES);
            return Err(io::Error::other(format!("{name} is larger than {most}")));
        } else if self.bytes > MAX_BYTES {
            return Err(io::Error::other(format!("it holds more than {}", ByteSize(MAX_BYTES))));
        }
        self.files.insert(name, Content { bytes: bytes.into(), executable: member.executable });
        Ok(())
    }

    fn folder(&mut self, root: &Path) -> io::Result<()> {
        let walk = WalkDir::new(root).into_iter().filter_entry(|entry| {
            entry.depth() == 0 || !is_clutter(&entry.file_name().to_string_lossy())
        });
        for entry in walk {
            let entry = entry.map_err(io::Error::other)?;
            let name = entry.relative_path().to_string_lossy().replace('\\', "/");
            let naming = |error: io::Error| io::Error::other(format!("{name}: {error}"));
            let mut member = Member::on_disk(&name, entry.path());
            if member.kind == MemberKind::Link {
                let mut target = fs::read_link(entry.path()).map_err(naming)?;
                if target.is_absolute()
                    && let Ok(real) = target.canonicalize()
                    && let Ok(inside) = real.strip_prefix(root)
                {
                    target = Path::new(&"../".repeat(entry.depth() - 1)).join(inside);
                }
                member.content = Ok(Box::new(Cursor::new(target.display().to_string())));
            }
            self.add(Member { content: member.content.map_err(naming), ..member })?;
        }
        Ok(())
    }

    fn tar(&mut self, reader: impl Read) -> io::Result<()> {
        let mut tar = tar::Archive::new(reader);
        archive::tar_members(&mut tar)?.try_for_each(|member| self.add(member?))?;
        // Only the end of a compressed stream shows whether its bytes are right.
        io::copy(&mut tar.into_inner(), &mut io::sink()).map(drop)
    }
}
