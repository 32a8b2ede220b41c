//! A library that the suite's own reference lacks too is missing from the machine.

use super::context::Judge;
use super::starter::Starter;
use crate::lang::missing_library;
use crate::record::{Cause, Crash, Explanation, Role, TestProblem};
use crate::runner::Fault;
use crate::suite::{Case, Reference, Target};

/// The library that a failure complains of.
pub fn lacked(explanation: &Explanation) -> Option<&str> {
    let thrown = match &explanation.cause {
        Cause::Crash { crash: Crash::Thrown(error), .. }
        | Cause::Test(TestProblem::Threw(error)) => Some(error),
        _ => None,
    };
    let outputs = explanation.outputs.iter();
    let of_tools = outputs
        .filter(|it| matches!(it.role, Role::Compiler | Role::Stderr | Role::UngradedStderr));
    let mut lines = thrown.into_iter().chain(of_tools.flat_map(|excerpt| &excerpt.lines));
    lines.find_map(|line| missing_library(line))
}

impl Judge<'_> {
    /// Fails if `failure` is for want of a library, and the reference fails like that too: as it is
    /// built for `target`, or on `case`.
    pub fn check_libraries(
        &self,
        failure: &Explanation,
        target: &Target,
        case: Option<&Case>,
    ) -> Result<(), Fault> {
        let Some(Reference::Program(named)) = &self.suite.reference else { return Ok(()) };
        if lacked(failure).is_none() || !named.path.exists() {
            return Ok(());
        }
        let its_own = match (self.reference.program(target), case) {
            (Ok(Some(reference)), Some(case)) => {
                let judgement =
                    self.able(reference, case, |it| self.attempt(&Starter::cold(it), case))?;
                judgement.into_failure().map(|failure| failure.explanation)
            }
            (Ok(_), _) => None,
            (Err(_), _) => self
                .builder
                .for_target(target, &[])
                .why_not(named, self.suite.tooling.commands.as_ref())?,
        };
        match its_own.as_ref().and_then(lacked) {
            Some(library) => Err(Fault(format!(
                "even the suite's reference lacks {library} here; install it, or name its folder in the suite's `readable`"
            ))),
            None => Ok(()),
        }
    }
}
