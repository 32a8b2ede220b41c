//! From scores to grades: lateness, adjustments, and the files that an LMS takes.

mod adjustments;
mod cell;
mod extensions;
mod fill;
mod identity;
mod lateness;
mod layout;
mod matching;
mod people;
mod roster;
mod sheet;
mod terms;

pub use cell::{cell, dolos_info};
pub use fill::Filled;
pub use sheet::CsvFile;
pub use terms::{Grade, Sources, Terms};
