//! Finds the set of mistakes that accounts for the most of what was seen, and contradicts none of it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::observations::{Observation, Observations};
use crate::games::Mistakes;
use crate::stop::Stop;

/// The most mistakes that one program is told of.
pub const MOST_AT_ONCE: usize = 3;
/// How many sets are taken on to the next size, and on how many open failures each is tried.
const BEAM: usize = 4;
const SAMPLE: usize = 20;
/// A program that no set fits would otherwise be searched the longest.
const MOST_PREDICTIONS: usize = 8000;

impl Observations<'_> {
    /// The observations that `mistakes` do not account for.
    pub fn open(&self, mistakes: Mistakes, among: &[usize]) -> Result<Vec<usize>, Stop> {
        let mut open = Vec::new();
        for index in among {
            open.extend((!self.fit(*index, mistakes)?.holds).then_some(index));
        }
        Ok(open)
    }

    pub fn failures(&self) -> Result<Vec<usize>, Stop> {
        self.open(Mistakes::NONE, &(0..self.all.len()).collect::<Vec<_>>())
    }

    /// How many failures the set accounts for; 0 if it mispredicts any case that it touches.
    pub fn worth(&self, mistakes: Mistakes, failures: &[usize]) -> Result<usize, Stop> {
        let passes = (0..self.all.len()).filter(|index| failures.binary_search(index).is_err());
        for index in failures.iter().copied().chain(passes) {
            if self.fit(index, mistakes)?.refutes() {
                return Ok(0);
            }
        }
        let open = self.open(mistakes, failures)?;
        let explained = failures.iter().filter(|index| !open.contains(index));
        let explained = explained.map(|index| &self.all[*index]);
        // A mistake also predicts part of any wider one: a program that always congratulates does so
        // when the box is in the goal's row. So what is left over must look like another fault.
        for index in &open {
            let other = &self.all[*index];
            let is_akin = |seen: &Observation<'_>| {
                seen.symptom == other.symptom
                    || (!seen.is_probe && !other.is_probe && seen.case.group == other.case.group)
            };
            if !self.fit(*index, mistakes)?.is_open && explained.clone().any(is_akin) {
                return Ok(0);
            }
        }
        Ok(failures.len() - open.len())
    }

    /// The set that is worth the most, and the smallest of several such sets.
    pub fn best(&self) -> Result<Option<Mistakes>, Stop> {
        let failures = self.failures()?;
        let (mut best, mut best_worth) = (None, 0);
        let mut frontier = vec![(Mistakes::NONE, 0)];
        let allowance = self.work() + MOST_PREDICTIONS;
        for _ in 0..MOST_AT_ONCE {
            let mut promising = BTreeMap::new();
            for (mistakes, promise) in frontier.into_iter().take_while(|_| self.work() < allowance)
            {
                let open = self.open(mistakes, &failures)?;
                let sample: Vec<usize> =
                    open.iter().copied().step_by(open.len().div_ceil(SAMPLE).max(1)).collect();
                for addition in self.oracle.additions(mistakes) {
                    let added = mistakes.with(addition);
                    let gain =
                        self.gain(mistakes, added, &sample)? * open.len() / sample.len().max(1);
                    if gain > 0 {
                        promising.entry(added).or_insert(promise + gain);
                    }
                }
            }
            frontier = promising.into_iter().collect();
            frontier.sort_by_key(|(_, promise)| Reverse(*promise));
            for (mistakes, _) in &frontier {
                let worth = self.worth(*mistakes, &failures)?;
                if worth > best_worth {
                    (best, best_worth) = (Some(*mistakes), worth);
                }
                if best_worth == failures.len() {
                    return Ok(best);
                }
            }
            frontier.truncate(BEAM);
        }
        Ok(best)
    }

    /// How much nearer `to` comes to a sample of failures than `from`. Two mistakes can spoil one
    /// output, so getting further through it counts too.
    fn gain(&self, from: Mistakes, to: Mistakes, sample: &[usize]) -> Result<usize, Stop> {
        let mut gain = 0;
        for index in sample {
            let (before, after) = (self.fit(*index, from)?, self.fit(*index, to)?);
            let gets_further = after.touches && after.reach > before.reach;
            gain += if after.holds { 3 } else { usize::from(gets_further) };
        }
        Ok(gain)
    }
}
