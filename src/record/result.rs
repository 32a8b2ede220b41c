//! The results of one submission, and the score that follows from them.

use serde::{Deserialize, Serialize};

use super::cause::Cause;
use super::evidence::Finding;
use super::explanation::{Diagnosis, Explanation, Smallest};
use super::review::Review;
use super::suspect::{Repair, Suspect};
use crate::model::{Note, Points, Verdict};
use crate::runner::Enforced;

/// Everything that grading one submission found. Students see it only through a `View`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Record {
    pub suite: String,
    /// What the program was graded as, such as `C` or `executable`.
    pub graded_as: Option<String>,
    /// This is `None` if nothing was run.
    pub containment: Option<Enforced>,
    /// Whether only some of the suite's cases were run. Rules then take nothing off.
    pub is_partial: bool,
    /// What stopped every case: a failed build, or a fault of the grader.
    pub blocker: Option<Explanation>,
    pub cases: Vec<CaseResult>,
    /// The rules that were checked.
    pub rules: Vec<RuleResult>,
    pub diagnoses: Vec<Diagnosis>,
    pub smallest: Option<Smallest>,
    /// The lines that are probably wrong, best first. There are at most three.
    #[serde(default)]
    pub suspects: Vec<Suspect>,
    /// This is known if the suspects are edits.
    #[serde(default)]
    pub repair: Option<Repair>,
    /// The verdicts behind the repair's score, so that it can follow a change of points.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mended: Option<Box<Record>>,
    pub notes: Vec<Note>,
    pub review: Vec<Review>,
    /// Whether markwell made a choice about the submission that it could have made otherwise.
    /// Which one counts then depends on all the cases together.
    #[serde(default)]
    pub has_assumptions: bool,
}

/// How a submission did on one case.
#[derive(Clone, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    pub group: Option<String>,
    pub verdict: Verdict,
    pub max_score: Points,
    pub bonus: bool,
    pub hidden: bool,
    /// Whether it passed, but earns nothing until the cases that its group requires pass too.
    pub is_withheld: bool,
    /// The part of its points that a unit test gave as it failed, as that many out of so many.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub partial: Option<(Points, Points)>,
    /// This is `None` for a pass, and where the record's blocker says it all.
    pub explanation: Option<Box<Explanation>>,
}

/// How a submission did on one source rule.
#[derive(Clone, Serialize, Deserialize)]
pub struct RuleResult {
    pub id: String,
    pub statement: String,
    pub advice: String,
    /// What breaking it costs.
    pub cost: Points,
    pub findings: Vec<Finding>,
}

/// A whole record in one word, which decides the exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    Failed,
    /// The grader failed, so there is no grade.
    Incomplete,
}

impl CaseResult {
    /// A visible, required case that is worth nothing yet.
    pub fn new(name: &str, verdict: Verdict) -> Self {
        let (name, max_score) = (name.to_owned(), Points::ZERO);
        let (bonus, hidden, is_withheld) = (false, false, false);
        Self {
            name,
            group: None,
            verdict,
            max_score,
            bonus,
            hidden,
            is_withheld,
            partial: None,
            explanation: None,
        }
    }

    /// What the case earns, or `None` if it was not judged.
    pub fn score(&self) -> Option<Points> {
        match self.verdict {
            Verdict::Passed if !self.is_withheld => Some(self.max_score),
            Verdict::GraderError | Verdict::Skipped => None,
            _ => Some(match self.partial.filter(|_| !self.is_withheld) {
                Some((earned, of)) => {
                    self.max_score.scaled(earned.thousandths(), of.thousandths().max(1))
                }
                None => Points::ZERO,
            }),
        }
    }
}

impl Record {
    /// The score, or `None` if there is no grade. Every command and format takes this as it is.
    pub fn score(&self) -> Option<Points> {
        if self.review.iter().any(Review::withholds_grade) {
            return None;
        }
        let earned: Points = self.cases.iter().map(CaseResult::score).sum::<Option<Points>>()?;
        Some(earned.saturating_sub(self.deducted()))
    }

    pub fn max_score(&self) -> Points {
        self.cases.iter().filter(|case| !case.bonus).map(|case| case.max_score).sum()
    }

    pub fn broken_rules(&self) -> impl Iterator<Item = &RuleResult> {
        self.rules.iter().filter(|rule| !rule.findings.is_empty())
    }

    /// What `rule` takes off the score.
    pub fn deduction(&self, rule: &RuleResult) -> Points {
        if self.is_partial || rule.findings.is_empty() { Points::ZERO } else { rule.cost }
    }

    /// What all the rules take off the score.
    pub fn deducted(&self) -> Points {
        self.rules.iter().map(|rule| self.deduction(rule)).sum()
    }

    /// The first fault of the grader, if there was one.
    pub fn fault(&self) -> Option<&Cause> {
        let case = self.cases.iter().find(|case| case.verdict == Verdict::GraderError)?;
        Some(&case.explanation.as_deref().or(self.blocker.as_ref())?.cause)
    }

    pub fn outcome(&self) -> Outcome {
        let fails_a_case =
            self.cases.iter().any(|case| !case.bonus && case.verdict != Verdict::Passed);
        if self.cases.iter().any(|case| case.verdict == Verdict::GraderError) {
            Outcome::Incomplete
        } else if fails_a_case
            || self.blocker.is_some()
            || self.broken_rules().next().is_some()
            || !self.review.is_empty()
        {
            Outcome::Failed
        } else {
            Outcome::Passed
        }
    }
}
