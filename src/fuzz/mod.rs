//! Tries generated inputs on a program until one fails, and says why it does.

pub mod report;

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::grade::{
    Blocker, Failure, Findings, Inquiry, Judge, Oracle, Outcome, Site, Stopped, deepen,
    map_in_order, prepare,
};
use crate::intake::Submission;
use crate::model::Verdict;
use crate::record::{Diagnosis, Explanation};
use crate::suite::{Case, Suite};

/// Runs that shrinking may use.
pub const BUDGET: usize = 1500;
const BATCH: usize = 512;

pub struct Fuzzing<'a> {
    pub suite: &'a Suite,
    pub site: &'a Site,
    pub oracle: &'a Oracle<'a>,
    pub seed: u64,
    pub runs: usize,
    pub jobs: usize,
    pub on_progress: &'a (dyn Fn() + Sync),
}

pub struct Fuzzed {
    /// Up to and including the first failure.
    pub runs: usize,
    pub failure: Option<Found>,
    pub diagnoses: Vec<Diagnosis>,
}

pub struct Found {
    /// `None` if the program could not be built.
    pub case: Option<Case>,
    pub verdict: Verdict,
    pub actual: Vec<u8>,
    pub explanation: Explanation,
}

impl Fuzzing<'_> {
    pub fn fuzz(&self, submission: &Submission) -> Result<Fuzzed, Stopped> {
        // A suite that cannot generate is told so before anyone waits for a build.
        self.oracle.generate(&self.seed.to_le_bytes(), 0, crate::games::Setup::Basic)?;
        let visible: Vec<&Case> = (self.suite.cases.iter())
            .filter(|case| {
                !case.hidden
                    && !case.bonus
                    && case.answers().all(|answer| answer.expected.is_some())
            })
            .collect();
        let judge = Judge::new(self.suite, &visible, self.site)??;
        let program = match prepare(self.suite, self.site, self.runs + BUDGET, submission) {
            Ok(program) => program,
            Err(Blocker::Fault(fault)) => return Err(fault.into()),
            Err(Blocker::Unusable(reason)) => return Ok(unbuilt(Explanation::saying(reason))),
            Err(Blocker::BuildFailed(explanation)) => return Ok(unbuilt(*explanation)),
        };
        let inquiry = Inquiry::new(self.oracle, &judge, &program)?;
        let Some((number, case, mut failure)) = self.first_failure(&inquiry)? else {
            return Ok(Fuzzed { runs: self.runs, failure: None, diagnoses: Vec::new() });
        };

        // A name must also hold on the suite's own cases.
        let can_be_named = failure.verdict == Verdict::WrongOutput && self.oracle.can_name();
        let visible = if can_be_named { &visible[..] } else { &[] };
        let judged =
            map_in_order(visible, program.most_jobs(self.jobs), |case| judge.case(&program, case));
        let judged: Vec<Option<Failure>> = judged.into_iter().collect::<Result<_, _>>()?;
        let others = visible.iter().copied().zip(judged.iter().map(Option::as_ref));
        let outcomes: Vec<Outcome<'_>> =
            [(&case, Some(&failure))].into_iter().chain(others).collect();
        let Findings { diagnoses, smallest } = inquiry.explain(&outcomes, BUDGET)?;

        let found = match smallest {
            Some(mut shrunk) => {
                let explanation = inquiry.describe(&mut shrunk, !diagnoses.is_empty());
                Found::of(shrunk.case, shrunk.failure, explanation)
            }
            None => {
                deepen(&program, [&mut failure]);
                let explanation = (*failure.explanation).clone();
                Found::of(case, failure, explanation)
            }
        };
        Ok(Fuzzed { runs: number + 1, failure: Some(found), diagnoses })
    }

    /// The one with the lowest number, however the threads are timed.
    fn first_failure(
        &self,
        inquiry: &Inquiry<'_>,
    ) -> Result<Option<(usize, Case, Failure)>, Stopped> {
        let lowest = AtomicUsize::new(usize::MAX);
        let attempt = |number: usize| -> Result<_, Stopped> {
            let case = self.oracle.generate(&self.seed.to_le_bytes(), number, inquiry.shortcuts)?;
            let failure = inquiry.judge.case(inquiry.program, &case)?;
            (self.on_progress)();
            Ok(failure.map(|failure| (number, case, failure)))
        };
        for start in (0..self.runs).step_by(BATCH) {
            let numbers: Vec<usize> = (start..self.runs.min(start + BATCH)).collect();
            let results = map_in_order(&numbers, inquiry.program.most_jobs(self.jobs), |number| {
                let result = (*number < lowest.load(Ordering::Relaxed))
                    .then(|| attempt(*number).transpose())??;
                lowest.fetch_min(*number, Ordering::Relaxed);
                Some(result)
            });
            if let Some(result) = results.into_iter().flatten().next() {
                return result.map(Some);
            }
        }
        Ok(None)
    }
}

impl Found {
    fn of(case: Case, failure: Failure, explanation: Explanation) -> Self {
        let actual = failure.printed.map(|printed| printed.stdout).unwrap_or_default();
        Self { case: Some(case), verdict: failure.verdict, actual, explanation }
    }
}

fn unbuilt(explanation: Explanation) -> Fuzzed {
    let found =
        Found { case: None, verdict: Verdict::BuildFailed, actual: Vec::new(), explanation };
    Fuzzed { runs: 0, failure: Some(found), diagnoses: Vec::new() }
}
