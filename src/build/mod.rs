//! Turns a project into a [`Program`], or says whose fault it is that it cannot.

mod builder;
mod calls;
mod case_commands;
mod classes;
mod commands;
mod error;
mod harness;
mod known_calls;
mod log;
mod program;
mod programs;
mod trial;
mod unit_tests;
mod warm;

pub use builder::{Builder, runnable};
pub use commands::{first_missing_script, missing_script};
pub use error::BuildError;
pub use harness::{Tried, near_name};
pub use log::{explain_errors, first_error, tool_not_found};
pub use program::{Probed, Program};
pub use programs::Programs;
pub use trial::{Trial, replace};
