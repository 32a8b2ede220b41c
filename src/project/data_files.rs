//! The files of a project that each case's folder starts with.

use crate::intake::is_source;
use crate::model::{File, RelPath};

/// The files whose ending, or whole name if they have none, closes a string in the code. Placing
/// the others too would fail a program that lists its folder, or appends to a log that was handed in.
///
/// Each is placed as it lies, and as it lies from the folder of the code that names it. A program
/// that was written in a folder of its own opens `words.txt`, not `src/words.txt`.
pub fn named_by_code(files: &[File]) -> Vec<File> {
    let (sources, data): (Vec<&File>, Vec<&File>) =
        files.iter().partition(|file| is_source(file.path.as_ref()));
    let mut placed: Vec<File> = Vec::new();
    for source in sources {
        let code = source.text();
        let folder = source.path.as_str().trim_end_matches(source.path.file_name());
        for file in data.iter().filter(|file| is_named(&file.path, &code)) {
            let beside =
                file.path.as_str().strip_prefix(folder).and_then(|it| RelPath::new(it).ok());
            for path in [file.path.clone()].into_iter().chain(beside) {
                if !placed.iter().any(|other| other.is_in_the_way_of(&path)) {
                    placed.push(File { path, ..File::clone(file) });
                }
            }
        }
    }
    placed
}

fn is_named(path: &RelPath, code: &str) -> bool {
    let ending = path.extension().map_or(path.file_name().to_owned(), |it| format!(".{it}"));
    ['"', '\''].iter().any(|quote| code.contains(&format!("{ending}{quote}")))
}
