//! Puts what an inquiry found into words, and into a record.

use super::{Findings, Inquiry, Oracle, Outcome, Shrunk, script_of};
use crate::games::WrongStep;
use crate::grade::{Failure, Judge, Program, Stopped, deepen};
use crate::model::Verdict;
use crate::record::{Explanation, Record};

/// Runs that `check` and `grade` may spend on shrinking.
const BUDGET: usize = 150;

impl Inquiry<'_> {
    fn step(
        &self,
        Shrunk { case, failure, fails_at_last_step }: &Shrunk<Failure>,
    ) -> Option<WrongStep> {
        let (run, printed) = (&case.runs[0], failure.printed.as_deref()?);
        let (answer, game) = (run.stdout.as_ref()?, self.oracle.game()?);
        let actual = game.forgive.unwrap_or(<[u8]>::to_vec)(&printed.stdout);
        let is_shown = *fails_at_last_step
            && failure.verdict == Verdict::WrongOutput
            && run.example.is_none()
            && !answer.accepts(&actual);
        game.model.filter(|_| is_shown)?.step(
            &script_of(case)?,
            &answer.expected.as_ref()?.text,
            &actual,
        )
    }

    /// Under a named mistake, its sentence goes on from the name's.
    pub fn describe(&self, shrunk: &mut Shrunk<Failure>, is_named: bool) -> Explanation {
        deepen(self.program, [&mut shrunk.failure]);
        let mut explanation = (*shrunk.failure.explanation).clone();
        let step = self.step(shrunk);
        let drawn = step.as_ref().filter(|step| is_named || !step.is_misspelt());
        let picture = drawn.and_then(WrongStep::figure);
        let place = step.map(|step| format!("It first goes wrong at {}.", step.place));
        let own = Some(explanation.sentence.clone());
        let sentences = match is_named {
            true => [place, own.filter(|_| picture.is_none())],
            // A game's own sentence names the command already.
            false => [
                own,
                place.filter(|_| self.oracle.game().is_none_or(|game| game.illustrate.is_none())),
            ],
        };
        explanation.sentence = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
        if let Some(picture) = picture {
            (explanation.figure, explanation.diff) = (picture, None);
        }
        let what = if self.oracle.model().is_some() { "game" } else { "input" };
        if let Some(input) = explanation.inputs.last_mut().filter(|input| !input.is_file) {
            input.title = format!("Smallest {what} that shows it");
        }
        explanation
    }
}

/// What `check` and `grade` say of the first failure, within a small budget of runs.
pub fn add_to(
    record: &mut Record,
    oracle: &Oracle<'_>,
    judge: &Judge<'_>,
    program: &Program<'_>,
    outcomes: &[Outcome<'_>],
) -> Result<(), Stopped> {
    let failures = || outcomes.iter().filter_map(|(case, failure)| Some((case, (*failure)?)));
    // Limits are too slow to try again and again, and what else fails has its own explanation.
    let is_telling = |failure: &Failure| {
        failure.limit.is_none()
            && matches!(failure.verdict, Verdict::WrongOutput | Verdict::Crashed)
    };
    let Some((first_case, first)) = failures().next() else { return Ok(()) };
    if !failures().any(|(_, failure)| is_telling(failure))
        || !(oracle.knows_the_contract() || oracle.can_name())
    {
        return Ok(());
    }
    let inquiry = Inquiry::new(oracle, judge, program)?;
    let budget = if oracle.knows_the_contract() && is_telling(first) { BUDGET } else { 0 };
    let Findings { diagnoses, smallest } = inquiry.explain(outcomes, budget)?;
    let is_named = !diagnoses.is_empty();
    record.diagnoses = diagnoses;
    let Some(mut shrunk) = smallest else { return Ok(()) };
    let mut explanation = inquiry.describe(&mut shrunk, is_named);
    if !is_named && explanation.kind == first.explanation.kind {
        explanation.advice.clone_from(&first.explanation.advice);
    }
    let adds_nothing = !is_named
        && script_of(&shrunk.case) == script_of(first_case)
        && explanation.figure == first.explanation.figure;
    record.smallest = (!adds_nothing).then_some(explanation);
    Ok(())
}
