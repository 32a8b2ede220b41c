//! The students that a gradebook lists.

use super::identity::{Identity, IdentityColumns, column};
use super::layout::{Layout, is_points_possible, participant};
use super::sheet::{CsvFile, Row, Sheet, UNCLOSED};
use crate::intake::download::Lms;

const GROUPS: [&str; 12] = [
    "group",
    "gruppe",
    "groupe",
    "grupo",
    "gruppo",
    "groep",
    "grupp",
    "grupa",
    "grup",
    "skupina",
    "ryhma",
    "группа",
];

/// A gradebook that an LMS exported, with the rows that are students.
pub struct Roster {
    pub sheet: Sheet,
    pub layout: Layout,
    /// The column that takes the grades.
    pub column: usize,
    pub students: Vec<ListedStudent>,
}

/// One student's row in a gradebook.
pub struct ListedStudent {
    /// An index into the sheet's rows.
    pub row: usize,
    pub identity: Identity,
    /// The number that Canvas or Moodle also puts in the names of files.
    pub lms_id: Option<String>,
    /// The index of the entry that is this student's beyond doubt.
    pub entry: Option<usize>,
    /// Whether any entry is, or could be, this student's.
    pub may_have_work: bool,
    /// Why the row's cells may not be under their headings. Nothing is written into such a row.
    pub damage: Option<String>,
}

impl Roster {
    pub fn read(input: &CsvFile, wanted_column: Option<&str>, lms: Lms) -> Result<Self, String> {
        let layout = |rows: &[Row]| Layout::of(&rows[0], &rows[1..], lms);
        let wanted = "a column such as Student, Identifier, Username or Email";
        let sheet = Sheet::read(input, wanted, |rows| layout(rows).is_some())?;
        let layout = Layout::of(&sheet.header, &sheet.rows, lms).unwrap_or(Layout::Plain);
        let naming = IdentityColumns::of(&sheet.header);
        let canvas_id = column(&sheet.header, &["id"]);
        let student = |(index, row): (usize, &Row)| {
            let mut identity = naming.identity(row);
            let lms_id = match layout {
                Layout::Canvas => row.filled(canvas_id),
                Layout::Moodle => Some(participant(row.get(0))?.1),
                _ => None,
            };
            if layout == Layout::Moodle && !naming.uses(0) {
                identity.ids.insert(0, row.get(0).to_owned());
            }
            let is_student = !identity.label().is_empty() && !is_points_possible(row);
            let lms_id = lms_id.map(str::to_owned);
            let damage = match row.is_unclosed() {
                true => Some(sheet.at(row, UNCLOSED)),
                false => (row.is_wider_than(sheet.header.cells.len()))
                    .then(|| sheet.at(row, "the row has more cells than the header")),
            };
            let (entry, may_have_work) = (None, false);
            let student =
                ListedStudent { row: index, identity, lms_id, entry, may_have_work, damage };
            is_student.then_some(student)
        };
        let students: Vec<ListedStudent> =
            sheet.rows.iter().enumerate().filter_map(student).collect();
        let sound = students.iter().filter(|student| student.damage.is_none());
        // Among rows with the LMS's ids, one without is a total or a remark.
        let has_ids = sound.clone().any(|student| student.lms_id.is_some());
        let proper = sound.filter(|student| student.lms_id.is_some() == has_ids);
        let rows: Vec<&Row> = proper.map(|student| &sheet.rows[student.row]).collect();
        if rows.is_empty() {
            let damage = students.into_iter().find_map(|student| student.damage);
            return Err(damage.unwrap_or_else(|| format!("{} lists no students", sheet.name)));
        }
        let column = layout.grade_column(&sheet, &rows, wanted_column)?;
        Ok(Self { sheet, layout, column, students })
    }

    pub fn row(&self, student: &ListedStudent) -> &Row {
        &self.sheet.rows[student.row]
    }

    /// The students whose cells are under their headings. There is at least one.
    pub fn sound(&self) -> impl Iterator<Item = &ListedStudent> {
        self.students.iter().filter(|student| student.damage.is_none())
    }

    /// Each student who has an entry, with the index of that entry.
    pub fn matched(&self) -> impl Iterator<Item = (&ListedStudent, usize)> {
        self.students.iter().filter_map(|student| Some((student, student.entry?)))
    }

    pub fn group_column(&self) -> Option<usize> {
        column(&self.sheet.header, &GROUPS)
    }
}
