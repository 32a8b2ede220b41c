//! The grader's handle on one worker.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::io::{self, BufReader};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use derive_more::Display;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::job::{Execution, Job};
use super::os;
use super::policy::{Enforced, Policy};
use super::wire::{self, Request};
use crate::model::File;

/// The one argument that makes this binary a worker.
pub const WORKER_ARGUMENT: &str = "__worker";

/// A failure of the grader or of the machine, never of the program that was to run.
#[derive(Clone, Debug, Display, Serialize, Deserialize)]
pub struct Fault(pub String);

/// A worker process, and the pipes to it. They are closed before the process is waited for.
pub struct Worker {
    requests: ChildStdin,
    answers: BufReader<ChildStdout>,
    _process: WaitOnDrop,
    pub enforced: Enforced,
    /// Whether its last job may have left a resident process, which any other job would end.
    pub has_resident: bool,
}

impl Worker {
    pub fn start(policy: &Policy) -> Result<Self, Fault> {
        let mut worker = Self::spawn()
            .map_err(|error| Fault(format!("could not start a worker process: {error}")))?;
        worker.enforced = worker.ask(policy)?;
        Ok(worker)
    }

    fn spawn() -> io::Result<Self> {
        // In a group of its own, the worker outlives Ctrl-C and a killed grader. It then sees its
        // pipe close, and ends the program and removes its files.
        let mut process = Command::new(os::own_binary()?)
            .arg0("markwell")
            .args(loader_arguments())
            .arg(WORKER_ARGUMENT)
            .env_clear()
            .current_dir("/")
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let (requests, answers) =
            process.stdin.take().zip(process.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let answers = BufReader::new(answers);
        let (_process, enforced) = (WaitOnDrop(process), Enforced::PLAIN);
        Ok(Self { requests, answers, _process, enforced, has_resident: false })
    }

    pub fn install(&mut self, program: &[File]) -> Result<(), Fault> {
        self.ask(&Request::Install(Cow::Borrowed(program)))
    }

    pub fn run(&mut self, job: &Job) -> Result<Execution, Fault> {
        self.has_resident = job.is_resident;
        self.ask(&Request::Run(Cow::Borrowed(job)))
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &impl Serialize) -> Result<T, Fault> {
        self.send(request).and_then(|()| self.receive())
    }

    pub(super) fn send(&mut self, request: &impl Serialize) -> Result<(), Fault> {
        wire::send(&mut self.requests, request).map_err(silence)
    }

    pub(super) fn receive<T: DeserializeOwned>(&mut self) -> Result<T, Fault> {
        wire::receive::<Result<T, String>>(&mut self.answers).map_err(silence)?.map_err(Fault)
    }

    /// Whether an answer has come that polling would not show.
    pub(super) fn has_unread(&self) -> bool {
        !self.answers.buffer().is_empty()
    }

    /// The pipe that carries its answers, and the one that carries its requests.
    pub(super) fn pipes(&self) -> (BorrowedFd<'_>, BorrowedFd<'_>) {
        (self.answers.get_ref().as_fd(), self.requests.as_fd())
    }
}

fn silence(error: io::Error) -> Fault {
    Fault(format!("a worker process stopped answering ({error})"))
}

/// Started as `ld.so --library-path DIR markwell`, as in a bundle, our executable is the loader, and
/// must be told the same again. The kernel still lists the words that the loader took for itself.
fn loader_arguments() -> Vec<OsString> {
    let line = std::fs::read("/proc/self/cmdline").unwrap_or_default();
    let words: Vec<&[u8]> = line.split(|byte| *byte == 0).collect();
    let taken = (words.len() - 1).saturating_sub(std::env::args_os().len());
    words.iter().skip(1).take(taken).map(|word| OsStr::from_bytes(word).to_owned()).collect()
}

struct WaitOnDrop(Child);

impl Drop for WaitOnDrop {
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}
