//! A record put together from what is still true of a stored one, and runs of the other cases.
//!
//! A verdict follows from its own case. All else in a record, such as a review or a diagnosis, is a
//! conclusion from some cases together, which are its grounds. Conclusions are taken only from a run
//! that held all of the grounds, and stand only while those stay the same.

use std::collections::{BTreeSet, HashMap};

use super::fingerprint::Fingerprint;
use super::graded::Basis;
use super::grounds::Grounds;
use super::plan::Plan;
use crate::grade::Audience;
use crate::model::Note;
use crate::record::{CaseResult, Record};

/// The grounds of a program that fails differently each time may never settle. After this many runs
/// of some of its cases, it is run on all.
const MOST_PARTIAL_RUNS: usize = 3;

/// One submission's record, while some of its cases are still to be run.
pub struct Draft<'a> {
    plan: &'a Plan<'a>,
    /// If the record is to have a diagnosis, for whom it is to have suspects.
    diagnosis: Option<Audience>,
    /// This holds all but the cases.
    record: Record,
    /// The results that are known, in the suite's order.
    cases: Vec<Option<CaseResult>>,
    /// The fingerprint of the grounds from which the record's conclusions were drawn.
    concluded: Option<Fingerprint>,
    runs: usize,
}

impl<'a> Draft<'a> {
    pub fn empty(plan: &'a Plan<'a>, diagnosis: Option<Audience>) -> Self {
        let cases = vec![None; plan.cases.len()];
        Self { plan, diagnosis, record: Record::default(), cases, concluded: None, runs: 0 }
    }

    /// Takes in a stored `record`, which must be of the same submission, setting and tools.
    pub fn resume(&mut self, mut record: Record, basis: &Basis) {
        let mut stored: HashMap<_, _> = basis.cases.iter().zip(record.cases.drain(..)).collect();
        self.cases = self.plan.cases.iter().map(|case| stored.remove(case)).collect();
        (self.record, self.concluded) = (record, basis.grounds.clone());
    }

    fn grounds(&self) -> Grounds {
        Grounds::of(self.plan, &self.record, &self.cases, self.diagnosis)
    }

    /// The places in the suite of the cases to run next.
    pub fn wanted(&self) -> Vec<usize> {
        let all = 0..self.cases.len();
        let mut wanted: BTreeSet<_> = all.clone().filter(|at| self.cases[*at].is_none()).collect();
        let grounds = self.grounds();
        if self.concluded.as_ref() != Some(&grounds.fingerprint) {
            wanted.extend(grounds.cases);
        }
        if !wanted.is_empty() && self.runs >= MOST_PARTIAL_RUNS {
            wanted.extend(all);
        }
        wanted.into_iter().collect()
    }

    /// Takes in a run of the cases at `ran`.
    pub fn absorb(&mut self, ran: &[usize], mut fresh: Record) {
        self.runs += 1;
        let is_whole = |record| Grounds::are_every_case(self.plan.suite, record);
        if is_whole(&fresh) || is_whole(&self.record) {
            self.cases.fill(None);
            if ran.len() < self.cases.len() {
                return;
            }
        }
        for (index, result) in ran.iter().zip(fresh.cases.drain(..)) {
            // A case that is run again only for the sake of a conclusion must not move the grade.
            if self.cases[*index].as_ref().is_none_or(|known| known.verdict == result.verdict) {
                self.cases[*index] = Some(result);
            }
        }
        let have_run =
            |grounds: &Grounds| grounds.cases.iter().all(|index| ran.binary_search(index).is_ok());
        if have_run(&self.grounds()) {
            self.record = Record { is_partial: false, ..fresh };
            // The new record may have further grounds.
            self.concluded = Some(self.grounds()).filter(have_run).map(|it| it.fingerprint);
        }
    }

    /// Once nothing more is wanted: the record, and the fingerprint of its grounds.
    pub fn finish(self) -> (Record, Fingerprint) {
        let grounds = self.grounds();
        let mut record =
            Record { cases: self.cases.into_iter().flatten().collect(), ..self.record };
        if !grounds.call_for_a_diagnosis {
            (record.diagnoses, record.smallest) = (Vec::new(), None);
            record.notes.retain(|note| !matches!(note, Note::SearchStopped(_)));
        }
        if !grounds.call_for_suspects {
            (record.suspects, record.repair, record.mended) = (Vec::new(), None, None);
        }
        self.plan.reprice(&mut record);
        (record, grounds.fingerprint)
    }
}
