//! What the course's support files mean for a submission: its copies of them, and its language.

use crate::lang::{self, Language};
use crate::model::File;
use crate::suite::Tooling;

/// The files that `make` looks for. It prefers the first two to the last.
pub(super) const MAKEFILES: [&str; 3] = ["GNUmakefile", "makefile", "Makefile"];

/// The languages that `files` may be graded in. A program in another language than the driver's
/// would get round it, unless the suite provides for that language.
pub fn languages(files: &[File], tooling: &Tooling) -> Vec<&'static Language> {
    let mut all = tooling.languages.clone();
    let is_driven = |it: &Language| {
        has_driver(it, tooling)
            || it.also_builds.and_then(lang::find).is_some_and(|it| has_driver(it, tooling))
    };
    if tooling.commands.is_some() || !all.iter().any(|it| is_driven(it)) {
        return all;
    }
    let intended = tooling.intended_languages();
    let driven = Vec::from_iter(intended.iter().copied().filter(|it| is_driven(it)));
    if driven.is_empty() {
        all.retain(|it| tooling.provides_for(it) || is_driven(it));
        return all;
    }
    all = intended;
    let own = own_files(files, &tooling.support);
    if driven.iter().any(|it| it.sources(&own).next().is_some()) {
        return driven;
    }
    if takes_any(&all, tooling) {
        all.retain(|it| is_driven(it) || it.sources(&tooling.support).next().is_some());
    }
    all
}

/// Whether `languages` are all that the suite could have been written for, and so rule out nothing.
pub fn takes_any(languages: &[&Language], tooling: &Tooling) -> bool {
    let known = tooling.known_languages();
    known.iter().filter(|it| it.comes_first()).all(|it| languages.iter().any(|own| own.id == it.id))
}

fn has_driver(language: &Language, tooling: &Tooling) -> bool {
    let hooks = language.hooks;
    let mut given = language.sources(&tooling.support);
    match tooling.options.get(language.id).and_then(|options| options.main.as_deref()) {
        Some(main) => given.any(|file| file.path.as_str().ends_with(&hooks.file_for(main))),
        None if language.is_own() => false,
        None if language.is_interpreted() => given.any(|it| !hooks.driven_files(it).is_empty()),
        None => given.filter(|file| hooks.can_start(file)).count() == 1,
    }
}

/// The support file that takes the place of `file`, which is one of a submission's `files`.
pub fn original_of<'a>(file: &File, files: &[File], support: &'a [File]) -> Option<&'a File> {
    let is_makefile = |it: &File| MAKEFILES.contains(&it.path.file_name());
    let mut namesakes = support.iter().filter(|it| {
        it.path.file_name() == file.path.file_name()
            || (is_makefile(it) && is_makefile(file) && it.path.folder() == file.path.folder())
    });
    namesakes.find(|given| {
        given.path == file.path
            || lang::of_any(&file.path)
                .is_none_or(|it| it.hooks.is_copy(file, given, [files, support]))
    })
}

/// Those of `files` that the student wrote.
pub fn own_files(files: &[File], support: &[File]) -> Vec<File> {
    let is_own = |file: &&File| {
        original_of(file, files, support).is_none()
            && !support.iter().any(|it| file.is_in_the_way_of(&it.path))
    };
    files.iter().filter(is_own).cloned().collect()
}

/// The copies of support files that the student has changed.
pub fn edited<'a>(files: &'a [File], support: &[File]) -> impl Iterator<Item = &'a File> {
    files
        .iter()
        .filter(|file| original_of(file, files, support).is_some_and(|it| it.bytes != file.bytes))
}
