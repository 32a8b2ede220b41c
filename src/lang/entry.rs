//! Chooses where a program starts, in every language.

use std::path::Path;

use regex::regex;

use crate::model::{Ambiguity, EntryKind, File, Unusable};

/// A place from which the program could start.
#[derive(Clone)]
pub struct Entry<'a> {
    pub file: &'a File,
    /// The file's path, or the name of a class in it.
    pub name: String,
    /// Whether the suite supplies it, as it does a driver.
    pub is_support: bool,
}

impl Entry<'_> {
    /// Whether a suite's `main` names its file, alone or with folders.
    pub fn is_called(&self, main: Option<&str>) -> bool {
        main.is_some_and(|main| {
            Path::new(self.file.path.as_str()).ends_with(main.trim_start_matches("./"))
        })
    }
}

/// Whether the file lies in a folder of tests, or is named like one.
pub fn is_among_tests(file: &File) -> bool {
    regex!(r"(?i)(^|/)(tests?/|test_[^/]*$)|_tests?\.[^/]*$").is_match(file.path.as_str())
}

/// Whether `given` is a helper in a folder of tests, which only shares its name with `own`.
pub fn is_only_the_tests(given: &File, own: &File) -> bool {
    !given.path.folder().is_empty()
        && is_among_tests(given)
        && !is_among_tests(own)
        && given.bytes != own.bytes
}

/// Something that makes an entry more likely to be the program's start.
pub type Sign<'s> = &'s dyn Fn(&Entry<'_>) -> bool;

/// Narrows `entries` by one sign after another, skipping a sign that none of them shows. It is an
/// error if several are left; `wanted` is the name that would then settle it.
pub fn choose<'a>(
    entries: &[Entry<'a>],
    signs: &[Sign<'_>],
    kind: EntryKind,
    wanted: &str,
) -> Result<Entry<'a>, Unusable> {
    let mut left = entries.to_vec();
    for sign in signs {
        if left.len() > 1 && left.iter().any(sign) {
            left.retain(sign);
        }
    }
    if let [only] = &left[..] {
        return Ok(only.clone());
    }
    let names = left.into_iter().map(|entry| entry.name).collect();
    Err(Unusable::Ambiguous(Ambiguity::Entries { kind, names, wanted: wanted.to_owned() }))
}
