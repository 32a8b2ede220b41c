//! Looks for the cause of a program's failures: the mistakes by name, and the smallest input.

use std::cmp::Reverse;

use super::known::Prediction;
use super::naming::{Belief, Naming};
use super::observations::{Observation, Observations};
use super::oracle::Oracle;
use super::refereed;
use super::shrink::{Shrinker, Shrunk, script_of};
use crate::build::Program;
use crate::games::{Mistakes, Setup};
use crate::judge::{Failure, Judge, Judgement};
use crate::model::{Symptom, Verdict};
use crate::record::Diagnosis;
use crate::stop::Stop;
use crate::suite::Case;

/// What a run that passes a limit takes from the budget, since it lasts as long as many others.
pub(super) const COST_OF_A_LIMIT: usize = 150;
/// What a run takes from the budget if its runtime must be started anew.
const COST_OF_A_COLD_START: usize = 8;

/// The search for the cause of one program's failures.
pub struct Inquiry<'a> {
    pub oracle: &'a Oracle<'a>,
    pub judge: &'a Judge<'a>,
    pub program: &'a Program,
    pub setup: Setup,
}

/// What an inquiry found.
#[derive(Default)]
pub struct Findings {
    pub diagnoses: Vec<Diagnosis>,
    /// This shows the first diagnosis, if there is one.
    pub smallest: Option<Shrunk<Failure>>,
}

impl<'a> Inquiry<'a> {
    /// Finds out first which of its own features the program can be trusted with.
    pub fn new(
        oracle: &'a Oracle<'a>,
        judge: &'a Judge<'a>,
        program: &'a Program,
    ) -> Result<Self, Stop> {
        let mut setup = Setup::Any;
        for script in oracle.model().map(|model| model.setup_checks()).unwrap_or_default() {
            let has_failed = match oracle.case(script)? {
                Ok(case) => judge.case(program, &case)?.failure().is_some(),
                Err(_) => true,
            };
            if has_failed {
                setup = Setup::Basic;
                break;
            }
        }
        Ok(Self { oracle, judge, program, setup })
    }

    /// Names what it can, and with a `budget` of runs shrinks the first failure that a name accounts
    /// for, or else the first of all.
    pub fn explain(
        &self,
        judged: &[(&'a Case, &Judgement)],
        budget: usize,
    ) -> Result<Findings, Stop> {
        if self.oracle.suite.template.referee.is_some() {
            let diagnoses =
                refereed::name(self.oracle, self.judge, self.program, self.setup, judged)?;
            return Ok(Findings { diagnoses, smallest: None });
        }
        let mut observed = Observations::new(self.oracle, self.judge);
        for (case, judgement) in judged {
            observed.all.extend(Observation::of(self.judge, case, judgement, false));
        }
        let mut naming = Naming { observed, program: self.program, setup: self.setup };
        let Belief { believed, named } = naming.name()?;
        let observed = naming.observed;

        let failures = observed.failures()?;
        let left_open = observed.open(believed, &failures)?;
        let mut accounts = Vec::new();
        for mistake in named.iter() {
            let mut own = observed.open(believed.without(mistake), &failures)?;
            own.retain(|index| !left_open.contains(index));
            accounts.push((own, mistake));
        }
        accounts.sort();
        let diagnose = |(own, mistake): &(Vec<usize>, usize)| {
            let cases = own.iter().map(|index| &observed.all[*index]);
            let cases = cases.filter(|seen| !seen.is_probe && !seen.case.name.is_empty());
            let cases = cases.map(|seen| seen.case.name.clone()).collect();
            Diagnosis { cases, ..self.oracle.diagnosis(*mistake) }
        };
        let smallest = match accounts.first() {
            _ if budget == 0 => None,
            Some((own, mistake)) => {
                let seen = Vec::from_iter(own.iter().map(|index| &observed.all[*index]));
                self.showing(believed, *mistake, &seen, budget)?
            }
            None => match judged.iter().find_map(|(case, it)| Some((case, it.failure()?))) {
                Some((case, failure)) => {
                    self.shrink(case, failure.verdict(), None, &|_| true, budget)?
                }
                None => None,
            },
        };
        Ok(Findings { diagnoses: accounts.iter().map(diagnose).collect(), smallest })
    }

    /// The smallest input that shows one mistake, and if it can be, none of the others.
    fn showing(
        &self,
        believed: Mistakes,
        mistake: usize,
        seen: &[&Observation<'_>],
        budget: usize,
    ) -> Result<Option<Shrunk<Failure>>, Stop> {
        let predict = |mistakes, case: &Case| self.oracle.predict(self.judge, mistakes, case).ok();
        let fails = |case: &Case| matches!(predict(believed, case), Some(Prediction::Fails(_)));
        let fails_by_it = |case: &Case| {
            fails(case)
                && matches!(predict(believed.without(mistake), case), Some(Prediction::Passes))
        };
        let has_it = |case: &Case| {
            matches!(predict(Mistakes::NONE.with(mistake), case), Some(Prediction::Fails(_)))
        };
        for symptom in [self.usual_symptom(seen), None] {
            let alike = seen.iter().filter(|it| symptom.is_none() || it.symptom == symptom);
            let cases = alike.map(|it| it.case).filter(|case| script_of(case).is_some());
            for may_show in [&fails_by_it as &dyn Fn(&Case) -> bool, &has_it] {
                let size = |case: &&Case| (case.first().0.files.len(), case.first().0.stdin.len());
                if let Some(case) = cases.clone().filter(|case| may_show(case)).min_by_key(size) {
                    return self.shrink(case, Verdict::WrongOutput, symptom, may_show, budget);
                }
            }
        }
        Ok(None)
    }

    /// How a mistake most often shows in the suite's cases, if the game tells its failures apart. A
    /// smaller input that fails in another way would show only a side effect.
    fn usual_symptom(&self, seen: &[&Observation<'_>]) -> Option<Symptom> {
        self.oracle.suite.game().filter(|it| it.illustrate.is_some() || it.interpret.is_some())?;
        let symptoms = || seen.iter().filter(|it| !it.is_probe).filter_map(|it| it.symptom);
        symptoms().min_by_key(|one| Reverse(symptoms().filter(|other| other == one).count()))
    }

    fn shrink(
        &self,
        case: &Case,
        verdict: Verdict,
        symptom: Option<Symptom>,
        may_show: &dyn Fn(&Case) -> bool,
        budget: usize,
    ) -> Result<Option<Shrunk<Failure>>, Stop> {
        // Smaller inputs are judged by the suite's defaults, which may be stricter than this case.
        let Self { oracle, setup, .. } = *self;
        let is_judged_alike = oracle.model().is_some() || oracle.suite.template.judges_like(case);
        let Some(script) = script_of(case) else { return Ok(None) };
        if verdict == Verdict::BuildFailed || !is_judged_alike {
            return Ok(None);
        }
        if case.called().is_some() {
            return self.shrink_call(case, script, verdict, may_show, budget);
        }
        let usual_cost = if self.program.starts_slowly() { COST_OF_A_COLD_START } else { 1 };
        let attempt = &mut |case: &Case| {
            let failure = self.judge.experiment(self.program, case)?.into_failure();
            let limit = failure.as_ref().and_then(|failure| failure.explanation.cause.limit());
            let cost = if limit.is_some() { COST_OF_A_LIMIT } else { usual_cost };
            let is_alike = |it: &Failure| {
                it.verdict() == verdict && symptom.is_none_or(|own| own == it.explanation.symptom)
            };
            Ok((cost, failure.filter(is_alike)))
        };
        Shrinker { oracle, setup, budget, may_show, attempt }.shrink(script)
    }
}
