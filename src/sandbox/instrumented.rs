//! What makes a sandbox build and run instrumented programs, whatever its jobs are.

use std::collections::BTreeSet;
use std::time::Duration;
use std::{env, fs};

use crate::lang::memory::{self, Instruments};
use crate::model::{ByteSize, File, Limits};
use crate::runner::{Job, Policy};

/// How many times slower an instrumented program may be than one that was optimised.
const SLOWDOWN: u32 = 30;
/// The time for starting the sanitizer, and for finding the lines of what it reports.
const REPORTING: Duration = Duration::from_secs(10);

/// The instruments of one sandbox.
pub struct Instrumented {
    instruments: Instruments,
    /// These lie beside the built program.
    pub files: Vec<File>,
    path: String,
}

impl Instrumented {
    pub fn new(instruments: Instruments, policy: &Policy) -> Self {
        let path = policy.path();
        let entries = env::split_paths(&path).flat_map(fs::read_dir).flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let files =
            Instruments::files(BTreeSet::from_iter(names.filter(|it| memory::replaces(it))));
        Self { instruments, files, path }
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
}
