//! How a call of the student's code went wrong.

use serde::{Deserialize, Serialize};

use crate::compare::Sort;
use crate::model::Verdict;

/// What is wrong with a call. An error that it raises when it should return is a crash instead.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CallProblem {
    /// It returned another value.
    WrongValue { has: Shown, wants: Shown },
    /// It returned this, and should have raised an error of that type.
    NotRaised { has: Shown, wants: String },
    /// It raised an error of one type, and should have raised another.
    WrongError { has: String, wants: String },
    /// What it returned takes more than this many bytes to write down.
    TooLarge(u64),
    /// What it returned is or holds this, which has no printed form.
    Opaque(String),
    /// It ended the program, with this status if that is known.
    Exited(Option<i32>),
    /// The submission lacks a name that it uses, and may mean this other one.
    Missing { name: String, near: Option<String> },
    /// The submission compiles, but not together with it.
    Misfit,
    /// The script waited for input while it was being imported.
    ReadsOnImport,
    /// The script ended the program while it was being imported.
    ExitsOnImport,
}

/// A value as a sentence quotes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shown {
    /// Its literal, safe to print, or `None` if that is too long for a sentence.
    pub text: Option<String>,
    pub sort: Sort,
}

impl CallProblem {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::WrongValue { .. }
            | Self::NotRaised { .. }
            | Self::WrongError { .. }
            | Self::Opaque(_) => Verdict::WrongOutput,
            Self::TooLarge(_) => Verdict::OutputLimit,
            Self::Exited(_) => Verdict::WrongExit,
            Self::Missing { .. } | Self::Misfit => Verdict::BuildFailed,
            Self::ReadsOnImport | Self::ExitsOnImport => Verdict::Crashed,
        }
    }
}
