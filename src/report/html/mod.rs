//! Pages for a browser. Each is one file, and fetches nothing.
//!
//! The markup is in `templates`, and the styles and the script are in `assets`.

mod document;
mod overview;
mod student;

pub use overview::{CaseHeading, Notice, Overview, Row, Summary};
pub use student::Student;

use super::view::View;

/// `--format html`.
pub fn render(view: &View) -> String {
    student::page(view, None)
}

/// The feedback that one student of a class is given.
pub fn student_page(view: &View, student: &Student) -> String {
    student::page(view, Some(student))
}

/// A class's `index.html`.
pub fn overview_page(overview: &Overview) -> String {
    overview::page(overview)
}
