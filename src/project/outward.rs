//! Follows a program from its start to the files that it needs.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::lang::{self, Symbols};
use crate::model::{File, RelPath};
use crate::suite::ClassRule;

/// What each source of a project defines and uses.
pub struct Graph<'a> {
    files: Vec<(&'a RelPath, Symbols)>,
    /// The support files come first, and this many of them.
    given: usize,
    asked: Vec<String>,
}

impl<'a> Graph<'a> {
    pub fn of(support: &'a [File], sources: &'a [File], classes: &[ClassRule]) -> Self {
        let read = |file: &'a File| Some((&file.path, lang::of(&file.path)?.hooks.symbols(file)));
        let mut files = Vec::from_iter(support.iter().filter_map(read));
        let given = files.len();
        files.extend(sources.iter().filter_map(read));
        // The suite asks for these classes, whether the program uses them or not.
        let is_asked =
            |name: &str| classes.iter().any(|it| it.class.name.rsplit('.').next() == Some(name));
        let asked =
            files.iter().flat_map(|(_, symbols)| &symbols.defined).filter(|it| is_asked(it));
        Self { asked: asked.cloned().collect(), files, given }
    }

    /// The student's files that a program which starts in `start` does not need. Where several
    /// files define a name, the nearest is taken.
    pub fn strays(&self, start: &RelPath) -> Vec<String> {
        let mut definers: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, (_, symbols)) in self.files.iter().enumerate() {
            symbols.defined.iter().for_each(|name| definers.entry(name).or_default().push(index));
        }
        let is_root = |index: &usize| {
            let (path, symbols) = &self.files[*index];
            let is_alike = path.extension() == start.extension();
            *index < self.given || *path == start || (symbols.is_always_needed && is_alike)
        };
        let mut pending: VecDeque<usize> = (0..self.files.len()).filter(is_root).collect();
        let mut needed: HashSet<usize> = pending.iter().copied().collect();
        while let Some(index) = pending.pop_front() {
            let (user, symbols) = &self.files[index];
            for name in symbols.used.iter().chain(&self.asked) {
                let Some(candidates) = definers.remove(name.as_str()) else { continue };
                if !candidates.iter().any(|it| needed.contains(it)) {
                    let nearest =
                        candidates.into_iter().min_by_key(|it| distance(user, self.files[*it].0));
                    needed.extend(nearest);
                    pending.extend(nearest);
                }
            }
        }
        let strays = self.files.iter().enumerate().filter(|(index, _)| !needed.contains(index));
        strays.map(|(_, (path, _))| path.to_string()).collect()
    }
}

/// The student's files that none of the course's needs.
pub fn strays(course: &[File], sources: &[File]) -> Vec<String> {
    let first = course.iter().rfind(|file| lang::of(&file.path).is_some());
    first.map_or(Vec::new(), |first| Graph::of(course, sources, &[]).strays(&first.path))
}

/// The folders to climb out of and into. Then `list.c` comes before `list_old.c`.
fn distance(from: &RelPath, to: &RelPath) -> (usize, usize, usize) {
    let shared = from.folders().filter(|folder| to.as_str().starts_with(folder)).count();
    (from.folders().count() - shared, to.folders().count() - shared, to.as_str().len())
}
