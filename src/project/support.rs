//! Which of a submission's files are copies of the course's support files.

use crate::lang;
use crate::model::File;

/// The support file that takes the place of `file`, which is one of a submission's `files`.
pub fn original_of<'a>(file: &File, files: &[File], support: &'a [File]) -> Option<&'a File> {
    let mut namesakes = support.iter().filter(|it| it.path.file_name() == file.path.file_name());
    namesakes.find(|given| {
        given.path == file.path
            || lang::of(&file.path).is_none_or(|it| it.hooks.is_copy(file, given, [files, support]))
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
