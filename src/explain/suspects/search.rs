//! Looks for up to three edits that make a program pass. Each round tries single edits, and the next
//! builds on the one that came nearest.

use super::budget::{Budget, COST_OF_A_BUILD, RUNS};
use super::patch::Patch;
use super::ranking::{CaseState, Ranked, rank};
use super::replica::Replica;
use super::round::{Gain, Round};
use super::subject::Subject;
use super::{Mended, repair};
use crate::lang::edits::{self, Edit, Sample, Source, Syntax};
use crate::lang::probes::can_switch;
use crate::model::File;
use crate::suite::Case;

const MOST_EDITS: usize = 3;
/// From this weight on, an edit may be right although something else is still wrong.
const LIKELY: f32 = 0.5;
/// For each [`RUNS`] runs, this many edits may have a build of their own.
const OWN_BUILDS: usize = 3;
/// For each run, this many bytes of edits may be woven into a copy.
const BYTES_PER_RUN: usize = 100;
/// How many repairs may be checked by a real build.
const MOST_CHECKS: usize = 4;
/// How many wrong outputs strings are aligned with, and among how many they are chosen.
const MOST_SAMPLES: usize = 6;
const MOST_OUTPUTS: usize = 60;

type CaseStates<'a> = Vec<(&'a Case, CaseState)>;
type Found = Option<(Patch, Mended)>;

/// The search on one program.
struct Search<'a> {
    subject: &'a Subject<'a>,
    syntax: Syntax,
    budget: Budget,
    checks: usize,
    first_copy: &'a mut Option<Replica>,
}

/// The edits that mend the program, if some are found. The copy with its own text is left in `copy`.
pub fn search<'a>(subject: &'a Subject<'a>, copy: &'a mut Option<Replica>) -> Found {
    let Subject { cases, judged, others, files, oracle, programs, .. } = subject;
    let required = oracle.suite.cases.iter().filter(|it| !it.hidden && !it.bonus).count();
    let sources = subject.parse(files);
    let nodes = || sources.iter().flat_map(Source::nodes);
    let sleeps =
        nodes().any(|it| ["sleep", "usleep", "nanosleep", "sleep_for"].contains(&it.called()));
    let is_whole =
        cases.len() + others.len() == required && cases.iter().all(|it| programs.of(it).is_ok());
    let syntax = subject.syntax().filter(|_| is_whole && !sleeps && !sources.is_empty())?;
    let budget = Budget::of(syntax, nodes().filter(|it| it.is_statement()).count(), cases.len());
    let states = cases.iter().zip(judged).map(|(case, it)| (*case, CaseState::of(case, it)));
    Search { subject, syntax, budget, checks: 0, first_copy: copy }
        .explore(&Patch::default(), states.collect())
}

/// A few wrong outputs that differ from the right ones in different ways.
fn samples(states: &CaseStates<'_>) -> Vec<Sample> {
    let mut samples = Vec::new();
    for sample in states.iter().filter_map(|(_, it)| it.sample()).take(MOST_OUTPUTS) {
        let is_new = samples.len() < MOST_SAMPLES && samples.iter().all(|it| !sample.is_like(it));
        samples.extend(is_new.then_some(sample));
    }
    samples
}

impl<'a> Search<'a> {
    fn explore(&mut self, patch: &Patch, mut states: CaseStates<'a>) -> Found {
        let files = patch.applied(&self.subject.files);
        let sources = self.subject.parse(&files);
        let mut edits = edits::propose(&sources, &samples(&states));
        edits.retain(|it| patch.with(it).is_some());
        // The last part of the budget is for the rounds that follow.
        let left = self.budget.runs;
        let kept = if patch.0.len() + 1 < MOST_EDITS { left * 2 / 5 } else { 0 };
        // Edits slow a small program's build much more than a large one's.
        let runs = if left > RUNS { left - kept / 4 } else { left - kept };
        let mut apart = Vec::new();
        if self.syntax != Syntax::Python {
            // With far too many edits, a trace comes first, to show which matter.
            if edits.len() > runs.max(2 * RUNS) {
                let plain = self.build(&files, &sources, Vec::new())?;
                states = Round::new(self.subject, plain, states, &mut self.budget).states;
                edits = rank(&edits, &sources, &states)
                    .iter()
                    .map(|it| edits[it.index].clone())
                    .collect();
            }
            (edits, apart) = woven_and_apart(edits, &sources, runs);
        }
        let copy = self.build(&files, &sources, edits)?;
        let mut round = Round::new(self.subject, copy, states, &mut self.budget);
        let ranked = rank(&round.copy.edits, &sources, &round.states);
        let (sure, others): (Vec<_>, Vec<_>) =
            ranked.into_iter().partition(|it| round.copy.edits[it.index].is_sure());
        apart.retain(|_| patch.0.is_empty());
        // What is wrong on sight comes first, and is built on at once, since the rest may lie behind it.
        let found = self.try_all(patch, &mut round, (&sure, &[]), kept).or_else(|| {
            let kept = if self.budget.runs > kept { kept } else { 0 };
            self.try_all(patch, &mut round, (&others, &apart), kept)
        });
        if patch.0.is_empty() {
            *self.first_copy = Some(round.copy);
        }
        found
    }

    fn build(&mut self, files: &[File], sources: &[Source], edits: Vec<Edit>) -> Option<Replica> {
        self.budget.spend(if self.syntax == Syntax::Python {
            COST_OF_A_BUILD / 7
        } else {
            COST_OF_A_BUILD
        });
        Replica::build(self.subject, files, sources, edits)
    }

    /// Tries the `ranked` edits of the copy until only the runs that are `kept` are left, and those
    /// `apart` from it. If none mends the program, the next round starts from the best.
    fn try_all(
        &mut self,
        patch: &Patch,
        round: &mut Round<'a>,
        (ranked, apart): (&[Ranked], &[Edit]),
        kept: usize,
    ) -> Found {
        let mut best: Option<(Gain, usize)> = None;
        for &Ranked { index, site, .. } in ranked {
            if self.budget.runs <= if best.is_some() { kept } else { kept / 2 } {
                break;
            }
            let Some(gain) = round.try_edit(index, site, &mut self.budget) else { continue };
            if gain.passes == round.failures() {
                if round.refutation(index, &mut self.budget).is_none() {
                    match self.confirm(patch.with(&round.copy.edits[index])?) {
                        None => continue,
                        found => return found,
                    }
                }
                // An unlikely edit that a fresh input refutes has only fitted the cases.
                if round.copy.edits[index].weight < LIKELY {
                    continue;
                }
            }
            if best.is_none_or(|(most, _)| gain > most) {
                best = Some((gain, index));
            }
        }
        if let found @ Some(_) =
            apart.iter().find_map(|edit| self.try_apart(patch.with(edit)?, round))
        {
            return found;
        }
        let can_go_on = patch.0.len() + 1 < MOST_EDITS && self.budget.runs >= 2 * COST_OF_A_BUILD;
        let (_, index) = best.filter(|_| can_go_on)?;
        let states = round.after(index, &mut self.budget)?;
        self.explore(&patch.with(&round.copy.edits[index])?, states)
    }

    /// An edit to what the compiler must know, such as a constant or a global array.
    fn try_apart(&mut self, patch: Patch, round: &Round<'a>) -> Found {
        let files = Some(patch.applied(&self.subject.files))
            .filter(|_| self.checks < MOST_CHECKS && !self.budget.is_out_of_time())?;
        let copy = self.build(&files, &self.subject.parse(&files), Vec::new())?;
        round.is_passed_by(copy, &mut self.budget).then(|| self.confirm(patch))?
    }

    fn confirm(&mut self, patch: Patch) -> Found {
        self.checks += 1;
        self.budget.spend(if self.checks < MOST_CHECKS { COST_OF_A_BUILD } else { usize::MAX });
        repair::smallest(self.subject, patch)
    }
}

/// The first `runs` of `edits` that fit into one copy, and a few that need a build each.
fn woven_and_apart(edits: Vec<Edit>, sources: &[Source], runs: usize) -> (Vec<Edit>, Vec<Edit>) {
    let (mut woven, mut apart, mut room) = (Vec::new(), Vec::new(), BYTES_PER_RUN * runs);
    for edit in edits {
        let source = sources.iter().find(|it| it.index == edit.file);
        match source.and_then(|it| can_switch(it, &edit)) {
            _ if woven.len() == runs => break,
            Some(bytes) if bytes <= room / if edit.is_sure() { 2 } else { 8 } => {
                room -= bytes;
                woven.push(edit);
            }
            _ if apart.len() < OWN_BUILDS * runs.div_ceil(RUNS) => apart.push(edit),
            _ => {}
        }
    }
    (woven, apart)
}
