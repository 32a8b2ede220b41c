//! What the builds of a whole class share: compilers that stay warm, and the suite's own programs.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::pool::Sandbox;
use crate::lang::WarmBuild;
use crate::model::{Command, File};
use crate::runner::{Ending, Execution, Fault, Job};

/// A compiler that has never answered is given up after this many tries.
const PATIENCE: u32 = 2;
/// A worker keeps only part of a long log, so one that long is left to the usual way.
const MOST_LOG_BYTES: usize = 32 * 1024;

/// The warm compilers of a class, and the builds that need not be repeated.
#[derive(Default)]
pub struct SharedBuilds {
    compilers: Mutex<Vec<Arc<Compiler>>>,
    built: Mutex<Vec<(Command, Vec<File>, Execution)>>,
}

/// A compiler that stays. It is contained like any build, is given one submission's files at a
/// time, and never runs a program.
struct Compiler {
    start: Command,
    readable: Vec<PathBuf>,
    sandbox: Sandbox,
    has_answered: AtomicBool,
    misses: AtomicU32,
}

impl SharedBuilds {
    /// Calls `build` only if `job` has not succeeded before.
    pub fn build_once(
        &self,
        job: &Job,
        build: impl FnOnce() -> Result<Execution, Fault>,
    ) -> Result<Execution, Fault> {
        let mut built = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((.., earlier)) =
            built.iter().find(|each| (&each.0, &each.1) == (&job.command, &job.files))
        {
            return Ok(earlier.clone());
        }
        let execution = build()?;
        if execution.succeeded() {
            built.push((job.command.clone(), job.files.clone(), execution.clone()));
        }
        Ok(execution)
    }

    /// Builds in a warm compiler, or gives `None` if `cold` must be run as it is.
    /// `lang/java/Compiler.java` is the other side of this protocol.
    pub fn build_warm(
        &self,
        warm: &WarmBuild,
        cold: &Job,
        readable: &[PathBuf],
        open: impl FnOnce() -> Result<Sandbox, Fault>,
    ) -> Option<Execution> {
        let compiler = self.compiler(warm, readable, open).ok()?;
        if !compiler.has_answered.load(Ordering::Relaxed)
            && compiler.misses.load(Ordering::Relaxed) >= PATIENCE
        {
            return None;
        }
        let number = |value: usize| (value as u32).to_be_bytes();
        let mut stdin = number(warm.arguments.len()).to_vec();
        for word in &warm.arguments {
            stdin.extend(number(word.len()).into_iter().chain(word.bytes()));
        }
        let job = Job { command: warm.start.clone(), stdin, is_resident: true, ..cold.clone() };
        let answer = compiler.sandbox.run(&job).ok().filter(Execution::succeeded);
        let Some(([status @ (0 | 1), log @ ..], execution)) =
            answer.as_ref().map(|each| (&each.stdout[..], each))
        else {
            compiler.misses.fetch_add(1, Ordering::Relaxed);
            return None;
        };
        compiler.has_answered.store(true, Ordering::Relaxed);
        (log.len() <= MOST_LOG_BYTES).then(|| Execution {
            stderr: log.to_vec(),
            files: execution.files.clone(),
            hindrance: execution.hindrance.clone(),
            ..Execution::without_output(Ending::Exited((*status).into()))
        })
    }

    fn compiler(
        &self,
        warm: &WarmBuild,
        readable: &[PathBuf],
        open: impl FnOnce() -> Result<Sandbox, Fault>,
    ) -> Result<Arc<Compiler>, Fault> {
        let mut compilers = self.compilers.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) =
            compilers.iter().find(|each| each.start == warm.start && each.readable == readable)
        {
            return Ok(known.clone());
        }
        let mut sandbox = open()?;
        sandbox.install(vec![warm.source.clone()])?;
        let (start, readable) = (warm.start.clone(), readable.to_vec());
        let (has_answered, misses) = Default::default();
        let compiler = Arc::new(Compiler { start, readable, sandbox, has_answered, misses });
        compilers.push(compiler.clone());
        Ok(compiler)
    }
}
