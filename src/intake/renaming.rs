//! Gives files back the names that the suite or the program itself expects, and no others.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use regex::regex;

use super::collection::{Collection, Origin};
use super::encoding::normalise;
use super::expected::{ExpectedNames, file_name};
use super::file_kind::{holds_code, is_code, is_plain_text};
use crate::lang::{self, Language};
use crate::model::{File, RelPath};

/// Gives `("a/Main.java", [1, 2])` for `a/Main-1 (2).java`. Later copies sort later.
pub fn copy_of(path: &str) -> (String, Vec<u32>) {
    // Canvas numbers a copy before the first dot, and a browser before the last.
    let copy = regex!(r"^((?:.*/)?[^/]+?)((?:-[0-9]{1,3}| ?\([0-9]{1,3}\))+)(\.[^/]*)?$");
    let Some(parts) = copy.captures(path) else { return (path.to_owned(), Vec::new()) };
    let numbers =
        parts[2].split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse().ok());
    (format!("{}{}", &parts[1], parts.get(3).map_or("", |rest| rest.as_str())), numbers.collect())
}

pub fn restore(collection: &mut Collection, expected: &ExpectedNames, origin: Origin) {
    drop_txt(collection, expected);
    undo_copy_numbers(collection, expected, origin);
    follow_classes(collection, expected);
    mend_letter_case(collection, expected);
    rename_the_only_candidate(collection, expected);
}

/// Does nothing if the name is taken.
fn rename(collection: &mut Collection, path: &RelPath, name: &str, reason: &str) {
    let folder = path.as_str().strip_suffix(path.file_name()).unwrap_or_default();
    if let Ok(new) = RelPath::new(&format!("{folder}{name}"))
        && !collection.files.contains_key(&new)
        && let Some(file) = collection.files.remove(path)
    {
        collection.notes.push(format!("{path} was renamed to {new}, {reason}."));
        let mut file = File { path: new, ..file };
        normalise(&mut file);
        collection.put(file);
    }
}

fn paths(collection: &Collection) -> Vec<RelPath> {
    collection.files.keys().cloned().collect()
}

fn holds(collection: &Collection, name: &str) -> bool {
    collection.files.keys().any(|path| path.file_name() == name)
}

/// The student's files, and the suite's.
fn all<'a>(own: &'a Collection, expected: &'a ExpectedNames) -> impl Iterator<Item = &'a File> {
    own.files.values().chain(&expected.support)
}

/// The file names that `files` include or import.
fn needed_names<'a>(files: impl Iterator<Item = &'a File>) -> BTreeSet<String> {
    files.filter_map(|it| Some(lang::of(&it.path)?.hooks.needed_files(it))).flatten().collect()
}

/// The needed names, and every word of the code that could be a file's name.
fn mentioned_names(collection: &Collection, expected: &ExpectedNames) -> BTreeSet<String> {
    let mut names = needed_names(all(collection, expected));
    for file in all(collection, expected).filter(|file| holds_code(file)) {
        let is_between = |c: char| !c.is_alphanumeric() && !"_-.".contains(c);
        let text = file.text();
        names.extend(text.split(is_between).filter(|word| word.contains('.')).map(str::to_owned));
    }
    names
}

fn class_files(file: &File) -> Vec<(String, bool)> {
    lang::of(&file.path).map_or_else(Vec::new, |language| language.hooks.class_files(file))
}

/// Whether only the class inside can tell the right name for such a file.
fn is_class_file(name: &str) -> bool {
    lang::of(name).is_some_and(|language| language.has_class_rules)
}

/// Whether an interpreter imports such a file by its name. That minds letter case on every system.
fn is_module(name: &str) -> bool {
    lang::of(name).is_some_and(Language::is_interpreted)
}

/// Notepad adds it, and some LMSs take nothing else.
fn drop_txt(collection: &mut Collection, expected: &ExpectedNames) {
    let has_code = collection.files.keys().any(is_code);
    let mut texts = paths(collection);
    texts.retain(|path| path.as_str().ends_with(".txt"));
    let is_hidden_code = |path: &RelPath| is_code(path.stem());
    let is_asked = has_code && texts.iter().any(is_hidden_code);
    let needed = if is_asked { needed_names(all(collection, expected)) } else { BTreeSet::new() };
    for path in texts {
        let name = path.stem();
        if (expected.own().any(|own| own == name)
            || (is_code(name) && (!has_code || needed.contains(name))))
            && !holds(collection, name)
            && collection.files.get(&path).is_some_and(is_plain_text)
        {
            rename(collection, &path, name, "since it holds code");
        }
    }
}

fn undo_copy_numbers(collection: &mut Collection, expected: &ExpectedNames, origin: Origin) {
    let mut copies: BTreeMap<String, Vec<(Vec<u32>, RelPath)>> = BTreeMap::new();
    for path in paths(collection) {
        let (original, numbers) = copy_of(path.as_str());
        if !numbers.is_empty() {
            copies.entry(original).or_default().push((numbers, path));
        }
    }
    let mentioned =
        if copies.is_empty() { BTreeSet::new() } else { mentioned_names(collection, expected) };
    let is_wanted = |name: &str| expected.knows(name) || mentioned.contains(name);
    for (original, mut copies) in copies {
        let Ok(original) = RelPath::new(&original) else { continue };
        let name = original.file_name();
        let declares = |path: &RelPath| {
            collection.files.get(path).into_iter().flat_map(class_files).any(|it| it.0 == name)
        };
        // The LMS numbers a file only because the student uploaded one of that name before.
        let is_sent_again =
            origin == Origin::Upload && is_code(name) && collection.files.contains_key(&original);
        copies.retain(|(_, path)| {
            !is_wanted(path.file_name()) && (is_wanted(name) || declares(path) || is_sent_again)
        });
        copies.sort();
        let mut versions: Vec<RelPath> = copies.into_iter().map(|(_, path)| path).collect();
        let reason = match versions.last() {
            Some(latest) if declares(latest) => "to match its class",
            Some(_) if !is_wanted(name) => "as its latest copy",
            Some(_) => "the name that is expected",
            None => continue,
        };
        // Among files that a student kept together, a numbered one is a backup.
        if collection.files.contains_key(&original) {
            let place = if origin == Origin::Upload { 0 } else { versions.len() };
            versions.insert(place, original.clone());
        }
        // Several numbered data files are a series.
        if versions.len() > 1 && !is_code(name) && !expected.knows(name) {
            continue;
        }
        let Some(chosen) = versions.pop() else { continue };
        for other in versions {
            collection.files.remove(&other);
            collection.leave_out(other.as_str(), &format!("{chosen} was taken in its place"));
        }
        rename(collection, &chosen, name, reason);
    }
}

/// Names a file after its public class, if the suite expects that class, or if the two names differ
/// only in letter case or in a number, such as the student's own.
pub fn follow_classes(collection: &mut Collection, expected: &ExpectedNames) {
    let is_unknown = |file: &&File| !expected.knows(file.path.file_name());
    let misnamed = collection.files.values().filter(is_unknown).filter_map(|file| {
        let (own, classes) = (file.path.file_name(), class_files(file));
        let (name, _) = classes.iter().find(|(_, is_public)| *is_public)?;
        let is_near = name.eq_ignore_ascii_case(&regex!(r"(-\d+| ?\(\d+\))+\.").replace(own, "."));
        let is_misnamed =
            classes.iter().all(|(other, _)| other != own) && (expected.knows(name) || is_near);
        is_misnamed.then(|| (file.path.clone(), name.clone()))
    });
    let misnamed: Vec<(RelPath, String)> = misnamed.collect();
    for (path, name) in &misnamed {
        if !holds(collection, name)
            && misnamed.iter().filter(|(_, other)| other == name).count() == 1
        {
            rename(collection, path, name, "to match its class");
        }
    }
}

/// On Windows and macOS, `Board.H` opens as `board.h`.
fn mend_letter_case(collection: &mut Collection, expected: &ExpectedNames) {
    let included =
        needed_names(all(collection, expected).filter(|file| !is_module(file.path.as_str())));
    let wanted =
        included.iter().map(String::as_str).chain(expected.own().filter(|it| !is_class_file(it)));
    let present: BTreeSet<&str> = collection.files.keys().map(RelPath::file_name).collect();
    let missing = wanted.filter(|name| !present.contains(name));
    let missing: BTreeMap<String, &str> = missing.map(|name| (name.to_lowercase(), name)).collect();
    let needed = LazyCell::new(|| needed_names(all(collection, expected)));
    let miscased = paths(collection).into_iter().filter_map(|path| {
        let name = path.file_name();
        let wanted = *missing.get(&name.to_lowercase())?;
        (!needed.contains(name) && !expected.knows(name)).then_some((path, wanted))
    });
    for (path, wanted) in Vec::from_iter(miscased) {
        rename(collection, &path, wanted, "the name that is expected");
    }
}

/// Acts only where the name matters: a command gives it, or the suite's own driver imports it.
fn rename_the_only_candidate(collection: &mut Collection, expected: &ExpectedNames) {
    let has_driver = expected.given.iter().any(|name| is_module(name));
    let imported = expected.own().filter(|name| has_driver && is_module(name));
    let missing: BTreeSet<&str> = (expected.anchors().map(file_name).chain(imported))
        .filter(|name| is_code(name) && !is_class_file(name) && !holds(collection, name))
        .collect();
    let (Some(name), 1) = (missing.first(), missing.len()) else { return };
    let needed = needed_names(all(collection, expected));
    let mut candidates = paths(collection);
    candidates.retain(|path| {
        path.extension() == name.rsplit('.').next()
            && !expected.knows(path.file_name())
            && !needed.contains(path.file_name())
    });
    if let [only] = &candidates[..] {
        rename(collection, only, name, "the name that is expected");
    }
}
