//! The folders that packing wraps around a program.

use regex::Regex;

use super::collection::{Collection, Origin};
use super::expected::ExpectedNames;
use super::file_kind::{holds_code, is_document};
use crate::model::{File, RelPath};

pub fn remove(collection: &mut Collection, expected: &ExpectedNames, origin: Origin) {
    let wrapper = match anchored(collection, expected.anchors(), |it| expected.commands_folder(it))
    {
        Some(wrapper) => wrapper,
        // markwell's own builds find the sources wherever they lie.
        None if origin == Origin::WorkingFolder && expected.commanded.is_empty() => return,
        None => {
            let (paths, stays) =
                (expected.scripted(), |it: &str| is_named(collection, expected, it));
            let scripted = anchored(collection, paths.iter().map(String::as_str), stays);
            // A script can name any file, so its word does not put a folder before the code above that.
            let is_outermost = |folder: &String| {
                let is_above = |file: &File| {
                    let own = file.path.folder();
                    own != folder && folder.starts_with(own) && holds_code(file)
                };
                let is_given = |file: &File| expected.support.iter().any(|it| it.path == file.path);
                collection.files.values().all(|file| !is_above(file) || is_given(file))
            };
            scripted
                .filter(is_outermost)
                .unwrap_or_default()
                .max(around_everything(collection, expected))
        }
    };
    if wrapper.is_empty() {
        return;
    }
    let is_inside = |path: &RelPath, _: &mut File| path.as_str().starts_with(&wrapper);
    let inside: Vec<(RelPath, File)> = collection.files.extract_if(.., is_inside).collect();
    for (path, file) in inside {
        let path = RelPath::new(&path.as_str()[wrapper.len()..]).unwrap_or(path);
        collection.put(File { path, ..file });
    }
    collection.notes.push(format!("The files were taken out of the folder {wrapper}."));
}

/// The one highest folder that holds any of the `anchors`, down to a folder that `stays`.
fn anchored<'a>(
    collection: &Collection,
    anchors: impl Iterator<Item = &'a str>,
    stays: impl Fn(&str) -> bool,
) -> Option<String> {
    let paths = || collection.files.keys().map(RelPath::as_str);
    let starts = anchors.flat_map(|it| paths().filter_map(move |path| path.strip_suffix(it)));
    let mut folders = Vec::from_iter(starts.filter(|it| it.is_empty() || it.ends_with('/')));
    folders.sort_by_key(|folder| folder.len());
    let highest = *folders.first()?;
    let is_the_only = folders.iter().all(|folder| folder.starts_with(highest));
    // With `cd src && make`, the makefile is meant to lie in `src`.
    let is_wrapper = |part: &&str| is_the_only && !stays(part.trim_end_matches('/'));
    Some(highest.split_inclusive('/').take_while(is_wrapper).collect())
}

/// The folders that hold all but the documents, down to one that the program knows by name.
fn around_everything(collection: &Collection, expected: &ExpectedNames) -> String {
    let paths = || collection.files.keys().filter(|path| !is_document(path)).map(RelPath::as_str);
    let mut wrapper = String::new();
    while let Some((folder, _)) =
        paths().next().and_then(|path| path[wrapper.len()..].split_once('/'))
    {
        let deeper = format!("{wrapper}{folder}/");
        if paths().any(|path| !path.starts_with(&deeper)) || is_named(collection, expected, folder)
        {
            break;
        }
        wrapper = deeper;
    }
    wrapper
}

/// Whether the suite or the code names `folder`, as a package or at the start of a path.
fn is_named(collection: &Collection, expected: &ExpectedNames, folder: &str) -> bool {
    // `dictionary.c` names no folder `dictionary`.
    let is_in = |script: String| {
        let goes_on = |rest: &str| rest.starts_with(|c: char| c.is_alphanumeric() || c == '.');
        script.split(folder).skip(1).any(|rest| !goes_on(rest))
    };
    if expected.commands_folder(folder)
        || (!expected.started.contains(folder) && expected.scripts().any(is_in))
    {
        return true;
    }
    let folder = regex::escape(folder);
    let pattern = format!(r#"(?m)^\s*(package|import|from)\s+{folder}[.;\s]|["'](\./)?{folder}/"#);
    Regex::new(&pattern).is_ok_and(|mention| {
        let mut files = collection.files.values().chain(&expected.support);
        files.any(|file| holds_code(file) && mention.is_match(&file.text()))
    })
}
