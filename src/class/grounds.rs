//! The cases that a record's conclusions are drawn from, and which must therefore be run together.

use std::collections::{BTreeSet, HashSet};

use super::fingerprint::Fingerprint;
use super::plan::Plan;
use crate::grade::Audience;
use crate::judge::lacked_library;
use crate::model::{Note, Verdict};
use crate::record::{Advice, CaseResult, Cause, Explanation, Record};
use crate::suite::{Suite, Target};

/// What all that a record says beyond its verdicts depends on.
pub struct Grounds {
    /// Their places in the suite.
    pub cases: BTreeSet<usize>,
    /// Whether a diagnosis is asked for, and has a failure to explain.
    pub call_for_a_diagnosis: bool,
    /// Whether it is to look for the lines at fault too.
    pub call_for_suspects: bool,
    pub fingerprint: Fingerprint,
}

impl Grounds {
    /// Whether the record judges the submission as a whole, or might with other cases. It is then
    /// used again whole or not at all. A referee remarks on what it saw in all of the games,
    /// and the rules on memory on all of the runs.
    pub fn are_every_case(suite: &Suite, record: &Record) -> bool {
        record.has_assumptions
            || record.blocker.is_some()
            || record.fault().is_some()
            || !record.review.is_empty()
            || suite.template.referee.is_some()
            || suite.rules.iter().any(|it| it.rule.is_on_memory())
    }

    /// `results` are those that are known so far, in the suite's order.
    pub fn of(
        plan: &Plan<'_>,
        record: &Record,
        results: &[Option<CaseResult>],
        diagnosis: Option<Audience>,
    ) -> Self {
        let suite = plan.suite;
        let has_failed =
            |at: &usize| results[*at].as_ref().is_some_and(|it| it.verdict != Verdict::Passed);
        let all = 0..results.len();
        let visible = all.clone().filter(|at| !suite.cases[*at].hidden);
        let required = visible.clone().filter(|at| !suite.cases[*at].bonus);
        let to_diagnose = required.clone().find(has_failed).filter(|_| diagnosis.is_some());
        let call_for_suspects = to_diagnose.is_some() && diagnosis != Some(Audience::Nobody);

        let mut cases = BTreeSet::new();
        if Self::are_every_case(suite, record) {
            cases.extend(all.clone());
        }
        // The notes and the source rules come from every program that is built.
        let targets = Target::group(&Vec::from_iter(&suite.cases));
        if targets.iter().any(|(target, _)| *target != Target::Main) {
            let firsts = HashSet::<&str>::from_iter(targets.iter().map(|(_, it)| &*it[0].name));
            cases.extend(all.clone().filter(|at| firsts.contains(&*suite.cases[*at].name)));
            // Whether the student's own error is shown depends on which cases were not built.
            let is_unbuilt = |it: &CaseResult| it.verdict == Verdict::BuildFailed;
            if all
                .clone()
                .any(|at| suite.cases[at].hidden && results[at].as_ref().is_some_and(is_unbuilt))
            {
                cases.extend(all.clone());
            }
        }
        // A mistake is named, and an edit believed, only by every required visible case, while the
        // smallest input comes from the first failure alone.
        let names_mistakes =
            !suite.mistakes.is_empty() || suite.game().is_some_and(|game| game.model.is_some());
        match to_diagnose {
            Some(_) if names_mistakes || call_for_suspects => cases.extend(required),
            Some(first) if suite.reference.is_some() => cases.extend([first]),
            _ => {}
        }
        // What an edit would have scored depends on all the others too.
        if call_for_suspects && record.repair.is_some() {
            cases.extend(all.clone());
        }
        // The compiler's warning is passed on only while some case fails.
        if record.notes.iter().any(|note| matches!(note, Note::Warning(_))) {
            cases.insert(all.clone().find(has_failed).unwrap_or(0));
        }
        let explained = |at: usize| Some((at, results[at].as_ref()?.explanation.as_deref()?));
        cases.extend(looked_into(visible.filter_map(explained)));

        // Whether a failed build or a missing library is the student's fault depends on the reference.
        let failures = all.filter_map(explained).filter(|_| suite.reference.is_some());
        let lacking =
            failures.filter(|(_, it)| lacked_library(it).is_some()).map(|(at, _)| at).next();
        cases.extend(lacking);
        let uses_programs = to_diagnose.or(lacking).is_some() || record.blocker.is_some();
        // Whether another reading of the submission does better depends on the points.
        let points = |at: usize| record.has_assumptions.then_some(suite.cases[at].points);
        let each = cases.iter().map(|at| (&plan.cases[*at], suite.cases[*at].bonus, points(*at)));
        let programs = uses_programs.then_some(&plan.for_diagnosis);
        let fingerprint = Fingerprint::of((Vec::from_iter(each), programs, call_for_suspects));
        Self { cases, call_for_a_diagnosis: to_diagnose.is_some(), call_for_suspects, fingerprint }
    }
}

/// Only the first few crashes, and the first case to pass each limit, are run again to learn more.
/// So what is said of one depends on those before it.
fn looked_into<'a>(
    failures: impl Iterator<Item = (usize, &'a Explanation)>,
) -> impl Iterator<Item = usize> {
    let mut limits = HashSet::new();
    let mut counts =
        move |Explanation { cause, symptom, frames, advice, .. }: &Explanation| match cause {
            Cause::Crash { sanitizer, .. } => frames.is_empty() || sanitizer.is_some(),
            Cause::Over { missed_the_end, .. } => {
                limits.insert(*symptom)
                    || *missed_the_end
                    || advice.iter().any(|it| matches!(it, Advice::MayMissTheEnd))
            }
            _ => false,
        };
    failures.filter_map(move |(at, explanation)| counts(explanation).then_some(at))
}
