//! Which of a submission's notebooks are part of its program.

use std::collections::HashSet;

use crate::lang::notebook::{self, is_notebook};
use crate::lang::{self, Language, PYTHON};
use crate::model::{File, Note, Unusable};
use crate::suite::Tooling;

/// Adds the script of each notebook that something imports or the suite names. The others count
/// only if no other file could be the program, so a notebook of plots beside one changes nothing.
pub fn add_scripts(
    sources: &mut Vec<File>,
    tooling: &Tooling,
    languages: &[&'static Language],
) -> Result<Vec<Note>, Unusable> {
    let notebooks = Vec::from_iter(sources.iter().filter(|it| is_notebook(&it.path)).cloned());
    if notebooks.is_empty() || languages.iter().all(|it| it.id != PYTHON.id) {
        return Ok(Vec::new());
    }
    let (mut read, mut damaged) = (Vec::new(), None);
    for notebook in &notebooks {
        match notebook::scripts(notebook) {
            Ok(scripts) if scripts.is_empty() => {}
            Ok(scripts) => read.push((notebook, scripts)),
            Err(why) => damaged = damaged.or(Some(why)),
        }
    }
    let imports = |file: &File| PYTHON.hooks.needed_files(file);
    let of_notebooks =
        HashSet::<String>::from_iter(read.iter().flat_map(|(_, it)| imports(&it[0])));
    let is_program = |file: &File| match lang::of(&file.path) {
        Some(it) if it.id == PYTHON.id => {
            PYTHON.hooks.can_start(file)
                && !PYTHON.hooks.start_names(file).is_empty()
                && !of_notebooks.contains(file.path.file_name())
        }
        Some(other) => other.is_source(&file.path) && languages.iter().any(|it| it.id == other.id),
        None => false,
    };
    let has_program = sources.iter().any(is_program);
    let importers = PYTHON.sources(sources).chain(PYTHON.sources(&tooling.support));
    let mut wanted = HashSet::<String>::from_iter(importers.flat_map(imports));
    wanted.extend(tooling.python_modules());

    let mut notes = Vec::new();
    for (notebook, scripts) in read {
        let is_free = |script: &File, sources: &[File]| {
            sources.iter().chain(&tooling.support).all(|it| !it.is_in_the_way_of(&script.path))
        };
        let path = &scripts[0].path;
        if (!has_program || wanted.contains(path.file_name())) && is_free(&scripts[0], sources) {
            notes.push(Note::Notebook { from: notebook.path.to_string(), to: path.to_string() });
            for script in scripts {
                sources.extend(is_free(&script, sources).then_some(script));
            }
        }
    }
    match damaged.filter(|_| sources.iter().all(|it| lang::of(&it.path).is_none())) {
        Some(why) => Err(Unusable::Refused(why)),
        None => Ok(notes),
    }
}

/// The scripts of the notebooks that are programs of a lab, where no file has their name yet.
pub fn of_programs(files: &[File], tooling: &Tooling) -> Vec<File> {
    let is_program = |file: &&File| tooling.programs.iter().any(|it| it.stem() == file.path.stem());
    let notebooks = files.iter().filter(|file| is_notebook(&file.path)).filter(is_program);
    let scripts = notebooks.flat_map(|file| notebook::scripts(file).unwrap_or_default());
    scripts.filter(|script| files.iter().all(|it| !it.is_in_the_way_of(&script.path))).collect()
}
