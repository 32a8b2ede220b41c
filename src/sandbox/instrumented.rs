//! What makes a sandbox build and run instrumented programs, whatever its jobs are.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, ThreadId};
use std::time::Duration;
use std::{env, fs};

use crate::lang::memory::{self, Instruments};
use crate::model::{ByteSize, File, Limits};
use crate::runner::{Job, Policy};

/// How many times slower an instrumented program may be than one that was optimised.
const SLOWDOWN: u32 = 30;
/// The time for starting the sanitizer, and for finding the lines of what it reports.
const REPORTING: Duration = Duration::from_secs(10);

/// The instruments of one sandbox, and what they have logged.
pub struct Instrumented {
    instruments: Instruments,
    /// These lie beside the built program.
    pub files: Vec<File>,
    path: String,
    /// Each thread judges one case at a time, so its runs' logs are that case's.
    logs: Mutex<HashMap<ThreadId, Vec<u8>>>,
}

impl Instrumented {
    pub fn new(instruments: Instruments, policy: &Policy) -> Self {
        let path = policy.path();
        let entries = env::split_paths(&path).flat_map(fs::read_dir).flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let files =
            Instruments::files(BTreeSet::from_iter(names.filter(|it| memory::replaces(it))));
        Self { instruments, files, path, logs: Mutex::default() }
    }

    /// `job`, with the instruments and with the room that they need.
    pub fn prepare(&self, job: &Job) -> Job {
        let (mut job, own) = (job.clone(), job.limits);
        self.instruments.apply(&mut job.command, &mut job.files, &self.path);
        let limits = Limits {
            time: own.time * SLOWDOWN + REPORTING,
            wall: own.wall + Limits::wall_for(own.time * SLOWDOWN + REPORTING),
            memory: own.memory.saturating_mul(8).saturating_add(ByteSize::mib(512)),
            output: own.output.max(Limits::RUN.output),
            disk: own.disk.saturating_add(ByteSize::mib(32)),
            processes: own.processes + 8,
            stack: own.stack.saturating_mul(16),
        };
        Job { limits, keeps_log: true, ..job }
    }

    pub fn note(&self, log: &[u8]) {
        let mut logs = self.logs.lock().unwrap_or_else(PoisonError::into_inner);
        logs.entry(thread::current().id()).or_default().extend(log);
    }

    pub fn take_log(&self) -> Vec<u8> {
        let mut logs = self.logs.lock().unwrap_or_else(PoisonError::into_inner);
        logs.remove(&thread::current().id()).unwrap_or_default()
    }
}
