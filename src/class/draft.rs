//! A record put together from what is still true of a stored one, and runs of the other cases.

use std::collections::{BTreeSet, HashMap};

use super::fingerprint::Fingerprint;
use super::graded::Basis;
use super::plan::Plan;
use crate::model::Verdict;
use crate::record::{CaseResult, Record};

/// One submission's record, while some of its cases are still to be run.
pub struct Draft<'a> {
    plan: &'a Plan<'a>,
    /// This holds all but the cases.
    record: Record,
    /// The results that are known, in the suite's order.
    cases: Vec<Option<CaseResult>>,
    /// The fingerprint of what the diagnosis drew on, if there is one.
    diagnosed: Option<Fingerprint>,
    /// Whether the notes may be about failures that no longer stand.
    has_stale_notes: bool,
}

fn add_new<T: PartialEq>(known: &mut Vec<T>, mut fresh: Vec<T>) {
    fresh.retain(|item| !known.contains(item));
    known.extend(fresh);
}

fn is_failure(result: &CaseResult) -> bool {
    result.verdict != Verdict::Passed
}

impl<'a> Draft<'a> {
    pub fn empty(plan: &'a Plan<'a>) -> Self {
        let cases = vec![None; plan.cases.len()];
        Self { plan, record: Record::default(), cases, diagnosed: None, has_stale_notes: true }
    }

    /// Starts from a stored `record`, which must be of the same submission, setting and tools.
    pub fn resuming(plan: &'a Plan<'a>, mut record: Record, basis: &Basis) -> Self {
        let had_failure = record.cases.iter().any(is_failure);
        let mut stored: HashMap<_, _> = basis.cases.iter().zip(record.cases.drain(..)).collect();
        let cases: Vec<_> = plan.cases.iter().map(|case| stored.remove(case)).collect();
        // The reason for review may quote a case that has since been hidden or removed.
        if stored.values().any(|result| result.verdict == Verdict::Skipped) {
            return Self::empty(plan);
        }
        let has_stale_notes = had_failure && !cases.iter().flatten().any(is_failure);
        Self { plan, record, cases, diagnosed: basis.diagnosed.clone(), has_stale_notes }
    }

    /// The cases that must have been run together for a diagnosis to hold. A mistake is named only if
    /// it predicts every required visible output, while the smallest input comes from the first failure alone.
    fn evidence(&self) -> Vec<usize> {
        let suite = self.plan.suite;
        let counts = |index: &usize| !suite.cases[*index].hidden && !suite.cases[*index].bonus;
        let visible = (0..self.cases.len()).filter(counts);
        let first_failure =
            visible.clone().find(|index| self.cases[*index].as_ref().is_some_and(is_failure));
        let names_mistakes =
            !suite.mistakes.is_empty() || suite.game().is_some_and(|game| game.model.is_some());
        match first_failure {
            _ if self.record.blocker.is_some() => Vec::new(),
            Some(_) if names_mistakes => visible.collect(),
            Some(first) if suite.reference.is_some() => vec![first],
            _ => Vec::new(),
        }
    }

    fn fingerprint(&self, evidence: &[usize]) -> Option<Fingerprint> {
        let cases: Vec<_> = evidence.iter().map(|index| &self.plan.cases[*index]).collect();
        Some(Fingerprint::of((&self.plan.for_diagnosis, cases)))
    }

    /// The places in the suite of the cases to run next.
    pub fn wanted(&self, diagnoses: bool) -> Vec<usize> {
        let mut wanted: BTreeSet<usize> =
            (0..self.cases.len()).filter(|index| self.cases[*index].is_none()).collect();
        let evidence = self.evidence();
        if diagnoses && self.diagnosed != self.fingerprint(&evidence) {
            wanted.extend(evidence);
        }
        if wanted.is_empty() && self.has_stale_notes {
            wanted.insert(0);
        }
        wanted.into_iter().collect()
    }

    /// Takes in a run of the cases at `ran`.
    pub fn absorb(&mut self, ran: &[usize], fresh: Record, was_diagnosed: bool) {
        let Record {
            cases,
            diagnoses,
            smallest,
            notes,
            review,
            graded_as,
            containment,
            blocker,
            rules,
            suite: _,
            is_partial: _,
            has_assumptions,
        } = fresh;
        // Cases of a program that was built do not mix with those of one that was not.
        if blocker.is_some() != self.record.blocker.is_some() {
            *self = Self::empty(self.plan);
            if ran.len() < self.cases.len() {
                return;
            }
        }
        for (index, result) in ran.iter().zip(cases) {
            // A case that is run again for the diagnosis must not move the grade.
            if self.cases[*index].as_ref().is_none_or(|known| known.verdict == result.verdict) {
                self.cases[*index] = Some(result);
            }
        }
        let record = &mut self.record;
        (record.graded_as, record.containment) = (graded_as, containment);
        (record.blocker, record.rules) = (blocker, rules);
        record.has_assumptions |= has_assumptions;
        if self.has_stale_notes {
            (record.notes, record.review) = Default::default();
        }
        add_new(&mut record.notes, notes);
        add_new(&mut record.review, review);
        self.has_stale_notes = false;
        let evidence = self.evidence();
        if was_diagnosed && evidence.iter().all(|index| ran.binary_search(index).is_ok()) {
            self.diagnosed = self.fingerprint(&evidence);
            (self.record.diagnoses, self.record.smallest) = (diagnoses, smallest);
        }
    }

    /// Once nothing more is wanted: the record, and the fingerprint of what its diagnosis drew on.
    pub fn finish(mut self) -> (Record, Option<Fingerprint>) {
        if self.diagnosed != self.fingerprint(&self.evidence()) {
            (self.record.diagnoses, self.record.smallest, self.diagnosed) =
                (Vec::new(), None, None);
        }
        let mut record =
            Record { cases: self.cases.into_iter().flatten().collect(), ..self.record };
        self.plan.reprice(&mut record);
        (record, self.diagnosed)
    }
}
