//! Names mistakes, once fresh probes have borne them out and told them from their neighbours.

use super::known::Prediction;
use super::observations::{Observation, Observations};
use crate::build::Program;
use crate::games::{Mistakes, Setup};
use crate::stop::Stop;
use crate::suite::Case;

/// How often probes may overturn the best set before the search gives up.
const ROUNDS: usize = 4;
/// How many probes a mistake is given, and how many it must have predicted.
const PROBES: usize = 16;
const FEWEST_PROBES: usize = 3;

/// The probing of one program, until its mistakes are certain or the search gives up.
pub struct Naming<'a> {
    pub observed: Observations<'a>,
    pub program: &'a Program,
    pub setup: Setup,
}

/// The mistakes that best fit the observations. `named` is the part of them that is beyond doubt.
#[derive(Clone, Copy, Default)]
pub struct Belief {
    pub believed: Mistakes,
    pub named: Mistakes,
}

impl<'a> Naming<'a> {
    pub fn name(&mut self) -> Result<Belief, Stop> {
        let oracle = self.observed.oracle;
        if !oracle.can_name() || self.observed.failures()?.is_empty() {
            return Ok(Belief::default());
        }
        let mut probed = None;
        for _ in 0..=ROUNDS {
            let Some(believed) = self.observed.best()? else { break };
            if probed == Some(believed) {
                return Ok(Belief { believed, named: self.beyond_doubt(believed)? });
            }
            // Probes that the set does not touch show whether the real mistake is a wider one.
            oracle.probes(self.setup).take(PROBES).try_for_each(|case| self.probe(case))?;
            for mistake in believed.iter() {
                self.tell_apart(believed, believed.without(mistake), PROBES)?;
                for rival in self.rivals(believed, mistake)? {
                    self.tell_apart(believed, rival, FEWEST_PROBES)?;
                }
            }
            probed = Some(believed);
        }
        Ok(Belief::default())
    }

    fn probe(&mut self, case: &'a Case) -> Result<(), Stop> {
        let judge = self.observed.judge;
        if !self.observed.all.iter().any(|seen| std::ptr::eq(seen.case, case)) {
            let judgement = judge.experiment(self.program, case)?;
            self.observed.all.extend(Observation::of(judge, case, &judgement, true));
        }
        Ok(())
    }

    /// Runs probes on which the two sets predict different outputs, until one refutes `believed`.
    fn tell_apart(
        &mut self,
        believed: Mistakes,
        other: Mistakes,
        wanted: usize,
    ) -> Result<(), Stop> {
        let (oracle, judge) = (self.observed.oracle, self.observed.judge);
        let mut found = 0;
        for case in oracle.probes(self.setup) {
            let differ = match oracle.predict(judge, believed, case)? {
                Prediction::Anything => false,
                Prediction::Passes => {
                    matches!(oracle.predict(judge, other, case)?, Prediction::Fails(_))
                }
                Prediction::Fails(one) => match oracle.predict(judge, other, case)? {
                    Prediction::Fails(another) => !self.observed.are_alike(case, &one, &another),
                    prediction => matches!(prediction, Prediction::Passes),
                },
            };
            found += usize::from(differ);
            let count = self.observed.all.len();
            if differ {
                self.probe(case)?;
            }
            let is_new = self.observed.all.len() > count;
            if found == wanted || (is_new && self.observed.fit(count, believed)?.refutes()) {
                break;
            }
        }
        Ok(())
    }

    /// Sets with another mistake in the place of this one, and worth as much.
    fn rivals(&self, believed: Mistakes, mistake: usize) -> Result<Vec<Mistakes>, Stop> {
        let observed = &self.observed;
        let (failures, rest) = (observed.failures()?, believed.without(mistake));
        let left_open = observed.open(believed, &failures)?;
        let mut own = observed.open(rest, &failures)?;
        own.retain(|index| !left_open.contains(index));
        let mut rivals = Vec::new();
        for rival in observed.oracle.additions(rest).into_iter().map(|each| rest.with(each)) {
            let is_close = match own.first() {
                Some(index) if rival != believed => observed.fit(*index, rival)?.holds,
                _ => false,
            };
            if is_close && observed.worth(rival, &failures)? >= failures.len() - left_open.len() {
                rivals.push(rival);
            }
        }
        Ok(rivals)
    }

    fn beyond_doubt(&self, believed: Mistakes) -> Result<Mistakes, Stop> {
        let observed = &self.observed;
        let mut named = Mistakes::NONE;
        for mistake in believed.iter() {
            let mut confirmations = 0;
            for (index, observation) in observed.all.iter().enumerate() {
                let counts = observation.is_probe && observed.fit(index, believed)?.holds;
                confirmations +=
                    usize::from(counts && !observed.fit(index, believed.without(mistake))?.holds);
            }
            if confirmations >= FEWEST_PROBES && self.rivals(believed, mistake)?.is_empty() {
                named = named.with(mistake);
            }
        }
        Ok(named)
    }
}
