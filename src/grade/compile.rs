//! Builds source code, by its language's recipe or by the suite's own commands.

use std::io;

use super::build::{Blocker, Builder};
use super::program::Program;
use super::warm::Warm;
use super::{build_log, commands};
use crate::lang::executable::Executable;
use crate::lang::{Language, Options, Project, Recipe};
use crate::model::{Command, File};
use crate::record::Explanation;
use crate::runner::{Ending, Execution, Fault};
use crate::suite::Commands;

/// A recipe can learn from each failure, by dropping a flag or a class, but not without end.
const MAX_ATTEMPTS: usize = 24;
/// From this many runs on, a warm runtime saves more than building its host costs.
const MANY_RUNS: usize = 4;

impl<'a> Builder<'a> {
    fn recipe(
        self,
        language: &dyn Language,
        program: &Program<'_>,
        tool: &str,
        failures: &[String],
    ) -> Result<Recipe, Blocker> {
        let usual = Options::default();
        let project = Project {
            files: &program.build_files(),
            support: self.support,
            stand_ins: &self.tooling.stand_ins,
            has_many_runs: self.runs >= MANY_RUNS,
            options: self.tooling.options.get(language.facts().id).unwrap_or(&usual),
            tool,
            failures,
        };
        language.recipe(&project).map_err(Blocker::Unusable)
    }

    fn follow(self, recipe: &Recipe, program: &Program<'_>) -> Result<Execution, Fault> {
        let job = program.compiler_job(&recipe.build, &recipe.added);
        let Some(shared) = self.site.shared_builds() else { return program.sandbox.run(&job) };
        let open = || self.site.open(&program.toolchains, &self.tooling.readable);
        let build = || {
            let warm = recipe.warm_build.as_ref();
            warm.and_then(|warm| shared.build_warm(warm, &job, &self.tooling.readable, open))
                .map_or_else(|| program.sandbox.run(&job), Ok)
        };
        // A checker or a sample is the same for every student, and is not built for any cases.
        if self.runs == 0 { shared.build_once(&job, build) } else { build() }
    }

    /// Drops the student's copies of the support files, wherever they lie.
    fn prefer_support(self, program: &mut Program<'_>) {
        program.sources.retain(|file| {
            let original = self
                .support
                .iter()
                .find(|original| original.path.file_name() == file.path.file_name());
            if original.is_some_and(|original| original.bytes != file.bytes) {
                program.notes.push(format!("{} was replaced by the course's own copy.", file.path));
            }
            original.is_none()
                && !self.support.iter().any(|original| file.is_in_the_way_of(&original.path))
        });
    }

    pub(super) fn in_language(
        self,
        files: &[File],
        language: &'static dyn Language,
    ) -> Result<Program<'a>, Blocker> {
        let toolchain = language.facts().tool.locate(&self.site.host)?;
        let tool = toolchain.command();
        let mut program = Program::new(self, vec![toolchain], files.to_vec())?;
        program.notes = language.repair(&mut program.sources);
        self.prefer_support(&mut program);
        let mut failures = Vec::new();
        let mut recipe = self.recipe(language, &program, &tool, &failures)?;
        let mut built = self.follow(&recipe, &program)?;
        // If the build fails in the end, it is the first failure that shows the cause.
        let mut cause = None;
        while !built.succeeded() && failures.len() < MAX_ATTEMPTS {
            failures.push(String::from_utf8_lossy(&built.stderr).into_owned());
            let next = self.recipe(language, &program, &tool, &failures)?;
            if next.build == recipe.build {
                break;
            }
            let failed = std::mem::replace(&mut built, self.follow(&next, &program)?);
            cause = cause.or(Some(failed).filter(|_| !next.left_out.is_empty()));
            recipe = next;
        }
        adopt(&mut program, &recipe.build, cause.filter(|_| !built.succeeded()).unwrap_or(built))?;
        program.notes.append(&mut recipe.notes);
        let command = recipe
            .run
            .clone()
            .map_err(|reason| Blocker::BuildFailed(Explanation::saying(reason).into()))?;
        let warm = recipe.host.clone().map(Warm::new);
        Ok(Program {
            kind: language.facts().title,
            language: Some(language),
            recipe: Some(recipe),
            command,
            warm,
            ..program
        })
    }

    pub(super) fn with_commands(
        self,
        files: &[File],
        commands: &Commands,
        language: Option<&'static dyn Language>,
    ) -> Result<Program<'a>, Blocker> {
        let host = &self.site.host;
        // A makefile calls the language's compiler without the suite naming it.
        let implied = language.map(|language| language.facts().tool.locate(host));
        let tool = implied.iter().flatten().next();
        let mut toolchains = Vec::new();
        let all: Vec<File> = self
            .support
            .iter()
            .chain(files.iter().filter(|file| !self.is_support(file)))
            .cloned()
            .collect();
        let build = commands
            .build
            .as_ref()
            .map(|line| commands::resolve(line, &all, host, &mut toolchains))
            .transpose()?;
        let command = commands::resolve(&commands.run, &all, host, &mut toolchains)?;
        toolchains.extend(tool.cloned());
        let mut program = Program::new(self, toolchains, files.to_vec())?;
        self.prefer_support(&mut program);
        let recipe = language.zip(tool).and_then(|(language, tool)| {
            self.recipe(language, &program, &tool.command(), &[]).ok()
        });
        match build {
            Some(build) => {
                let built = program.compile(&build, &[])?;
                // The build may have failed for want of that compiler.
                implied.filter(|_| !built.succeeded()).transpose()?;
                adopt(&mut program, &build, built)?;
            }
            None => program.sandbox.install(all)?,
        }
        if let Some(name) = commands::missing_script(&command, program.built_files())
            .filter(|name| !self.tooling.case_files.contains(*name))
        {
            return Err(Blocker::Unusable(format!(
                "This assignment runs {name}, but the submission has no file of that name."
            )));
        }
        Ok(Program { language, recipe, command, runs_among_its_files: true, ..program })
    }
}

/// Makes a successful build's files the program.
fn adopt(program: &mut Program<'_>, command: &Command, built: Execution) -> Result<(), Blocker> {
    if let (Ending::NotStarted(errno), true) = (built.ending, command.words[0].starts_with('/')) {
        return Err(Fault(format!(
            "could not start {}: {}",
            command.words[0],
            io::Error::from_raw_os_error(errno)
        ))
        .into());
    }
    if !built.succeeded() {
        return Err(Blocker::BuildFailed(build_log::explain(&built, &program.sources).into()));
    }
    program.build_log = String::from_utf8_lossy(&built.stderr).into_owned();
    // Where containment cannot let a linker change modes, its output is not yet executable.
    let mark = |file: File| File {
        executable: file.executable || matches!(Executable::of(&file), Some(Executable::Native)),
        ..file
    };
    Ok(program.sandbox.install(built.files.into_iter().map(mark).collect())?)
}
