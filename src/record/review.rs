//! Why a person should look at a submission.

use serde::{Deserialize, Serialize};

use super::cause::Cause;
use crate::model::{Assumption, Unusable};

/// One reason to mark a submission for review.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Review {
    /// There is no program to build. The record's blocker has the same cause.
    Unusable(Unusable),
    /// The build failed, and its first error is in this support file.
    ErrorInSupport(String),
    /// The suite's own build command failed, with an error that names none of the student's files.
    ErrorElsewhere,
    /// It passes no case, and is in this language, which the suite takes without naming it.
    FailsInUnnamed(String),
    /// It is in this language, in which it may have got round the suite's source rules.
    RulesNotFor(String),
    /// The build failed for want of a header that only Windows has.
    NeedsWindows,
    /// The suite's own run command could not be started.
    NotStarted,
    /// The program's failure may come from `assumption`. It `passes` this many cases under it, and
    /// that many `otherwise`, if the other way could be tried.
    RestsOn { assumption: Assumption, passes: usize, otherwise: Option<usize> },
    /// No case passed, and this archive was left packed. Only older stores hold this.
    Packed(String),
    /// The suite has source rules, and no sources were found to check.
    RulesUnchecked,
    /// A source rule may be broken, for the reason that the rule gives.
    RuleInDoubt(String),
    /// No fault in its use of memory was found, but this file has words that could hide one.
    EvadesInstruments(String),
    /// No fault in its use of memory was found, but a case that it passes failed under the check.
    ChangedByInstruments,
    /// No leak was found, but a run that passed ended in a way that kept its leaks from being listed.
    LeaksUnlisted,
    /// What this rule requires is in no program that was built, and may be in one that was not.
    RequiredOfUnbuilt(String),
    /// A game could not read the program at all.
    NoDialect(Cause),
    /// This many cases were skipped. `first` is the cause of the first visible one.
    Unreadable { cases: usize, first: Option<Cause> },
    /// The service's dates could not be read, so lateness cost nothing.
    NoDates,
    /// A format 1 store keeps only the sentence.
    Said(String),
}

impl Review {
    /// Whether any score could be unfair until a person has looked.
    pub(super) fn withholds_grade(&self) -> bool {
        matches!(self, Self::Unusable(reason) if reason.may_be_right())
    }
}
