//! Decides which files are the program, and how they are built.

use std::collections::{BTreeSet, HashSet};

use super::{command_words, support};
use crate::intake::Submission;
use crate::lang::executable::Executable;
use crate::lang::{self, BuildRequest, LANGUAGES, Language, Options};
use crate::model::{Assumption, Command, File, Limits, Note, RelPath, Unusable};
use crate::runner::{Collect, Job};
use crate::suite::{Commands, Tooling};

/// A submission, resolved into the files of one program and the way to build them.
#[derive(Clone)]
pub struct Project {
    /// The student's own files.
    pub sources: Vec<File>,
    /// The suite's files that are built with them.
    pub support: Vec<File>,
    pub method: Method,
    /// The choices that were made on the way.
    pub notes: Vec<Note>,
    /// The names of the submission's folders, including those that hold nothing.
    pub folder_names: BTreeSet<String>,
    /// The assumption that was not made this time.
    pub dropped: Option<Assumption>,
    /// Whether it can end with a status that its language leaves open, as after `void main`.
    pub has_undefined_status: bool,
    looks_beside_itself: bool,
}

/// How a project is built and started.
#[derive(Clone)]
pub enum Method {
    /// Its language's recipe is followed.
    Language(&'static Language),
    /// The suite's own commands are run. The language, if it is known, still reads crashes and rules.
    Commands(Commands, Option<&'static Language>),
    /// This file is run as it is.
    Executable(File, Executable),
}

impl Project {
    /// A student's work, which must be in one of the suite's languages.
    pub fn of_student(
        submission: &Submission,
        tooling: &Tooling,
        dropped: Option<&Assumption>,
    ) -> Result<Self, Unusable> {
        let languages = &support::languages(&submission.files, tooling);
        Self::resolve(submission, tooling, languages, tooling.commands.as_ref(), dropped)
    }

    /// One of the suite's own programs. It may be in any language, and `commands` apply to it only
    /// if they could be meant for it.
    pub fn of_author(
        program: &Submission,
        tooling: &Tooling,
        commands: Option<&Commands>,
    ) -> Result<Self, Unusable> {
        let applies =
            |it: &&Commands| program.is_folder || command_words::mention(it, &program.files);
        Self::resolve(program, tooling, LANGUAGES, commands.filter(applies), None)
    }

    /// A program that is known to be right.
    pub fn sample(language: &'static Language) -> Self {
        let (name, text) = language.sample;
        Self::alone(vec![File::new(RelPath::literal(name), text)], Method::Language(language))
    }

    pub(super) fn alone(sources: Vec<File>, method: Method) -> Self {
        Self {
            sources,
            support: Vec::new(),
            method,
            notes: Vec::new(),
            folder_names: BTreeSet::new(),
            dropped: None,
            has_undefined_status: false,
            looks_beside_itself: false,
        }
    }

    fn resolve(
        submission: &Submission,
        tooling: &Tooling,
        languages: &[&'static Language],
        commands: Option<&Commands>,
        dropped: Option<&Assumption>,
    ) -> Result<Self, Unusable> {
        if let Some(reason) = &submission.refusal {
            return Err(reason.clone());
        }
        if let Some((file, executable)) = as_executable(submission, commands) {
            let project = Self::alone(Vec::new(), Method::Executable(file.clone(), executable));
            return Ok(Self {
                support: tooling.support.clone(),
                notes: vec![Note::Executable],
                ..project
            });
        }
        let mut support = tooling.support.clone();
        let mut sources = support::own_files(&submission.files, &support);
        sources.retain(|file| !tooling.test_files.contains(file.path.file_name()));
        let mut notes = replacements(submission, tooling);
        match dropped {
            Some(Assumption::Start { strays, .. } | Assumption::Needed(strays)) => {
                let strays = HashSet::<&str>::from_iter(strays.iter().map(String::as_str));
                sources.retain(|file| !strays.contains(file.path.as_str()));
            }
            Some(Assumption::Replaced(paths)) => {
                for own in submission.files.iter().filter(|it| paths.contains(&it.path.to_string()))
                {
                    let given = support::original_of(own, &submission.files, &tooling.support)
                        .map(|it| &it.path);
                    support.retain(|file| Some(&file.path) != given);
                    sources.push(own.clone());
                }
            }
            _ => {}
        }
        let is_source = |file: &File| languages.iter().any(|it| it.is_source(&file.path));
        if !sources.iter().any(is_source)
            && let Some(only) =
                support::edited(&submission.files, &support).find(|it| is_source(it))
        {
            let moved = out_of_the_way(only, &support);
            let moved = moved.ok_or_else(|| Unusable::Swallowed(only.path.to_string()))?;
            notes.retain(|note| *note != Note::Replaced(only.path.to_string()));
            sources.push(moved);
        }
        let language = lang::choose(&sources, languages);
        let takes_any = languages.len() == LANGUAGES.len();
        let method = match commands {
            Some(commands) if takes_any || sources.iter().any(is_source) => {
                Method::Commands(commands.clone(), language.ok())
            }
            _ => Method::Language(language?),
        };
        let mut project = Self {
            support,
            notes,
            folder_names: submission.folder_names.clone(),
            dropped: dropped.cloned(),
            ..Self::alone(sources, method)
        };
        if let Method::Language(language) = project.method {
            project.notes.extend(language.hooks.repair(&mut project.sources));
        }
        if let Some(language) = project.language() {
            project
                .notes
                .extend(language.hooks.mend_includes(&mut project.sources, &project.support));
            let all =
                || language.sources(&project.support).chain(language.sources(&project.sources));
            let mut flags = project.options(language, tooling).flags.unwrap_or_default();
            flags.extend(commands.into_iter().flat_map(command_words::all));
            let is_undefined = |file: &File| language.hooks.leaves_status_undefined(file, &flags);
            project.has_undefined_status = all().any(is_undefined)
                && project
                    .start(tooling)
                    .is_some_and(|start| all().any(|it| it.path == start && is_undefined(it)));
            project.looks_beside_itself = all().any(|it| language.hooks.looks_beside_itself(it))
                && all().all(|it| !tooling.case_files.contains(it.path.as_str()));
        }
        Ok(project)
    }

    pub fn language(&self) -> Option<&'static Language> {
        match self.method {
            Method::Language(language) => Some(language),
            Method::Commands(_, language) => language,
            Method::Executable(..) => None,
        }
    }

    /// What reports say that it was graded as.
    pub fn title(&self) -> &'static str {
        match self.method {
            Method::Language(language) => language.title,
            Method::Commands(..) => "the suite's own commands",
            Method::Executable(..) => "executable",
        }
    }

    /// All that a build is given. Support files come first, so that of two classes of one name it
    /// is the student's that is refused.
    pub fn files(&self) -> Vec<File> {
        [&self.support[..], &self.sources].concat()
    }

    /// A job that runs a compiler among the project's files and `added`.
    pub fn compiler_job(&self, command: &Command, added: &[File]) -> Job {
        let files = [&self.support[..], &self.sources, added].concat();
        Job { files, collect: Collect::Everything, ..Job::new(command.clone(), Limits::BUILD) }
    }

    /// Whether it is started from a copy in the case's folder, since it looks for files beside itself.
    pub fn runs_in_its_folder(&self) -> bool {
        !matches!(self.dropped, Some(Assumption::Furnished | Assumption::OwnData))
            && self.looks_beside_itself
            && matches!(self.method, Method::Language(_))
    }

    /// The suite's options for `language`, as this project needs them.
    pub fn options(&self, language: &Language, tooling: &Tooling) -> Options {
        let mut options = tooling.options.get(language.id).cloned().unwrap_or_default();
        tooling.requirements.add_to(&mut options, language);
        match &self.dropped {
            Some(Assumption::Start { name, .. }) => options.main = Some(name.clone()),
            Some(Assumption::Zeroed) => options.optional_flags.push(lang::KEEP_UNSET.to_owned()),
            _ => {}
        }
        options
    }

    /// The file from which its language would start it.
    pub(super) fn start(&self, tooling: &Tooling) -> Option<RelPath> {
        let language = self.language()?;
        let request = BuildRequest {
            files: &self.files(),
            support: &self.support,
            stand_ins: &[],
            has_many_runs: false,
            options: &self.options(language, tooling),
            tool: language.tool.names[0],
            failures: &[],
        };
        let recipe = language.hooks.recipe(language, &request).ok()?;
        recipe.run.is_ok().then_some(recipe.main)
    }
}

/// A note for each support file that the student has changed in vain.
pub fn replacements(submission: &Submission, tooling: &Tooling) -> Vec<Note> {
    let edited = support::edited(&submission.files, &tooling.support);
    edited.map(|file| Note::Replaced(file.path.to_string())).collect()
}

/// The student's only source under a free name, if the course's driver has its own. That serves
/// only where the linker, and not a file's name, joins the two.
fn out_of_the_way(only: &File, support: &[File]) -> Option<File> {
    let language = lang::of(&only.path).filter(|language| language.builds_binary)?;
    let path = RelPath::new(&format!("{}my-{}", only.path.folder(), only.path.file_name())).ok()?;
    let is_driver = language.hooks.can_start(support::original_of(only, &[], support)?);
    is_driver.then(|| File { path, ..only.clone() })
}

/// Whether a student's submission would be run as it is, without a build or the source rules.
pub fn is_executable(submission: &Submission, tooling: &Tooling) -> bool {
    as_executable(submission, tooling.commands.as_ref()).is_some()
}

fn as_executable<'a>(
    submission: &'a Submission,
    commands: Option<&Commands>,
) -> Option<(&'a File, Executable)> {
    let (files @ [file], false) = (&submission.files[..], submission.is_folder) else {
        return None;
    };
    let executable = Executable::of(file)?;
    let is_source = LANGUAGES.iter().any(|language| language.is_source(&file.path))
        || (!matches!(executable, Executable::Native)
            && commands.is_some_and(|commands| command_words::mention(commands, files)));
    (!is_source).then_some((file, executable))
}
