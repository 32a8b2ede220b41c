//! Further runs that find out why a program is wrong: the line of a crash, the mistake by name, the
//! smallest input that shows it, and its first wrong step. They never change a verdict, and never
//! see a hidden case.

mod calls;
mod describe;
mod fresh;
mod inquiry;
mod known;
mod literals;
mod naming;
mod observations;
mod oracle;
mod refereed;
mod rerun;
mod search;
mod shrink;
mod suspects;
mod trimming;
mod varying;

pub use describe::diagnose;
pub use inquiry::{Findings, Inquiry};
pub use known::Prediction;
pub use oracle::Oracle;
pub use rerun::{rerun, rerun_tests};
pub use shrink::{Shrinker, script_of};
pub use suspects::Subject;
