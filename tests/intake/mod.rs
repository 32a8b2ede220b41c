//! From what students hand in to the grades in an LMS's gradebook.

mod adjustments;
mod archives;
mod course;
mod doubts;
mod downloads;
mod gradebooks;
mod lateness;
mod repairs;
mod worksheets;
