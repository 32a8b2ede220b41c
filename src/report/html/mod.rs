//! Pages for a browser. Each is one file, and fetches nothing.
//!
//! The markup is in `templates`, and the styles and the script are in `assets`.

mod document;
mod overview;
mod student;

pub use overview::{Notice, Overview, Row, Summary, Zeros, page as overview_page};
pub use student::{Student, page as student_page};
