//! Whose gradebook a table is, and which of its columns takes the grades.

use regex::regex;

use super::identity::{IdentityColumns, column, words};
use super::sheet::{Row, Sheet, number};
use crate::intake::download::Lms;
use crate::text::listed;

const MOODLE_GRADES: [&str; 8] =
    ["grade", "bewertung", "note", "calificacion", "nota", "valutazione", "cijfer", "ocena"];

/// The LMS that exported a gradebook, as its headings show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Canvas,
    /// The offline grading worksheet.
    Moodle,
    Blackboard,
    Brightspace,
    /// Any other list of students.
    Plain,
}

/// `("Participant", "17")`. The word is in the user's language, and not always followed by a space.
pub fn participant(identifier: &str) -> Option<(&str, &str)> {
    let (word, number) = identifier.split_at(identifier.find(|c: char| c.is_ascii_digit())?);
    (word.contains(char::is_alphabetic) && number.parse::<u64>().is_ok()).then_some((word, number))
}

impl Layout {
    /// Gives `None` if the row is not a gradebook's header.
    pub fn of(header: &Row, rows: &[Row], lms: Lms) -> Option<Self> {
        let has = |name: &str| column(header, &[name]).is_some();
        let word = |row: &Row| participant(row.get(0)).map(|(word, _)| word.to_owned());
        let first = rows.iter().find_map(word);
        let listed = rows.iter().filter(|row| first.is_some() && word(row) == first).count();
        // Someone may have added a row, and a student's text may have broken one into several.
        let is_edited = has("maximumgrade")
            || lms == Lms::Moodle && header.cells.len() > 7 && listed * 2 > rows.len();
        let lists_participants = listed > 0 && (listed == rows.len() || is_edited);
        let is_worksheet = has("identifier") || (lms == Lms::Moodle && header.cells.len() > 4);
        let has_grades = |layout: Self| header.cells.iter().any(|cell| layout.takes_grades(cell));
        Some(match () {
            () if lists_participants && is_worksheet => Self::Moodle,
            () if has("student") && has("id") && has("section") => Self::Canvas,
            // An export can also have the first and last names apart.
            () if has("lastname") && has("id") && has("section") && has_grades(Self::Canvas) => {
                Self::Canvas
            }
            () if !IdentityColumns::is_in(header) => return None,
            () if has("orgdefinedid") || has("endoflineindicator") => Self::Brightspace,
            () if has_grades(Self::Blackboard) => Self::Blackboard,
            () if has_grades(Self::Brightspace) => Self::Brightspace,
            () => Self::Plain,
        })
    }

    fn takes_grades(self, heading: &str) -> bool {
        let ends_in_number = |start: char, end: &str| {
            let number = heading.strip_suffix(end).and_then(|rest| rest.rsplit_once(start));
            number.is_some_and(|(_, number)| number.parse::<u64>().is_ok())
        };
        let lower = heading.to_lowercase();
        match self {
            Self::Canvas => ends_in_number('(', ")"),
            Self::Moodle => MOODLE_GRADES.contains(&&*words(heading).concat()),
            // The maximum of a calculated total reads `up to 100`.
            Self::Blackboard => ends_in_number('|', "") && !lower.contains(": up to"),
            Self::Brightspace => lower.contains(" points grade"),
            Self::Plain => !heading.is_empty(),
        }
    }

    /// Whether a cell holds something that a new grade would destroy.
    fn holds_grade(self, cell: &str) -> bool {
        // Blackboard says "Needs Grading" or "In Progress", in the user's language.
        let is_state =
            self == Self::Blackboard && cell.contains(' ') && !cell.contains(char::is_numeric);
        !is_state
            && !is_excused(cell)
            && !["", "-", "n/a", "na", "nan"].contains(&&*cell.to_lowercase())
    }

    /// The assignment's title in a heading, without what the LMS adds.
    fn title(self, heading: &str) -> &str {
        let end = match self {
            Self::Canvas if self.takes_grades(heading) => heading.rfind('('),
            Self::Blackboard => heading.rfind('[').or(heading.rfind('|')),
            Self::Brightspace => heading.to_ascii_lowercase().rfind(" points grade"),
            _ => None,
        };
        heading[..end.unwrap_or(heading.len())].trim()
    }

    /// Finds the column for the grades. It never guesses, since that could overwrite other grades.
    pub fn grade_column(
        self,
        sheet: &Sheet,
        students: &[&Row],
        wanted: Option<&str>,
    ) -> Result<usize, String> {
        let (header, naming) = (&sheet.header, IdentityColumns::of(&sheet.header));
        let open = || (0..header.cells.len()).filter(|at| !naming.uses(*at));
        let mut usual: Vec<usize> =
            open().filter(|at| self.takes_grades(header.get(*at))).collect();
        if self == Self::Moodle && usual.is_empty() {
            // In any language, the grade is followed by a maximum that is the same for everyone.
            let is_maximum = |at: usize| {
                let first = students[0].get(at);
                regex!(r"^[0-9]+[.,][0-9]+$").is_match(first)
                    && students.iter().all(|row| row.get(at) == first)
            };
            usual = open().filter(|at| is_maximum(at + 1)).collect();
        }
        let (name, add_one) =
            (&sheet.name, "add one in the LMS and export it again, or name one with --column");
        let refuse = |problem: String, columns: &[usize]| {
            let titles = columns.iter().take(30).map(|at| format!("\"{}\"", header.get(*at)));
            Err(match columns {
                [] => format!("{problem} {add_one}"),
                _ => format!("{problem} give --column with {}", listed(titles, "or")),
            })
        };
        let Some(wanted) = wanted else {
            let is_empty = |at: usize| students.iter().all(|row| !self.holds_grade(row.get(at)));
            let problem = match usual[..] {
                [only] if self == Self::Moodle || is_empty(only) => return Ok(only),
                [_] => format!("{name} already has grades; to fill that column all the same,"),
                [] => format!("{name} has no column for grades;"),
                _ => format!("which column of {name} is to be filled? To say,"),
            };
            return refuse(problem, &usual);
        };
        let folded =
            |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        let is_wanted =
            |heading: &str| [heading, self.title(heading)].map(folded).contains(&folded(wanted));
        match open().filter(|at| is_wanted(header.get(*at))).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [] => refuse(format!("{name} has no column \"{wanted}\";"), &usual),
            ref several => refuse(format!("{name} has several columns \"{wanted}\";"), several),
        }
    }

    /// The most that `row` can get in `grades`, from a cell or a heading, with its decimal mark.
    pub fn maximum(self, sheet: &Sheet, row: &Row, grades: usize) -> Option<String> {
        let heading = sheet.header.get(grades);
        let after = |at: usize| {
            let rest = heading[at..].split_once(':')?.1.trim_start();
            rest.split([' ', ']', '>']).next()
        };
        let own_column = column(&sheet.header, &["maximumgrade"]);
        let possible = || sheet.rows.iter().take(3).find(|row| is_points_possible(row));
        let found = match self {
            Self::Canvas => Some(possible()?.get(grades)),
            // In any language, it follows the grade.
            Self::Moodle => row.filled(own_column.or(Some(grades + 1))),
            Self::Blackboard => after(heading.rfind('[')?),
            Self::Brightspace => after(heading.to_ascii_lowercase().rfind("maxpoints")?),
            // An export that has been edited may no longer be recognised, yet keep its maximum.
            Self::Plain => row.filled(own_column).or_else(|| Some(possible()?.get(grades))),
        };
        // Each LMS settles what `1,000` means: Moodle never groups digits, and headings do.
        let plain = |text: &str| match self {
            Self::Moodle if regex!(r"^[0-9]+,[0-9]{3}$").is_match(text) => format!("{text}0"),
            Self::Blackboard | Self::Brightspace
                if regex!(r"^[1-9][0-9]{0,2}(,[0-9]{3}|\.000)+$").is_match(text) =>
            {
                text.replace([',', '.'], "")
            }
            _ => text.to_owned(),
        };
        found.map(plain).filter(|text| number(text).is_some())
    }
}

pub fn is_excused(cell: &str) -> bool {
    ["ex", "excused", "exempt"].contains(&&*cell.to_lowercase())
}

pub fn is_points_possible(row: &Row) -> bool {
    column(row, &["pointspossible"]).is_some()
}
