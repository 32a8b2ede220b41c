//! Everything that grading one submission found. Reports see it only through a `View`.
//!
//! A class's records are stored as JSON, so a field keeps its name for good, and a new one needs a default.

use serde::{Deserialize, Serialize};

use crate::compare::Diff;
use crate::model::{Figure, File, Points, Verdict};
use crate::runner::Enforced;
use crate::text::visible_lines;

/// The most of any one text that a record keeps.
const EXCERPT_BYTES: usize = 8 * 1024;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Record {
    pub suite: String,
    /// What was graded, such as `C` or `an executable`.
    pub kind: Option<String>,
    /// `None` if nothing was run.
    pub containment: Option<Enforced>,
    /// Only some of the suite's cases were run, so rules take nothing off.
    pub is_partial: bool,
    /// What stopped every case: a failed build, or a fault of the grader.
    pub blocker: Option<Explanation>,
    pub cases: Vec<CaseResult>,
    /// The rules that were checked.
    pub rules: Vec<RuleResult>,
    /// The mistakes that predict the program's output.
    pub diagnoses: Vec<Diagnosis>,
    /// The smallest input found that shows the first failure.
    pub smallest: Option<Explanation>,
    pub notes: Vec<String>,
    /// Why a person should look at this submission.
    pub review: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Diagnosis {
    pub id: String,
    /// Completes "Your program behaves as if ...".
    pub behaviour: String,
    /// Where to look, and what to read.
    pub advice: Vec<String>,
    /// The failed visible cases that it accounts for, alone or with the other diagnoses.
    pub cases: Vec<String>,
}

impl Diagnosis {
    pub fn sentence(&self) -> String {
        format!("Your program behaves as if {}.", self.behaviour)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    pub group: Option<String>,
    pub verdict: Verdict,
    pub max_score: Points,
    pub bonus: bool,
    pub hidden: bool,
    /// It passed, but earns nothing until the cases that its group requires pass too.
    #[serde(default)]
    pub is_withheld: bool,
    /// `None` for a pass, and where the record's blocker says it all.
    pub explanation: Option<Box<Explanation>>,
}

/// What went wrong, for the student.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Explanation {
    pub sentence: String,
    /// Equal for failures that look like one mistake repeated.
    pub kind: String,
    /// The student's own lines, innermost first.
    pub frames: Vec<SourceLine>,
    pub inputs: Vec<Excerpt>,
    pub diff: Option<Diff>,
    /// A game's own drawing of the mistake.
    #[serde(default)]
    pub figure: Figure,
    pub outputs: Vec<Excerpt>,
    pub advice: Vec<String>,
}

impl Explanation {
    pub fn saying(sentence: impl Into<String>) -> Self {
        let sentence = sentence.into();
        Self { kind: sentence.clone(), sentence, ..Self::default() }
    }

    pub fn advising(mut self, advice: impl Into<String>) -> Self {
        self.advice.push(advice.into());
        self
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SourceLine {
    pub file: String,
    pub line: usize,
    pub text: String,
}

impl SourceLine {
    pub fn of(files: &[File], file: &str, line: usize) -> Self {
        let source = files.iter().find(|each| each.path.as_str() == file);
        let raw = source
            .and_then(|source| source.bytes.split(|byte| *byte == b'\n').nth(line.checked_sub(1)?))
            .unwrap_or_default()
            .trim_ascii();
        let text = visible_lines(&raw[..raw.len().min(400)]).next().unwrap_or_default();
        Self { file: file.to_owned(), line, text }
    }
}

/// The start of some text, safe to print.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Excerpt {
    pub title: String,
    pub lines: Vec<String>,
    pub is_cut: bool,
    /// A file's layout matters, as that of typed commands does not.
    pub is_file: bool,
}

impl Excerpt {
    pub fn of(title: impl Into<String>, bytes: &[u8]) -> Self {
        let mut end = bytes.len().min(EXCERPT_BYTES);
        // Cutting inside a character would show bytes that look like the student's mistake.
        while end + 4 > EXCERPT_BYTES && bytes.get(end).is_some_and(|byte| byte & 0xc0 == 0x80) {
            end -= 1;
        }
        Self {
            title: title.into(),
            lines: visible_lines(&bytes[..end]).collect(),
            is_cut: end < bytes.len(),
            is_file: false,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RuleResult {
    pub id: String,
    pub statement: String,
    pub advice: String,
    /// What breaking it costs.
    pub cost: Points,
    /// Each place, and what is wrong there.
    pub findings: Vec<(SourceLine, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    Failed,
    /// The grader failed, so there is no grade.
    Incomplete,
}

impl CaseResult {
    pub fn score(&self) -> Option<Points> {
        match self.verdict {
            Verdict::Passed if !self.is_withheld => Some(self.max_score),
            Verdict::GraderError | Verdict::Skipped => None,
            _ => Some(Points::ZERO),
        }
    }
}

impl Record {
    pub fn broken_rules(&self) -> impl Iterator<Item = &RuleResult> {
        self.rules.iter().filter(|rule| !rule.findings.is_empty())
    }

    pub fn deduction(&self, rule: &RuleResult) -> Points {
        if self.is_partial || rule.findings.is_empty() { Points::ZERO } else { rule.cost }
    }

    pub fn score(&self) -> Option<Points> {
        let earned: Points = self.cases.iter().map(CaseResult::score).sum::<Option<Points>>()?;
        Some(earned.saturating_sub(self.rules.iter().map(|rule| self.deduction(rule)).sum()))
    }

    pub fn max_score(&self) -> Points {
        self.cases.iter().filter(|case| !case.bonus).map(|case| case.max_score).sum()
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
