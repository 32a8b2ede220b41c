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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_file_is_placed_where_another_is_or_needs_a_folder() {
        let names = ["a", "b/x", "c", "src/a/x", "src/b", "src/c", "src/main.c"];
        let files = names.map(|name| File::new(RelPath::literal(name), "'a' 'b' 'c' 'x'"));
        let placed = Vec::from_iter(named_by_code(&files).iter().map(|it| it.path.to_string()));
        assert_eq!(placed, names[..6]);
    }
}
