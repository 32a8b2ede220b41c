//! Further runs that find out why a program is wrong: the mistake by name, the smallest input that
//! shows it, and its first wrong step. They never change a verdict, and never see a hidden case.

mod evidence;
mod known;
mod naming;
mod oracle;
mod refereed;
mod search;
mod shrink;
mod telling;
mod trimming;
mod workshop;

pub use known::Prediction;
pub use oracle::Oracle;
pub use shrink::{Shrinker, Shrunk, script_of};
pub(super) use telling::add_to;

use super::{Failure, Judge, Program, Stopped};
use crate::games::{Mistakes, Setup};
use crate::model::Verdict;
use crate::record::Diagnosis;
use crate::suite::Case;
use evidence::{Evidence, Observation};
use naming::{Named, Naming};

/// What a run that passes a limit takes from the budget, since it lasts as long as many others.
const COST_OF_A_LIMIT: usize = 150;
/// The same for a Java program that must be started anew.
const COST_OF_A_COLD_START: usize = 8;

pub struct Inquiry<'a> {
    pub oracle: &'a Oracle<'a>,
    pub judge: &'a Judge<'a>,
    pub program: &'a Program<'a>,
    pub shortcuts: Setup,
}

/// A case, and how the program did on it.
pub type Outcome<'a> = (&'a Case, Option<&'a Failure>);

#[derive(Default)]
pub struct Findings {
    pub diagnoses: Vec<Diagnosis>,
    /// It shows the first diagnosis, if there is one.
    pub smallest: Option<Shrunk<Failure>>,
}

impl<'a> Inquiry<'a> {
    /// Tries whether the program can be trusted with shortcuts.
    pub fn new(
        oracle: &'a Oracle<'a>,
        judge: &'a Judge<'a>,
        program: &'a Program<'a>,
    ) -> Result<Self, Stopped> {
        let mut shortcuts = Setup::Any;
        for trial in oracle.model().map(|model| model.setup_checks()).unwrap_or_default() {
            if oracle.case(trial)?.map_or(Ok(true), |case| {
                judge.case(program, &case).map(|failure| failure.is_some())
            })? {
                shortcuts = Setup::Basic;
                break;
            }
        }
        Ok(Self { oracle, judge, program, shortcuts })
    }

    /// Names what it can, and with a `budget` of runs shrinks the first failure that a name accounts
    /// for, or else the first of all.
    pub fn explain(&self, outcomes: &[Outcome<'a>], budget: usize) -> Result<Findings, Stopped> {
        if self.oracle.suite.template.referee.is_some() {
            return Ok(Findings { diagnoses: self.name_by_elimination(outcomes)?, smallest: None });
        }
        let mut evidence = Evidence::new(self.oracle, self.judge);
        evidence.observations.extend(
            outcomes
                .iter()
                .filter_map(|(case, failure)| Observation::of(self.judge, case, *failure, false)),
        );
        let mut naming = Naming { evidence, program: self.program, shortcuts: self.shortcuts };
        let Named { believed, named } = naming.name()?;
        let evidence = naming.evidence;

        let failures = evidence.failures()?;
        let left_open = evidence.open(believed, &failures)?;
        let mut accounts = Vec::new();
        for mistake in named.iter() {
            let mut own = evidence.open(believed.without(mistake), &failures)?;
            own.retain(|index| !left_open.contains(index));
            accounts.push((own, mistake));
        }
        accounts.sort();
        let diagnose = |(own, mistake): &(Vec<usize>, usize)| {
            let cases = own.iter().map(|index| &evidence.observations[*index]);
            let cases = cases.filter(|seen| !seen.is_probe && !seen.case.name.is_empty());
            Diagnosis {
                cases: cases.map(|seen| seen.case.name.clone()).collect(),
                ..self.oracle.diagnosis(*mistake)
            }
        };
        let smallest = match accounts.first() {
            _ if budget == 0 => None,
            Some((own, mistake)) => {
                let cases: Vec<&Case> =
                    own.iter().map(|index| evidence.observations[*index].case).collect();
                self.showing(believed, *mistake, &cases, budget)?
            }
            None => match outcomes.iter().find_map(|(case, failure)| Some((case, (*failure)?))) {
                Some((case, failure)) => self.shrink(case, failure.verdict, &|_| true, budget)?,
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
        cases: &[&Case],
        budget: usize,
    ) -> Result<Option<Shrunk<Failure>>, Stopped> {
        let predict = |mistakes, case: &Case| self.oracle.predict(self.judge, mistakes, case).ok();
        let fails = |case: &Case| matches!(predict(believed, case), Some(Prediction::Fails(_)));
        let fails_by_it = |case: &Case| {
            fails(case)
                && matches!(predict(believed.without(mistake), case), Some(Prediction::Passes))
        };
        let has_it = |case: &Case| {
            matches!(predict(Mistakes::NONE.with(mistake), case), Some(Prediction::Fails(_)))
        };
        for may_show in [&fails_by_it as &dyn Fn(&Case) -> bool, &has_it] {
            let starts = cases.iter().filter(|case| script_of(case).is_some() && may_show(case));
            let size = |case: &&&Case| (case.runs[0].input_files.len(), case.runs[0].stdin.len());
            if let Some(case) = starts.min_by_key(size) {
                return self.shrink(case, Verdict::WrongOutput, may_show, budget);
            }
        }
        Ok(None)
    }

    fn shrink(
        &self,
        case: &Case,
        verdict: Verdict,
        may_show: &dyn Fn(&Case) -> bool,
        budget: usize,
    ) -> Result<Option<Shrunk<Failure>>, Stopped> {
        // Smaller inputs are judged by the suite's defaults, which may be stricter than this case.
        let is_judged_alike =
            self.oracle.model().is_some() || self.oracle.suite.template.judges_like(case);
        let Some(script) =
            script_of(case).filter(|_| verdict != Verdict::BuildFailed && is_judged_alike)
        else {
            return Ok(None);
        };
        let usual_cost = if self.program.starts_slowly() { COST_OF_A_COLD_START } else { 1 };
        let attempt = &mut |case: &Case| {
            let failure = self.judge.case(self.program, case)?;
            let cost = if failure.as_ref().is_some_and(|failure| failure.limit.is_some()) {
                COST_OF_A_LIMIT
            } else {
                usual_cost
            };
            Ok((cost, failure.filter(|failure| failure.verdict == verdict)))
        };
        Shrinker { oracle: self.oracle, shortcuts: self.shortcuts, budget, may_show, attempt }
            .shrink(script)
    }
}
