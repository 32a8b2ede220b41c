//! Looks for up to three edits that make a program pass. Each round tries single edits, and builds
//! on the one that came nearest. The budget is counted in runs and steps, and never in time.

use std::time::Duration;

use super::copy::{Copy, Setting};
use super::patch::Patch;
use super::ranking::{Ranked, Standing, rank};
use super::subject::Subject;
use super::{Mended, repair};
use crate::lang::edits::{self, Edit, Source, Syntax};
use crate::lang::probes::{Mode, can_switch};
use crate::model::{ByteSize, File, MistakeKind};
use crate::suite::{Case, Check};

const MOST_EDITS: usize = 3;
/// From this weight on, an edit may be right although something else is still wrong.
const LIKELY: f32 = 0.5;
/// The runs that any program gets, and those that each statement and each case adds beyond the first few.
const RUNS: usize = 600;
const RUNS_PER_STATEMENT: usize = 12;
const FEW_STATEMENTS: usize = 60;
const RUNS_PER_CASE: usize = 8;
const FEW_CASES: usize = 20;
const MOST_RUNS: usize = 4000;
/// What is taken from the budget for a run that starts a runtime anew, and for one that passes a limit.
const COST_OF_A_COLD_START: usize = 14;
const COST_OF_A_LIMIT: usize = 200;
/// What is taken for a build.
const COST_OF_A_BUILD: usize = 35;
/// How many edits may have a build of their own in one round, and how many repairs may be checked.
const MOST_OWN_BUILDS: usize = 3;
const MOST_CHECKS: usize = 4;
/// How many wrong outputs strings are aligned with, and how many cases are traced.
const MOST_SAMPLES: usize = 6;
const MOST_TRACED: usize = 160;
/// A program that spends its time in a library takes few steps. Only such a one comes to this.
const MOST_CPU_TIME: Duration = Duration::from_secs(40);

/// The search on one program.
pub struct Search<'a> {
    subject: &'a Subject<'a>,
    /// The subject's cases, and then any fresh inputs that have refuted an edit.
    cases: Vec<&'a Case>,
    budget: usize,
    checks: usize,
    /// How many steps take as long as starting a run does.
    steps_per_run: u64,
    /// The first copy that was built, which has the program's own text.
    first_copy: Option<Copy>,
}

/// One round: the program with some edits made, and its copy with many more.
struct Round {
    patch: Patch,
    standings: Vec<Standing>,
    copy: Copy,
    /// The cases in the order in which to try them. One that refuses an edit moves to the front.
    order: Vec<usize>,
}

impl Round {
    fn failures(&self) -> usize {
        self.standings.iter().filter(|it| !it.passes).count()
    }
}

/// How much an edit helps, without making any case fail. The fields count in this order.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Progress {
    /// How many more cases pass.
    passes: usize,
    /// If none does, how much nearer the first has come.
    nearer: usize,
}

impl<'a> Search<'a> {
    pub fn new(subject: &'a Subject<'a>) -> Self {
        let steps_per_run =
            if subject.syntax() == Some(Syntax::Python) { 1 << 14 } else { 1 << 18 };
        Self {
            subject,
            cases: subject.cases.clone(),
            budget: 0,
            checks: 0,
            steps_per_run,
            first_copy: None,
        }
    }

    pub fn into_copy(self) -> Option<Copy> {
        self.first_copy
    }

    pub fn run(&mut self) -> Option<(Patch, Mended)> {
        let Subject { cases, judged, others, files, oracle, programs, .. } = self.subject;
        let required = oracle.suite.cases.iter().filter(|it| !it.hidden && !it.bonus).count();
        let sources = self.subject.parse(files);
        let sleeps = sources
            .iter()
            .flat_map(Source::nodes)
            .any(|it| it.called().to_lowercase().contains("sleep"));
        if cases.len() + others.len() < required
            || sleeps
            || cases.iter().any(|it| programs.of(it).is_err())
        {
            return None;
        }
        let statements =
            sources.iter().flat_map(Source::nodes).filter(|it| it.is_statement()).count();
        let more = RUNS_PER_STATEMENT * statements.saturating_sub(FEW_STATEMENTS)
            + RUNS_PER_CASE * cases.len().saturating_sub(FEW_CASES);
        self.budget = (RUNS + more).min(MOST_RUNS);
        let standings = cases.iter().zip(judged).map(|(case, it)| Standing::of(case, it));
        self.explore(Patch::default(), standings.collect())
    }

    fn spend(&mut self, cost: usize) {
        self.budget = self.budget.saturating_sub(cost);
    }

    fn explore(&mut self, patch: Patch, mut standings: Vec<Standing>) -> Option<(Patch, Mended)> {
        let subject = self.subject;
        let files = patch.applied(&subject.files);
        let sources = subject.parse(&files);
        let mut samples = Vec::new();
        for sample in standings.iter().filter_map(Standing::sample) {
            let is_new =
                samples.len() < MOST_SAMPLES && samples.iter().all(|it| !sample.is_like(it));
            samples.extend(is_new.then_some(sample));
        }
        let mut edits = edits::propose(&sources, &samples);
        edits.retain(|it| patch.with(it).is_some());
        // The last part of the budget is for the rounds that follow.
        let kept = if patch.0.len() + 1 < MOST_EDITS { self.budget * 2 / 5 } else { 0 };
        // Edits slow a small program's build much more than a large one's.
        let runs = if self.budget > RUNS { self.budget - kept / 4 } else { self.budget - kept };
        let (woven, apart) = self.choose(edits, (&files, &sources), &mut standings, runs)?;
        let copy = self.build(&files, &sources, woven)?;
        let mut round = Round { patch, standings, copy, order: Vec::new() };
        if round.standings.iter().all(|it| it.reached.is_none()) {
            self.trace(&mut round.copy, &mut round.standings);
        }
        round.order = Vec::from_iter(0..self.cases.len());
        let size = |it: &Standing| {
            (
                it.passes,
                it.is_endless,
                it.steps,
                it.reached.as_ref().map_or(usize::MAX, |it| it.len()),
            )
        };
        round.order.sort_by_key(|index| size(&round.standings[*index]));
        let found = self.try_all(&mut round, &sources, apart, kept);
        if round.patch.0.is_empty() {
            self.first_copy = Some(round.copy);
        }
        found
    }

    /// The edits to weave into a copy, and a few that need a build each. If there are far too many,
    /// a trace comes first, to show which matter.
    fn choose(
        &mut self,
        mut edits: Vec<Edit>,
        (files, sources): (&[File], &[Source]),
        standings: &mut [Standing],
        runs: usize,
    ) -> Option<(Vec<Edit>, Vec<Edit>)> {
        if self.subject.syntax()? == Syntax::Python {
            return Some((edits, Vec::new()));
        }
        if edits.len() > runs.max(2 * RUNS) {
            let mut plain = self.build(files, sources, Vec::new())?;
            self.trace(&mut plain, standings);
            edits =
                rank(&edits, sources, standings).iter().map(|it| edits[it.index].clone()).collect();
        }
        let (mut woven, mut apart, mut room) = (Vec::new(), Vec::new(), 100 * runs);
        for edit in edits {
            let source = sources.iter().find(|it| it.index == edit.file)?;
            match can_switch(source, &edit) {
                _ if woven.len() == runs => break,
                Some(bytes) if bytes <= room / 8 || edit.is_sure() => {
                    room = room.saturating_sub(bytes);
                    woven.push(edit);
                }
                _ if apart.len() < MOST_OWN_BUILDS * runs.div_ceil(RUNS) => apart.push(edit),
                _ => {}
            }
        }
        Some((woven, apart))
    }

    fn build(&mut self, files: &[File], sources: &[Source], edits: Vec<Edit>) -> Option<Copy> {
        self.spend(if self.subject.syntax()? == Syntax::Python { 5 } else { COST_OF_A_BUILD });
        Copy::build(self.subject, files, sources, edits).filter(|_| !sources.is_empty())
    }

    /// Finds out which statements each case reaches, the failed ones first.
    fn trace(&mut self, copy: &mut Copy, standings: &mut [Standing]) {
        let cases = self.cases.clone();
        let is_dear = cases.iter().any(|it| copy.starts_slowly(it));
        for passes in [false, true] {
            let own = (0..cases.len()).filter(|index| standings[*index].passes == passes);
            let own = Vec::from_iter(own);
            let most = if is_dear { 2 } else { MOST_TRACED / 2 };
            for index in own.iter().copied().step_by(own.len().div_ceil(most).max(1)) {
                let standing = &mut standings[index];
                let most_steps = self.steps_per_run * if standing.is_endless { 1 } else { 64 };
                let setting = Setting {
                    edit: None,
                    mode: Mode::Trace,
                    most_steps,
                    most_output: ByteSize::mib(4),
                    is_alone: true,
                };
                if let Some((_, log)) = copy.run(self.subject, cases[index], setting) {
                    standing.steps = if standing.is_endless { 0 } else { log.steps };
                    standing.reached = Some(log.reached)
                        .filter(|it| !it.is_empty() && (standing.is_endless || !log.was_stopped));
                }
                self.spend(
                    if is_dear { COST_OF_A_COLD_START } else { 0 }
                        + (standing.steps / self.steps_per_run) as usize,
                );
            }
        }
    }

    /// What is wrong on sight comes first, and is built on at once, since the rest may lie behind it.
    fn try_all(
        &mut self,
        round: &mut Round,
        sources: &[Source],
        apart: Vec<Edit>,
        kept: usize,
    ) -> Option<(Patch, Mended)> {
        let ranked = rank(&round.copy.edits, sources, &round.standings);
        let (sure, others): (Vec<_>, Vec<_>) =
            ranked.into_iter().partition(|it| round.copy.edits[it.index].is_sure());
        let mut kept = kept;
        for (ranked, apart) in [(sure, Vec::new()), (others, apart)] {
            let mut best: Option<(Progress, usize)> = None;
            for Ranked { index, site, .. } in ranked {
                if self.budget <= if best.is_some() { kept } else { kept / 2 }
                    || round.copy.cpu_time() > MOST_CPU_TIME
                {
                    break;
                }
                let mut progress = self.try_one(round, index, site);
                if progress.is_some_and(|it| it.passes == round.failures()) {
                    match self.refutation(round, index) {
                        None => match self.confirm(round.patch.with(&round.copy.edits[index])?) {
                            None => progress = None,
                            found => return found,
                        },
                        // An unlikely edit that a fresh input refutes has only fitted the cases.
                        Some(_) if round.copy.edits[index].weight < LIKELY => progress = None,
                        Some(_) => {}
                    }
                }
                if let Some(progress) =
                    progress.filter(|it| best.is_none_or(|(most, _)| *it > most))
                {
                    best = Some((progress, index));
                }
            }
            for edit in apart.iter().filter(|_| round.patch.0.is_empty()) {
                self.spend(COST_OF_A_BUILD);
                if let found @ Some(_) = self.try_apart(round, edit) {
                    return found;
                }
            }
            if let Some((_, index)) = best.filter(|_| round.patch.0.len() + 1 < MOST_EDITS) {
                if let found @ Some(_) = self.go_on(round, index) {
                    return found;
                }
                kept = 0;
            }
        }
        None
    }

    /// An edit to what the compiler must know, such as a constant or a global array.
    fn try_apart(&mut self, round: &Round, edit: &Edit) -> Option<(Patch, Mended)> {
        let patch = round.patch.with(edit)?;
        let files = patch.applied(&self.subject.files);
        let copy = Copy::build(self.subject, &files, &self.subject.parse(&files), Vec::new())?;
        let mut own = Round {
            patch: patch.clone(),
            standings: round.standings.clone(),
            copy,
            order: round.order.clone(),
        };
        let passes = |index: &usize| self.run_case(&mut own, None, *index, true).passes;
        round.order.iter().all(passes).then(|| self.confirm(patch))?
    }

    /// Starts the next round from one of this round's edits. If that passes every case, the fresh input
    /// that refutes it becomes one.
    fn go_on(&mut self, round: &mut Round, edit: usize) -> Option<(Patch, Mended)> {
        if self.budget < 2 * COST_OF_A_BUILD {
            return None;
        }
        let mut standings = Vec::new();
        for index in 0..round.standings.len() {
            let is_passed = round.standings[index].passes;
            standings.push(if is_passed {
                Standing::passed()
            } else {
                self.run_case(round, Some(edit), index, false)
            });
        }
        if standings.iter().all(|it| it.passes) {
            let (case, standing) = self.refutation(round, edit)?;
            self.cases.push(case);
            standings.push(standing);
        }
        let found = self.explore(round.patch.with(&round.copy.edits[edit])?, standings);
        self.cases.truncate(round.standings.len());
        found
    }

    /// Runs the failed cases that reach the edit, and the passed ones. Gives `None` unless it helps.
    fn try_one(&mut self, round: &mut Round, edit: usize, site: Option<usize>) -> Option<Progress> {
        let concerned = round.order.iter().copied().filter(|it| round.standings[*it].reaches(site));
        let (passed, failed): (Vec<usize>, Vec<usize>) =
            concerned.partition(|it| round.standings[*it].passes);
        let (first, rest) = failed.split_first()?;
        let now = self.run_case(round, Some(edit), *first, true);
        let nearer = if now.passes { 0 } else { now.gain_on(&round.standings[*first]) };
        if !now.passes && (nearer == 0 || !round.copy.edits[edit].is_sure()) {
            return None;
        }
        for index in passed {
            if !self.run_case(round, Some(edit), index, false).passes {
                round.order.sort_by_key(|it| *it != index);
                return None;
            }
        }
        // A long list of failures need not be run to its end to see that much is left.
        let (mut passes, mut misses) = (usize::from(now.passes), 0);
        for index in rest.iter().take_while(|_| now.passes) {
            let has_passed = self.run_case(round, Some(edit), *index, false).passes;
            (passes, misses) =
                (passes + usize::from(has_passed), misses + usize::from(!has_passed));
            if misses > 3 {
                break;
            }
        }
        Some(Progress { passes, nearer })
    }

    fn run_case(
        &mut self,
        round: &mut Round,
        edit: Option<usize>,
        index: usize,
        is_alone: bool,
    ) -> Standing {
        let case = self.cases[index];
        let (own, is_a_test) = (&round.standings[index], matches!(case.check, Check::Test(_)));
        let longest = round.standings.iter().map(|it| it.steps).max().unwrap_or(0);
        let steps = if own.reached.is_none() || own.is_endless || (is_a_test && !is_alone) {
            longest
        } else {
            own.steps
        };
        // A right edit may give a case much more to do. One to a loop is likelier to make it endless.
        let is_of_a_loop = |it: usize| {
            [MistakeKind::Bound, MistakeKind::Step].contains(&round.copy.edits[it].kind)
        };
        let most_steps = (8 * steps).max(if edit.is_some_and(is_of_a_loop) { 0 } else { longest });
        self.run_on(&mut round.copy, edit, case, (steps, most_steps, is_alone))
    }

    /// The program took about `steps` on the case, and the edit is given `most_steps`.
    fn run_on(
        &mut self,
        copy: &mut Copy,
        edit: Option<usize>,
        case: &Case,
        (steps, most_steps, is_alone): (u64, u64, bool),
    ) -> Standing {
        let is_in_a_set = matches!(case.check, Check::Test(_)) && !is_alone;
        let most_steps = most_steps.max(self.steps_per_run / 4) * if is_in_a_set { 16 } else { 1 };
        let expected: usize = case.answers().filter_map(|it| it.text()).map(<[u8]>::len).sum();
        let most_output = 4 * expected as u64 + ByteSize::mib(1) / 8;
        let setting = Setting { edit, mode: Mode::Quiet, most_steps, most_output, is_alone };
        let Some((judgement, log)) = copy.run(self.subject, case, setting) else {
            return Standing::default();
        };
        let standing = Standing::of(case, &judgement);
        let starts = case.inputs().count().max(1) * usize::from(case.repeat);
        let start = if copy.starts_slowly(case) && !is_in_a_set { COST_OF_A_COLD_START } else { 1 };
        let input: usize = case.inputs().map(|it| it.stdin.len()).sum();
        let work = if log.was_stopped { most_steps } else { steps } / self.steps_per_run
            + input as u64 / 20_000;
        let is_slow =
            judgement.failure().is_some_and(|it| it.verdict() == crate::model::Verdict::TimeLimit);
        self.spend(
            start * starts.min(if standing.passes { 4 } else { 1 })
                + work as usize
                + if is_slow { COST_OF_A_LIMIT } else { 0 },
        );
        Standing { is_endless: standing.is_endless || log.was_stopped, ..standing }
    }

    /// A fresh input on which an edit fails. The copy is quicker to ask than a real build.
    fn refutation(&mut self, round: &mut Round, edit: usize) -> Option<(&'a Case, Standing)> {
        let longest = round
            .standings
            .iter()
            .map(|it| it.steps)
            .max()
            .unwrap_or(0)
            .max(self.steps_per_run / 4);
        let fresh = self.subject.oracle.fresh_cases().iter();
        let fresh = Vec::from_iter(
            fresh.filter(|it| round.copy.can_run(it) && !round.copy.starts_slowly(it)),
        );
        let tried = |case: &'a Case| {
            (case, self.run_on(&mut round.copy, Some(edit), case, (0, 8 * longest, true)))
        };
        fresh.into_iter().map(tried).find(|(_, it)| !it.passes)
    }

    fn confirm(&mut self, patch: Patch) -> Option<(Patch, Mended)> {
        self.checks += 1;
        if self.checks >= MOST_CHECKS {
            self.budget = 0;
        }
        self.spend(COST_OF_A_BUILD);
        repair::smallest(self.subject, patch)
    }
}
