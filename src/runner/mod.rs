//! Runs programs under limits and containment. It measures; it never judges.
//!
//! The grader talks to a [`Worker`]: this binary, started again, which contains itself once and then
//! runs one [`Job`] after another. This is the only module with unsafe code.
#![allow(unsafe_code)]

mod area;
mod attached;
mod client;
mod exchange;
mod exposure;
mod job;
pub mod os;
mod policy;
mod signal;
mod spared;
mod spawn;
mod usage;
mod wire;
mod worker;

#[cfg(target_os = "linux")]
#[path = "linux/mod.rs"]
mod platform;
#[cfg(not(target_os = "linux"))]
#[path = "portable.rs"]
mod platform;

pub use area::AREA_PREFIX;
pub use attached::run_attached;
pub use client::{Fault, WORKER_ARGUMENT, Worker};
pub use exchange::{Exchange, Speaker, exchange};
pub use exposure::{Exposure, PREFIX_FOLDERS};
pub use job::{Collect, Ending, Execution, InputEnd, Job, Journal, LOG_NAME, Limit, Terminal};
pub use policy::{Enforced, Level, Policy};
pub use signal::Signal;
pub use worker::serve;
