//! Judges the case of one unit test, by the results of its whole set.

use std::collections::HashMap;

use super::judgement::Judgement;
use super::starter::Starter;
use super::test_command::CommandRuns;
use super::test_driver::DriverRuns;
use crate::build::{Builder, Program, Tried};
use crate::record::{Cause, Explanation, TestProblem};
use crate::runner::Fault;
use crate::suite::{Driver, TestSet, UnitTest};

/// Runs all of `set`. A result without a name is that of every test in its scope that has none.
pub fn run(builder: Builder<'_>, program: &Program, set: &TestSet) -> Result<Vec<Tried>, Fault> {
    match &set.driver {
        Driver::Framework(framework) => DriverRuns { builder, program, set, framework }.all(),
        Driver::Command { report, resume, .. } => {
            CommandRuns { builder, program, set, report, resume: resume.as_ref() }.all()
        }
    }
}

pub fn judge(
    builder: Builder<'_>,
    starter: &Starter<'_>,
    test: &UnitTest,
) -> Result<Judgement, Fault> {
    let (program, set) = (starter.program, &*test.set.0);
    let by_id = || {
        let (tests, scopes): (Vec<Tried>, Vec<Tried>) =
            run(builder, program, set)?.into_iter().partition(|it| it.outcome.name.is_some());
        let mut results =
            HashMap::from_iter(tests.into_iter().map(|it| (it.outcome.id.clone(), it)));
        for id in &set.ids {
            if let Some(scope) = scopes.iter().find(|scope| scope.outcome.covers(id)) {
                results.entry(id.clone()).or_insert_with(|| scope.clone());
            }
        }
        Ok(results)
    };
    let results = program.harness.results.get_or_init(by_id).as_ref().map_err(Fault::clone)?;
    let Some(tried) = test.id.as_ref().and_then(|id| results.get(id)) else {
        return Ok(Explanation::of(Cause::Test(TestProblem::NoResult)).into());
    };
    starter.note_hindrance(tried.hindrance.as_ref());
    Ok(tried.explanation.clone().map_or(Judgement::Passed(None), Judgement::from))
}
