//! Makes a failing call as small as it will go. Where calls are compiled, many share each build.

use std::collections::HashSet;

use super::inquiry::{COST_OF_A_LIMIT, Inquiry};
use super::literals;
use super::shrink::Shrunk;
use crate::games::Script;
use crate::judge::Failure;
use crate::model::Verdict;
use crate::stop::Stop;
use crate::suite::Case;

/// How many smaller calls are compiled together, and what that takes from the budget of runs.
const CALLS_IN_A_BUILD: usize = 40;
const COST_OF_A_BUILD: usize = 20;

impl Inquiry<'_> {
    /// Gives `None` if `script`, which is the call of `case`, does not fail again.
    pub(super) fn shrink_call(
        &self,
        case: &Case,
        script: Script,
        verdict: Verdict,
        may_show: &dyn Fn(&Case) -> bool,
        mut budget: usize,
    ) -> Result<Option<Shrunk<Failure>>, Stop> {
        let Self { oracle, judge, program, .. } = *self;
        let (batch, cost) =
            if program.compiles_calls() { (CALLS_IN_A_BUILD, COST_OF_A_BUILD) } else { (1, 0) };
        let (mut best, mut tried) = (None, HashSet::new());
        let mut candidates: Box<dyn Iterator<Item = String>> =
            Box::new(std::iter::once(String::from_utf8_lossy(&script.stdin).into_owned()));
        while budget > 0 {
            let fresh =
                candidates.by_ref().filter(|text| tried.insert(blake3::hash(text.as_bytes())));
            let scripts = Vec::from_iter(fresh.take(batch).map(Script::of));
            if scripts.is_empty() {
                break;
            }
            budget = budget.saturating_sub(cost.max(1));
            let (reference, mut cases) = (oracle.for_new_calls(&scripts)?, Vec::new());
            for script in scripts {
                cases.extend(oracle.case_on(reference.as_ref(), script)?.ok());
            }
            // Where the reference begins to raise an error, the call has left what it is meant for.
            cases.retain(|it| {
                it.expected_error() == case.expected_error() && (best.is_none() || may_show(it))
            });
            let rebuilt = judge.for_new_calls(program, &Vec::from_iter(&cases))?;
            for case in cases {
                let failure =
                    judge.experiment(rebuilt.as_ref().unwrap_or(program), &case)?.into_failure();
                let Some(failure) = failure else { continue };
                if failure.explanation.cause.limit().is_some() {
                    budget = budget.saturating_sub(COST_OF_A_LIMIT);
                }
                if failure.verdict() == verdict {
                    candidates = Box::new(literals::smaller(
                        String::from_utf8_lossy(&case.generated_text()).into_owned(),
                    ));
                    best = Some(Shrunk { case, failure, fails_at_last_step: true });
                    break;
                } else if budget == 0 {
                    break;
                }
            }
        }
        Ok(best)
    }
}
