//! One marker's file: reading it as a spreadsheet saved it, and writing it again with changes.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Finder;
use super::mark::{Mark, check_together};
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
    /// Whether it puts rows back as they were, even ones that repeat others.
    pub is_undo: bool,
}

/// A row as it is to be written: the key of its student, and its mark.
type Written<'a> = (&'a str, Mark);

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
        let (mut changed, mut added, mut undo) = (BTreeMap::new(), Vec::new(), Vec::new());
        for Edit { student, remove, add, is_undo } in edits {
            let mut rows = self.marks.get(student).cloned().unwrap_or_default();
            let mut gone = Vec::new();
            for mark in remove {
                gone.extend(rows.iter().position(|(_, it)| it == mark).map(|at| rows.remove(at)));
            }
            gone.extend(
                rows.extract_if(.., |(_, old)| !is_undo && add.iter().any(|new| new.corrects(old))),
            );
            changed.extend(gone.iter().map(|(index, _)| (*index, None)));
            let mut inverse = Edit { student: student.clone(), is_undo: true, ..Edit::default() };
            for (at, mark) in add.iter().enumerate() {
                let (mark, old) = (mark.clone().checked(rubric)?, gone.get(at));
                let keeps_its_item = old.is_some_and(|(_, old)| {
                    (&old.criterion, &old.item) == (&mark.criterion, &mark.item)
                });
                let mark = if *is_undo || keeps_its_item {
                    Some(mark)
                } else {
                    mark.beside(rows.iter().map(|(_, it)| it))
                };
                let Some(mark) = mark else { continue };
                // A row that is edited keeps its place, and what its marker has in further columns.
                match old {
                    Some((index, _)) => {
                        _ = changed.insert(*index, Some((student.as_str(), mark.clone())))
                    }
                    None => added.push((student.as_str(), mark.clone())),
                }
                inverse.remove.push(mark.clone());
                rows.push((0, mark));
            }
            check_together(&rows, rubric).map_err(|(_, why)| why)?;
            inverse.add.extend(gone.into_iter().map(|(_, mark)| mark));
            undo.push(inverse);
        }
        Ok((self.written(&changed, &added).map_err(|error| error.to_string())?, undo))
    }

    /// A row that is `changed` to `None` goes. The marker's own columns, title and separator stay.
    fn written(
        &self,
        changed: &BTreeMap<usize, Option<Written<'_>>>,
        added: &[Written<'_>],
    ) -> csv::Result<Vec<u8>> {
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
        let filled = |row: &Row, new: Option<&Written<'_>>| {
            let mut cells = Vec::from_iter((0..headings.len()).map(|at| row.get(at).to_owned()));
            let values =
                new.into_iter().flat_map(|(student, mark)| cells_of(student, mark, *delimiter));
            places.into_iter().zip(values).for_each(|(at, value)| cells[at] = value);
            cells
        };
        for (index, row) in rows.iter().enumerate() {
            match changed.get(&index) {
                Some(None) => {}
                new => writer.write_record(filled(row, new.and_then(Option::as_ref)))?,
            }
        }
        added.iter().try_for_each(|new| writer.write_record(filled(&Row::default(), Some(new))))?;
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

/// The opposite of [`parse`], with the student first.
fn cells_of(student: &str, mark: &Mark, delimiter: u8) -> [String; 8] {
    let Mark { criterion, item, points, file, line, comment, code } = mark;
    let mut points = points.map(|it| it.to_string().replace('+', "")).unwrap_or_default();
    // Semicolons go with decimal commas, and a last 0 keeps `1,125` from being read as 1125.
    if delimiter == b';' && points.contains('.') {
        let is_clear = number(&points.replace('.', ",")).is_some();
        points = points.replace('.', ",") + if is_clear { "" } else { "0" };
    }
    let line = line.map(|line| line.to_string()).unwrap_or_default();
    let [student, criterion, item, file, comment, code] =
        [student, criterion, item, file, comment, code].map(guarded);
    [student, criterion, item, points, file, line, comment, code]
}
