//! One round of a search: the program with some edits made, and single further edits tried on it.

use super::budget::{Budget, COST_OF_A_COLD_START, COST_OF_A_TIME_LIMIT};
use super::ranking::CaseState;
use super::replica::{Replica, Setting};
use super::subject::Subject;
use crate::lang::probes::Mode;
use crate::model::{ByteSize, MistakeKind, Verdict};
use crate::suite::{Case, Check};

/// How many failed cases are traced, and how many passed ones. Fewer are if each start is slow.
const MOST_TRACED: usize = 80;
const MOST_TRACED_COLD: usize = 2;
/// After this many cases that still fail, it is clear that much is left.
const MOST_MISSES: usize = 4;
/// Reading this much input, or compiling this much Python, takes about as long as starting a run does.
const BYTES_PER_RUN: usize = 20_000;
const CODE_PER_RUN: usize = 4000;

/// A copy, and the cases that it is tried on.
pub struct Round<'a> {
    subject: &'a Subject<'a>,
    pub copy: Replica,
    /// The visible cases, and then any fresh inputs that have refuted an edit.
    pub states: Vec<(&'a Case, CaseState)>,
    /// The order in which to try them. A case that refuses an edit moves to the front.
    order: Vec<usize>,
}

/// How much an edit helps, without making any case fail. The fields count in this order.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Gain {
    /// How many more cases pass.
    pub passes: usize,
    /// If none does, how much nearer the first has come.
    nearer: usize,
}

impl<'a> Round<'a> {
    /// Traces the cases, unless that has been done.
    pub fn new(
        subject: &'a Subject<'a>,
        copy: Replica,
        states: Vec<(&'a Case, CaseState)>,
        budget: &mut Budget,
    ) -> Self {
        let order = Vec::from_iter(0..states.len());
        let mut round = Self { subject, copy, states, order };
        if round.states.iter().all(|(_, it)| it.reached.is_none()) {
            round.trace(budget);
        }
        // The failed cases come first, and the quickest of them.
        round.order.sort_by_key(|index| {
            let CaseState { passes, is_endless, steps, reached, .. } = &round.states[*index].1;
            (*passes, *is_endless, *steps, reached.as_ref().map_or(usize::MAX, |it| it.len()))
        });
        round
    }

    pub fn failures(&self) -> usize {
        self.states.iter().filter(|(_, it)| !it.passes).count()
    }

    /// Finds out which statements each case reaches.
    fn trace(&mut self, budget: &mut Budget) {
        let is_cold = self.states.iter().any(|(case, _)| self.copy.starts_slowly(case));
        for passes in [false, true] {
            let own = Vec::from_iter(self.states.iter_mut().filter(|(_, it)| it.passes == passes));
            let stride = own.len().div_ceil(if is_cold { MOST_TRACED_COLD } else { MOST_TRACED });
            for (case, state) in own.into_iter().step_by(stride.max(1)) {
                if budget.runs == 0 {
                    return;
                }
                let most_steps = budget.steps_per_run * if state.is_endless { 1 } else { 64 };
                let setting = Setting {
                    most_output: ByteSize::mib(4),
                    ..Setting::of(Mode::Trace, most_steps)
                };
                let Some((judgement, log)) = self.copy.run(self.subject, case, setting) else {
                    continue;
                };
                budget.spend_time(self.copy.take_cpu_time());
                let is_whole = state.is_endless || !log.was_stopped;
                state.steps = if state.is_endless { 0 } else { log.steps };
                state.reached = match judgement.failure() {
                    // It is random, or the probes have changed what it does. So it says nothing of an edit.
                    now if now.is_none() != passes && is_whole => Some(Default::default()),
                    _ => Some(log.reached).filter(|it| is_whole && !it.is_empty()),
                };
                let is_late =
                    judgement.failure().is_some_and(|it| it.verdict() == Verdict::TimeLimit);
                budget.spend(
                    if is_cold { COST_OF_A_COLD_START } else { 0 }
                        + if is_late { COST_OF_A_TIME_LIMIT } else { 0 },
                );
                budget.spend_steps(state.steps);
            }
        }
    }

    /// Runs the failed cases that reach the edit's `site`, and the passed ones. Gives `None` unless it helps.
    pub fn try_edit(
        &mut self,
        edit: usize,
        site: Option<usize>,
        budget: &mut Budget,
    ) -> Option<Gain> {
        let concerned = self.order.iter().copied().filter(|it| self.states[*it].1.reaches(site));
        let (passed, failed): (Vec<usize>, Vec<usize>) =
            concerned.partition(|it| self.states[*it].1.passes);
        let (first, rest) = failed.split_first()?;
        let now = self.run_case(Some(edit), *first, true, budget);
        let nearer = if now.passes { 0 } else { now.gain_on(&self.states[*first].1) };
        if !now.passes && (nearer == 0 || !self.copy.edits[edit].is_sure()) {
            return None;
        }
        if let Some(broken) =
            passed.into_iter().find(|it| !self.run_case(Some(edit), *it, false, budget).passes)
        {
            self.order.sort_by_key(|it| *it != broken);
            return None;
        }
        let (mut passes, mut misses) = (usize::from(now.passes), 0);
        for index in rest.iter().take_while(|_| now.passes) {
            let has_passed = self.run_case(Some(edit), *index, false, budget).passes;
            (passes, misses) =
                (passes + usize::from(has_passed), misses + usize::from(!has_passed));
            if misses == MOST_MISSES {
                break;
            }
        }
        Some(Gain { passes, nearer })
    }

    /// Whether `copy`, which has no edits to switch, passes every case.
    pub fn is_passed_by(&self, copy: Replica, budget: &mut Budget) -> bool {
        let (states, order) = (self.states.clone(), self.order.clone());
        let mut other = Self { subject: self.subject, copy, states, order };
        self.order.iter().all(|index| other.run_case(None, *index, true, budget).passes)
    }

    /// How the cases stand with an edit that helps. If it passes them all, the fresh input that refutes
    /// it becomes one.
    pub fn after(
        &mut self,
        edit: usize,
        budget: &mut Budget,
    ) -> Option<Vec<(&'a Case, CaseState)>> {
        let mut states = Vec::new();
        for index in 0..self.states.len() {
            let (case, has_passed) = (self.states[index].0, self.states[index].1.passes);
            let now = if has_passed {
                CaseState::passed()
            } else {
                self.run_case(Some(edit), index, false, budget)
            };
            states.push((case, now));
        }
        if states.iter().all(|(_, it)| it.passes) {
            states.push(self.refutation(edit, budget)?);
        }
        Some(states)
    }

    /// A fresh input on which an edit fails. The copy is quicker to ask than a real build.
    pub fn refutation(
        &mut self,
        edit: usize,
        budget: &mut Budget,
    ) -> Option<(&'a Case, CaseState)> {
        let fresh = self.subject.oracle.fresh_cases().iter();
        let fresh = Vec::from_iter(
            fresh.filter(|it| self.copy.can_run(it) && !self.copy.starts_slowly(it)),
        );
        let most_steps = 8 * self.longest().max(budget.steps_per_run / 4);
        let setting = Setting { edit: Some(edit), ..Setting::of(Mode::Quiet, most_steps) };
        fresh
            .into_iter()
            .map(|case| (case, self.run(case, setting, budget)))
            .find(|(_, it)| !it.passes)
    }

    /// The steps of the longest case.
    fn longest(&self) -> u64 {
        self.states.iter().map(|(_, it)| it.steps).max().unwrap_or(0)
    }

    fn run_case(
        &mut self,
        edit: Option<usize>,
        index: usize,
        is_first: bool,
        budget: &mut Budget,
    ) -> CaseState {
        let (case, own) = &self.states[index];
        let (case, is_alone) = (*case, is_first || !matches!(case.check, Check::Test(_)));
        let steps = if own.reached.is_none() || own.is_endless || !is_alone {
            self.longest()
        } else {
            own.steps
        };
        // A right edit may give a case much more to do. One to a loop is likelier to make it endless.
        let is_of_a_loop =
            |it: usize| [MistakeKind::Bound, MistakeKind::Step].contains(&self.copy.edits[it].kind);
        let room = if edit.is_some_and(is_of_a_loop) { 0 } else { self.longest() };
        let tests = if is_alone { 1 } else { self.states.len() as u64 };
        let most_steps = (8 * steps).max(room).max(budget.steps_per_run / 4) * tests;
        budget.spend_steps(steps);
        self.run(case, Setting { edit, is_alone, ..Setting::of(Mode::Quiet, most_steps) }, budget)
    }

    fn run(&mut self, case: &Case, setting: Setting, budget: &mut Budget) -> CaseState {
        let expected: usize = case.answers().filter_map(|it| it.text()).map(<[u8]>::len).sum();
        let setting =
            Setting { most_output: 4 * expected as u64 + ByteSize::mib(1) / 8, ..setting };
        let ran =
            if budget.is_out_of_time() { None } else { self.copy.run(self.subject, case, setting) };
        budget.spend_time(self.copy.take_cpu_time());
        budget.spend(self.copy.bytes_to_compile() / CODE_PER_RUN);
        let Some((judgement, log)) = ran else {
            budget.spend(1);
            return CaseState::default();
        };
        let state = CaseState::of(case, &judgement);
        // A case of many runs ends at the first that fails.
        let starts = if state.passes {
            (case.inputs().count() * usize::from(case.repeat)).clamp(1, 4)
        } else {
            1
        };
        let start = if self.copy.starts_slowly(case) && setting.is_alone {
            COST_OF_A_COLD_START
        } else {
            1
        };
        budget.spend(
            start * starts + case.inputs().map(|it| it.stdin.len()).sum::<usize>() / BYTES_PER_RUN,
        );
        if log.was_stopped {
            budget.spend_steps(setting.most_steps);
        } else if judgement.failure().is_some_and(|it| it.verdict() == Verdict::TimeLimit) {
            budget.spend(COST_OF_A_TIME_LIMIT);
        }
        CaseState { is_endless: state.is_endless || log.was_stopped, ..state }
    }
}
