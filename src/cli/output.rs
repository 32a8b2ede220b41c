//! Reports go to stdout, the tool's own words to stderr, and the outcome to the exit code.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::build::Stopped;
use crate::intake::Unreadable;
use crate::record::Outcome;
use crate::report::text::{PLAIN, Page};
use crate::runner::Fault;
use crate::suite::{self, Suite, SuiteError};

/// How a command ended, which its exit code tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Passed,
    Failed,
    BadUsage,
    GraderFailed,
    /// `play` ends as the reference did.
    Reference(u8),
}

impl From<Outcome> for Status {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Passed => Self::Passed,
            Outcome::Failed => Self::Failed,
            Outcome::Incomplete => Self::GraderFailed,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Passed => 0,
            Status::Failed => 1,
            Status::BadUsage => 2,
            Status::GraderFailed => 3,
            Status::Reference(status) => status,
        })
    }
}

/// Why a command ended without its report.
pub enum Stop {
    Usage(String),
    Suite(SuiteError),
    Fault(String),
}

impl Stop {
    pub fn report(&self) -> Status {
        match self {
            Self::Suite(error) => drop(writeln!(anstream::stderr(), "{}", error.render())),
            Self::Usage(message) | Self::Fault(message) => tell("error: ", message),
        }
        if matches!(self, Self::Fault(_)) { Status::GraderFailed } else { Status::BadUsage }
    }
}

impl From<SuiteError> for Stop {
    fn from(error: SuiteError) -> Self {
        Self::Suite(error)
    }
}

impl From<Unreadable> for Stop {
    fn from(error: Unreadable) -> Self {
        Self::Usage(error.to_string())
    }
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault.0)
    }
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Fault(error.to_string())
    }
}

impl From<Stopped> for Stop {
    fn from(error: Stopped) -> Self {
        match error {
            Stopped::Suite(error) => error.into(),
            Stopped::Fault(fault) => fault.into(),
        }
    }
}

/// A reader that has seen enough, as `head` does, is no failure.
pub fn unless_reader_left(written: io::Result<()>) -> Result<(), Stop> {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Stop::Fault(format!("cannot write to stdout: {error}")))
        }
        _ => Ok(()),
    }
}

/// Colour codes stay only on a terminal, and only if `NO_COLOR` is not set.
pub fn print(text: &str) -> Result<(), Stop> {
    let has_colour = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    let text = if has_colour { text.to_owned() } else { without_colour(text) };
    let mut stdout = io::stdout().lock();
    unless_reader_left(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
}

pub fn without_colour(text: &str) -> String {
    // Stripping also drops DEL, which JSON may hold as it is.
    if text.contains('\x1b') {
        anstream::adapter::strip_str(text).to_string()
    } else {
        text.to_owned()
    }
}

/// One message on stderr.
pub fn tell(label: &str, message: &str) {
    let mut page = Page::default();
    page.paragraph(label, PLAIN, message);
    let _ = write!(anstream::stderr(), "{}", page.finish());
}

pub fn load_suite(argument: &Path) -> Result<Suite, Stop> {
    let suite = suite::load(argument)?;
    suite.warnings.iter().for_each(|warning| tell("warning: ", warning));
    Ok(suite)
}

/// A path as a word of a command, which no flag can be mistaken for.
pub fn as_argument(path: &Path) -> String {
    match path.to_string_lossy() {
        text if text.starts_with('-') => format!("./{text}"),
        text => text.into_owned(),
    }
}
