//! What the student's program did on each case, and how well a set of mistakes accounts for it.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use super::Oracle;
use super::known::Prediction;
use crate::compare::{Comparison, Expected, Mode};
use crate::games::Mistakes;
use crate::grade::judge::Printed;
use crate::grade::{Failure, Judge, Stopped};
use crate::model::{File, Verdict};
use crate::suite::Case;

pub struct Observation<'a> {
    pub case: &'a Case,
    pub seen: Seen,
    pub is_probe: bool,
    /// The same for failures that look alike.
    pub symptom: Option<String>,
}

impl<'a> Observation<'a> {
    pub fn of(
        judge: &Judge<'_>,
        case: &'a Case,
        failure: Option<&Failure>,
        is_probe: bool,
    ) -> Option<Self> {
        let symptom = failure.map(|failure| failure.explanation.kind.clone());
        Some(Self { case, seen: Seen::of(judge, case, failure)?, is_probe, symptom })
    }
}

pub enum Seen {
    Right,
    Printed(Printed),
    /// It crashed or was stopped, which no mistake predicts.
    Broke,
}

impl Seen {
    /// `None` for a run that says nothing about the program's rules.
    fn of(judge: &Judge<'_>, case: &Case, failure: Option<&Failure>) -> Option<Self> {
        let Some(failure) = failure else { return Some(Self::Right) };
        match (failure.verdict, failure.printed.as_deref()) {
            (Verdict::WrongExit, Some(printed)) if judge.accepts(case, printed).ok()? => {
                (printed.run + 1 == case.runs.len()).then_some(Self::Right)
            }
            (Verdict::WrongOutput | Verdict::WrongExit, printed) => {
                printed.cloned().map(Self::Printed)
            }
            (Verdict::BuildFailed | Verdict::Skipped | Verdict::GraderError, _) => None,
            _ => Some(Self::Broke),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Fit {
    /// The mistakes say that this case fails.
    pub touches: bool,
    /// They say just what was seen.
    pub holds: bool,
    /// How far they agree with what was seen, where they do not hold.
    pub reach: usize,
    /// They allow any output.
    pub is_open: bool,
}

impl Fit {
    pub fn refutes(self) -> bool {
        self.touches && !self.holds
    }
}

pub struct Evidence<'a> {
    pub oracle: &'a Oracle<'a>,
    pub judge: &'a Judge<'a>,
    pub observations: Vec<Observation<'a>>,
    fits: RefCell<HashMap<(usize, Mistakes), Fit>>,
    predictions: Cell<usize>,
}

impl<'a> Evidence<'a> {
    pub fn new(oracle: &'a Oracle<'a>, judge: &'a Judge<'a>) -> Self {
        Self {
            oracle,
            judge,
            observations: Vec::new(),
            fits: RefCell::default(),
            predictions: Cell::new(0),
        }
    }

    pub fn fit(&self, index: usize, mistakes: Mistakes) -> Result<Fit, Stopped> {
        if let Some(fit) = self.fits.borrow().get(&(index, mistakes)) {
            return Ok(*fit);
        }
        let observation = &self.observations[index];
        let mut best = self.fit_of_variant(observation, mistakes)?;
        if !best.holds && best.touches {
            for variant in
                self.oracle.variants(mistakes).into_iter().filter(|each| *each != mistakes)
            {
                let fit = self.fit_of_variant(observation, variant)?;
                let (is_open, reach) = (best.is_open || fit.is_open, best.reach.max(fit.reach));
                best = Fit { touches: fit.holds || !is_open, holds: fit.holds, reach, is_open };
                if best.holds {
                    break;
                }
            }
        } else if !best.holds && matches!(observation.seen, Seen::Printed(_)) {
            // A habit may be what brings the mistake out on this case.
            if let Some(all_habits) =
                self.oracle.variants(mistakes).pop().filter(|each| *each != mistakes)
            {
                best = Some(self.fit_of_variant(observation, all_habits)?)
                    .filter(|fit| fit.holds)
                    .unwrap_or(best);
            }
        }
        self.fits.borrow_mut().insert((index, mistakes), best);
        Ok(best)
    }

    /// How many sets have been tried on how many observations.
    pub fn work(&self) -> usize {
        self.predictions.get()
    }

    fn fit_of_variant(
        &self,
        Observation { case, seen, .. }: &Observation<'_>,
        mistakes: Mistakes,
    ) -> Result<Fit, Stopped> {
        self.predictions.update(|made| made + 1);
        Ok(match (self.oracle.predict(self.judge, mistakes, case)?, seen) {
            (Prediction::Passes, Seen::Right) => Fit { holds: true, ..Fit::default() },
            (Prediction::Passes, Seen::Printed(printed)) => {
                let answer = case.runs[printed.run]
                    .stdout
                    .as_ref()
                    .and_then(|answer| answer.expected.as_ref());
                Fit {
                    reach: answer.map_or(0, |expected| agreement(&expected.text, &printed.stdout)),
                    ..Fit::default()
                }
            }
            (Prediction::Fails(foretold), Seen::Printed(printed))
                if foretold.run == printed.run =>
            {
                Fit {
                    touches: true,
                    holds: self.are_alike(case, &foretold, printed),
                    reach: agreement(&foretold.stdout, &printed.stdout),
                    is_open: false,
                }
            }
            (Prediction::Fails(_), _) => Fit { touches: true, ..Fit::default() },
            (Prediction::Passes, _) => Fit::default(),
            (Prediction::Anything, _) => Fit { is_open: true, ..Fit::default() },
        })
    }

    /// Whether `printed` would pass if `foretold` were the reference's.
    pub fn are_alike(&self, case: &Case, foretold: &Printed, printed: &Printed) -> bool {
        let usual = self.oracle.suite.template.comparison;
        let run = &case.runs[foretold.run];
        let own = run.stdout.as_ref().map_or(usual, |answer| answer.comparison);
        let plain =
            if own.mode == Mode::Regex { Comparison { mode: Mode::Lines, ..own } } else { own };
        let forgive = self.oracle.game().and_then(|game| game.forgive).unwrap_or(<[u8]>::to_vec);
        let (comparison, text) = match self
            .oracle
            .model()
            .and_then(|model| model.alternatives(&foretold.stdout).pattern)
        {
            Some(pattern) => (Comparison { mode: Mode::Regex, ..plain }, pattern.into_bytes()),
            None => (plain, forgive(&foretold.stdout)),
        };
        let same = |comparison, text, actual: &[u8]| {
            Expected::new(comparison, text).is_ok_and(|expected| expected.accepts(actual))
        };
        same(comparison, text, &forgive(&printed.stdout))
            && run.output_files.iter().all(|wanted| {
                let find = |files: &[File]| {
                    files
                        .iter()
                        .find(|file| file.path == wanted.name)
                        .map(|file| file.bytes.clone())
                };
                match (find(&foretold.files), find(&printed.files)) {
                    (Some(one), Some(other)) => same(plain, one, &other),
                    (one, other) => one == other,
                }
            })
    }
}

/// For how many bytes two outputs agree, blanks aside.
fn agreement(one: &[u8], other: &[u8]) -> usize {
    let [one, other] =
        [one, other].map(|text| text.iter().filter(|byte| !matches!(byte, b' ' | b'\r')));
    one.zip(other).take_while(|(one, other)| one == other).count()
}
