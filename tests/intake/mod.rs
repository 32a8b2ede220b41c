//! From what students hand in to the grades in an LMS's gradebook.

mod adjustments;
mod archives;
mod assumptions;
mod course;
mod doubts;
mod downloads;
mod git;
mod gradebooks;
mod lateness;
mod other_systems;
mod repairs;
mod worksheets;
