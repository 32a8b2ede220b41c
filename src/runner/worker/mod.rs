//! The worker process: it contains itself, then serves the grader until its pipe closes.

mod capture;
mod feeder;
mod fork_server;
mod hindrance;
mod inherited;
mod laps;
mod monitor;
mod pace;
mod process;
mod reap;
mod relay;
mod run;
mod terminal;

use std::fs;
use std::io::{self, BufReader};
use std::os::fd::AsFd;

use super::platform::Containment;
use super::policy::Policy;
use super::wire::{self, Event, Request};
use hindrance::Ceilings;
use run::Runner;

/// Turns an error into its sentence, which can be sent.
fn sendable<T>(result: io::Result<T>) -> Result<T, String> {
    result.map_err(|error| error.to_string())
}

/// Ends with an error when the grader has gone, which is the usual way.
pub fn serve() -> io::Result<()> {
    inherited::close_descriptors();
    let mut requests = BufReader::new(fs::File::from(io::stdin().as_fd().try_clone_to_owned()?));
    let mut answers = fs::File::from(io::stdout().as_fd().try_clone_to_owned()?);
    let policy: Policy = wire::receive(&mut requests)?;
    let runner = sendable(
        inherited::reset()
            .map(|()| Ceilings::read())
            .and_then(|ceilings| Runner::new(Containment::enter(&policy)?, &policy, ceilings)),
    );
    wire::send(&mut answers, &runner.as_ref().map(|runner| runner.containment.enforced))?;
    let Ok(mut runner) = runner else { return Ok(()) };
    loop {
        match wire::receive(&mut requests)? {
            Request::Install(files) => wire::send(&mut answers, &sendable(runner.install(&files)))?,
            Request::Run(job) => wire::send(&mut answers, &sendable(runner.run(&job, false)))?,
            Request::Converse(job) => {
                wire::send(&mut answers, &sendable(runner.run(&job, true).map(Event::Ended)))?
            }
            // The job that they were meant for has ended.
            Request::Feed(_) | Request::EndInput | Request::Stop => {}
        }
    }
}
