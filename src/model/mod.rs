//! The small checked types that every layer shares.

mod command;
pub mod figure;
mod file;
mod limits;
mod points;
mod rel_path;
mod verdict;

pub use command::{Command, PROGRAM_FOLDER, TEMP_FOLDER};
pub use figure::Figure;
pub use file::{File, Shape};
pub use limits::{ByteSize, Limits, TimeSpan};
pub use points::Points;
pub use rel_path::RelPath;
pub use verdict::Verdict;
