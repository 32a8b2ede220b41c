//! A built program, ready to be run.

use std::sync::OnceLock;

use regex::regex;

use super::case_commands::{self, CaseCommands};
use super::classes::Classes;
use super::harness::Harness;
use super::known_calls::{Calls, Start};
use super::warm::Warm;
use crate::games::Dialect;
use crate::lang::{self, Language, Recipe};
use crate::model::{Call, Command, File, Limits};
use crate::project::{Method, Project};
use crate::record::Explanation;
use crate::runner::{AREA_PREFIX, Execution, Fault, Job, Terminal, os};
use crate::sandbox::Sandbox;
use crate::suite::Input;

/// What a game learnt of a program's dialect, or why it learnt nothing.
pub type Probed = Result<Box<dyn Dialect>, Box<Explanation>>;

/// A project that has been built, in the sandbox that runs it.
pub struct Program {
    pub project: Project,
    pub sandbox: Sandbox,
    /// The command that starts it, before a case adds its arguments.
    pub command: Command,
    /// The language's own way to build it, even where the suite's commands were used.
    pub recipe: Option<Recipe>,
    /// The suite's own command that built it, if one did.
    pub own_build: Option<Command>,
    /// What the successful build printed on stderr.
    pub build_log: String,
    /// What the folder of each case starts with.
    pub folder: Vec<File>,
    pub case_commands: CaseCommands,
    /// The folder for a case's own command, which runs among all of the project's files.
    pub(super) whole_folder: Vec<File>,
    pub classes: Classes,
    /// This is empty unless it was built for unit tests.
    pub harness: Harness,
    pub(super) calls: Option<Calls>,
    /// This is found out by the first case that needs it.
    pub dialect: OnceLock<Result<Probed, Fault>>,
    /// Whether its code ends with a status such as 143, which would otherwise stand for a signal.
    pub(super) gives_a_signals_status: bool,
    pub(super) warm: Option<Warm>,
    /// Whether a right program of its language starts here, once that has been tried.
    pub(super) runtime_works: OnceLock<Result<(), Fault>>,
}

impl Program {
    pub(super) fn new(project: Project, sandbox: Sandbox, command: Command) -> Self {
        let gives_one = |code: &str| {
            ["129", "130", "137", "143"].iter().any(|status| code.contains(status))
                && regex!(r"\b(exit|return)[ (]+(129|130|137|143)\b").is_match(code)
        };
        let mut code = project.sources.iter().filter(|file| lang::is_code(&file.path));
        Self {
            gives_a_signals_status: code.any(|file| gives_one(&file.text())),
            project,
            sandbox,
            command,
            recipe: None,
            own_build: None,
            build_log: String::new(),
            folder: Vec::new(),
            case_commands: CaseCommands::default(),
            whole_folder: Vec::new(),
            classes: Classes::default(),
            harness: Harness::default(),
            calls: None,
            dialect: OnceLock::new(),
            warm: None,
            runtime_works: OnceLock::new(),
        }
    }

    pub fn language(&self) -> Option<&'static Language> {
        self.project.language()
    }

    /// The student's own files.
    pub fn sources(&self) -> &[File] {
        &self.project.sources
    }

    /// How `call` is started, or why it cannot be. This is `None` if it needs a build of its own.
    pub fn start_of(&self, call: &Call) -> Option<Result<Start, Explanation>> {
        self.calls.as_ref()?.start_of(call, &self.project)
    }

    /// Whether each new call costs a build.
    pub fn compiles_calls(&self) -> bool {
        self.calls.as_ref().is_some_and(|calls| calls.caller.compiles_calls())
    }

    /// Whether the suite's own commands start it. They expect to be run among the built files.
    pub fn has_own_commands(&self) -> bool {
        matches!(self.project.method, Method::Commands(..))
    }

    /// How many cases may run at once. Below the full level each worker has a folder of its own, so
    /// a build that has recorded where it took place runs right only on the worker that made it.
    pub fn most_jobs(&self, wanted: usize) -> usize {
        let names_its_folder = |file: &File| {
            file.bytes.windows(AREA_PREFIX.len()).any(|part| part == AREA_PREFIX.as_bytes())
        };
        let is_tied =
            self.has_own_commands() && self.sandbox.program().iter().any(names_its_folder);
        if is_tied { 1 } else { wanted }
    }

    /// A job with no input, under `limits` as the language's runtime needs them.
    pub fn job(&self, arguments: &[String], limits: Limits) -> Job {
        self.job_of(self.command.clone().with(arguments), limits)
    }

    /// The same for another `command` in its language.
    pub fn job_of(&self, mut command: Command, mut limits: Limits) -> Job {
        if let Some(language) = self.language() {
            language.fit(&mut command, &mut limits);
        }
        let relays_signals = !self.gives_a_signals_status
            && (command.words[0] == os::SHELL
                || self.language().is_some_and(|it| it.relays_signals));
        Job { relays_signals, ..Job::new(command, limits) }
    }

    /// The job for `input`, with its own command and variables, but not yet its stdin and files.
    pub fn job_for(&self, input: &Input, limits: Limits) -> Job {
        let mut job = match self.case_commands.get(input) {
            None => self.job(&input.args, limits),
            Some(own) => {
                let job = self.job(&[], limits);
                let command = case_commands::fill_in(own, job.command).with(&input.args);
                let is_behind_shell = command.words[0] == os::SHELL && !self.gives_a_signals_status;
                let relays_signals = job.relays_signals || is_behind_shell;
                Job { command, relays_signals, is_cold_only: true, ..job }
            }
        };
        job.is_cold_only |= !input.environment.is_empty();
        job.command.environment.splice(..0, input.environment.clone());
        job
    }

    /// What the folder of a case starts with, if this is its first input.
    pub fn folder_for(&self, input: &Input) -> &[File] {
        if self.case_commands.line(input).is_some() { &self.whole_folder } else { &self.folder }
    }

    /// `job`, changed so that the program prints what it would for someone at a keyboard.
    pub fn at_keyboard(&self, mut job: Job) -> Job {
        let language = self.language().or_else(|| lang::interpreted_by(&job.command));
        job.terminal = language.map_or(Terminal::Both, |it| it.hooks.terminal(self.sources()));
        lang::unbuffer(&mut job.command);
        job
    }

    /// Runs a job in a warm runtime if it can. `arguments` are the words that end its command.
    pub fn run(&self, job: &Job, arguments: &[String]) -> Result<Execution, Fault> {
        self.run_warm(job, arguments)?.map_or_else(|| self.run_cold(job), Ok)
    }

    /// Gives `None` if there is no warm runtime, or if a new one might have done otherwise.
    pub fn run_warm(&self, job: &Job, arguments: &[String]) -> Result<Option<Execution>, Fault> {
        let warm = self.warm.as_ref().filter(|_| !job.is_cold_only);
        warm.map_or(Ok(None), |warm| warm.run(&self.sandbox, job, arguments))
    }

    /// Runs a job in a process of its own.
    pub fn run_cold(&self, job: &Job) -> Result<Execution, Fault> {
        let mut execution = self.sandbox.run(job)?;
        if let Method::Commands(_, Some(language)) = self.project.method {
            language.hooks.remove_banner(&mut execution.stdout);
            language.hooks.remove_banner(&mut execution.stderr);
        }
        Ok(execution)
    }

    /// Gives every further run a process of its own.
    pub fn stay_cold(&self) {
        self.warm.iter().for_each(Warm::give_up);
    }

    /// Runs `scripts` in the place of its own with the same paths, from now on.
    pub fn substitute(&mut self, scripts: &[File]) -> Result<(), Fault> {
        let mut installed = self.sandbox.program().to_vec();
        for files in [&mut installed, &mut self.folder, &mut self.whole_folder] {
            super::trial::replace(files, scripts);
        }
        self.sandbox.install(installed)
    }

    pub fn has_warm_runtime(&self) -> bool {
        self.warm.is_some()
    }

    /// Whether each run costs the start of a slow runtime.
    pub fn starts_slowly(&self) -> bool {
        self.language().is_some_and(|language| language.starts_slowly)
            && self.warm.as_ref().is_none_or(Warm::is_given_up)
    }
}
