//! The files of a class, whether they lie in a folder or in a zip.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;
use zip::result::ZipError;

use crate::intake::archive::{self, Member, MemberKind, as_text};
use crate::intake::collection::{Collection, ReadError, SPECIAL, Unreadable, unreadable};
use crate::intake::file_kind::{is_clutter, without_clutter};
use crate::intake::{folder, subdir};

type Zip = ZipArchive<BufReader<fs::File>>;

/// The folder or zip that holds the work of a class. Files are read from it only on demand.
pub struct Tree {
    path: PathBuf,
    skip: Vec<PathBuf>,
    zip: Option<Mutex<Zip>>,
    /// The files of the zip that hide another of the same name.
    repeated: BTreeSet<usize>,
}

/// A file or folder in a [`Tree`].
#[derive(Clone)]
pub struct Item {
    pub name: String,
    place: Place,
}

#[derive(Clone)]
enum Place {
    Disk(PathBuf, fs::FileType),
    Member(usize, MemberKind),
    /// A folder of a zip: each member's path from that folder, its index and its kind.
    Members(Vec<(String, usize, MemberKind)>),
}

impl Item {
    /// Stands for work that the download lists, but does not hold.
    pub fn lacking() -> Self {
        Self { name: String::new(), place: Place::Members(Vec::new()) }
    }

    pub fn is_folder(&self) -> bool {
        match &self.place {
            Place::Disk(_, kind) => kind.is_dir(),
            place => matches!(place, Place::Members(_)),
        }
    }

    pub fn is_link(&self) -> bool {
        match &self.place {
            Place::Disk(_, kind) => kind.is_symlink(),
            place => matches!(place, Place::Member(_, MemberKind::Link)),
        }
    }
}

/// The LMS made this zip, so no student is to blame for it.
fn damaged(error: impl Into<io::Error>) -> io::Error {
    match error.into().downcast().unwrap_or_else(ZipError::Io) {
        ZipError::Io(error) if error.raw_os_error().is_some() => error,
        error => {
            io::Error::other(format!("the zip is damaged or locked ({error}); download it again"))
        }
    }
}

impl Tree {
    /// Opens a folder or an archive, and returns it with its top folder.
    pub fn open(path: &Path, skip: &[PathBuf]) -> Result<(Self, Item), Unreadable> {
        let kind = fs::metadata(path).map_err(unreadable(path))?.file_type();
        let (skip, repeated) = (skip.to_vec(), BTreeSet::new());
        let mut tree = Self { path: path.to_owned(), skip, zip: None, repeated };
        let mut place = Place::Disk(path.to_owned(), kind);
        if !kind.is_dir() {
            let (zip, members) = open_zip(path, kind).map_err(unreadable(path))?;
            if zip.has_duplicate_names() {
                tree.repeated =
                    repeated_in(&zip, path).map_err(damaged).map_err(unreadable(path))?;
            }
            (tree.zip, place) = (Some(Mutex::new(zip)), members);
        }
        Ok((tree, Item { name: String::new(), place }))
    }

    pub fn is_zipped(&self) -> bool {
        self.zip.is_some()
    }

    pub fn is_skipped(&self, item: &Item) -> bool {
        matches!(&item.place, Place::Disk(path, _) if self.skip.contains(path))
    }

    /// Whether the zip has two files under one of the item's names. Only the last can be read.
    pub fn has_repeats(&self, item: &Item) -> bool {
        match &item.place {
            Place::Disk(..) => false,
            Place::Member(index, _) => self.repeated.contains(index),
            Place::Members(all) => all.iter().any(|(_, index, _)| self.repeated.contains(index)),
        }
    }

    pub fn path_of<'a>(&'a self, item: &'a Item) -> &'a Path {
        if let Place::Disk(path, _) = &item.place { path } else { &self.path }
    }

    /// Where the item is, if it is a folder that is not in a zip.
    pub fn folder_of<'a>(&self, item: &'a Item) -> Option<&'a Path> {
        if let Place::Disk(path, _) = &item.place
            && item.is_folder()
        {
            Some(path)
        } else {
            None
        }
    }

    /// Lists a folder in the order of its names, without what an operating system adds.
    pub fn items_in(&self, folder: &Item) -> Result<Vec<Item>, Unreadable> {
        let mut places = BTreeMap::new();
        if let Place::Disk(path, _) = &folder.place {
            for child in fs::read_dir(path).map_err(unreadable(path))? {
                let child = child.map_err(unreadable(path))?;
                let kind = child.file_type().map_err(unreadable(path))?;
                let name = as_text(child.file_name().as_encoded_bytes());
                places.insert(name, Place::Disk(child.path(), kind));
            }
        } else if let Place::Members(members) = &folder.place {
            for &(ref path, index, kind) in members {
                let Some((name, rest)) = path.split_once('/') else {
                    places.entry(path.clone()).or_insert(Place::Member(index, kind));
                    continue;
                };
                let member = (rest.to_owned(), index, kind);
                match places.get_mut(name) {
                    Some(Place::Members(inside)) => inside.push(member),
                    _ => _ = places.insert(name.to_owned(), Place::Members(vec![member])),
                }
            }
        }
        const ADDED: [&str; 6] = ["", "__MACOSX", ".DS_Store", ".git", "Thumbs.db", "desktop.ini"];
        places.retain(|name, _| !ADDED.contains(&name.as_str()) && !name.starts_with("._"));
        Ok(places.into_iter().map(|(name, place)| Item { name, place }).collect())
    }

    /// The names of the files in a folder, as far as they can be read.
    pub fn file_names_in(&self, folder: &Item) -> Vec<String> {
        match &folder.place {
            Place::Disk(path, _) => {
                let files = without_clutter(path).filter(|entry| entry.file_type().is_file());
                files.map(|entry| as_text(entry.file_name().as_encoded_bytes())).collect()
            }
            Place::Members(members) => members
                .iter()
                .filter(|(path, ..)| !path.split('/').any(|part| is_clutter(part.as_ref())))
                .filter_map(|(path, ..)| path.rsplit('/').next().map(str::to_owned))
                .collect(),
            Place::Member(..) => Vec::new(),
        }
    }

    /// Up to `most` bytes of one of the LMS's own files.
    pub fn bytes_of(&self, item: &Item, most: u64) -> Result<Vec<u8>, Unreadable> {
        let mut bytes = Vec::new();
        let read = match (&item.place, self.zip()) {
            (Place::Disk(path, kind), _) if kind.is_file() => {
                fs::File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes))
            }
            (Place::Member(index, _), Some(mut zip)) => (zip.by_index(*index).map_err(damaged))
                .and_then(|member| member.take(most).read_to_end(&mut bytes).map_err(damaged)),
            _ => Err(io::Error::other(SPECIAL)),
        };
        read.map(|_| bytes).map_err(unreadable(self.path_of(item)))
    }

    fn zip(&self) -> Option<MutexGuard<'_, Zip>> {
        self.zip.as_ref().map(|zip| zip.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Adds the contents of a folder, or else the file itself under `name`.
    pub fn gather(
        &self,
        item: &Item,
        name: &str,
        collection: &mut Collection,
    ) -> Result<(), ReadError> {
        let members: Vec<(&str, usize)> = match &item.place {
            Place::Disk(path, kind) if kind.is_dir() => {
                let inner = subdir::on_disk(path, collection.subdir.as_ref());
                collection.subdir.take_if(|_| inner.is_some());
                return folder::gather(inner.as_ref().unwrap_or(path), &self.skip, collection);
            }
            Place::Disk(..) if !collection.admits(name)? => return Ok(()),
            Place::Disk(path, _) => {
                let read = collection.add(Member::on_disk(name, path))?;
                return Ok(read.map_err(unreadable(path))?);
            }
            Place::Member(index, _) => vec![(name, *index)],
            Place::Members(all) => all.iter().map(|(path, index, _)| (&**path, *index)).collect(),
        };
        let failed = |error: io::Error| unreadable(&self.path)(damaged(error));
        for (name, index) in members {
            if !name.is_empty()
                && collection.admits(name)?
                && let Some(mut zip) = self.zip()
            {
                let member =
                    archive::zip_member(&mut zip, index).map_err(|it| failed(it.into()))?;
                collection.add(Member { name: name.to_owned(), ..member })?.map_err(failed)?;
            }
        }
        Ok(())
    }
}

fn open_zip(path: &Path, kind: fs::FileType) -> io::Result<(Zip, Place)> {
    let mut start = Vec::new();
    if kind.is_file() {
        fs::File::open(path)?.take(2).read_to_end(&mut start)?;
    }
    if start != b"PK" {
        return Err(io::Error::other("a class is a folder or a .zip, and this is neither"));
    }
    let zip = ZipArchive::new(BufReader::new(fs::File::open(path)?)).map_err(damaged)?;
    let member = |index| {
        let (name, kind) = archive::zip_header(&zip, index)?;
        let inside =
            name.trim_start_matches("../").trim_start_matches("./").trim_start_matches('/');
        Ok((inside.nfc().collect(), index, kind))
    };
    let members = (0..zip.len()).map(member).collect::<Result<_, ZipError>>().map_err(damaged)?;
    Ok((zip, Place::Members(members)))
}

/// Walks the zip's own directory, since the library lists each name only once.
fn repeated_in(zip: &Zip, path: &Path) -> io::Result<BTreeSet<usize>> {
    let mut file = BufReader::new(fs::File::open(path)?);
    file.seek(SeekFrom::Start(zip.central_directory_start()))?;
    let (mut counts, mut header) = (BTreeMap::<Vec<u8>, usize>::new(), [0; 46]);
    while file.read_exact(&mut header).is_ok() && header.starts_with(b"PK\x01\x02") {
        let [name, extra, comment] =
            [28, 30, 32].map(|at| u16::from_le_bytes([header[at], header[at + 1]]));
        let mut name = vec![0; name.into()];
        file.read_exact(&mut name)?;
        file.seek_relative(i64::from(extra) + i64::from(comment))?;
        *counts.entry(name).or_default() += 1;
    }
    let is_repeated = |index: &usize| {
        zip.by_index_data(*index).is_ok_and(|header| {
            let name = header.name_raw();
            !name.ends_with(b"/") && counts.get(name) != Some(&1)
        })
    };
    Ok((0..zip.len()).filter(is_repeated).collect())
}
