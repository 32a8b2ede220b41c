//! A package's files in memory, by their paths from its top, with every link made a copy.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use bstr::ByteSlice;
use regex::bytes::{Captures, regex};

use super::listing::{Content, Listing, MAX_ENTRIES};
use crate::text::resolve_dots;

/// If a file is missing from one of these folders, grades would be wrong.
const ESSENTIAL: [&str; 3] = ["data/", "output_validator", "include/"];
const MOST_HOPS: usize = 16;

/// A Kattis problem package, held in memory.
pub struct Package {
    pub name: String,
    files: BTreeMap<String, Content>,
}

/// Where `target` leads from the link at `link`, unless that is outside.
fn lead(link: &str, target: &str) -> Option<String> {
    let folder = link.rsplit_once('/').map_or(".", |(folder, _)| folder);
    if target.starts_with('/') { None } else { resolve_dots(&format!("{folder}/{target}")) }
}

impl Package {
    pub fn read(source: &Path, differences: &mut Vec<String>) -> Result<Self, String> {
        let shown = source.display();
        let no_package = || format!("{shown} is no Kattis package, since it has no problem.yaml");
        if source.is_dir() && !source.join("problem.yaml").exists() {
            return Err(no_package());
        }
        let Listing { files, links, .. } =
            Listing::read(source).map_err(|error| format!("cannot read {shown}: {error}"))?;
        let tops =
            files.keys().chain(links.keys()).filter_map(|it| it.strip_suffix("problem.yaml"));
        let tops: Vec<&str> = tops.filter(|top| top.is_empty() || top.ends_with('/')).collect();
        let top = match tops[..] {
            _ if tops.contains(&"") => String::new(),
            [only] => only.to_owned(),
            [] => return Err(no_package()),
            _ => return Err(format!("{shown} holds several problems; unpack it and name one")),
        };
        fn inside<T>(all: BTreeMap<String, T>, top: &str) -> BTreeMap<String, T> {
            let inside = |(path, it): (String, T)| Some((path.strip_prefix(top)?.to_owned(), it));
            all.into_iter().filter_map(inside).collect()
        }
        let own_name = source.canonicalize().unwrap_or_default();
        let name = Path::new(&top).file_name().or(own_name.file_name()).unwrap_or_default();
        let name = name.to_string_lossy().split('.').find(|it| !it.is_empty()).map(str::to_owned);
        let mut package =
            Self { name: name.unwrap_or_else(|| "problem".into()), files: inside(files, &top) };
        let mut links = inside(links, &top);
        links.extend(package.flattened_links());
        package.files.retain(|path, _| !links.contains_key(path));
        for link in package.follow(links)? {
            let sentence = format!("{link} is a link that leads to no file inside the package");
            if ESSENTIAL.iter().any(|folder| link.starts_with(folder)) {
                return Err(sentence);
            }
            differences.push(format!("{sentence}, so it was left out."));
        }
        Ok(package)
    }

    /// On Windows, git and most archivers leave a file that holds a link's target in its place.
    fn flattened_links(&self) -> Vec<(String, String)> {
        let as_link = |(path, content): (&String, &Content)| {
            let target = str::from_utf8(content.bytes.get(..300).unwrap_or(&content.bytes)).ok()?;
            let is_alike = Path::new(target).extension()? == Path::new(path).extension()?;
            let place = lead(path, target)?;
            let is_link = is_alike && target.contains('/') && self.files.contains_key(&place);
            (is_link && place != *path).then(|| (path.clone(), target.to_owned()))
        };
        self.files.iter().filter_map(as_link).collect()
    }

    /// Returns the links that lead nowhere.
    fn follow(&mut self, mut links: BTreeMap<String, String>) -> Result<Vec<String>, String> {
        for _ in 0..MOST_HOPS {
            let pending: BTreeSet<String> = links.keys().cloned().collect();
            links.retain(|link, target| {
                let Some(target) = lead(link, target) else { return true };
                // A folder is copied once the links inside it have been followed.
                let folder = format!("{target}/");
                let next = pending.range(folder.clone()..).next();
                let must_wait = next.is_some_and(|inner| inner.starts_with(&folder));
                if must_wait || self.files.len() > MAX_ENTRIES {
                    return true;
                }
                let copies = Vec::from_iter(self.copies(&target, link));
                let is_pending = copies.is_empty();
                self.files.extend(copies);
                is_pending
            });
        }
        if self.files.len() > MAX_ENTRIES {
            return Err(format!("with its links, the package has more than {MAX_ENTRIES} files"));
        }
        Ok(links.into_keys().collect())
    }

    /// Puts each constant's value in the place of `{{name}}`, where the format asks for that.
    pub fn fill_in(&mut self, constants: &BTreeMap<String, String>) {
        let takes_constants = |path: &str| match path.split('/').next() {
            Some("data") => path.ends_with("/test_group.yaml") || path.ends_with("/testdata.yaml"),
            Some("statement") => path.ends_with(".md"),
            top => top != Some("attachments") && !constants.is_empty(),
        };
        for (_, content) in self.files.iter_mut().filter(|(path, _)| takes_constants(path)) {
            let value = |found: &Captures| match constants.get(&*found[1].to_str_lossy()) {
                Some(value) => value.as_bytes().to_vec(),
                None => found[0].to_vec(),
            };
            content.bytes = regex!(r"\{\{([\w.]+)\}\}").replace_all(&content.bytes, value).into();
        }
    }

    /// Gives programs the endings by which markwell knows their languages. To the format, `.C` is C++.
    pub fn rename_sources(&mut self) {
        let renamed = |path: &String| {
            let (stem, ending) = path.rsplit_once('.')?;
            let (_, usual) =
                [("C", "cpp"), ("py3", "py")].into_iter().find(|(own, _)| *own == ending)?;
            // A script or another source may need the name as it is.
            let (folder, name) = path.rsplit_once('/')?;
            let is_named = self.under(folder).any(|(other, content)| {
                (matches!(other, "build" | "run") && content.bytes.contains_str(name))
                    || content.bytes.contains_str(format!("#include \"{name}\""))
            });
            let is_program = !path.starts_with("data/") && !path.starts_with("attachments/");
            let mut free = [stem, path].into_iter().map(|stem| format!("{stem}.{usual}"));
            let new = free.find(|new| !self.files.contains_key(new))?;
            (is_program && !is_named).then(|| (path.clone(), new))
        };
        for (old, new) in Vec::from_iter(self.files.keys().filter_map(renamed)) {
            let content = self.files.remove(&old);
            self.files.extend(content.map(|content| (new, content)));
        }
    }

    pub fn file(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).map(|content| &*content.bytes)
    }

    /// The files at any depth in a folder, by their paths from there.
    pub fn under(&self, folder: &str) -> impl Iterator<Item = (&str, &Content)> + use<'_> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let from = self.files.range(prefix.clone()..);
        from.map_while(move |(path, content)| Some((path.strip_prefix(&prefix)?, content)))
    }

    pub fn is_folder(&self, path: &str) -> bool {
        self.under(path).next().is_some()
    }

    /// The names of a folder's own files and folders.
    pub fn entries(&self, folder: &str) -> BTreeSet<&str> {
        self.under(folder).filter_map(|(path, _)| path.split('/').next()).collect()
    }

    /// A file, or those of a folder, each under the path that it has once that is moved to `place`.
    pub fn copies(&self, path: &str, place: &str) -> impl Iterator<Item = (String, Content)> {
        let own = self.files.get(path).map(|content| (place.to_owned(), content.clone()));
        let inner = self.under(path).map(move |(rest, it)| (format!("{place}/{rest}"), it.clone()));
        own.into_iter().chain(inner)
    }
}
