//! An autograder that contains students' programs and explains their mistakes.
//!
//! markwell is used as a command; see its README. This library is that command, and has one entry point.

mod atomic;
mod audit;
mod bless;
mod build;
mod bundle;
mod class;
mod cli;
mod compare;
mod explain;
mod fuzz;
mod games;
mod grade;
mod gradebook;
mod import;
mod intake;
mod judge;
mod lang;
mod marking;
mod model;
mod parallel;
mod project;
mod record;
mod report;
mod rng;
mod rules;
mod runner;
mod sandbox;
mod scaffold;
#[cfg(test)]
mod seeded;
mod stop;
mod suite;
mod text;
mod toolchain;

/// Runs the `markwell` command on this process's arguments, and returns its exit code.
///
/// Call it first thing in `main`: markwell starts its workers by running the current executable again.
pub fn run() -> std::process::ExitCode {
    cli::run()
}
