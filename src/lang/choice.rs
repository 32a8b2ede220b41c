//! Which language a submission is written in.

use super::entry::is_among_tests;
use super::language::Language;
use crate::model::{Ambiguity, File, Unusable};

/// How many files are kept to show what a submission without code does hold.
const FILES_KEPT: usize = 4;

fn titles(languages: &[&Language]) -> Vec<String> {
    languages.iter().map(|language| language.title.to_owned()).collect()
}

/// The other languages of `all` serve only to say what was handed in instead.
pub fn choose(
    files: &[File],
    allowed: &[&'static Language],
    all: &[&'static Language],
) -> Result<&'static Language, Unusable> {
    let present_of = |languages: &[&'static Language]| -> Vec<&'static Language> {
        languages.iter().copied().filter(|each| each.sources(files).next().is_some()).collect()
    };
    let mut present = present_of(allowed);
    let best = present.iter().map(|language| language.precedence).min();
    present.retain(|language| Some(language.precedence) == best);
    if let [only] = present[..] {
        return Ok(only);
    }
    if present.is_empty() {
        return Err(match &present_of(all)[..] {
            [] => Unusable::NoSource {
                extensions: allowed.iter().map(|each| each.extensions[0].to_owned()).collect(),
                found: files.iter().take(FILES_KEPT).map(|file| file.path.to_string()).collect(),
            },
            found => Unusable::WrongLanguage { allowed: titles(allowed), found: titles(found) },
        });
    }
    let start = |language: &&'static Language| {
        let starts = language.sources(files).filter(|file| language.hooks.can_start(file));
        Some((*language, starts.min_by_key(|file| is_among_tests(file))?))
    };
    let mut starts = Vec::from_iter(present.iter().filter_map(start));
    if starts.iter().any(|(_, file)| !is_among_tests(file)) {
        starts.retain(|(_, file)| !is_among_tests(file));
    }
    match &starts[..] {
        [] => Err(Unusable::NoMainIn(titles(&present))),
        // The C++ recipe takes C files along; the C recipe would leave the C++ ones out.
        [(only, _)] => {
            Ok(present.iter().find(|each| each.also_builds == Some(only.id)).unwrap_or(only))
        }
        several => {
            let programs =
                several.iter().map(|(it, file)| (file.path.to_string(), it.title.into()));
            Err(Unusable::Ambiguous(Ambiguity::Languages(programs.collect())))
        }
    }
}
