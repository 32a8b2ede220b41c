//! Builds the program for a set of unit tests.

use super::builder::{Builder, runnable};
use super::error::BuildError;
use super::harness::{Attempts, Harness, Part};
use super::program::Program;
use crate::intake::Submission;
use crate::lang::frameworks::Framework;
use crate::lang::{self, BuildRequest, Recipe};
use crate::model::{Command, File, PROGRAM_FOLDER, RelPath};
use crate::project::Project;
use crate::runner::{Execution, Fault};
use crate::suite::{Driver, SharedSet, Target, TestSet};

impl Builder<'_> {
    pub(super) fn unit_tests(self, project: Project, set: &TestSet) -> Result<Program, BuildError> {
        match set.driver {
            Driver::Framework(framework) => {
                self.for_runs(1).with_framework(project, set, framework)
            }
            Driver::Command { .. } => self.main(project),
        }
    }

    /// Fails if the framework is not installed. The tests need not fit the program that is tried.
    pub fn try_tests(self, set: &TestSet, framework: &Framework) -> Result<(), Fault> {
        let sample = Submission {
            files: Project::sample(framework.language).sources,
            ..Submission::default()
        };
        let target = Target::Tests(SharedSet(set.clone().into()));
        match self.for_target(&target, &[]).submission(&sample, &[]) {
            Err(BuildError::Fault(fault)) => Err(fault),
            _ => Ok(()),
        }
    }

    fn with_framework(
        self,
        project: Project,
        set: &TestSet,
        framework: &Framework,
    ) -> Result<Program, BuildError> {
        let Framework { language, adapter, .. } = framework;
        let mut tools = vec![self.tool(language)?];
        // These are settled first, since a file whose tests were cut out no longer looks like one.
        let tests = Vec::from_iter(set.files.iter().filter(|it| set.holds_tests(it)));
        let is_test = |file: &File| tests.iter().any(|it| it.path == file.path);
        for command in adapter.commands() {
            tools.push(lang::locate_command(command, &self.site.host)?);
        }
        let mut sandbox = self.open(&tools)?;
        let follow = |project: &Project, recipe: &Recipe| {
            if recipe.build.words.is_empty() {
                return Ok(Execution { files: recipe.added.clone(), ..Execution::default() });
            }
            self.follow(recipe, project, &sandbox, &tools)
        };
        let each = project.support.iter().filter(|it| is_test(it)).map(Some);
        let units = if adapter.builds_each_file() { each.collect() } else { vec![None] };
        let (mut harness, mut installed, mut log) = (Harness::default(), Vec::new(), String::new());
        let mut worked = None;
        for (number, only) in units.into_iter().enumerate() {
            let mut own = project.clone();
            let is_built = |it: &File| is_test(it) && only.is_none_or(|only| only.path == it.path);
            own.support
                .retain(|it| !is_test(it) || is_built(it) || !adapter.can_leave_out_sources());
            let recipe = |project: &Project, failures: &[String]| {
                let tests = Vec::from_iter(project.support.iter().filter(|it| is_built(it)));
                self.with_request(language, project, &tools[0], failures, |request| {
                    adapter.recipe(
                        &BuildRequest { stand_ins: &[], has_many_runs: false, ..*request },
                        &tests,
                        &set.needs,
                    )
                })
            };
            let attempts = Attempts {
                framework,
                needs: &set.needs,
                harness: &mut harness,
                project: own,
                recipe: &recipe,
                follow: &follow,
            };
            let run = match attempts.build() {
                Ok((recipe, built)) => {
                    log += &String::from_utf8_lossy(&built.stderr);
                    installed.extend(
                        runnable(built.files).into_iter().filter_map(|it| in_folder(number, it)),
                    );
                    let run = started_in(number, recipe.run.clone()?);
                    worked = Some(recipe);
                    Ok(run)
                }
                Err(BuildError::Program(why)) => Err(*why),
                Err(fault) => return Err(fault),
            };
            let scopes = only.map_or(vec![String::new()], |file| adapter.scopes(file));
            harness.parts.extend(scopes.into_iter().map(|scope| Part { scope, run: run.clone() }));
        }
        let Some(command) = harness.parts.iter().find_map(|part| part.run.clone().ok()) else {
            // A compiler without its headers, or a flag that it refuses, fails everyone alike.
            self.sample(language)?;
            let first = harness.parts.into_iter().find_map(|part| part.run.err());
            return Err(BuildError::Program(first.expect("a table has tests").into()));
        };
        sandbox.install(installed)?;

        // The source rules look at the program as it would be without the tests.
        let mut bare = project.clone();
        bare.support.retain(|file| !is_test(file));
        let recipe = self.recipe(language, &bare, &tools[0], &[]).ok().or(worked);
        let is_own = |line: &&str| {
            let is_about = |file: &File| line.starts_with(&format!("{}:", file.path.as_argument()));
            project.sources.iter().any(is_about)
        };
        let build_log = log.split_inclusive('\n').filter(is_own).collect();
        let folder = project.files();
        Ok(Program {
            recipe,
            build_log,
            folder,
            harness,
            ..Program::new(project, sandbox, command)
        })
    }
}

/// Each program of tests has a folder of its own among the built files.
fn in_folder(number: usize, file: File) -> Option<File> {
    Some(File { path: RelPath::new(&format!("{number}/{}", file.path)).ok()?, ..file })
}

fn started_in(number: usize, mut run: Command) -> Command {
    let folder = format!("{PROGRAM_FOLDER}/{number}");
    run.words.iter_mut().for_each(|word| *word = word.replace(PROGRAM_FOLDER, &folder));
    run
}
