//! The signals that end programs, under names that do not depend on the system's numbers.

use serde::{Deserialize, Serialize};

use super::job::Ending;

/// A signal that ended a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Signal {
    Segmentation,
    Bus,
    Arithmetic,
    Abort,
    IllegalInstruction,
    Trap,
    Kill,
    Terminate,
    BrokenPipe,
    BadSystemCall,
    /// Any other, by its number on the grading machine.
    Other(i32),
}

impl Signal {
    pub fn of(number: i32) -> Self {
        match number {
            libc::SIGSEGV => Self::Segmentation,
            libc::SIGBUS => Self::Bus,
            libc::SIGFPE => Self::Arithmetic,
            libc::SIGABRT => Self::Abort,
            libc::SIGILL => Self::IllegalInstruction,
            libc::SIGTRAP => Self::Trap,
            libc::SIGKILL => Self::Kill,
            libc::SIGTERM => Self::Terminate,
            libc::SIGPIPE => Self::BrokenPipe,
            libc::SIGSYS => Self::BadSystemCall,
            other => Self::Other(other),
        }
    }
}

impl Ending {
    /// The signal that ended the program, unless it is one that a program's own mistakes bring on.
    pub(super) fn sent_signal(self) -> Option<i32> {
        use libc::{SIGABRT, SIGALRM, SIGBUS, SIGFPE, SIGILL, SIGIO, SIGPIPE, SIGPROF};
        use libc::{SIGSEGV, SIGSYS, SIGTRAP, SIGVTALRM, SIGXFSZ};
        match self {
            Self::Signalled(SIGSEGV | SIGBUS | SIGFPE | SIGILL | SIGTRAP | SIGSYS | SIGABRT) => {
                None
            }
            Self::Signalled(SIGPIPE | SIGXFSZ | SIGIO | SIGALRM | SIGVTALRM | SIGPROF) => None,
            Self::Signalled(signal) => Some(signal),
            _ => None,
        }
    }

    /// The signal that a shell or a JVM stands for, when it exits with 128 and that signal's number.
    pub(super) fn relayed_signal(self) -> Option<i32> {
        let Self::Exited(status) = self else { return None };
        let usual = [libc::SIGHUP, libc::SIGINT, libc::SIGKILL, libc::SIGTERM];
        usual.into_iter().find(|signal| 128 + signal == status)
    }

    /// How a command ended, if the shell that ran it ended like this. A shell reports a crash as
    /// 128 and the signal.
    pub fn behind_shell(self) -> Self {
        match self {
            Self::Exited(status) if !matches!(Signal::of(status - 128), Signal::Other(_)) => {
                Self::Signalled(status - 128)
            }
            ending => ending,
        }
    }
}
