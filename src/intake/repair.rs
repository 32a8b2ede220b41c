//! Puts a submission's files into the shape that they had on the student's computer.

use std::cell::LazyCell;
use std::collections::HashSet;

use bstr::ByteSlice;
use regex::regex;

use super::collection::{Collection, Origin, ReadError};
use super::expected::{ExpectedNames, file_name};
use super::file_kind::{holds_code, is_archive, is_code};
use super::{encoding, nested, renaming, subdir, wrapper};
use crate::lang;
use crate::model::{Assumption, File};
use crate::text::CodePage;

/// What repairing found out.
#[derive(Default)]
pub struct Repaired {
    pub has_unpacked: bool,
    /// The code that is not Unicode, as it came.
    pub legacy_code: Vec<u8>,
}

/// One of the suite's own programs needs few repairs, and no guesses.
pub fn of_author(collection: &mut Collection) -> Result<Repaired, ReadError> {
    let nothing = ExpectedNames::default();
    let has_unpacked = nested::unpack(collection, &nothing)?;
    collection.drop_environments();
    collection.files.values_mut().for_each(encoding::normalise);
    renaming::follow_classes(collection, &nothing);
    Ok(Repaired { has_unpacked, ..Repaired::default() })
}

pub fn of_student(
    collection: &mut Collection,
    expected: &ExpectedNames,
    origin: Origin,
) -> Result<Repaired, ReadError> {
    collection.drop_environments();
    let has_unpacked = nested::unpack(collection, expected)?;
    subdir::keep_only(collection)?;
    let origin = if has_unpacked { Origin::Archive } else { origin };
    collection.drop_environments();
    // The names in a source can be read only once it is UTF-8.
    let legacy_code = convert(collection);
    collection.drop_stale_binaries();
    renaming::restore(collection, expected, origin);
    wrapper::remove(collection, expected, origin);
    // Downloads, and zips from Windows, lose the permission to execute.
    for file in collection.files.values_mut() {
        file.executable |= file.bytes.starts_with(b"#!");
    }
    doubt_lost_files(collection, expected);
    if origin != Origin::WorkingFolder {
        collection.mention_clutter();
    }
    Ok(Repaired { has_unpacked, legacy_code })
}

/// Converts the code to UTF-8, and returns that part of it whose encoding had to be guessed.
fn convert(collection: &mut Collection) -> Vec<u8> {
    let legacy_code = encoding::legacy_code(collection.files.values());
    let page = match &collection.dropped {
        _ if legacy_code.is_empty() => None,
        Some(Assumption::Encoding(name)) => CodePage::named(name),
        _ => Some(CodePage::guess(&legacy_code)),
    };
    collection.code_page = page;
    let said = |page: CodePage| {
        format!("The code is not UTF-8, and was read as {}. Save it as UTF-8.", page.name())
    };
    collection.notes.extend(page.map(said));
    let converts_data = collection.files.values().any(encoding::is_foreign_data)
        && !collection.assumes(Assumption::RawData);
    for file in collection.files.values_mut() {
        encoding::convert_code(file, page.unwrap_or(CodePage::WESTERN));
        if converts_data && encoding::is_foreign_data(file) {
            encoding::convert(file, page.unwrap_or_else(|| CodePage::guess(&file.bytes)));
        }
    }
    legacy_code
}

/// A file that is left out matters if it may hold code, or if the code names it.
fn doubt_lost_files(collection: &mut Collection, expected: &ExpectedNames) {
    const MOST_LOOKED_FOR: usize = 100;
    let all = || collection.files.values().chain(&expected.support);
    let is_named = |name: &str| {
        let quoted = ['"', '\''].map(|quote| format!("{name}{quote}"));
        all()
            .filter(|it| holds_code(it))
            .any(|it| quoted.iter().any(|end| it.bytes.contains_str(end)))
    };
    let matters = |path: &&String| is_code(path) || is_archive(path) || is_named(file_name(path));
    let lost = collection.lost.iter().take(MOST_LOOKED_FOR).find(matters);
    // A Mac leaves a `._` file beside each file of the student's.
    let hidden =
        collection.clutter.iter().filter(|it| it.starts_with('.') && !it.starts_with("._"));
    let has_code = collection.files.values().any(holds_code);
    let is_wanted = |it: &&String| {
        if has_code {
            is_named(&format!("'{it}")) || is_named(&format!("\"{it}"))
        } else {
            is_code(it)
        }
    };
    let lost =
        lost.or(hidden.take(MOST_LOOKED_FOR).find(is_wanted)).cloned().map(Assumption::LeftOut);

    let unlinked = unlinked(collection, expected).map(|name| Assumption::Unlinked(name.to_owned()));
    collection.assumptions.extend(lost.into_iter().chain(unlinked));
}

/// A compiled file that has what no source does.
fn unlinked<'a>(collection: &'a Collection, expected: &ExpectedNames) -> Option<&'a str> {
    let all = || collection.files.values().chain(&expected.support);
    let lacking = LazyCell::new(|| {
        let (mut used, mut declared) = (HashSet::new(), HashSet::new());
        for (file, hooks) in all().filter_map(|it| Some((it, lang::of(&it.path)?.hooks))) {
            used.extend(if hooks.is_test(file) { Vec::new() } else { hooks.symbols(file).used });
            declared.extend(
                hooks.class_files(file).into_iter().map(|(name, _)| name.replace(".java", "")),
            );
        }
        used.retain(|name| !declared.contains(name));
        used
    });
    let stems = HashSet::<&str>::from_iter(all().map(|file| file.path.stem()));
    let has_no_source = |name: &&str| match name.rsplit_once('.') {
        Some((class, "class")) => lacking.contains(class),
        Some((stem, "o")) => !stems.contains(stem),
        _ => false,
    };
    // A jar lists its classes as plain text.
    let has_a_use = |file: &&File| match file.path.extension() {
        Some("jar") => regex!(r"([A-Z]\w*)\.class")
            .captures_iter(&file.text())
            .any(|it| lacking.contains(&it[1])),
        other => other == Some("a"),
    };
    let built = collection.clutter.iter().map(String::as_str).find(has_no_source);
    built.or_else(|| collection.files.values().find(has_a_use).map(|file| file.path.as_str()))
}
