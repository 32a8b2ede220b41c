//! Puts what an inquiry found into a record.

use super::inquiry::{Findings, Inquiry};
use super::oracle::Oracle;
use super::rerun::rerun;
use super::shrink::{Shrunk, script_of};
use crate::build::Program;
use crate::games::WrongStep;
use crate::judge::{Failure, Judge, Judgement};
use crate::model::Verdict;
use crate::record::{Excerpt, Record, Role, Smallest};
use crate::stop::Stop;
use crate::suite::Case;

/// How many runs `check` and `grade` may spend on shrinking.
const BUDGET: usize = 150;

impl Inquiry<'_> {
    /// The game's account of the first wrong step, if the shrunk case is known to fail at its last.
    fn step(&self, shrunk: &Shrunk<Failure>) -> Option<WrongStep> {
        let Shrunk { case, failure, fails_at_last_step } = shrunk;
        let (answer, game) = (case.first().1?, self.oracle.suite.game()?);
        let actual = game.forgive.unwrap_or(<[u8]>::to_vec)(&failure.output.as_ref()?.stdout);
        let is_wrong = failure.verdict() == Verdict::WrongOutput && !answer.accepts(&actual);
        if !fails_at_last_step || !is_wrong || answer.example.is_some() {
            return None;
        }
        game.model?.step(&script_of(case)?, answer.text()?, &actual)
    }

    /// Adds what a further run shows to the failure of a case that is none of the suite's.
    pub fn rerun(&self, case: &Case, failure: &mut Failure) {
        // The failed job names its call by a number, which holds only in the build that ran it.
        if failure.job.is_some()
            && let Ok(Some(program)) = self.judge.for_new_calls(self.program, &[case])
        {
            let again =
                self.judge.experiment(&program, case).ok().and_then(Judgement::into_failure);
            failure.job = again.and_then(|it| it.job);
            return rerun(&program, [(case, failure)]);
        }
        rerun(self.program, [(case, failure)]);
    }

    /// Explains a shrunk failure. It `is_named` if a diagnosis goes before it.
    pub fn describe(&self, shrunk: &mut Shrunk<Failure>, is_named: bool) -> Smallest {
        self.rerun(&shrunk.case, &mut shrunk.failure);
        let mut explanation = shrunk.failure.explanation.clone();
        let step = self.step(shrunk);
        let figure = step.as_ref().filter(|step| is_named || !step.is_misspelt());
        let figure = figure.and_then(WrongStep::figure);
        let is_drawn = figure.is_some();
        if let Some(figure) = figure {
            (explanation.figure, explanation.diff) = (figure, None);
        }
        match explanation.inputs.last_mut() {
            Some(Excerpt { role: Role::Call { is_smallest }, .. }) => *is_smallest = true,
            Some(input) if !input.keeps_layout() => {
                input.role = Role::Smallest { is_game: self.oracle.model().is_some() }
            }
            _ => {}
        }
        // A game that illustrates its failures has named the step already.
        let names_step = self.oracle.suite.game().is_some_and(|game| game.illustrate.is_some());
        let step = if is_named || !names_step { step.map(|step| step.place) } else { None };
        Smallest { explanation, step, is_drawn }
    }
}

/// Names the mistakes behind the `judged` cases and shrinks the first, within a small budget of runs.
pub fn diagnose(
    record: &mut Record,
    oracle: &Oracle<'_>,
    judge: &Judge<'_>,
    program: &Program,
    judged: &[(&Case, &Judgement)],
) -> Result<(), Stop> {
    let failures = || judged.iter().filter_map(|(case, it)| Some((case, it.failure()?)));
    // Limits are too slow to try again and again, and what else fails has its own explanation.
    let is_telling = |failure: &Failure| {
        failure.explanation.cause.limit().is_none()
            && matches!(failure.verdict(), Verdict::WrongOutput | Verdict::Crashed)
    };
    let Some((first_case, first)) = failures().next() else { return Ok(()) };
    if !failures().any(|(_, failure)| is_telling(failure))
        || !(oracle.knows_the_contract() || oracle.can_name())
    {
        return Ok(());
    }
    let inquiry = Inquiry::new(oracle, judge, program)?;
    let budget = if oracle.knows_the_contract() && is_telling(first) { BUDGET } else { 0 };
    let Findings { diagnoses, smallest } = inquiry.explain(judged, budget)?;
    let is_named = !diagnoses.is_empty();
    record.diagnoses = diagnoses;
    let Some(mut shrunk) = smallest else { return Ok(()) };
    let mut smallest = inquiry.describe(&mut shrunk, is_named);
    // A shrunk case has no hints of its own.
    if !is_named && smallest.explanation.symptom == first.explanation.symptom {
        smallest.explanation.advice.clone_from(&first.explanation.advice);
    }
    let adds_nothing = !is_named
        && script_of(&shrunk.case) == script_of(first_case)
        && smallest.explanation.figure == first.explanation.figure;
    record.smallest = (!adds_nothing).then_some(smallest);
    Ok(())
}
