//! From scores to grades: lateness, adjustments, and the files that an LMS takes.

mod adjustments;
mod cell;
mod extensions;
mod fill;
mod grade;
mod identity;
mod lateness;
mod layout;
mod matching;
mod people;
mod roster;
mod sheet;
mod terms;
mod worksheet;

pub use cell::{cell, dolos_info};
pub use fill::Filled;
pub use grade::Grade;
pub use sheet::CsvFile;
pub use terms::{Sources, Terms};
