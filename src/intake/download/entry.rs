//! Who handed something in, and when.

use std::fmt;

use jiff::Timestamp;
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

/// One student's work, or one group's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// Identifies it in its class, also in a later download. It is not a safe file name.
    pub key: String,
    /// The name that reports show. Two entries can share one.
    pub name: String,
    /// Who handed it in. There is at least one.
    pub students: Vec<Student>,
    /// The time of each attempt, oldest first. There is at least one, and the last is graded.
    pub attempts: Vec<HandedIn>,
    /// Why this may not be the work that should count.
    pub doubt: Option<String>,
    /// The same, where the doubt is too slight to hold the grade back.
    #[serde(default)]
    pub concern: Option<String>,
    /// The id of the commit that is graded, if one was chosen from a repository.
    #[serde(default)]
    pub commit: Option<String>,
    #[serde(default)]
    pub attachment: Option<Attachment>,
}

/// One of a student's files in Canvas, which takes feedback only in the place of such a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attachment {
    pub id: u64,
    pub name: String,
}

/// A student, as far as the download identifies them. `results.json` shows these fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Student {
    pub name: Option<String>,
    /// The number by which the LMS knows them.
    pub id: Option<String>,
    pub login: Option<String>,
    pub email: Option<String>,
}

/// When an attempt was handed in, as exactly as the download tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum HandedIn {
    Unknown,
    MarkedOnTime,
    MarkedLate,
    /// A time on a clock whose zone the download does not name.
    Local(DateTime),
    At(Timestamp),
}

impl Entry {
    pub fn handed_in(&self) -> HandedIn {
        self.attempts.last().copied().unwrap_or(HandedIn::Unknown)
    }

    /// The name, with the key if that says more.
    pub fn label(&self) -> String {
        match self.name == self.key {
            true => self.name.clone(),
            false => format!("{} ({})", self.name, self.key),
        }
    }
}

impl fmt::Display for HandedIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => Ok(()),
            Self::MarkedOnTime => f.write_str("on time"),
            Self::MarkedLate => f.write_str("late"),
            Self::Local(clock) => write!(f, "{} {}", clock.date(), clock.time()),
            Self::At(instant) => instant.fmt(f),
        }
    }
}
