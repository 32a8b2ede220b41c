//! `markwell grade` and `markwell merge`, through the real binary.

mod course;
mod folders;
mod format_1;
mod grading;
mod interruptions;
mod java;
#[allow(dead_code)]
#[path = "../cli/project.rs"]
mod project;
mod regrades;
mod shards;
mod slurm;
mod stored;
