//! Names mistakes, once fresh probes have borne them out and told them from their neighbours.

use super::evidence::{Evidence, Observation};
use super::known::Prediction;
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
    pub evidence: Evidence<'a>,
    pub program: &'a Program,
    pub setup: Setup,
}

/// The mistakes that best fit the evidence. `named` is the part of them that is beyond doubt.
#[derive(Clone, Copy, Default)]
pub struct Belief {
    pub believed: Mistakes,
    pub named: Mistakes,
}

impl<'a> Naming<'a> {
    pub fn name(&mut self) -> Result<Belief, Stop> {
        let oracle = self.evidence.oracle;
        if !oracle.can_name() || self.evidence.failures()?.is_empty() {
            return Ok(Belief::default());
        }
        let mut probed = None;
        for _ in 0..=ROUNDS {
            let Some(believed) = self.evidence.best()? else { break };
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
        let judge = self.evidence.judge;
        if !self.evidence.observations.iter().any(|seen| std::ptr::eq(seen.case, case)) {
            let judgement = judge.case(self.program, case)?;
            self.evidence.observations.extend(Observation::of(judge, case, &judgement, true));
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
        let (oracle, judge) = (self.evidence.oracle, self.evidence.judge);
        let mut found = 0;
        for case in oracle.probes(self.setup) {
            let differ = match oracle.predict(judge, believed, case)? {
                Prediction::Anything => false,
                Prediction::Passes => {
                    matches!(oracle.predict(judge, other, case)?, Prediction::Fails(_))
                }
                Prediction::Fails(one) => match oracle.predict(judge, other, case)? {
                    Prediction::Fails(another) => !self.evidence.are_alike(case, &one, &another),
                    prediction => matches!(prediction, Prediction::Passes),
                },
            };
            found += usize::from(differ);
            let count = self.evidence.observations.len();
            if differ {
                self.probe(case)?;
            }
            let is_new = self.evidence.observations.len() > count;
            if found == wanted || (is_new && self.evidence.fit(count, believed)?.refutes()) {
                break;
            }
        }
        Ok(())
    }

    /// Sets with another mistake in the place of this one, and worth as much.
    fn rivals(&self, believed: Mistakes, mistake: usize) -> Result<Vec<Mistakes>, Stop> {
        let evidence = &self.evidence;
        let (failures, rest) = (evidence.failures()?, believed.without(mistake));
        let left_open = evidence.open(believed, &failures)?;
        let mut own = evidence.open(rest, &failures)?;
        own.retain(|index| !left_open.contains(index));
        let mut rivals = Vec::new();
        for rival in evidence.oracle.additions(rest).into_iter().map(|each| rest.with(each)) {
            let is_close = match own.first() {
                Some(index) if rival != believed => evidence.fit(*index, rival)?.holds,
                _ => false,
            };
            if is_close && evidence.worth(rival, &failures)? >= failures.len() - left_open.len() {
                rivals.push(rival);
            }
        }
        Ok(rivals)
    }

    fn beyond_doubt(&self, believed: Mistakes) -> Result<Mistakes, Stop> {
        let evidence = &self.evidence;
        let mut named = Mistakes::NONE;
        for mistake in believed.iter() {
            let mut confirmations = 0;
            for (index, observation) in evidence.observations.iter().enumerate() {
                let counts = observation.is_probe && evidence.fit(index, believed)?.holds;
                confirmations +=
                    usize::from(counts && !evidence.fit(index, believed.without(mistake))?.holds);
            }
            if confirmations >= FEWEST_PROBES && self.rivals(believed, mistake)?.is_empty() {
                named = named.with(mistake);
            }
        }
        Ok(named)
    }
}
