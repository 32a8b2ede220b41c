//! Makes a failing case as small as it will go, keeping to inputs that the contract allows.

use std::collections::HashSet;

use super::oracle::Oracle;
use crate::games::{Script, Setup};
use crate::stop::Stop;
use crate::suite::{Case, Expect, Input, Run};

/// An input that is never run still costs the reference's time, so those are bounded too.
const CANDIDATES_PER_RUN: usize = 10;
/// Longer scripts are first cut by halving.
const FEW_STEPS: usize = 12;

/// Runs a case. It gives what running it cost, and the failure if it is of the kind being shrunk.
pub type Attempt<'a, T> = dyn FnMut(&Case) -> Result<(usize, Option<T>), Stop> + 'a;

/// The smallest failing case that was found, and how it failed.
pub struct Shrunk<T> {
    pub case: Case,
    pub failure: T,
    /// Whether every shorter part of the script was seen to pass.
    pub fails_at_last_step: bool,
}

/// The search for a smaller input that fails in the same way.
pub struct Shrinker<'a, T> {
    pub oracle: &'a Oracle<'a>,
    pub setup: Setup,
    /// This is counted in runs, never in time, so that a busy machine gives the same report.
    pub budget: usize,
    /// Whether a case could show what is wanted. Other cases are not run.
    pub may_show: &'a dyn Fn(&Case) -> bool,
    pub attempt: &'a mut Attempt<'a, T>,
}

/// A case's input as a script, if it is plain enough for a smaller one to take its place.
pub fn script_of(case: &Case) -> Option<Script> {
    match case.runs() {
        [
            Run {
                called: Some(called),
                input,
                stdout: Expect::Anything,
                printed,
                output_files,
                ..
            },
        ] => {
            let is_plain = *input == Input::default()
                && printed.answers().next().is_none()
                && output_files.is_empty();
            is_plain.then(|| Script::of(called.call.text()))
        }
        [Run { called: Some(_), .. }] => None,
        [Run { input, stdout: Expect::Output(_) | Expect::Checker(..), printed, .. }]
            if input.args.is_empty()
                && (input.command.is_none() && input.environment.is_empty())
                && printed.is_empty() =>
        {
            Some(Script { stdin: input.stdin.clone(), files: input.files.clone() })
        }
        _ => None,
    }
}

impl<T> Shrinker<'_, T> {
    /// Gives `None` if the script is outside the contract, or does not fail again.
    pub fn shrink(mut self, mut script: Script) -> Result<Option<Shrunk<T>>, Stop> {
        let Some(mut best) = self.run(&script, &|_| true)? else { return Ok(None) };
        let Self { oracle, may_show, .. } = self;
        let prefixes =
            |script: &Script| oracle.model().map_or(Vec::new(), |it| it.prefixes(script));

        let mut cuts = prefixes(&script);
        while cuts.len() > FEW_STEPS && self.budget > 0 {
            let later = cuts.split_off(cuts.len() / 2);
            match self.run(&later[0], may_show)? {
                Some(found) => (script, best) = (later[0].clone(), found),
                None => cuts = later,
            }
        }
        let (mut tried, mut candidates) = (HashSet::new(), self.budget * CANDIDATES_PER_RUN);
        'smaller: loop {
            let current = script.clone();
            let smaller = oracle.smaller(&current, self.setup);
            for candidate in std::mem::take(&mut cuts).into_iter().chain(smaller) {
                if self.budget == 0 || candidates == 0 {
                    break 'smaller;
                }
                if candidate != current && tried.insert(fingerprint(&candidate)) {
                    candidates -= 1;
                    if let Some(found) = self.run(&candidate, may_show)? {
                        (script, best) = (candidate, found);
                        continue 'smaller;
                    }
                }
            }
            break;
        }

        // Shrinking may have moved the fault, so where it first shows is looked for once more.
        let cuts = prefixes(&script);
        self.budget = self.budget.max(2 * FEW_STEPS);
        let mut fails_at_last_step = true;
        for cut in &cuts {
            fails_at_last_step = self.budget > 0;
            if !fails_at_last_step {
                break;
            }
            if let Some(found) = self.run(cut, &|_| true)? {
                // An earlier failure of another kind is no example of what is wanted.
                fails_at_last_step = may_show(&found.0);
                best = if fails_at_last_step { found } else { best };
                break;
            }
        }
        Ok(Some(Shrunk { case: best.0, failure: best.1, fails_at_last_step }))
    }

    fn run(
        &mut self,
        script: &Script,
        may_show: &dyn Fn(&Case) -> bool,
    ) -> Result<Option<(Case, T)>, Stop> {
        let Some(case) = self.oracle.case(script.clone())?.ok().filter(may_show) else {
            return Ok(None);
        };
        let (cost, failure) = (self.attempt)(&case)?;
        self.budget = self.budget.saturating_sub(cost);
        Ok(failure.map(|failure| (case, failure)))
    }
}

fn fingerprint(script: &Script) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    for file in &script.files {
        hasher.update(blake3::hash(&file.bytes).as_bytes());
    }
    hasher.update(&script.stdin).finalize()
}
