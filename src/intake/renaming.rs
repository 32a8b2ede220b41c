//! Gives files back the names that the suite or the program itself expects, and no others.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use regex::regex;

use super::collection::{Collection, Origin};
use super::encoding::convert_code;
use super::expected::{ExpectedNames, file_name};
use super::file_kind::{holds_code, is_code, is_plain_text};
use crate::lang::{self, Language};
use crate::model::{Assumption, File, RelPath};
use crate::text::CodePage;

/// Gives `("a/Main.java", [1, 2])` for `a/Main-1 (2).java`. Later copies sort later.
pub fn copy_of(path: &str) -> (String, Vec<u32>) {
    if !path.contains(['-', '(']) {
        return (path.to_owned(), Vec::new());
    }
    // Canvas numbers a copy before the first dot, and a browser before the last.
    // From the ninth upload on, Canvas adds a UUID instead.
    let uuid = regex!(r"-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b");
    let path = &*uuid.replace(path, "-999");
    let copy = regex!(r"^((?:.*/)?[^/]+?)((?:-[0-9]{1,3}| ?\([0-9]{1,3}\))+)(\.[^/]*)?$");
    let Some(parts) = copy.captures(path) else { return (path.to_owned(), Vec::new()) };
    let numbers =
        parts[2].split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse().ok());
    (format!("{}{}", &parts[1], parts.get(3).map_or("", |rest| rest.as_str())), numbers.collect())
}

pub fn restore(collection: &mut Collection, expected: &ExpectedNames, origin: Origin) {
    drop_txt(collection, expected);
    mend_extensions(collection, expected);
    undo_copy_numbers(collection, expected, origin);
    follow_classes(collection, expected);
    mend_letter_case(collection, expected);
    rename_the_only_candidate(collection, expected);
}

/// Does nothing if the name is taken.
fn rename(collection: &mut Collection, path: &RelPath, name: &str, reason: &str) {
    if let Ok(new) = RelPath::new(&format!("{}{name}", path.folder()))
        && !collection.files.contains_key(&new)
        && let Some(file) = collection.files.remove(path)
    {
        collection.notes.push(format!("{path} was renamed to {new}, {reason}."));
        let mut file = File { path: new, ..file };
        convert_code(&mut file, collection.code_page.unwrap_or(CodePage::WESTERN));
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
    // A makefile may name only the object file, and leave its source to make's own rules.
    let objects = Vec::from_iter(names.iter().filter_map(|it| it.strip_suffix(".o")));
    let sources =
        objects.iter().flat_map(|stem| ["c", "cpp", "cc"].map(|it| format!("{stem}.{it}")));
    names.extend(Vec::from_iter(sources));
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

/// javac takes `Main.JAVA` for a flag, Python cannot import `m.PY`, and `.C` can be either language.
fn mend_extensions(collection: &mut Collection, expected: &ExpectedNames) {
    let usual = |file: &File| match file.path.extension()? {
        "java" | "py" => None,
        "C" => {
            regex!(r"iostream|using namespace|std::|<cstd").is_match(&file.text()).then_some("cpp")
        }
        other if other.eq_ignore_ascii_case("java") => Some("java"),
        other => ["py", "pyw", "py3"].contains(&&*other.to_lowercase()).then_some("py"),
    };
    let odd = collection.files.values().filter(|file| !expected.is_commanded(file));
    let odd = Vec::from_iter(odd.filter_map(|file| Some((file.path.clone(), usual(file)?))));
    for (path, extension) in odd {
        rename(
            collection,
            &path,
            &format!("{}.{extension}", path.stem()),
            "its language's usual ending",
        );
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
    let is_wanted = |name: &str| {
        expected.knows(name) || mentioned.contains(name) || name.eq_ignore_ascii_case("makefile")
    };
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
        let Some(chosen) = choose_copy(collection, &mut versions, origin) else { continue };
        // `part.c` and `part-1.c` may be two halves of one program.
        let renamed = Assumption::Renamed { from: chosen.to_string(), to: original.to_string() };
        let is_part = |path: &RelPath| {
            lang::of(path)
                .is_some_and(|it| it.hooks.start_names(&collection.files[path]).is_empty())
        };
        let may_be_halves = !versions.is_empty() && versions.iter().chain([&chosen]).any(is_part);
        if may_be_halves && !is_wanted(name) && !collection.assumes(renamed) {
            continue;
        }
        for other in versions {
            collection.files.remove(&other);
            collection.leave_out(other.as_str(), &format!("{chosen} was taken in its place"));
        }
        rename(collection, &chosen, name, reason);
    }
}

/// Takes the copy that counts out of `versions`. That is the last, unless another is being tried.
fn choose_copy(
    collection: &mut Collection,
    versions: &mut Vec<RelPath>,
    origin: Origin,
) -> Option<RelPath> {
    let is_like = |it: &Assumption, path: &RelPath| matches!(it, Assumption::Copy(other) | Assumption::Superseded(other) if copy_of(other).1 == copy_of(path.as_str()).1);
    let is_tried = |path: &RelPath| collection.dropped.as_ref().is_some_and(|it| is_like(it, path));
    let chosen =
        versions.remove(versions.iter().position(is_tried).or(versions.len().checked_sub(1))?);
    for path in versions.iter().rev() {
        if collection.files[path].bytes != collection.files[&chosen].bytes
            && !collection.assumptions.iter().any(|it| is_like(it, path))
        {
            let kind =
                if origin == Origin::Upload { Assumption::Superseded } else { Assumption::Copy };
            collection.assumptions.push(kind(path.to_string()));
        }
    }
    Some(chosen)
}

/// Names a file after its public class, if the suite expects that class, or if the two names differ
/// only in letter case, in a number such as the student's own, or in letters that a zip garbled.
pub fn follow_classes(collection: &mut Collection, expected: &ExpectedNames) {
    let is_unknown = |file: &&File| !expected.knows(file.path.file_name());
    let misnamed = collection.files.values().filter(is_unknown).filter_map(|file| {
        let (own, classes) = (file.path.file_name(), class_files(file));
        let (name, _) = classes.iter().find(|(_, is_public)| *is_public)?;
        let plain = copy_of(own).0;
        let plain = regex!(r"(-\d+| ?\(\d+\))+\.").replace(&plain, ".");
        let is_near = name.eq_ignore_ascii_case(&plain) || (!name.is_ascii() && !own.is_ascii());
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
    let scripted = expected.scripted();
    let scripted = || scripted.iter().map(|path| file_name(path)).filter(|it| !is_class_file(it));
    let wanted = included
        .iter()
        .map(String::as_str)
        .chain(scripted())
        .chain(expected.own().filter(|it| !is_class_file(it)));
    let present: BTreeSet<&str> = collection.files.keys().map(RelPath::file_name).collect();
    let missing = wanted.filter(|name| !present.contains(name));
    let missing: BTreeMap<String, &str> = missing.map(|name| (name.to_lowercase(), name)).collect();
    let needed = LazyCell::new(|| needed_names(all(collection, expected)));
    let miscased = paths(collection).into_iter().filter_map(|path| {
        let name = path.file_name();
        let wanted = *missing.get(&name.to_lowercase())?;
        let is_named = needed.contains(name) || scripted().any(|it| it == name);
        (!is_named && !expected.knows(name)).then_some((path, wanted))
    });
    for (path, wanted) in Vec::from_iter(miscased) {
        rename(collection, &path, wanted, "the name that is expected");
    }
}

/// The modules that the suite's drivers import, and that only the student can supply.
fn driven_names(collection: &Collection, expected: &ExpectedNames) -> Vec<String> {
    let driven = |file: &File| Some(lang::of(&file.path)?.hooks.driven_files(file));
    let needed = LazyCell::new(|| needed_names(all(collection, expected)));
    let drivers = expected.support.iter().filter_map(|file| Some((file, driven(file)?)));
    let drivers =
        drivers.filter(|(file, it)| !it.is_empty() && !needed.contains(file.path.file_name()));
    let is_package = |name: &str| {
        let folder = format!("{}/", name.split('.').next().unwrap_or(name));
        all(collection, expected).any(|file| file.path.as_str().contains(&folder))
    };
    let names = drivers.flat_map(|(_, names)| names);
    names.filter(|name| !expected.given.contains(name) && !is_package(name)).collect()
}

/// Acts only where the name matters: a command gives it, or the suite's own driver imports it.
fn rename_the_only_candidate(collection: &mut Collection, expected: &ExpectedNames) {
    let has_driver = expected.given.iter().any(|name| is_module(name));
    let imported = expected.own().filter(|name| has_driver && is_module(name));
    let driven = driven_names(collection, expected);
    let is_missing =
        |name: &&str| is_code(name) && !is_class_file(name) && !holds(collection, name);
    let mut missing =
        BTreeSet::from_iter(expected.anchors().map(file_name).chain(imported).filter(is_missing));
    if missing.is_empty() {
        missing.extend(driven.iter().map(String::as_str).filter(is_missing));
    }
    let (Some(&name), 1) = (missing.first(), missing.len()) else { return };
    let needed = needed_names(all(collection, expected));
    let is_candidate = |file: &&File| {
        file.path.extension() == name.rsplit('.').next()
            && !needed.contains(file.path.file_name())
            && expected.support.iter().all(|given| given.bytes != file.bytes)
    };
    let candidates = collection.files.values().filter(is_candidate).map(|file| file.path.clone());
    let (known, mut candidates): (Vec<RelPath>, Vec<RelPath>) =
        candidates.partition(|path| expected.knows(path.file_name()));
    // The student's only file may have the name of the driver.
    if candidates.is_empty() {
        candidates.extend(known.into_iter().filter(|it| expected.given.contains(it.file_name())));
    }
    for path in &candidates {
        let (from, to) = (path.to_string(), name.to_owned());
        let is_meant = match candidates.len() {
            1 => collection.assumes(Assumption::Renamed { from, to }),
            _ => !collection.assumes(Assumption::NotRenamed { from, to }),
        };
        if is_meant {
            rename(collection, path, name, "the name that is expected");
        }
    }
}
