//! Which file a program starts from, in the languages that need no rules of their own for it.

use std::collections::HashSet;

use super::entry::{self, Entry, is_among_tests};
use super::language::Language;
use super::recipe::BuildRequest;
use crate::model::{EntryKind, Note, RelPath, Unusable};

/// The script that the suite names, or else its driver, or else the student's likeliest. `usual`
/// holds the customary names, without their extension.
pub fn main_script(
    language: &Language,
    request: &BuildRequest<'_>,
    usual: &[&str],
) -> Result<RelPath, Unusable> {
    let (scripts, named) = (language.scripts(request), request.options.main.as_deref());
    let is_test = |it: &Entry<'_>| is_among_tests(it.file) || language.hooks.is_test(it.file);
    let loads = |user: &Entry<'_>| {
        let mut names = language.hooks.needed_files(user.file);
        names.retain(|name| name != user.file.path.file_name());
        names
    };
    let loaded =
        HashSet::<String>::from_iter(scripts.iter().filter(|it| !is_test(it)).flat_map(loads));
    let is_loaded = |it: &Entry<'_>| loaded.contains(it.file.path.file_name());
    let is_students =
        |name: &String| scripts.iter().any(|it| !it.is_support && it.file.path.file_name() == name);
    let is_usual = |it: &Entry<'_>| usual.contains(&it.file.path.stem());
    let signs: [entry::Sign<'_>; 7] = [
        &|it| it.is_called(named),
        &|it| !is_test(it),
        &|it| {
            it.is_support && !is_loaded(it) && (is_usual(it) || loads(it).iter().any(is_students))
        },
        &|it| !it.is_support,
        &|it| it.file.path.stem() == usual[0],
        &|it| !is_loaded(it),
        &is_usual,
    ];
    let wanted = format!("{}.{}", usual[0], language.extensions[0]);
    let main = entry::choose(&scripts, &signs, EntryKind::Script, named.unwrap_or(&wanted))?;
    Ok(main.file.path.clone())
}

/// The file with the function `main`, and a note if there was a choice. `is_likely` is the
/// language's own sign.
pub fn with_main(
    language: &Language,
    request: &BuildRequest<'_>,
    is_likely: entry::Sign<'_>,
) -> Result<(RelPath, Vec<Note>), Unusable> {
    let (mut mains, named) = (language.scripts(request), request.options.main.as_deref());
    let usual = format!("main.{}", language.extensions[0]);
    let has_main = |it: &Entry<'_>| language.hooks.can_start(it.file);
    // If none has it, the compiler says why.
    if mains.iter().any(has_main) {
        mains.retain(has_main);
    } else if let Some(best) =
        mains.iter().min_by_key(|it| (!it.is_called(Some(&usual)), language.hooks.is_test(it.file)))
    {
        mains = vec![best.clone()];
    }
    let signs: [entry::Sign<'_>; 6] = [
        &|it| it.is_called(named),
        &|it| !is_among_tests(it.file),
        is_likely,
        &|it| it.is_support,
        &|it| it.is_called(Some(&usual)),
        &|it| !it.name.contains("src/bin/"),
    ];
    let main = entry::choose(&mains, &signs, EntryKind::File, named.unwrap_or(&usual))?;
    let note =
        (mains.len() > 1 && !main.is_support).then_some(Note::Started(EntryKind::File, main.name));
    Ok((main.file.path.clone(), Vec::from_iter(note)))
}
