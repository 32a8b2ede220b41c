//! The little that the overview needs of a record, so that a large class fits in memory.

use crate::model::{Symptom, Verdict};
use crate::record::{Record, Review};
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
    pub(super) first_failure: Option<FirstFailure>,
}

/// The first required case that failed.
#[derive(Clone, Debug)]
pub struct FirstFailure {
    /// An index into the cases, or `None` where one thing stopped them all.
    pub case: Option<usize>,
    pub sentence: String,
    /// This is equal for failures that look like one mistake.
    pub likeness: (Verdict, Option<Symptom>),
}

impl Summary {
    pub fn of(record: &Record) -> Self {
        let short = |text: &str| shortened(text, LONGEST_SENTENCE);
        let mut rules: Vec<_> =
            record.broken_rules().map(|rule| (rule.id.clone(), short(&rule.statement))).collect();
        rules.dedup_by(|one, other| one.0 == other.0);
        let mistakes = record.diagnoses.iter();
        Self {
            cells: record.cases.iter().map(|case| Cell::of(case.verdict)).collect(),
            mistakes: mistakes.map(|each| (each.id.clone(), short(&each.behaviour))).collect(),
            rules,
            first_failure: first_failure(record),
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
    Some(FirstFailure { case: index, sentence, likeness: (case.verdict, symptom) })
}
