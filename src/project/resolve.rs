//! Decides which files are the program, and how they are built.

use super::{command_words, data_files};
use crate::intake::Submission;
use crate::lang::executable::Executable;
use crate::lang::{self, LANGUAGES, Language};
use crate::model::{Command, File, Limits, Note, RelPath, Unusable};
use crate::runner::{Collect, Job};
use crate::suite::{Commands, Tooling};

/// A submission, resolved into the files of one program and the way to build them.
pub struct Project {
    /// The student's own files.
    pub sources: Vec<File>,
    /// The suite's files that are built with them.
    pub support: Vec<File>,
    pub method: Method,
    /// The choices that were made on the way.
    pub notes: Vec<Note>,
}

/// How a project is built and started.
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
    pub fn of_student(submission: &Submission, tooling: &Tooling) -> Result<Self, Unusable> {
        Self::resolve(submission, tooling, &tooling.languages, tooling.commands.as_ref())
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
        Self::resolve(program, tooling, LANGUAGES, commands.filter(applies))
    }

    /// A program that is known to be right.
    pub fn sample(language: &'static Language) -> Self {
        let (name, text) = language.sample;
        Self::alone(vec![File::new(RelPath::literal(name), text)], Method::Language(language))
    }

    fn alone(sources: Vec<File>, method: Method) -> Self {
        Self { sources, support: Vec::new(), method, notes: Vec::new() }
    }

    fn resolve(
        submission: &Submission,
        tooling: &Tooling,
        languages: &[&'static Language],
        commands: Option<&Commands>,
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
        let (mut sources, support) = (submission.files.clone(), tooling.support.clone());
        let is_own = |file: &&File| file.namesake_in(&support).is_none();
        let own: Vec<File> = sources.iter().filter(is_own).cloned().collect();
        let language = lang::choose(&own, languages);
        let takes_any = languages.len() == LANGUAGES.len();
        let is_allowed = takes_any || languages.iter().any(|it| it.sources(&own).next().is_some());
        let (method, notes) = match commands {
            Some(commands) if is_allowed => {
                (Method::Commands(commands.clone(), language.ok()), Vec::new())
            }
            _ => {
                let language = language?;
                (Method::Language(language), language.hooks.repair(&mut sources))
            }
        };
        let mut project = Self { sources, support, method, notes };
        project.prefer_support();
        if tooling.forwards_headers {
            project.forward_headers();
        }
        Ok(project)
    }

    /// Drops the student's copies of the support files, wherever they lie.
    fn prefer_support(&mut self) {
        self.sources.retain(|file| {
            let original = file.namesake_in(&self.support);
            if original.is_some_and(|original| original.bytes != file.bytes) {
                self.notes.push(Note::Replaced(file.path.to_string()));
            }
            original.is_none() && !self.support.iter().any(|it| file.is_in_the_way_of(&it.path))
        });
    }

    fn forward_headers(&mut self) {
        let Some(language) = self.language() else { return };
        let headers = language.hooks.forwarding_headers(&self.sources, &self.support);
        self.notes.extend(headers.first().map(|first| Note::HeaderFound(first.path.to_string())));
        self.sources.extend(headers);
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

    /// The files that the program may open while it runs.
    pub fn data_files(&self) -> Vec<File> {
        data_files::named_by_code(&self.files())
    }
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
