//! Gives files back the names that the suite or the program itself expects, and no others.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

use super::collection::{Collection, Origin};
use super::encoding::normalise;
use super::expected::{ExpectedNames, file_name};
use super::file_kind::{holds_code, is_code, is_plain_text};
use crate::model::{File, RelPath};

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// Canvas numbers a copy before the first dot, and a browser before the last.
static COPY: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^((?:.*/)?[^/]+?)((?:-[0-9]{1,3}| ?\([0-9]{1,3}\))+)(\.[^/]*)?$"));
static INCLUDE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)""#));
static IMPORT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^[ \t]*(?:import|from)[ \t]+([^#\n]+)"));
static JAVA_TYPE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?m)(^public\s+(?:[a-z]+\s+)*)?(?:class|interface|enum|record)\s+([^\s<({]+)")
});

/// `("a/Main.java", [1, 2])` for `a/Main-1 (2).java`. Later copies sort later.
pub fn copy_of(path: &str) -> (String, Vec<u32>) {
    let Some(parts) = COPY.captures(path) else { return (path.to_owned(), Vec::new()) };
    let numbers =
        parts[2].split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse().ok());
    (format!("{}{}", &parts[1], parts.get(3).map_or("", |rest| rest.as_str())), numbers.collect())
}

pub fn restore(collection: &mut Collection, expected: &ExpectedNames, origin: Origin) {
    drop_txt(collection, expected);
    undo_copy_numbers(collection, expected, origin);
    follow_java_classes(collection, expected);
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

/// The file names that the student's code or the suite's includes or imports.
fn needed_names(collection: &Collection, expected: &ExpectedNames) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for file in
        collection.files.values().chain(&expected.support).filter(|file| is_code(&file.path))
    {
        let text = file.text();
        if file.path.extension() == Some("py") {
            for line in IMPORT.captures_iter(&text) {
                names.extend(line[1].split([' ', ',', '.']).map(|module| format!("{module}.py")));
            }
        } else {
            names.extend(INCLUDE.captures_iter(&text).map(|line| file_name(&line[1]).to_owned()));
        }
    }
    names
}

/// Those, and every word of the code that could be a file's name.
fn mentioned_names(collection: &Collection, expected: &ExpectedNames) -> BTreeSet<String> {
    let mut names = needed_names(collection, expected);
    for file in collection.files.values().chain(&expected.support).filter(|file| holds_code(file)) {
        let is_between = |c: char| !c.is_alphanumeric() && !"_-.".contains(c);
        let text = file.text();
        names.extend(text.split(is_between).filter(|word| word.contains('.')).map(str::to_owned));
    }
    names
}

/// The types that a Java file declares, and whether each is public and outermost.
fn java_types(file: &File) -> Vec<(String, bool)> {
    if file.path.extension() != Some("java") {
        return Vec::new();
    }
    let declared = |found: regex::Captures| (format!("{}.java", &found[2]), found.get(1).is_some());
    JAVA_TYPE.captures_iter(&file.text()).map(declared).collect()
}

/// Notepad adds it, and some LMSs take nothing else.
fn drop_txt(collection: &mut Collection, expected: &ExpectedNames) {
    let has_code = collection.files.keys().any(is_code);
    let needed = needed_names(collection, expected);
    for path in paths(collection) {
        if let Some(name) = path.file_name().strip_suffix(".txt")
            && (expected.own().any(|own| own == name)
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
            collection
                .files
                .get(path)
                .is_some_and(|file| java_types(file).iter().any(|each| each.0 == name))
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
        let is_series = versions.len() > 1 && !is_code(name) && !expected.knows(name);
        let Some(chosen) = versions.pop().filter(|_| !is_series) else { continue };
        for other in versions {
            collection.files.remove(&other);
            collection.leave_out(other.as_str(), &format!("{chosen} was taken in its place"));
        }
        rename(collection, &chosen, name, reason);
    }
}

fn follow_java_classes(collection: &mut Collection, expected: &ExpectedNames) {
    let is_unknown = |file: &&File| !expected.knows(file.path.file_name());
    let misnamed = collection.files.values().filter(is_unknown).filter_map(|file| {
        let types = java_types(file);
        let (name, _) = types.iter().find(|(_, is_public)| *is_public)?;
        let is_meant = expected.knows(name) || name.eq_ignore_ascii_case(file.path.file_name());
        (is_meant && types.iter().all(|(other, _)| other != file.path.file_name()))
            .then(|| (file.path.clone(), name.clone()))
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
    let needed = needed_names(collection, expected);
    let included = needed.iter().map(String::as_str).filter(|name| !name.ends_with(".py"));
    let wanted = included.chain(expected.own().filter(|name| !name.ends_with(".java")));
    let present: BTreeSet<String> =
        collection.files.keys().map(|path| path.file_name().into()).collect();
    let missing: BTreeMap<String, &str> = wanted
        .filter(|name| !present.contains(*name))
        .map(|name| (name.to_lowercase(), name))
        .collect();
    for path in paths(collection) {
        let name = path.file_name();
        if let Some(wanted) = missing.get(&name.to_lowercase())
            && !needed.contains(name)
            && !expected.knows(name)
        {
            rename(collection, &path, wanted, "the name that is expected");
        }
    }
}

/// Only where the name matters: a command gives it, or the suite's own Python imports it.
fn rename_the_only_candidate(collection: &mut Collection, expected: &ExpectedNames) {
    let has_driver = expected.given.iter().any(|name| name.ends_with(".py"));
    let imported = expected.own().filter(|name| has_driver && name.ends_with(".py"));
    let missing: BTreeSet<&str> = (expected.anchors().map(file_name).chain(imported))
        .filter(|name| is_code(name) && !name.ends_with(".java") && !holds(collection, name))
        .collect();
    let (Some(name), 1) = (missing.first(), missing.len()) else { return };
    let needed = needed_names(collection, expected);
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
