//! The column of a gradebook whose text the student gets.

use super::cell::guarded;
use super::grade::Grade;
use super::identity::column;
use super::layout::Layout;
use super::roster::Roster;
use super::worksheet;
use crate::text::visible;

/// Moodle's worksheet has one if comments are turned on, and Blackboard's if it was exported with them.
pub fn column_of(roster: &Roster) -> Option<usize> {
    match roster.layout {
        Layout::Moodle => worksheet::comments_column(roster),
        Layout::Blackboard => {
            let names = ["feedbacktolearner", "feedbacktouser", "feedbacktostudent"];
            // It follows the grade and the staff's own notes, with their format.
            column(&roster.sheet.header, &names)
                .filter(|at| (1..=3).any(|gap| roster.column + gap == *at))
        }
        _ => None,
    }
}

/// `gist` says what became of the program. Both systems read the cell as HTML.
pub fn text(gist: &[String], grade: &Grade) -> String {
    let lines = [gist, &grade.explanations, &grade.marking.lines()].concat();
    let inert = |line: &String| {
        // A sheet with semicolons may be open in a spreadsheet, so those are guarded before they are added.
        guarded(&visible(line)).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
    };
    Vec::from_iter(lines.iter().map(inert)).join("<br>")
}
