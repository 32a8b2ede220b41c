//! `markwell grade` and `markwell merge`, through the real binary.

mod course;
mod folders;
mod format_1;
mod grading;
mod interruptions;
mod java;
mod random_edits;
mod regrades;
mod shards;
mod slurm;
mod stored;
mod zeros;
