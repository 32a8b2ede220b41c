//! Builds a project for calls. All the calls go into one build if that works. A call that does not
//! fit the submission is taken out, and so is a broken file that a call can do without.

use std::collections::{BTreeMap, HashMap};

use super::builder::{Builder, install};
use super::error::BuildError;
use super::known_calls::{Calls, Start, scope};
use super::log;
use super::program::Program;
use super::warm::Warm;
use crate::lang::calls::{Caller, Misfit, Missing, Needs, Numbered};
use crate::lang::{BuildRequest, Language, Recipe};
use crate::model::{Call, File, RelPath, Unusable};
use crate::project::Project;
use crate::record::{CallProblem, Cause, Excerpt, Explanation, Role};
use crate::runner::{Ending, Execution};
use crate::sandbox::Sandbox;
use crate::suite::{Case, Target};
use crate::toolchain::Toolchain;

impl Builder<'_> {
    /// `program` built again for the calls of `cases`, unless it can make them all as it is.
    pub fn for_new_calls(
        self,
        program: &Program,
        cases: &[&Case],
    ) -> Result<Option<Program>, BuildError> {
        let is_new =
            |case: &&Case| case.called().is_some_and(|it| program.start_of(&it.call).is_none());
        let Some(first) = cases.iter().copied().find(is_new) else { return Ok(None) };
        let builder = self.for_runs(cases.len().max(1));
        builder.for_target(&first.target(), cases).main(program.project.clone()).map(Some)
    }

    pub(super) fn by_calls(
        self,
        project: Project,
        language: &'static Language,
    ) -> Result<Program, BuildError> {
        let caller = language.hooks.caller().ok_or(Unusable::NoCalls(language.title.to_owned()))?;
        let mut distinct = HashMap::new();
        for called in self.cases.iter().filter_map(|case| case.called()) {
            let number = distinct.len();
            distinct.entry(&called.call).or_insert(number);
        }
        let mut calls = Vec::from_iter(distinct.into_iter().map(|(call, number)| (number, call)));
        calls.sort_by_key(|(number, _)| *number);

        let main = project.options(language, self.tooling).main;
        let module = match self.target {
            Target::Calls { program: Some(_), .. } => main.clone(),
            _ => self.tooling.module.clone(),
        };
        let requests = caller.requests(scope(&project, &module, &main), &calls)?;
        let tools = [self.tool(language)?];
        let mut sandbox = self.open(&tools)?;
        let work = Work {
            builder: self,
            language,
            caller,
            module: module.as_deref(),
            sandbox: &sandbox,
            tools: &tools,
        };
        let Built { mut parts, refused } = work.all(&project, &calls)?;

        parts.sort_by_key(|part| std::cmp::Reverse(part.numbers.len()));
        parts.truncate(parts.iter().filter(|part| !part.numbers.is_empty()).count().max(1));
        let (mut known, mut merged) = (HashMap::new(), Execution::default());
        let unanswered = caller.unanswered(&project.files(), &calls);
        for (index, part) in parts.iter_mut().enumerate() {
            let folder = if index == 0 { String::new() } else { format!("/.markwell/part{index}") };
            let moved = |file: File| {
                Some(File { path: RelPath::new(&format!(".{folder}/{}", file.path)).ok()?, ..file })
            };
            merged
                .files
                .extend(std::mem::take(&mut part.built.files).into_iter().filter_map(moved));
            merged
                .stderr
                .extend(caller.own_log(&String::from_utf8_lossy(&part.built.stderr)).bytes());
            for number in part.numbers.iter().copied() {
                let start = Start { request: requests[number].clone(), folder: folder.clone() };
                let lacked = unanswered[number].clone().map(|it| explain(Misfit::Missing(it)));
                known.insert(calls[number].1.clone(), lacked.map_or(Ok(start), Err));
            }
        }
        known.extend(refused.into_iter().map(|(number, why)| (calls[number].1.clone(), Err(why))));
        let is_whole = parts.len() == 1;
        let mut recipe = parts.swap_remove(0).recipe;
        // The source rules are for every file, even one that no call was built with.
        if recipe.preprocess.is_some() {
            let whole = work.recipe(&project, &[], &[])?;
            (recipe.preprocess, recipe.main) = (whole.preprocess, whole.main);
        }
        let build_log = install(&mut sandbox, &project, &recipe.build, merged)?;
        let mut project = project;
        project.notes.append(&mut recipe.notes);
        let program = Program::new(project, sandbox, recipe.run.clone()?);
        let warm = Warm::of(&recipe).filter(|_| is_whole);
        let calls = Some(Calls { caller, module, main, known });
        Ok(Program { build_log, warm, calls, recipe: Some(recipe), ..program })
    }
}

/// One build that succeeded, and the calls in it.
struct Part {
    numbers: Vec<usize>,
    recipe: Recipe,
    built: Execution,
}

/// What became of some calls. There is at least one part.
#[derive(Default)]
struct Built {
    parts: Vec<Part>,
    refused: Vec<(usize, Explanation)>,
}

impl Built {
    fn add(&mut self, mut other: Self) {
        self.parts.append(&mut other.parts);
        self.refused.append(&mut other.refused);
    }

    fn refuse(&mut self, calls: &[Numbered<'_>], why: &Explanation) {
        self.refused.extend(calls.iter().map(|(number, _)| (*number, why.clone())));
    }
}

#[derive(Clone, Copy)]
struct Work<'a> {
    builder: Builder<'a>,
    language: &'static Language,
    caller: &'static dyn Caller,
    module: Option<&'a str>,
    sandbox: &'a Sandbox,
    tools: &'a [Toolchain],
}

impl Work<'_> {
    /// Fails if the project does not compile, and no call can do without the files at fault.
    fn all(self, project: &Project, calls: &[Numbered<'_>]) -> Result<Built, BuildError> {
        let error = match self.with_sources(project, calls) {
            Err(BuildError::Program(why)) if matches!(why.cause, Cause::DoesNotCompile(_)) => why,
            built => return built,
        };
        let needs = Needs::of(&project.files());
        let mut groups: BTreeMap<Vec<bool>, Vec<Numbered<'_>>> = BTreeMap::new();
        calls.iter().for_each(|call| groups.entry(needs.of_call(call.1)).or_default().push(*call));
        let mut all = Built::default();
        for (is_needed, calls) in groups {
            let (mut part, mut kept) = (project.clone(), is_needed.iter().copied());
            part.support.retain(|_| kept.next() == Some(true));
            part.sources.retain(|_| kept.next() == Some(true));
            let is_new =
                is_needed.contains(&false) && self.language.sources(&part.sources).next().is_some();
            match is_new.then(|| self.with_sources(&part, &calls)) {
                Some(Ok(built)) => all.add(built),
                Some(Err(BuildError::Program(why))) => all.refuse(&calls, &why),
                Some(Err(fault)) => return Err(fault),
                None => all.refuse(&calls, &error),
            }
        }
        if all.parts.is_empty() { Err(error.into()) } else { Ok(all) }
    }

    /// Fails if the project's own files do not compile.
    fn with_sources(self, project: &Project, calls: &[Numbered<'_>]) -> Result<Built, BuildError> {
        let is_strict =
            self.request(project, &[], |it| self.caller.needs_a_build_without_calls(it));
        let mut all =
            if is_strict { self.with_calls(project, &[], false)? } else { Built::default() };
        all.add(self.with_calls(project, calls, is_strict)?);
        Ok(all)
    }

    /// Builds as many of `calls` as fit. If the project `is_sound`, it compiles without any.
    fn with_calls(
        self,
        project: &Project,
        calls: &[Numbered<'_>],
        is_sound: bool,
    ) -> Result<Built, BuildError> {
        let (mut all, mut calls, mut failures) = (Built::default(), calls.to_vec(), Vec::new());
        let mut recipe = self.recipe(project, &calls, &failures)?;
        let failed = loop {
            let built = self.builder.follow(&recipe, project, self.sandbox, self.tools)?;
            if built.succeeded() {
                all.parts.push(Part {
                    numbers: calls.iter().map(|it| it.0).collect(),
                    recipe,
                    built,
                });
                return Ok(all);
            }
            log::require_fair(&recipe.build, &built)?;
            let log = String::from_utf8_lossy(&built.stderr).into_owned();
            for (number, misfit) in self.caller.misfits(&log, &project.files(), &calls) {
                if let Some(index) = calls.iter().position(|it| it.0 == number) {
                    all.refuse(&[calls.remove(index)], &explain(misfit));
                }
            }
            failures.push(log);
            let next = self.recipe(project, &calls, &failures)?;
            if (&next.build, &next.added) == (&recipe.build, &recipe.added) {
                break built;
            }
            recipe = next;
        };
        let stderr = self.caller.own_log(&String::from_utf8_lossy(&failed.stderr)).into_bytes();
        let why = log::explain(&Execution { stderr, ..failed.clone() }, &project.sources);
        if calls.is_empty() || !self.caller.compiles_calls() {
            return Err(BuildError::Program(why.into()));
        }
        if !is_sound {
            all.add(self.with_calls(project, &[], false)?);
        }
        // Some calls reach code that cannot be linked. Those of one shape reach the same code.
        calls.sort_by_cached_key(|(_, call)| shape(call));
        let shapes = Vec::from_iter(calls.chunk_by(|one, other| shape(one.1) == shape(other.1)));
        let middle = match (shapes.len(), failed.ending) {
            (1, Ending::Exceeded(_)) => calls.len() / 2,
            (count, _) => shapes[..count / 2].iter().map(|it| it.len()).sum(),
        };
        if middle == 0 {
            all.refuse(&calls, &why);
        } else {
            all.add(self.with_calls(project, &calls[..middle], true)?);
            all.add(self.with_calls(project, &calls[middle..], true)?);
        }
        Ok(all)
    }

    fn request<T>(
        self,
        project: &Project,
        failures: &[String],
        task: impl FnOnce(&BuildRequest<'_>) -> T,
    ) -> T {
        self.builder.with_request(self.language, project, &self.tools[0], failures, task)
    }

    fn recipe(
        self,
        project: &Project,
        calls: &[Numbered<'_>],
        failures: &[String],
    ) -> Result<Recipe, Unusable> {
        self.request(project, failures, |it| {
            self.caller.recipe(self.language, it, calls, self.module)
        })
    }
}

/// A call without the values of its literals.
fn shape(call: &Call) -> String {
    let text = call.text();
    let plain = regex::regex!(r#"(")(?:\\.|[^"\\])*"|-?\b\d+\b"#).replace_all(&text, "${1}0");
    regex::regex!(r"\{[0, ]*\}").replace_all(&plain, "{}").into_owned()
}

fn explain(misfit: Misfit) -> Explanation {
    match misfit {
        Misfit::Missing(Missing { name, near }) => {
            Explanation::of(Cause::Call(CallProblem::Missing { name, near }))
        }
        Misfit::Refused(said) => {
            let outputs = Vec::from_iter(Excerpt::if_any(Role::Compiler, said.as_bytes()));
            Explanation { outputs, ..Explanation::of(Cause::Call(CallProblem::Misfit)) }
                .like(said.lines().next())
        }
    }
}
