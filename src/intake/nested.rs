//! Which of a submission's archives to unpack, and where.

use std::collections::BTreeSet;

use super::archive::Format;
use super::collection::{Collection, MAX_FILE_BYTES, ReadError, too_much};
use super::expected::ExpectedNames;
use super::file_kind::{holds_code, is_archive, is_code, is_native, is_source};
use super::renaming::copy_of;
use super::unpack;
use crate::lang::notebook::is_notebook;
use crate::lang::{self, Precedence};
use crate::model::{Assumption, File, RelPath};
use crate::text::has_extension;

const MAX_NESTING: usize = 4;
/// Documents that are zips inside.
const OFFICE_FILES: [&str; 8] = ["docx", "pptx", "xlsx", "odt", "odp", "ods", "pages", "key"];

/// Returns whether any archive was unpacked.
pub fn unpack(collection: &mut Collection, expected: &ExpectedNames) -> Result<bool, ReadError> {
    unpack_at(collection, expected, 0)
}

fn unpack_at(
    collection: &mut Collection,
    expected: &ExpectedNames,
    depth: usize,
) -> Result<bool, ReadError> {
    let has_code = |inner: &Collection| inner.files.values().any(holds_code);
    let is_bare = !has_code(collection);
    let is_packed = |_: &RelPath, file: &mut File| match is_archive(&file.path) {
        // The suite's own commands may want to open it themselves.
        true => !expected.is_commanded(file),
        // It may have lost its extension, or got another. A `.docx` stays whole, as does a `.jar`
        // that has a use.
        false => {
            let is_last_hope = is_bare && depth == 0 && expected.commanded.is_empty();
            Format::of(&file.bytes).is_some()
                && (file.path.extension().is_none()
                    || is_code(&file.path)
                    || (is_last_hope && !has_extension(&file.path, &OFFICE_FILES)))
        }
    };
    let mut archives: Vec<File> =
        collection.files.extract_if(.., is_packed).map(|(_, file)| file).collect();
    if archives.is_empty() {
        return Ok(false);
    }
    // Beside the program, an archive is its data or an older version.
    let is_beside = collection.files.values().any(|file| is_the_work(file, expected))
        || (expected.commanded.is_empty() && outranks(collection, &archives));
    if is_beside && let Some(chosen) = wanted_beside_code(collection, &archives) {
        archives = vec![archives.swap_remove(chosen)];
    } else if is_beside {
        for file in archives {
            collection
                .notes
                .push(format!("{} was not unpacked: there is code beside it.", file.path));
            if file.bytes.len() as u64 <= MAX_FILE_BYTES && !is_code(&file.path) {
                collection.put(file);
            }
        }
        return Ok(false);
    }
    if depth == MAX_NESTING {
        return Err(too_much(format!("{MAX_NESTING} archives inside one another")));
    }
    archives.sort_by_key(|file| copy_of(file.path.as_str()));
    let mut opened: Vec<(RelPath, Collection)> = Vec::new();
    let mut refusals = Vec::new();
    for file in archives {
        let (inner, result) = collection.apart(|inner| {
            unpack::unpack(&file, inner).and_then(|()| unpack_at(inner, expected, depth + 1))
        });
        match result {
            Ok(_) => {
                let is_replaced = |(path, old): &mut (RelPath, Collection)| {
                    copy_of(path.as_str()).0 == copy_of(file.path.as_str()).0
                        && !code_names(old).is_disjoint(&code_names(&inner))
                };
                if let Some((path, old)) = opened.pop_if(is_replaced) {
                    if !collection.assumes(Assumption::Superseded(path.to_string())) {
                        opened.push((path, old));
                        continue;
                    }
                    collection.leave_out(path.as_str(), &format!("{} is a later copy", file.path));
                }
                opened.push((file.path, inner));
            }
            Err(unreadable @ ReadError::Unreadable(_)) => return Err(unreadable),
            Err(refusal) => {
                collection.lost.push(file.path.to_string());
                refusals.push(refusal);
            }
        }
    }
    let with_code = opened.iter().filter(|(_, inner)| has_code(inner)).count();
    if with_code == 0 && !refusals.is_empty() {
        let sound = refusals.iter().position(|it| matches!(it, ReadError::Unopened(_)));
        return Err(refusals.swap_remove(sound.unwrap_or(0)));
    }
    collection.notes.extend(refusals.iter().map(ReadError::to_string));
    let is_alone = opened.len() == 1;
    for (path, inner) in opened {
        let beside = path.folder();
        let folder = match is_alone || (with_code == 1 && has_code(&inner)) {
            true => beside.to_owned(),
            false => format!("{beside}{}/", path.file_name().replace('.', "-")),
        };
        collection.notes.push(format!("{path} was unpacked."));
        collection.absorb(inner, &folder);
    }
    Ok(true)
}

/// Whether there is loose code in a language that does not come first, or a notebook, and the
/// archives hold nothing that would be graded in its place.
fn outranks(collection: &mut Collection, archives: &[File]) -> bool {
    let rank = |path: &RelPath| match lang::of_any(path) {
        Some(language) => Some(language.precedence).filter(|_| language.is_source(path)),
        None => is_notebook(path).then_some(Precedence::Later),
    };
    let best = |inside: &Collection| inside.files.keys().filter_map(rank).min();
    let Some(loose) = best(collection).filter(|it| *it > Precedence::First) else { return false };
    archives.iter().all(|archive| {
        let (inner, result) = collection.apart(|inner| unpack::unpack(archive, inner));
        result.is_ok()
            && !inner.files.keys().any(is_archive)
            && best(&inner).is_none_or(|it| it >= loose)
    })
}

/// The archive to unpack although there is code beside it, which then makes way or is added to.
fn wanted_beside_code(collection: &mut Collection, archives: &[File]) -> Option<usize> {
    for (index, file) in archives.iter().enumerate() {
        for alone in [true, false] {
            if !collection.assumes(Assumption::Packed { archive: file.path.to_string(), alone }) {
                collection.files.retain(|_, file| !alone || !holds_code(file));
                return Some(index);
            }
        }
    }
    None
}

/// Whether the file is the program: not a header, a support file, or code in another language.
fn is_the_work(file: &File, expected: &ExpectedNames) -> bool {
    let extension = file.path.extension().map(str::to_lowercase);
    let mut asked = expected.own().filter(|name| is_code(name)).peekable();
    let is_like = |name: &str| name.rsplit('.').next() == extension.as_deref();
    let is_runnable = match expected.commanded.is_empty() {
        true => is_source(file.path.as_ref()),
        false => is_code(&file.path) || file.bytes.starts_with(b"#!"),
    };
    let is_named = expected.is_commanded(file) && !is_native(file);
    (is_named || (is_runnable && (asked.peek().is_none() || asked.any(is_like))))
        && !lang::is_header(&file.path)
        && !expected.given.contains(file.path.file_name())
}

fn code_names(collection: &Collection) -> BTreeSet<&str> {
    collection.files.keys().filter(|path| is_code(path)).map(RelPath::file_name).collect()
}
