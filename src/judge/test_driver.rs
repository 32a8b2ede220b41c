//! Runs a set of unit tests under its framework's driver, and goes on after a test that ends the run.

use std::time::Duration;

use super::{ending, test_failure};
use crate::build::{Builder, Program, Tried};
use crate::lang::frameworks::journal::{self, END};
use crate::lang::frameworks::{Framework, Outcome};
use crate::model::{ByteSize, Command, Limits, TEMP_FOLDER};
use crate::record::{Advice, Cause, Excerpt, Explanation, Role, TestProblem};
use crate::runner::{Ending, Execution, Fault, Job, Journal};
use crate::suite::TestSet;

/// What a framework may take to start and to load the tests, beside what they themselves use.
const START_TIME: Duration = Duration::from_secs(10);
const OWN_MEMORY: u64 = ByteSize::mib(64);
/// How often the clocks are restarted for each test, and how many tests `bless` allows for.
const LAPS_PER_TEST: usize = 8;
const MOST_TESTS: usize = 20_000;

/// Runs the tests of one set on one program.
pub struct DriverRuns<'a> {
    pub builder: Builder<'a>,
    pub program: &'a Program,
    pub set: &'a TestSet,
    pub framework: &'a Framework,
}

impl DriverRuns<'_> {
    /// A result for each listed test that has one. With no list, for all that is found.
    pub fn all(&self) -> Result<Vec<Tried>, Fault> {
        let mut results = Vec::new();
        let mut ids = Vec::from_iter(self.set.ids.iter().map(String::as_str));
        for part in &self.program.harness.parts {
            let pending = Vec::from_iter(ids.extract_if(.., |id| id.starts_with(&part.scope)));
            let scope = Outcome { id: part.scope.clone(), ..Outcome::default() };
            match &part.run {
                Err(why) => results.push(Tried::of(scope, Some(why.clone()))),
                Ok(run) if self.set.ids.is_empty() => {
                    let (ended, cut_short) = self.run(run, &[], &part.scope)?;
                    results.extend(ended.into_iter().chain(cut_short));
                }
                Ok(run) => results.extend(self.resumed(run, pending, &part.scope)?),
            }
        }
        Ok(results)
    }

    /// What ends a run is blamed on a test only if that ran first. Otherwise an earlier test may
    /// have used up the memory or damaged it, so a new run starts from this one.
    fn resumed(
        &self,
        run: &Command,
        mut pending: Vec<&str>,
        scope: &str,
    ) -> Result<Vec<Tried>, Fault> {
        let mut results = Vec::new();
        let mut settle = |pending: &mut Vec<&str>, tried: Tried| {
            let covered = pending.extract_if(.., |id| tried.outcome.covers(id));
            let own = |id: &str| Outcome {
                id: id.to_owned(),
                name: Some(String::new()),
                ..tried.outcome.clone()
            };
            results.extend(covered.map(|id| Tried { outcome: own(id), ..tried.clone() }));
        };
        while !pending.is_empty() {
            let before = pending.len();
            let (ended, cut_short) = self.run(run, &pending, scope)?;
            ended.into_iter().for_each(|tried| settle(&mut pending, tried));
            if pending.len() == before {
                let Some(mut tried) = cut_short else { break };
                if !pending.iter().any(|id| tried.outcome.covers(id)) {
                    tried.outcome = Outcome::default();
                }
                settle(&mut pending, tried);
            }
        }
        Ok(results)
    }

    /// The tests and the failed scopes that ended, and whatever the run was cut short in.
    fn run(
        &self,
        run: &Command,
        ids: &[&str],
        scope: &str,
    ) -> Result<(Vec<Tried>, Option<Tried>), Fault> {
        let (program, adapter) = (self.program, self.framework.adapter);
        let execution = program.sandbox.run(&self.job(run, ids))?;
        let journal = journal::read(&execution.journal, &execution.stdout);
        let tried = |outcome, explanation| Tried {
            outcome,
            explanation,
            hindrance: execution.hindrance.clone(),
        };
        let ended =
            journal.ended.into_iter().filter(|it| it.name.is_some() || it.failure.is_some());
        let ended = Vec::from_iter(ended.map(|mut outcome| {
            outcome
                .failure
                .iter_mut()
                .for_each(|it| adapter.interpret(it, &program.project.support));
            let explanation = test_failure::explain(program, &outcome);
            tried(outcome, explanation)
        }));
        // A driver's own status says only whether its tests passed.
        let is_whole =
            matches!(execution.ending, Ending::Exited(_)) && !execution.journal.is_empty();
        let open = match journal.open {
            None if is_whole => {
                // A framework that runs nothing has said why.
                let said =
                    Excerpt::if_any(Role::Stderr, &execution.stderr).filter(|_| ended.is_empty());
                let why = said.map(|said| Explanation {
                    outputs: vec![said],
                    ..Explanation::of(Cause::Test(TestProblem::NoResult))
                });
                let scope = Outcome { id: scope.to_owned(), ..Outcome::default() };
                return Ok((ended, why.map(|why| tried(scope, Some(why)))));
            }
            open => open.unwrap_or(Outcome { id: scope.to_owned(), ..Outcome::default() }),
        };
        let explanation = test_failure::with_test(self.why_it_ended(&execution)?, program, &open);
        Ok((ended, Some(tried(open, Some(explanation)))))
    }

    fn why_it_ended(&self, execution: &Execution) -> Result<Explanation, Fault> {
        let exited = || Explanation::of(Cause::Test(TestProblem::Exited));
        let wrong = ending::wrong(self.builder, self.program, self.set.limits, Some(0), execution)?;
        let mut explanation = match wrong {
            Some(Explanation { cause: Cause::Exit { .. }, outputs, .. }) => {
                Explanation { outputs, ..exited() }
            }
            wrong => wrong.unwrap_or_else(exited),
        };
        explanation.outputs.retain(|excerpt| excerpt.role != Role::Printed);
        explanation.advice.retain(|advice| !matches!(advice, Advice::UnflushedOutput));
        Ok(explanation)
    }

    fn job(&self, run: &Command, ids: &[&str]) -> Job {
        let path = format!("{TEMP_FOLDER}/{}", Journal::NAME);
        let mut command = run.clone().setting(journal::VARIABLE, path);
        command.environment.splice(..0, self.set.environment.clone());
        self.framework.adapter.select(&mut command, ids);
        let limits = Limits { memory: self.set.limits.memory + OWN_MEMORY, ..self.set.limits };
        let tests = if ids.is_empty() { MOST_TESTS } else { ids.len() + 4 };
        Job {
            stdin: String::from_iter(ids.iter().map(|id| format!("{id}{END}"))).into(),
            files: self.program.folder.clone(),
            journal: Some(Journal { laps: LAPS_PER_TEST * tests, between_tests: START_TIME }),
            ..self.program.job_of(command, limits)
        }
    }
}
