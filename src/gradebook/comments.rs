//! The column of a gradebook whose text the student gets.

use super::cell::cell;
use super::grade::Grade;
use super::identity::column;
use super::layout::Layout;
use super::roster::Roster;
use super::worksheet;

/// It ends each comment, so that one in a later export can be told from a person's.
const SIGNATURE: &str = "(Written by markwell)";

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

/// Whether writing in a cell would lose nobody's words.
pub fn is_free(cell: &str) -> bool {
    cell.is_empty() || cell.ends_with(SIGNATURE)
}

/// `gist` says what became of the program. Both systems read the cell as HTML.
pub fn text(gist: &[String], grade: &Grade) -> String {
    let lines =
        [gist, &grade.explanations, &grade.marking.lines(), &[SIGNATURE.to_owned()]].concat();
    let inert =
        |line: &String| cell(line).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    Vec::from_iter(lines.iter().map(inert)).join("<br>")
}
