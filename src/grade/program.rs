//! A built program, ready to run cases.

use std::sync::OnceLock;

use super::build::Builder;
use super::classes::ClassProblem;
use super::sandbox::Sandbox;
use super::warm::Warm;
use crate::intake::is_source;
use crate::lang::{Language, Recipe};
use crate::model::{Command, File, Limits, RelPath};
use crate::runner::{AREA_PREFIX, Collect, Execution, Fault, InputEnd, Job, Terminal};
use crate::suite::Case;
use crate::toolchain::Toolchain;

pub struct Program<'a> {
    pub(super) builder: Builder<'a>,
    pub(super) sandbox: Sandbox,
    pub(super) toolchains: Vec<Toolchain>,
    /// What a report calls it.
    pub kind: &'static str,
    pub language: Option<&'static dyn Language>,
    /// The language's own way to build it, even where the suite's commands were used.
    pub recipe: Option<Recipe>,
    /// The student's own files.
    pub sources: Vec<File>,
    pub command: Command,
    /// A suite's own command expects to be run among the built files.
    pub runs_among_its_files: bool,
    pub is_executable: bool,
    pub build_log: String,
    pub notes: Vec<String>,
    pub(super) warm: Option<Warm>,
    pub(super) class_problems: Vec<ClassProblem>,
    pub(super) dialect: OnceLock<super::interpreter::Probed>,
    pub(super) own_files: OnceLock<Vec<File>>,
    pub(super) runtime_check: OnceLock<Result<(), Fault>>,
}

impl<'a> Program<'a> {
    pub(super) fn new(
        builder: Builder<'a>,
        toolchains: Vec<Toolchain>,
        sources: Vec<File>,
    ) -> Result<Self, Fault> {
        Ok(Self {
            sandbox: builder.site.open(&toolchains, &builder.tooling.readable)?,
            builder,
            toolchains,
            kind: "the suite's own commands",
            language: None,
            recipe: None,
            sources,
            command: Command::default(),
            runs_among_its_files: false,
            is_executable: false,
            build_log: String::new(),
            notes: Vec::new(),
            warm: None,
            class_problems: Vec::new(),
            dialect: OnceLock::new(),
            own_files: OnceLock::new(),
            runtime_check: OnceLock::new(),
        })
    }

    pub fn built_files(&self) -> &[File] {
        self.sandbox.program()
    }

    /// Below the full level each worker has a folder of its own, so a build that has recorded where
    /// it took place runs right only on the worker that made it.
    pub fn most_jobs(&self, wanted: usize) -> usize {
        let names_its_folder = |file: &File| {
            file.bytes.windows(AREA_PREFIX.len()).any(|part| part == AREA_PREFIX.as_bytes())
        };
        if self.runs_among_its_files && self.built_files().iter().any(names_its_folder) {
            1
        } else {
            wanted
        }
    }

    /// Support files come first, so that of two classes of one name it is the student's that is refused.
    pub(super) fn build_files(&self) -> Vec<File> {
        [self.builder.support, &self.sources].concat()
    }

    /// A job that runs a compiler among the sources and `added`.
    pub(super) fn compiler_job(&self, command: &Command, added: &[File]) -> Job {
        let files = [&self.build_files(), added].concat();
        Job { files, collect: Collect::Everything, ..Job::new(command.clone(), Limits::BUILD) }
    }

    pub(super) fn compile(&self, command: &Command, added: &[File]) -> Result<Execution, Fault> {
        self.sandbox.run(&self.compiler_job(command, added))
    }

    /// A job with no input, under `limits` as the language's runtime needs them.
    pub fn job(&self, arguments: &[String], mut limits: Limits) -> Job {
        let mut command = self.command.clone().with(arguments);
        if let Some(language) = self.language {
            language.fit(&mut command, &mut limits);
        }
        Job::new(command, limits)
    }

    /// `job`, changed so that the program prints what it would for someone at a keyboard.
    pub fn at_keyboard(&self, mut job: Job) -> Job {
        let language = self.language.map(|language| language.facts().id);
        let names_python = job.command.words.iter().any(|word| word.contains("python"));
        let mentions = |word: &str| self.sources.iter().any(|file| file.text().contains(word));
        job.terminal = match language {
            // Java buffers alike everywhere, and a warm JVM has no terminal.
            Some("java") if !mentions("console(") => Terminal::None,
            Some("python") => Terminal::Output,
            None if names_python => Terminal::Output,
            _ => Terminal::Both,
        };
        job.command.environment.push(("PYTHONUNBUFFERED".to_owned(), "1".to_owned()));
        job
    }

    /// What a case's folder holds of the submission: all of it under the suite's own commands, and
    /// otherwise its data files. A file that the cases deal in is never among them, so that one
    /// that was handed in cannot pass for one that the program wrote.
    fn own_files(&self) -> &[File] {
        self.own_files.get_or_init(|| {
            let mut files = if self.runs_among_its_files {
                self.built_files().to_vec()
            } else {
                data_files(self.build_files())
            };
            files.retain(|file| !self.builder.tooling.case_files.contains(file.path.as_str()));
            files
        })
    }

    /// The job for one of a case's runs. `folder` is what the run before it left.
    pub fn job_for(&self, case: &Case, index: usize, mut folder: Vec<File>) -> Job {
        let run = &case.runs[index];
        if index == 0 {
            folder.extend(self.own_files().iter().cloned());
        }
        folder.retain(|file| {
            !run.input_files.iter().any(|supplied| file.is_in_the_way_of(&supplied.path))
        });
        folder.extend(run.input_files.iter().cloned());
        let mut job = self.job(&run.args, case.limits);
        // A referee must see each answer before the next line, as a player at a terminal would.
        job.command
            .environment
            .extend(case.referee.as_ref().map(|_| ("PYTHONUNBUFFERED".to_owned(), "1".to_owned())));
        if run.dialogue.is_some() {
            job = self.at_keyboard(job);
        }
        let stays_open =
            case.referee.is_some() || run.dialogue.as_ref().is_some_and(|it| !it.ends_input);
        Job {
            stdin: run.stdin.clone(),
            by_line: case.by_line || run.dialogue.is_some(),
            input_end: if stays_open { InputEnd::Waits } else { InputEnd::Closed },
            files: folder,
            collect: match index + 1 < case.runs.len() {
                true => Collect::Everything,
                false => {
                    Collect::Named(run.output_files.iter().map(|file| file.name.clone()).collect())
                }
            },
            ..job
        }
    }

    /// `arguments` are those that end the job's command.
    pub fn run(&self, job: &Job, arguments: &[String]) -> Result<Execution, Fault> {
        let warm = self.warm.as_ref().filter(|_| job.terminal == Terminal::None);
        let warm = warm.map(|warm| warm.run(&self.sandbox, job, arguments)).transpose()?;
        warm.flatten().map_or_else(|| self.run_cold(job), Ok)
    }

    /// Whether a failing run costs a new JVM.
    pub(super) fn starts_slowly(&self) -> bool {
        self.language.is_some_and(|language| language.facts().id == "java")
            && (self.warm.is_none() || self.may_differ_warm())
    }

    pub(super) fn may_differ_warm(&self) -> bool {
        self.warm.is_some() && self.recipe.as_ref().is_some_and(|recipe| recipe.may_notice_host)
    }

    pub(super) fn run_cold(&self, job: &Job) -> Result<Execution, Fault> {
        let mut execution = self.sandbox.run(job)?;
        if let Some(language) = self.language.filter(|_| self.runs_among_its_files) {
            [&mut execution.stdout, &mut execution.stderr]
                .into_iter()
                .for_each(|output| language.remove_banner(output));
        }
        Ok(execution)
    }

    /// Fails if even a right program of this language cannot start here.
    pub(super) fn check_runtime(&self) -> Result<(), Fault> {
        let Some(language) =
            self.language.filter(|_| !self.runs_among_its_files && !self.is_executable)
        else {
            return Ok(());
        };
        self.runtime_check.get_or_init(|| self.builder.try_sample(language)).clone()
    }
}

/// The files that the code may open: it has their name, or just its ending, before a closing quote.
/// Each is placed as it lies, and as it lies from the folder of the code that names it.
fn data_files(files: Vec<File>) -> Vec<File> {
    let (code, data): (Vec<File>, Vec<File>) =
        files.into_iter().partition(|file| is_source(file.path.as_ref()));
    let mut placed: Vec<File> = Vec::new();
    for (source, file) in code.iter().flat_map(|source| data.iter().map(move |file| (source, file)))
    {
        let ending = file
            .path
            .extension()
            .map_or_else(|| file.path.file_name().to_owned(), |extension| format!(".{extension}"));
        if !['"', '\''].iter().any(|quote| source.text().contains(&format!("{ending}{quote}"))) {
            continue;
        }
        let folder = source.path.as_str().trim_end_matches(source.path.file_name());
        let from_code =
            file.path.as_str().strip_prefix(folder).and_then(|rest| RelPath::new(rest).ok());
        for path in [Some(file.path.clone()), from_code].into_iter().flatten() {
            if !placed.iter().any(|other| other.is_in_the_way_of(&path)) {
                placed.push(File { path, ..file.clone() });
            }
        }
    }
    placed
}
