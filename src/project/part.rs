//! One program of a lab: the file that it starts from, with what that needs, and nothing of the rest.

use std::collections::HashSet;
use std::path::Path;

use super::outward::Graph;
use super::under_test::under_test;
use super::{notebooks, support};
use crate::intake::Submission;
use crate::lang::notebook::is_notebook;
use crate::lang::{self, Language};
use crate::model::{Assumption, File, RelPath, Unusable};
use crate::suite::{Commands, Target, Tooling};
use crate::text::nearest;

/// A submission and a suite's tooling, cut down to what one target is built from.
pub struct Part {
    pub submission: Submission,
    pub tooling: Tooling,
    /// The file from which it must start.
    pub start: Option<RelPath>,
}

/// The ways to cut `target` out of a submission, the likeliest first. There are none if the target
/// takes all of it. Tokens only suggest what a program needs, so the compiler has the last word.
pub fn parts(
    target: &Target,
    submission: &Submission,
    tooling: &Tooling,
    dropped: Option<&Assumption>,
) -> Result<Vec<Part>, Unusable> {
    if submission.refusal.is_some() {
        return Ok(Vec::new());
    }
    let scripts = notebooks::of_programs(&submission.files, tooling);
    let with_scripts = (!scripts.is_empty()).then(|| Submission {
        files: [&submission.files[..], &scripts].concat(),
        ..submission.clone()
    });
    let submission = with_scripts.as_ref().unwrap_or(submission);
    let lab = || Lab { submission, tooling, files: all_files(submission, tooling) };
    Ok(match target {
        Target::Files => vec![unbuilt(submission, tooling)],
        Target::Tests(set) => {
            let (submission, tooling) = under_test(&set.0, submission, tooling, dropped);
            vec![Part { submission, tooling, start: None }]
        }
        Target::Program(name) | Target::Calls { program: Some(name), .. } => {
            let mut lab = lab();
            if let Some(Assumption::Needed(strays)) = dropped {
                lab.leave_out(strays, name);
            }
            lab.around(lab.find(name)?)
        }
        Target::Main if !tooling.programs.is_empty() && tooling.commands.is_none() => {
            let lab = lab();
            let is_tried = matches!(dropped, Some(Assumption::Start { .. }));
            lab.only_other_start().filter(|_| !is_tried).map_or(Vec::new(), |it| lab.around(it))
        }
        _ => Vec::new(),
    })
}

/// Whether `file` is what a suite means by the program `name`.
pub fn is_called(file: &RelPath, name: &RelPath) -> bool {
    let path = Path::new(file.as_str());
    let is_its_script = is_notebook(name) && file.extension() == Some("py");
    path.ends_with(name)
        || (is_its_script && path.with_extension("ipynb").ends_with(name))
        || (name.extension().is_none() && path.with_extension("").ends_with(name))
}

fn all_files(submission: &Submission, tooling: &Tooling) -> Vec<File> {
    [tooling.support.clone(), support::own_files(&submission.files, &tooling.support)].concat()
}

/// The files as they are, for commands that need no build.
fn unbuilt(submission: &Submission, tooling: &Tooling) -> Part {
    let mut tooling = Tooling { commands: Some(Commands::running(None)), ..tooling.clone() };
    if tooling.languages.iter().all(|it| it.sources(&submission.files).next().is_none()) {
        tooling.languages.clone_from(&Tooling::usual().languages);
    }
    Part { submission: Submission { is_folder: true, ..submission.clone() }, tooling, start: None }
}

struct Lab<'a> {
    submission: &'a Submission,
    tooling: &'a Tooling,
    /// The support files, and then the student's own.
    files: Vec<File>,
}

type Start<'a> = (&'a File, &'static Language);

impl Lab<'_> {
    fn sources(&self) -> impl Iterator<Item = Start<'_>> {
        self.files.iter().filter_map(|file| {
            Some((file, *self.tooling.languages.iter().find(|it| it.is_source(&file.path))?))
        })
    }

    fn is_support(&self, file: &File) -> bool {
        self.tooling.support.iter().any(|given| given.path == file.path)
    }

    fn is_a_program(&self, file: &File) -> bool {
        self.tooling.programs.iter().any(|name| is_called(&file.path, name))
    }

    /// Does nothing if that would take the program away. The strays are then another program's.
    fn leave_out(&mut self, strays: &[String], name: &RelPath) {
        let stays = |file: &File| !strays.iter().any(|stray| stray == file.path.as_str());
        if self.files.iter().any(|file| stays(file) && is_called(&file.path, name)) {
            self.files.retain(stays);
        }
    }

    /// Of several copies, the one in the fewest folders is taken. An LMS may drop the folders.
    fn find(&self, name: &RelPath) -> Result<Start<'_>, Unusable> {
        let called = |name: &RelPath| {
            let all = self.sources().filter(|(file, _)| is_called(&file.path, name));
            all.min_by_key(|(file, it)| {
                (it.precedence, !self.is_support(file), file.path.folders().count())
            })
        };
        let mut others = self.tooling.programs.iter().filter(|other| *other != name);
        let is_unique = others.all(|other| other.file_name() != name.file_name());
        let bare = RelPath::new(name.file_name()).ok().filter(|_| is_unique);
        called(name).or_else(|| called(&bare?)).ok_or_else(|| {
            let is_free = |file: &&File| {
                lang::is_code(&file.path)
                    && !lang::is_header(&file.path)
                    && !self.is_support(file)
                    && !self.is_a_program(file)
            };
            let free = || self.files.iter().filter(is_free).map(|file| &file.path);
            let stem = nearest(name.stem(), free().map(RelPath::stem));
            let near = free().find(|path| Some(path.stem()) == stem).map(RelPath::to_string);
            Unusable::NoProgram { name: name.to_string(), near }
        })
    }

    /// The one place from which a program could start that the suite does not name as a `program`.
    fn only_other_start(&self) -> Option<Start<'_>> {
        let starts = self.sources().filter(|(file, language)| {
            self.tooling.provides_for(language)
                && !self.is_a_program(file)
                && !language.hooks.start_names(file).is_empty()
        });
        match Vec::from_iter(starts)[..] {
            [(file, language)] if !(self.is_support(file) && language.is_interpreted()) => {
                Some((file, language))
            }
            _ => None,
        }
    }

    fn around(&self, (start, language): Start<'_>) -> Vec<Part> {
        let is_unit = |file: &File| {
            let also = language.also_builds.and_then(lang::find);
            file.path != start.path
                && [language].iter().chain(&also).any(|it| it.is_source(&file.path))
        };
        // A class or a module that can be run can also be used, but a second `main` cannot be linked.
        let is_rival = |file: &File| match language.hooks.symbols(file).is_always_needed {
            _ if file.path.file_name() == start.path.file_name() && self.is_a_program(file) => true,
            true => self.is_a_program(file) && !language.is_interpreted(),
            false => {
                language.builds_binary
                    && (self.is_a_program(file) || language.hooks.can_start(file))
            }
        };
        let mut usable = self.files.clone();
        usable.retain(|file| !is_unit(file) || !is_rival(file));
        let strays = HashSet::<String>::from_iter(Graph::of(&[], &usable, &[]).strays(&start.path));
        let included = language.hooks.needed_files(start);
        let ways: [&dyn Fn(&File) -> bool; 3] =
            [&|file| !strays.contains(file.path.as_str()), &|_| true, &|file| {
                included.iter().any(|name| name == file.path.file_name())
            }];
        // A script can load a module in ways that no line shows, and is not stopped by one that it
        // does not load.
        let is_script = language.is_interpreted() && !language.has_class_rules;
        let mut sets: Vec<Vec<&File>> = Vec::new();
        for takes in if is_script { &ways[1..2] } else { &ways[..] } {
            let set = Vec::from_iter(usable.iter().filter(|file| !is_unit(file) || takes(file)));
            if !sets.contains(&set) {
                sets.push(set);
            }
        }
        sets.iter().map(|files| self.part(start, language, files)).collect()
    }

    fn part(&self, start: &File, language: &'static Language, files: &[&File]) -> Part {
        let kept = HashSet::<&RelPath>::from_iter(files.iter().map(|file| &file.path));
        let (all, given) = (&self.submission.files, &self.tooling.support);
        let mut submission = Submission { is_folder: true, ..self.submission.clone() };
        let original = |file| support::original_of(file, all, given).unwrap_or(file);
        submission.files =
            all.iter().filter(|it| kept.contains(&original(it).path)).cloned().collect();
        let mut tooling = Tooling { languages: vec![language], ..self.tooling.clone() };
        tooling.support.retain(|file| kept.contains(&file.path));
        tooling.commands = tooling.commands.and_then(|it| it.for_program(start.path.stem()));
        let names = language.hooks.start_names(start);
        let own = names.iter().find(|it| language.hooks.file_for(it) == start.path.file_name());
        let main = own.or(names.first()).cloned().unwrap_or_else(|| start.path.to_string());
        tooling.options.entry(language.id).or_default().main = Some(main);
        Part { submission, tooling, start: Some(start.path.clone()) }
    }
}
