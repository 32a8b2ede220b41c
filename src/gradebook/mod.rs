//! From scores to grades: marks, lateness, adjustments, and the files that an LMS takes.

mod adjustments;
mod cell;
mod comments;
mod commits;
mod extensions;
mod fill;
mod folder_names;
mod grade;
mod identity;
mod lateness;
mod layout;
pub mod marks;
mod matching;
mod people;
mod roster;
mod sheet;
mod terms;
mod worksheet;

pub use cell::{cell, dolos_info};
pub use fill::{Filled, Returned};
pub use grade::{Grade, Work};
pub use sheet::CsvFile;
pub use terms::{Sources, Terms};
