//! One marker's file: reading it as a spreadsheet saved it, and writing it again with changes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Finder;
use super::mark::{Mark, SCORE, check_together};
use crate::gradebook::cell::{guarded, unguarded};
use crate::gradebook::identity::{column, columns};
use crate::gradebook::people::Lookup;
use crate::gradebook::sheet::{CsvFile, Row, Sheet, delta, number};
use crate::model::Criterion;
use crate::text::near_name;

const HEADINGS: [&str; 8] =
    ["student", "criterion", "item", "points", "file", "line", "comment", "code"];

/// The rows of one marker.
pub struct MarksFile {
    pub marker: String,
    /// Sentences about rows that count for nothing.
    pub warnings: Vec<String>,
    pub(super) input: CsvFile,
    sheet: Sheet,
    /// By the keys of the entries, each mark with the index of its row in the sheet.
    marks: BTreeMap<String, Vec<(usize, Mark)>>,
}

/// A change to one marker's rows about one student. It leaves the other rows alone, so two tabs
/// never undo each other.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Edit {
    /// The key of the student's entry.
    pub student: String,
    pub remove: Vec<Mark>,
    pub add: Vec<Mark>,
}

impl MarksFile {
    pub(super) fn read(
        input: CsvFile,
        rubric: &[Criterion],
        find: Finder<'_, '_>,
    ) -> Result<Self, String> {
        let sheet = sheet_of(&input)?;
        let places = HEADINGS.map(|heading| column(&sheet.header, &[heading]));
        let (mut marks, mut warnings) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for (index, row) in sheet.rows.iter().enumerate() {
            let at = |message: String| sheet.at(row, message);
            let [student, cells @ ..] = places.map(|it| unguarded(row.filled(it).unwrap_or("")));
            let mark = parse(cells).and_then(|mark| mark.checked(rubric)).map_err(at)?;
            let (is_from_page, is_blank) = (!mark.code.is_empty(), mark == Mark::default());
            if is_blank && student.is_empty() {
                continue;
            }
            match find(&student, is_from_page).map_err(at)? {
                // Its student was in the class when the page wrote it.
                Lookup::Unknown(why) if !is_from_page => return Err(at(why)),
                _ if is_blank => {}
                Lookup::Author(entry) => {
                    marks.entry(entry.key.clone()).or_default().push((index, mark))
                }
                Lookup::Absent(why) | Lookup::Unknown(why) => {
                    warnings.push(at(format!("{why}, so the row has no effect.")));
                }
            }
        }
        for rows in marks.values() {
            check_together(rows, rubric).map_err(|(row, why)| sheet.at(&sheet.rows[*row], why))?;
        }
        let marker =
            Path::new(&input.name).file_stem().unwrap_or_default().to_string_lossy().into();
        Ok(Self { marker, warnings, input, sheet, marks })
    }

    /// The file of a marker who has none yet.
    pub fn empty(name: &str) -> Result<Self, String> {
        let input = CsvFile { name: name.to_owned(), bytes: Vec::new() };
        Self::read(input, &[], &mut |student, _| Err(student.to_owned()))
    }

    pub fn name(&self) -> &str {
        &self.input.name
    }

    /// The keys of the entries that it has rows about.
    pub fn students(&self) -> impl Iterator<Item = &str> {
        self.marks.keys().map(String::as_str)
    }

    pub fn marks(&self, key: &str) -> impl Iterator<Item = &Mark> {
        self.marks.get(key).into_iter().flatten().map(|(_, mark)| mark)
    }

    /// The file after `edits`, which are about different students, and the edits that undo them.
    pub fn edited(
        &self,
        edits: &[Edit],
        rubric: &[Criterion],
    ) -> Result<(Vec<u8>, Vec<Edit>), String> {
        let (mut removed, mut added, mut undo) = (BTreeSet::new(), Vec::new(), Vec::new());
        for Edit { student, remove, add } in edits {
            let mut rows = self.marks.get(student).cloned().unwrap_or_default();
            let mut inverse = Edit { student: student.clone(), ..Edit::default() };
            let sets_score = add.iter().any(|mark| mark.criterion == SCORE);
            let goes = |it: &Mark| remove.contains(it) || (sets_score && it.criterion == SCORE);
            for (index, mark) in rows.extract_if(.., |(_, mark)| goes(mark)) {
                removed.insert(index);
                inverse.add.push(mark);
            }
            // Rows that are put back were there together before, so only the others can be repeated.
            let staying = rows.len();
            for mark in add {
                let mark = mark.clone().checked(rubric)?;
                if rows[..staying].iter().all(|(_, other)| !mark.repeats(other)) {
                    added.push((student.as_str(), mark.clone()));
                    inverse.remove.push(mark.clone());
                    rows.push((0, mark));
                }
            }
            check_together(&rows, rubric).map_err(|(_, why)| why)?;
            undo.push(inverse);
        }
        Ok((self.written(&removed, &added).map_err(|error| error.to_string())?, undo))
    }

    /// It keeps the marker's own columns, title and separator.
    fn written(&self, removed: &BTreeSet<usize>, added: &[(&str, Mark)]) -> csv::Result<Vec<u8>> {
        let Sheet { header, rows, delimiter, .. } = &self.sheet;
        let mut headings = header.cells.clone();
        let places = HEADINGS.map(|heading| {
            column(header, &[heading]).unwrap_or_else(|| {
                headings.push(heading.to_owned());
                headings.len() - 1
            })
        });
        let title = self.sheet.above_header().as_bytes().to_vec();
        let mut writer = csv::WriterBuilder::new().delimiter(*delimiter).from_writer(title);
        writer.write_record(&headings)?;
        for (_, row) in rows.iter().enumerate().filter(|(index, _)| !removed.contains(index)) {
            writer.write_record((0..headings.len()).map(|at| row.get(at)))?;
        }
        for (student, Mark { criterion, item, points, file, line, comment, code }) in added {
            let mut points = points.map(|it| it.to_string().replace('+', "")).unwrap_or_default();
            // Semicolons go with decimal commas, and a last 0 keeps `1,125` from being read as 1125.
            if *delimiter == b';' && points.contains('.') {
                let is_clear = number(&points.replace('.', ",")).is_some();
                points = points.replace('.', ",") + if is_clear { "" } else { "0" };
            }
            let line = line.map(|line| line.to_string()).unwrap_or_default();
            let [student, criterion, item, file, comment, code] =
                [*student, criterion, item, file, comment, code].map(guarded);
            let mut cells = vec![String::new(); headings.len()];
            let values = [student, criterion, item, points, file, line, comment, code];
            places.into_iter().zip(values).for_each(|(at, value)| cells[at] = value);
            writer.write_record(&cells)?;
        }
        let bytes = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
        // Excel takes a file for UTF-8 only if it starts with this mark.
        Ok(if bytes.is_ascii() { bytes } else { ["\u{feff}".as_bytes(), &bytes].concat() })
    }
}

/// An empty file is one without marks.
fn sheet_of(input: &CsvFile) -> Result<Sheet, String> {
    let blank = CsvFile { name: input.name.clone(), bytes: HEADINGS.join(",").into() };
    let input = if input.bytes.trim_ascii().is_empty() { &blank } else { input };
    let has = |header: &Row, heading: &str| column(header, &[heading]).is_some();
    let is_header = |rows: &[Row]| has(&rows[0], "student") && has(&rows[0], "criterion");
    let sheet = Sheet::read(input, "student and criterion", is_header)?;
    sheet.check_rows()?;
    let header = &sheet.header;
    let own = Vec::from_iter(columns(header, &HEADINGS));
    let further = (0..header.cells.len()).filter(|at| !own.contains(at)).map(|at| header.get(at));
    for heading in HEADINGS {
        // A misspelt heading would pass for a further column, and its marks for none.
        let near = near_name(heading, further.clone()).filter(|_| heading != "code");
        match (columns(header, &[heading]).count(), near) {
            (0, Some(near)) => {
                let advice = format!("rename \"{near}\" if that is it, or else add one");
                return Err(sheet.at(header, format!("there is no column {heading}; {advice}")));
            }
            (2.., _) => return Err(sheet.at(header, format!("two columns are called {heading}"))),
            _ => {}
        }
    }
    Ok(sheet)
}

fn parse(cells: [String; 7]) -> Result<Mark, String> {
    let [criterion, item, points, file, line, comment, code] = cells;
    let points = (!points.is_empty()).then(|| delta(&points)).transpose()?;
    let whole = number(&line).filter(|it| *it >= 1.0 && it.fract() == 0.0).map(|it| it as usize);
    if whole.is_none() && !line.is_empty() {
        return Err(format!("\"{line}\" is not the number of a line"));
    }
    Ok(Mark { criterion, item, points, file, line: whole, comment, code })
}
