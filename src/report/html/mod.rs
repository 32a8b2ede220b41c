//! Pages for a browser. Each is one file, and fetches nothing.
//!
//! The markup is in `templates`, and the styles and the script are in `assets`.

mod document;
mod listing;
pub mod marking;
mod overview;
mod student;

pub use listing::line_of;
pub use overview::{Group, Notice, Overview, Row, Summary, Zeros, page as overview_page};
pub use student::page as student_page;
