//! What the student's program did on each case, and how well a set of mistakes accounts for it.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use super::known::Prediction;
use super::oracle::Oracle;
use crate::compare::{Comparison, Expected, Mode};
use crate::games::Mistakes;
use crate::judge::{Judge, Judgement, Output};
use crate::model::{Symptom, Verdict};
use crate::stop::Stop;
use crate::suite::{Answer, Case, OutputFile};

/// What the program did on one case.
pub struct Observation<'a> {
    pub case: &'a Case,
    pub seen: Seen,
    /// Whether the case was made to test a diagnosis, and is none of the suite's.
    pub is_probe: bool,
    pub symptom: Option<Symptom>,
}

impl<'a> Observation<'a> {
    /// Gives `None` for a run that says nothing about the program's rules.
    pub fn of(
        judge: &Judge<'_>,
        case: &'a Case,
        judgement: &Judgement,
        is_probe: bool,
    ) -> Option<Self> {
        let symptom = judgement.failure().map(|failure| failure.explanation.symptom);
        Some(Self { case, seen: Seen::of(judge, case, judgement)?, is_probe, symptom })
    }
}

/// A run, as far as a mistake could predict it.
pub enum Seen {
    Right,
    Wrong(Output),
    /// It crashed or was stopped, which no mistake predicts.
    Stopped,
}

impl Seen {
    fn of(judge: &Judge<'_>, case: &Case, judgement: &Judgement) -> Option<Self> {
        let Judgement::Failed(failure) = judgement else { return Some(Self::Right) };
        match (failure.verdict(), failure.output.as_ref()) {
            (Verdict::WrongExit, Some(output)) if judge.accepts(case, output).ok()? => {
                (output.run + 1 == case.runs().len()).then_some(Self::Right)
            }
            (Verdict::WrongOutput | Verdict::WrongExit, output) => output.cloned().map(Self::Wrong),
            (Verdict::BuildFailed | Verdict::Skipped | Verdict::GraderError, _) => None,
            _ => Some(Self::Stopped),
        }
    }
}

/// How well a set of mistakes accounts for one observation.
#[derive(Clone, Copy, Default)]
pub struct Fit {
    /// Whether the mistakes say that this case fails.
    pub touches: bool,
    /// Whether they say just what was seen.
    pub holds: bool,
    /// How far they agree with what was seen, where they do not hold.
    pub reach: usize,
    /// Whether they allow any output.
    pub is_open: bool,
}

impl Fit {
    pub fn refutes(self) -> bool {
        self.touches && !self.holds
    }
}

/// All that has been seen of one program, and how each set of mistakes fits it.
pub struct Observations<'a> {
    pub oracle: &'a Oracle<'a>,
    pub judge: &'a Judge<'a>,
    pub all: Vec<Observation<'a>>,
    fits: RefCell<HashMap<(usize, Mistakes), Fit>>,
    predictions: Cell<usize>,
}

impl<'a> Observations<'a> {
    pub fn new(oracle: &'a Oracle<'a>, judge: &'a Judge<'a>) -> Self {
        let (all, fits, predictions) = Default::default();
        Self { oracle, judge, all, fits, predictions }
    }

    pub fn fit(&self, index: usize, mistakes: Mistakes) -> Result<Fit, Stop> {
        if let Some(fit) = self.fits.borrow().get(&(index, mistakes)) {
            return Ok(*fit);
        }
        let observation = &self.all[index];
        let mut best = self.fit_of_variant(observation, mistakes)?;
        let variants = || self.oracle.variants(mistakes).into_iter();
        if !best.holds && best.touches {
            for variant in variants().filter(|each| *each != mistakes) {
                let fit = self.fit_of_variant(observation, variant)?;
                let (is_open, reach) = (best.is_open || fit.is_open, best.reach.max(fit.reach));
                best = Fit { touches: fit.holds || !is_open, holds: fit.holds, reach, is_open };
                if best.holds {
                    break;
                }
            }
        } else if !best.holds
            && matches!(observation.seen, Seen::Wrong(_))
            && let Some(all_habits) = variants().next_back().filter(|each| *each != mistakes)
        {
            // A habit may be what brings the mistake out on this case.
            let fit = self.fit_of_variant(observation, all_habits)?;
            best = if fit.holds { fit } else { best };
        }
        self.fits.borrow_mut().insert((index, mistakes), best);
        Ok(best)
    }

    /// How many sets have been tried on how many observations.
    pub fn work(&self) -> usize {
        self.predictions.get()
    }

    fn fit_of_variant(&self, observed: &Observation, mistakes: Mistakes) -> Result<Fit, Stop> {
        let Observation { case, seen, .. } = observed;
        self.predictions.update(|made| made + 1);
        Ok(match (self.oracle.predict(self.judge, mistakes, case)?, seen) {
            (Prediction::Passes, Seen::Right) => Fit { holds: true, ..Fit::default() },
            (Prediction::Passes, Seen::Wrong(output)) => {
                let expected = case.runs()[output.run].stdout.answer().and_then(Answer::text);
                let reach = expected.map_or(0, |expected| agreement(expected, &output.stdout));
                Fit { reach, ..Fit::default() }
            }
            (Prediction::Fails(predicted), Seen::Wrong(output)) if predicted.run == output.run => {
                let holds = self.are_alike(case, &predicted, output);
                let reach = agreement(&predicted.stdout, &output.stdout);
                Fit { touches: true, holds, reach, is_open: false }
            }
            (Prediction::Fails(_), _) => Fit { touches: true, ..Fit::default() },
            (Prediction::Passes, _) => Fit::default(),
            (Prediction::Anything, _) => Fit { is_open: true, ..Fit::default() },
        })
    }

    /// Whether `output` would pass if `predicted` were the reference's.
    pub fn are_alike(&self, case: &Case, predicted: &Output, output: &Output) -> bool {
        let usual = self.oracle.suite.template.comparison;
        let run = &case.runs()[predicted.run];
        if let Some(called) = &run.called {
            return output.has_outcome_of(predicted, called)
                && (run.stdout.answer().is_none() || output.stdout == predicted.stdout);
        }
        let own = run.stdout.answer().map_or(usual, |answer| answer.comparison);
        let plain =
            if own.mode == Mode::Regex { Comparison { mode: Mode::Lines, ..own } } else { own };
        let forgive =
            self.oracle.suite.game().and_then(|game| game.forgive).unwrap_or(<[u8]>::to_vec);
        let allowed = self.oracle.model().map(|model| model.alternatives(&predicted.stdout));
        let (comparison, text) = match allowed.and_then(|allowed| allowed.pattern) {
            Some(pattern) => (Comparison { mode: Mode::Regex, ..plain }, pattern.into_bytes()),
            None => (plain, forgive(&predicted.stdout)),
        };
        let same = |comparison, text, actual: &[u8]| {
            Expected::new(comparison, text).is_ok_and(|expected| expected.accepts(actual))
        };
        let has_same_file = |wanted: &OutputFile| {
            let [one, other] =
                [predicted, output].map(|it| it.files.iter().find(|file| file.path == wanted.name));
            match (one, other) {
                (Some(one), Some(other)) => same(plain, one.bytes.clone(), &other.bytes),
                _ => one.is_none() && other.is_none(),
            }
        };
        same(comparison, text, &forgive(&output.stdout))
            && run.output_files.iter().all(has_same_file)
    }
}

/// For how many bytes two outputs agree, blanks aside.
fn agreement(one: &[u8], other: &[u8]) -> usize {
    let [one, other] =
        [one, other].map(|text| text.iter().filter(|byte| !matches!(byte, b' ' | b'\r')));
    one.zip(other).take_while(|(one, other)| one == other).count()
}
