//! Turns a submission into a [`Program`], or says whose fault it is that it cannot.

use std::path::Path;

use super::commands;
use super::program::Program;
use super::sandbox::Site;
use crate::intake::{self, Submission};
use crate::lang::executable::Executable;
use crate::lang::{self, LANGUAGES, Language};
use crate::model::{Command, File, PROGRAM_FOLDER};
use crate::record::Explanation;
use crate::runner::Fault;
use crate::suite::{Case, Commands, Named, Storage, SuiteError, Tooling};
use crate::toolchain::{self, MissingTool};

/// Why no case can be run.
pub enum Blocker {
    /// There is no code to build, or no telling which; a person should look.
    Unusable(String),
    BuildFailed(Box<Explanation>),
    Fault(Fault),
}

impl From<Fault> for Blocker {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<MissingTool> for Blocker {
    fn from(missing: MissingTool) -> Self {
        Self::Fault(Fault(missing.to_string()))
    }
}

#[derive(Clone, Copy)]
pub struct Builder<'a> {
    pub(super) tooling: &'a Tooling,
    pub(super) site: &'a Site,
    pub(super) support: &'a [File],
    /// How often the program is going to be run.
    pub(super) runs: usize,
}

impl<'a> Builder<'a> {
    pub fn new(tooling: &'a Tooling, site: &'a Site) -> Self {
        Self { tooling, site, support: &tooling.support, runs: 0 }
    }

    pub fn for_runs(self, runs: usize) -> Self {
        Self { runs, ..self }
    }

    pub fn for_cases(self, cases: &[&Case]) -> Self {
        Self {
            runs: cases.iter().map(|case| case.runs.len() * usize::from(case.repeat)).sum(),
            ..self
        }
    }

    pub(super) fn is_support(self, file: &File) -> bool {
        self.support.iter().any(|original| original.path.file_name() == file.path.file_name())
    }

    pub fn build(self, submission: &Submission) -> Result<Program<'a>, Blocker> {
        self.build_in(submission, &self.tooling.languages, self.tooling.commands.as_ref())
    }

    /// Whether it would be run as it is, without a build or the source rules.
    pub fn is_executable(self, submission: &Submission) -> bool {
        as_executable(submission, self.tooling.commands.as_ref()).is_some()
    }

    /// Builds one of the suite's own programs, which may be in any language. Its failures are the
    /// author's; only the inner error is the machine's.
    pub fn build_own(
        self,
        named: &Named,
        role: &str,
        commands: Option<&Commands>,
        storage: Storage,
    ) -> Result<Result<Program<'a>, Fault>, SuiteError> {
        let mistake =
            |reason: &str| named.location.error(format!("the {role} cannot be built. {reason}"));
        if storage == Storage::BuiltIn {
            return Err(mistake("A built-in suite can only name built-in programs."));
        }
        let source = intake::read(&named.path, &[])
            .map_err(|error| named.location.error(error.to_string()))?;
        let commands = commands
            .filter(|commands| source.is_folder || commands::mention(commands, &source.files));
        match self.build_in(&source, &LANGUAGES, commands) {
            Ok(program) => Ok(Ok(program)),
            Err(Blocker::Fault(fault)) => Ok(Err(fault)),
            Err(Blocker::Unusable(reason)) => Err(mistake(&reason)),
            Err(Blocker::BuildFailed(explanation)) => Err(mistake(&explanation.kind)),
        }
    }

    fn build_in(
        self,
        submission: &Submission,
        languages: &[&'static dyn Language],
        commands: Option<&Commands>,
    ) -> Result<Program<'a>, Blocker> {
        if let Some(reason) = &submission.refusal {
            return Err(Blocker::Unusable(reason.clone()));
        }
        let files = &submission.files;
        if let Some((file, executable)) = as_executable(submission, commands) {
            return self.executable(file, executable);
        }
        let own: Vec<File> = files.iter().filter(|file| !self.is_support(file)).cloned().collect();
        let language = lang::choose(&own, languages);
        let is_restricted = languages.len() < LANGUAGES.len();
        let has_allowed_source =
            languages.iter().any(|each| own.iter().any(|file| each.facts().is_source(&file.path)));
        match commands.filter(|_| has_allowed_source || !is_restricted) {
            Some(commands) => self.with_commands(files, commands, language.ok()),
            None => {
                let language = language.map_err(Blocker::Unusable)?;
                self.in_language(files, language).or_else(|blocker| {
                    // A compiler without its headers, or a flag that it refuses, fails everyone alike.
                    if matches!(blocker, Blocker::BuildFailed(_)) {
                        self.build_sample(language)?;
                    }
                    Err(blocker)
                })
            }
        }
    }

    fn executable(self, file: &File, executable: Executable) -> Result<Program<'a>, Blocker> {
        let path = format!("{PROGRAM_FOLDER}/{}", file.path);
        let (toolchains, command) = match executable {
            Executable::Native => (Vec::new(), Command::new(path)),
            Executable::Script(interpreter, arguments) => {
                // Only the name counts. The path is one on the student's computer, and on this one it
                // could lead to the suite's reference, or to a program of the student's choosing.
                let name = interpreter.rsplit('/').next().unwrap_or_default();
                let host = &self.site.host;
                let toolchain = toolchain::locate_command(name, host).or_else(|missing| {
                    toolchain::locate_command(&format!("/bin/{name}"), host).map_err(|_| missing)
                })?;
                if host.private.iter().any(|path| same_file(path, &toolchain.program)) {
                    return Err(Blocker::Unusable(format!("A script cannot be run by {name}.")));
                }
                let command = Command::new(toolchain.command()).with(arguments).with([path]);
                (vec![toolchain], command)
            }
        };
        let mut program = Program::new(self, toolchains, Vec::new())?;
        program.sandbox.install(vec![File { executable: true, ..file.clone() }])?;
        program.notes.push(
            "This is an executable, so the build and the source rules were skipped.".to_owned(),
        );
        Ok(Program { kind: "executable", is_executable: true, command, ..program })
    }
}

fn as_executable<'a>(
    submission: &'a Submission,
    commands: Option<&Commands>,
) -> Option<(&'a File, Executable)> {
    let (files @ [file], false) = (&submission.files[..], submission.is_folder) else {
        return None;
    };
    let executable = Executable::of(file)?;
    let is_source = LANGUAGES.iter().any(|language| language.facts().is_source(&file.path))
        || (!matches!(executable, Executable::Native)
            && commands.is_some_and(|commands| commands::mention(commands, files)));
    (!is_source).then_some((file, executable))
}

fn same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|real| other.canonicalize().is_ok_and(|other| other == real))
}
