//! Chooses a level of containment, and keeps the workers that run one program at it.

mod shared_builds;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crate::intake::Submission;
use crate::model::{File, Limits};
use crate::runner::{Ending, Enforced, Execution, Exposure, Fault, Job, Level, Policy, Worker};
use crate::suite::Suite;
use crate::toolchain::{Host, Toolchain};
use shared_builds::SharedBuilds;

/// The machine, as one command uses it.
pub struct Site {
    pub host: Host,
    /// `None` takes the best level that works.
    wanted: Option<Level>,
    disk: u64,
    /// What the first worker reached, and why it reached no better level.
    reached: Arc<OnceLock<(Enforced, Vec<String>)>>,
    shared_builds: Arc<SharedBuilds>,
    is_one_of_many: bool,
}

impl Site {
    pub fn new(host: Host, wanted: Option<Level>) -> Self {
        Self {
            host,
            wanted,
            disk: 2 * Limits::BUILD.disk,
            reached: Arc::default(),
            shared_builds: Arc::default(),
            is_one_of_many: false,
        }
    }

    /// The same machine, with a list of its own of the tools that are asked for.
    pub fn for_one_of_many(&self) -> Self {
        let host = Host { lookups: self.host.lookups.counted_afresh(), ..self.host.clone() };
        Self {
            host,
            wanted: self.wanted,
            disk: self.disk,
            reached: self.reached.clone(),
            shared_builds: self.shared_builds.clone(),
            is_one_of_many: true,
        }
    }

    /// Only many submissions repay what it keeps.
    pub(super) fn shared_builds(&self) -> Option<&SharedBuilds> {
        self.is_one_of_many.then_some(&self.shared_builds)
    }

    /// Keeps the suite from every program, and makes room for its cases.
    pub fn for_suite(mut self, suite: &Suite) -> Self {
        self.host.private.extend(suite.private.iter().cloned());
        let inputs = |files: &[File]| files.iter().map(|file| file.bytes.len() as u64).sum::<u64>();
        self.disk += suite
            .cases
            .iter()
            .map(|case| {
                case.runs.iter().map(|run| case.limits.disk + inputs(&run.input_files)).sum::<u64>()
            })
            .max()
            .unwrap_or(0);
        self
    }

    /// Keeps the folder that holds a submission from every program, since others may lie there too.
    pub fn for_submission(mut self, submission: &Submission) -> Self {
        // A file may be one student's in a folder per student.
        let levels = if submission.is_folder { 2 } else { 3 };
        self.host.private.extend(submission.path.ancestors().take(levels).map(PathBuf::from));
        self
    }

    pub fn enforced(&self) -> Option<Enforced> {
        self.reached.get().map(|(enforced, _)| *enforced)
    }

    /// Why each better level was passed over.
    pub fn shortfalls(&self) -> &[String] {
        self.reached.get().map_or(&[], |(_, reasons)| reasons)
    }

    pub fn open(&self, toolchains: &[Toolchain], readable: &[PathBuf]) -> Result<Sandbox, Fault> {
        let paths: Vec<PathBuf> = toolchains
            .iter()
            .flat_map(|toolchain| &toolchain.paths)
            .chain(readable)
            .cloned()
            .collect();
        let mut policy = Policy {
            level: Level::Full,
            exposure: Exposure::new(&paths, &self.host.private),
            search_path: toolchains
                .iter()
                .filter_map(|toolchain| Some(toolchain.program.parent()?.to_owned()))
                .collect(),
            library_path: self
                .host
                .library_path
                .iter()
                .filter(|folder| paths.iter().any(|path| folder.starts_with(path)))
                .cloned()
                .collect(),
            temp_folder: self.host.temp_folder.clone(),
            disk: self.disk,
        };
        let settled = self.enforced().map(|enforced| enforced.level).or(self.wanted);
        let mut reasons = Vec::new();
        for level in
            Level::BEST_FIRST.into_iter().filter(|level| settled.is_none_or(|only| only == *level))
        {
            policy.level = level;
            match Worker::start(&policy) {
                Ok(worker) => {
                    self.reached.get_or_init(|| (worker.enforced, reasons));
                    return Ok(Sandbox {
                        policy,
                        program: Vec::new(),
                        idle: Mutex::new(vec![worker]),
                    });
                }
                Err(fault) => {
                    reasons.push(format!("{} containment is not available: {fault}", level.name()))
                }
            }
        }
        Err(Fault(reasons.join("; ")))
    }
}

/// Starts a worker for each thread that runs jobs at the same time.
pub struct Sandbox {
    policy: Policy,
    program: Vec<File>,
    idle: Mutex<Vec<Worker>>,
}

impl Sandbox {
    fn idle(&self) -> MutexGuard<'_, Vec<Worker>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn program(&self) -> &[File] {
        &self.program
    }

    pub fn install(&mut self, program: Vec<File>) -> Result<(), Fault> {
        self.program = program;
        self.idle().iter_mut().try_for_each(|worker| worker.install(&self.program))
    }

    /// A fault, or a kill that came from outside, may not recur, so either gets a second try.
    pub fn run(&self, job: &Job) -> Result<Execution, Fault> {
        let first = self
            .run_once(job)
            .ok()
            .filter(|execution| execution.ending != Ending::Signalled(libc::SIGKILL));
        first.map_or_else(|| self.run_once(job), Ok)
    }

    fn run_once(&self, job: &Job) -> Result<Execution, Fault> {
        self.with_worker(|worker| worker.run(job))
    }

    /// A worker that has failed is not used again.
    pub fn with_worker<T>(
        &self,
        task: impl FnOnce(&mut Worker) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let waiting = self.idle().pop();
        let mut worker = match waiting {
            Some(worker) => worker,
            None => {
                let mut worker = Worker::start(&self.policy)?;
                worker.install(&self.program)?;
                worker
            }
        };
        let outcome = task(&mut worker)?;
        self.idle().push(worker);
        Ok(outcome)
    }
}
