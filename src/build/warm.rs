//! Runs a job in a JVM that stays warm, or in a fork of an interpreter that has already started.
//! `lang/java/Host.java` is the other side of the JVM's protocol.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use crate::lang::{Recipe, WarmHost};
use crate::model::{ByteSize, Command, Limits};
use crate::runner::{Ending, Execution, Fault, InputEnd, Job, Limit, Terminal};
use crate::sandbox::Sandbox;

const EXITED: u8 = 0;
const WANTS_MORE: u8 = 1;
const NEVER_WARM: u8 = 4;

/// The host keeps output in the heap that it shares with the program.
const MOST_OUTPUT: u64 = ByteSize::mib(2);
/// The host's parked threads, one for each run that did not return from `main`.
const PARKED_THREADS: u64 = 400;
/// After this many runs in a row had to be repeated cold, trying warm only wastes time.
const PATIENCE: u32 = 3;
/// How many times slower a run may be in a new JVM, which has compiled nothing yet.
const MOST_SLOWDOWN: u32 = 25;
/// How far the time of a process that is still running can be measured too low.
const UNMEASURED: Duration = Duration::from_millis(20);

/// A program's warm runtime, and how well using it has gone.
pub struct Warm {
    runtime: Runtime,
    /// How many runs in a row had to be repeated cold.
    misses: AtomicU32,
}

enum Runtime {
    Host(WarmHost),
    ForkServer(fn(&Command) -> Option<Command>),
}

impl Warm {
    pub fn of(recipe: &Recipe) -> Option<Self> {
        let host = recipe.host.clone().map(Runtime::Host);
        let runtime = host.or(recipe.fork_server.map(Runtime::ForkServer))?;
        Some(Self { runtime, misses: AtomicU32::new(0) })
    }

    /// Leaves every further run to a new runtime.
    pub fn give_up(&self) {
        self.misses.store(PATIENCE, Ordering::Relaxed);
    }

    pub fn is_given_up(&self) -> bool {
        self.misses.load(Ordering::Relaxed) >= PATIENCE
    }

    /// Runs a job warm, or gives `None` if `cold` must be run as it is.
    pub fn run(
        &self,
        sandbox: &Sandbox,
        cold: &Job,
        arguments: &[String],
    ) -> Result<Option<Execution>, Fault> {
        if self.is_given_up() {
            return Ok(None);
        }
        let execution = match &self.runtime {
            Runtime::ForkServer(server) => {
                let job = Job { fork_server: server(&cold.command), ..cold.clone() };
                Some(sandbox.run(&job)?).filter(|it| !it.is_close_call)
            }
            Runtime::Host(_) if cold.terminal != Terminal::None => return Ok(None),
            Runtime::Host(host) => {
                let execution = sandbox.run(&job_for(host, cold, arguments))?;
                let execution = Execution { was_warm: true, ..execution };
                // A refereed game is random, and one more try could miss the endless loop that this
                // one found. As a failure, it gets several.
                if cold.input_end == InputEnd::Waits
                    && execution.ending == Ending::Exceeded(Limit::Time)
                {
                    self.count(false);
                    let (stdout, stderr) = Default::default();
                    return Ok(Some(Execution { stdout, stderr, ..execution }));
                }
                if execution.succeeded() && execution.stdout.first() == Some(&NEVER_WARM) {
                    self.give_up();
                }
                unpack(execution, cold.limits.time)
            }
        };
        self.count(execution.is_some());
        Ok(execution)
    }

    /// Takes note of whether a run could be used, or must be repeated cold.
    fn count(&self, is_used: bool) {
        let counted =
            |misses: u32| (misses < PATIENCE).then_some(if is_used { 0 } else { misses + 1 });
        let _ = self.misses.fetch_update(Ordering::Relaxed, Ordering::Relaxed, counted);
    }
}

fn job_for(host: &WarmHost, cold: &Job, arguments: &[String]) -> Job {
    let (time, wall) = (cold.limits.time / 2, cold.limits.wall / 2);
    let processes = cold.limits.processes + PARKED_THREADS;
    let limits = Limits { time, wall, output: 4 * MOST_OUTPUT, processes, ..cold.limits };
    let mut command = cold.command.clone();
    let words = [(host.flags)(&cold.limits), host.words.clone()].concat();
    command.words.splice(command.words.len() - arguments.len() - 1.., words);
    let (files, collect) = (cold.files.clone(), cold.collect.clone());
    let stdin = request(cold, arguments);
    Job { stdin, files, collect, is_resident: true, ..Job::new(command, limits) }
}

fn request(job: &Job, arguments: &[String]) -> Vec<u8> {
    let number = |value: usize| (value as u32).to_be_bytes();
    let mut request = vec![u8::from(job.by_line), u8::from(job.input_end == InputEnd::Waits)];
    request.extend(number(job.limits.output.min(MOST_OUTPUT) as usize));
    request.extend(number(arguments.len()));
    for bytes in arguments.iter().map(String::as_bytes).chain([job.stdin.as_slice()]) {
        request.extend(number(bytes.len()));
        request.extend(bytes);
    }
    request
}

/// The run that a reply stands for, if a new JVM would surely have finished it within `time`.
fn unpack(execution: Execution, time: Duration) -> Option<Execution> {
    let ([ending, status, milliseconds @ ..], mut rest) =
        execution.stdout.split_first_chunk::<6>()?;
    // Both measures are too high: one by any wait for a core, and one by the JVM's own compiling.
    let elapsed = Duration::from_millis(u32::from_be_bytes(*milliseconds).into());
    if elapsed.min(execution.cpu_time + UNMEASURED) * MOST_SLOWDOWN > time {
        return None;
    }
    let ending = match *ending {
        _ if !execution.succeeded() => return None,
        EXITED => Ending::Exited((*status).into()),
        WANTS_MORE => Ending::WantsMoreInput,
        _ => return None,
    };
    let mut part = || {
        let (length, after) = rest.split_first_chunk()?;
        let (part, after) = after.split_at_checked(u32::from_be_bytes(*length) as usize)?;
        rest = after;
        Some(part.to_vec())
    };
    let marks =
        part()?.as_chunks().0.iter().map(|mark| u32::from_be_bytes(*mark) as usize).collect();
    let (stdout, stderr) = (part()?, part()?);
    Some(Execution { ending, marks, stdout, stderr, ..execution })
}
