//! The little that the overview needs of a record, so that a large class fits in memory.

use derive_more::Display;

use super::slip;
use super::suspicion::Suspicion;
use crate::compare::Difference;
use crate::model::{MistakeKind, Points, Symptom, Verdict};
use crate::record::{CaseResult, Cause, Crash, Record, Review};
use crate::report::html::document::shortened;
use crate::report::words;

const LONGEST_SENTENCE: usize = 240;

/// How a case ended, as finely as a heat map can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    Passed,
    Wrong,
    Stopped,
    NotBuilt,
    Unscored,
}

impl Cell {
    fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Passed => Self::Passed,
            Verdict::WrongOutput | Verdict::WrongExit => Self::Wrong,
            Verdict::Crashed | Verdict::TimeLimit => Self::Stopped,
            Verdict::MemoryLimit | Verdict::OutputLimit => Self::Stopped,
            Verdict::BuildFailed => Self::NotBuilt,
            Verdict::Skipped | Verdict::GraderError => Self::Unscored,
        }
    }

    /// What the page's script knows it by.
    fn letter(self) -> char {
        match self {
            Self::Passed => 'p',
            Self::Wrong => 'w',
            Self::Stopped => 's',
            Self::NotBuilt => 'b',
            Self::Unscored => 'u',
        }
    }

    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Passed | Self::Unscored)
    }
}

/// One submission's results, in brief.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub(super) cells: Vec<Cell>,
    /// Each named mistake's id and behaviour.
    pub(super) mistakes: Vec<(String, String)>,
    /// Each broken rule's id and statement.
    pub(super) rules: Vec<(String, String)>,
    pub(in crate::report::html) first_failure: Option<FirstFailure>,
    /// The kind of its mistake, as its first suspect or else its first failure tells.
    pub(super) kind: Option<MistakeKind>,
    pub(in crate::report::html) suspicion: Option<Suspicion>,
    /// Why it earns 0, if it does.
    pub(super) loss: Option<Loss>,
}

/// Why a submission earns 0, as coarsely as a whole class can be listed by.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Display)]
pub enum Loss {
    #[display("There is no program to build.")]
    NoProgram,
    #[display("The program does not build.")]
    NotBuilt,
    #[display("A function that the cases call is missing, or is declared otherwise.")]
    NotCallable,
    #[display("The script reads input or ends as soon as it is imported.")]
    NotImportable,
    #[display("A function gives the wrong result.")]
    WrongResult,
    #[display("The program prints nothing.")]
    Silent,
    #[display("The output is wrong.")]
    WrongOutput,
    #[display("The exit status is wrong.")]
    WrongExit,
    #[display("The program crashes with {_0}.")]
    Throws(String),
    #[display("The program crashes.")]
    Crashes,
    #[display("The program passes its {_0} limit.")]
    Over(&'static str),
    #[display("Its passed cases earn nothing until a required group passes.")]
    Withheld,
    #[display("Broken rules cost all of its points.")]
    Rules,
}

impl Loss {
    /// Where cases fail in several ways, the first one that is worth anything decides.
    fn of(record: &Record) -> Option<Self> {
        let earns = |case: &CaseResult| case.score() > Some(Points::ZERO);
        if record.score()? > Points::ZERO {
            return None;
        } else if record.cases.iter().any(earns) {
            return Some(Self::Rules);
        } else if record.cases.iter().any(|case| case.is_withheld) {
            return Some(Self::Withheld);
        }
        let case = record.cases.iter().find(|case| !case.bonus && case.max_score > Points::ZERO)?;
        let explanation = case.explanation.as_deref().or(record.blocker.as_ref());
        Some(match (explanation.map(|it| &it.cause), case.verdict) {
            (Some(Cause::Unusable(_)), _) => Self::NoProgram,
            (Some(Cause::Differs { difference: Difference::Nothing, .. }), _) => Self::Silent,
            (Some(Cause::Crash { crash: Crash::Thrown(error), .. }), _) => {
                Self::Throws(shortened(error.split(':').next()?, LONGEST_SENTENCE))
            }
            (Some(Cause::Call(_)), Verdict::BuildFailed) => Self::NotCallable,
            (Some(Cause::Call(_)), Verdict::Crashed) => Self::NotImportable,
            (Some(Cause::Call(_)), Verdict::WrongOutput) => Self::WrongResult,
            (_, Verdict::BuildFailed) => Self::NotBuilt,
            (_, Verdict::WrongOutput) => Self::WrongOutput,
            (_, Verdict::WrongExit) => Self::WrongExit,
            (_, Verdict::Crashed) => Self::Crashes,
            (_, Verdict::TimeLimit) => Self::Over("time"),
            (_, Verdict::MemoryLimit) => Self::Over("memory"),
            (_, Verdict::OutputLimit) => Self::Over("output"),
            (_, Verdict::Passed | Verdict::Skipped | Verdict::GraderError) => return None,
        })
    }
}

/// The first required case that failed.
#[derive(Clone, Debug)]
pub struct FirstFailure {
    /// An index into the cases, or `None` where one thing stopped them all.
    pub case: Option<usize>,
    pub sentence: String,
    /// This is equal for failures that look like one mistake.
    pub likeness: (Verdict, Option<Symptom>),
    slip: Option<MistakeKind>,
}

impl Summary {
    pub fn of(record: &Record) -> Self {
        let short = |text: &str| shortened(text, LONGEST_SENTENCE);
        let mut rules: Vec<_> =
            record.broken_rules().map(|rule| (rule.id.clone(), short(&rule.statement))).collect();
        rules.dedup_by(|one, other| one.0 == other.0);
        let mistakes = record.diagnoses.iter();
        let first_failure = first_failure(record);
        // These two name no mistake, and the way in which the cases fail tells more.
        let is_telling = |it: &_| !matches!(it, MistakeKind::Crash | MistakeKind::Memory);
        let suspected = record.suspects.first().map(|it| it.kind).filter(is_telling);
        Self {
            cells: record.cases.iter().map(|case| Cell::of(case.verdict)).collect(),
            mistakes: mistakes.map(|each| (each.id.clone(), short(&each.behaviour))).collect(),
            rules,
            kind: suspected.or_else(|| first_failure.as_ref()?.slip),
            suspicion: Suspicion::of(record),
            first_failure,
            loss: Loss::of(record),
        }
    }

    /// The cells in runs, such as `p40w2p8`.
    pub(super) fn runs(&self) -> String {
        let run = |run: &[Cell]| match run.len() {
            1 => run[0].letter().to_string(),
            times => format!("{}{times}", run[0].letter()),
        };
        self.cells.chunk_by(|one, other| one == other).map(run).collect()
    }

    /// The kind of its mistake, unless that has a name.
    pub(super) fn unnamed_kind(&self) -> Option<MistakeKind> {
        self.kind.filter(|_| self.mistakes.is_empty())
    }

    pub(super) fn does_not_build(&self) -> bool {
        self.first_failure.as_ref().is_some_and(|failure| failure.case.is_none())
    }

    pub(super) fn passed(&self) -> Option<usize> {
        (!self.cells.is_empty() && !self.cells.contains(&Cell::Unscored))
            .then(|| self.cells.iter().filter(|cell| **cell == Cell::Passed).count())
    }
}

fn first_failure(record: &Record) -> Option<FirstFailure> {
    let mut cases = record.cases.iter().enumerate();
    let (index, case) =
        cases.find(|(_, case)| !case.bonus && Cell::of(case.verdict).is_failure())?;
    let (index, explanation) = match &record.blocker {
        // A submission with no usable code shows no mistake, and is listed for attention.
        Some(_) if record.review.iter().any(|it| matches!(it, Review::Unusable(_))) => return None,
        Some(blocker) => (None, Some(blocker)),
        None => (Some(index), case.explanation.as_deref()),
    };
    let sentence = explanation.map(|it| words::sentence(&it.cause)).unwrap_or_default();
    // Compilers' messages are as many as the students, so all failed builds look alike.
    let symptom = index.and(explanation).map(|it| it.symptom);
    let sentence = shortened(&sentence, LONGEST_SENTENCE);
    let slip = explanation.and_then(|it| slip::of(&it.cause));
    Some(FirstFailure { case: index, sentence, likeness: (case.verdict, symptom), slip })
}
