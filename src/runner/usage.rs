//! What a running program is using at one moment.

use std::collections::BTreeSet;
use std::os::fd::AsFd;
use std::time::Duration;

use rustix::fs::Stat;

/// The sum over all of a program's processes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu_time: Duration,
    pub memory: u64,
    /// Processes and threads.
    pub tasks: u64,
    /// Whether any task is running, or would be if the machine had a core or a disk free.
    pub wants_machine: bool,
    /// Whether a signal has stopped the main process.
    pub is_stopped: bool,
}

/// Something that containment refused a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Denial {
    pub what: &'static str,
    pub errno: i32,
    /// Whether libraries try this unasked and do without. It then matters only if the error is printed.
    pub is_routine: bool,
}

/// What the worker has learnt from the system calls on which it was asked.
#[derive(Default)]
pub struct Calls {
    /// The size of an allocation that no memory on this machine could meet.
    pub refused_allocation: Option<u64>,
    pub denials: Vec<Denial>,
    /// The signals that the program sent to its own processes.
    pub signals: BTreeSet<i32>,
    /// A timer can send any signal.
    pub has_timer: bool,
}

impl Calls {
    pub fn may_have_sent(&self, signal: i32) -> bool {
        let stops = [libc::SIGSTOP, libc::SIGTSTP, libc::SIGTTIN, libc::SIGTTOU];
        let is_alike = |sent: &i32| *sent == signal || (signal == stops[0] && stops.contains(sent));
        self.has_timer || self.signals.iter().any(is_alike)
    }
}

/// The `read` calls made so far, and what they brought.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reads {
    pub calls: u64,
    pub bytes: u64,
}

/// What a program whose input pipe is empty is doing about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waiting {
    ForInput,
    No,
    /// It waits for several things at once, or the system does not say.
    Unclear,
}

/// Identifies a pipe or a terminal, in the same way for every process that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StreamId {
    device: u64,
    inode: u64,
}

impl StreamId {
    pub fn of(descriptor: impl AsFd) -> Option<Self> {
        rustix::fs::fstat(descriptor).ok().map(Self::from)
    }
}

impl From<Stat> for StreamId {
    #[allow(clippy::unnecessary_cast, reason = "the types differ between systems")]
    fn from(status: Stat) -> Self {
        Self { device: status.st_dev as u64, inode: status.st_ino as u64 }
    }
}
