//! The files of a project that each case's folder starts with.

use std::collections::BTreeSet;
use std::path::Path;

use crate::intake::{is_accessory, is_source};
use crate::model::{File, RelPath};

/// Each data file as it lies, and as it lies from the folder of each file in `starts`. A program
/// that was written in a folder of its own opens `words.txt`, not `src/words.txt`.
pub fn placed(files: &[File], starts: &[&RelPath]) -> Vec<File> {
    let (sources, mut data): (Vec<&File>, Vec<&File>) =
        files.iter().partition(|file| is_source(file.path.as_ref()));
    // A write-up can be large, and would be copied for every case.
    data.retain(|file| {
        !is_accessory(file) || sources.iter().any(|it| it.text().contains(file.path.file_name()))
    });
    let folders = starts.iter().map(|it| it.as_str().trim_end_matches(it.file_name()));
    let (mut placed, mut names, mut parents) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    for folder in [""].into_iter().chain(folders) {
        for file in &data {
            let Some(inside) = file.path.as_str().strip_prefix(folder) else { continue };
            let above = Path::new(inside).ancestors();
            let is_taken =
                parents.contains(Path::new(inside)) || above.clone().any(|it| names.contains(it));
            if !is_taken && let Ok(path) = RelPath::new(inside) {
                names.insert(Path::new(inside));
                parents.extend(above);
                placed.push(File { path, ..File::clone(file) });
            }
        }
    }
    placed
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every file holds the text `help.md`.
    fn placed_of(names: &[&'static str]) -> Vec<String> {
        let files =
            Vec::from_iter(names.iter().map(|name| File::new(RelPath::literal(name), "help.md")));
        placed(&files, &[&RelPath::literal("src/main.c")])
            .iter()
            .map(|file| file.path.to_string())
            .collect()
    }

    #[test]
    fn data_is_found_from_the_top_and_from_beside_the_code() {
        let names = ["README.md", "Makefile", "help.md", "src/main.c", "src/maps/1.txt", "words"];
        assert_eq!(placed_of(&names), ["help.md", "src/maps/1.txt", "words", "maps/1.txt"]);
    }

    #[test]
    fn no_file_is_placed_where_another_is_or_needs_a_folder() {
        let names = ["a", "b/x", "c", "src/a/x", "src/b", "src/c", "src/main.c"];
        assert_eq!(placed_of(&names), names[..6]);
    }
}
