//! A graded class with its marks, kept up to date with the disk.

use std::path::Path;

use crate::class::{Fingerprint, Finished, Graded, MarksFolder, Submitter};
use crate::gradebook::marks::{Edit, MarksFile};
use crate::gradebook::{CsvFile, Grade, Terms, Work};
use crate::intake::download::Entry;
use crate::model::File;
use crate::record::SourceLine;
use crate::report::html::{self, Group, Overview, Row, Summary};
use crate::report::words;
use crate::stop::{Stop, unless_it_panics};

/// What is kept in memory of a class. A student's record and code are read when they are shown.
pub struct Class {
    finished: Finished,
    pub folder: MarksFolder,
    pub terms: Terms,
    pub students: Vec<Student>,
    /// Its rows are in the order of the students.
    pub overview: Overview,
    pub causes: Vec<Group>,
    /// The marks files as they were last read.
    inputs: Option<Vec<CsvFile>>,
    /// Why some of those cannot be used.
    pub errors: Vec<String>,
}

/// One student or group.
pub struct Student {
    pub entry: Entry,
    stem: String,
    /// What the page knows them by. It gives no name away, and a regrade does not change it.
    pub id: String,
    pub work: Work,
    pub grade: Grade,
    /// What their record gives a person to look at, before and after it has been settled.
    reasons: [Vec<String>; 2],
    /// The first suspect line, and the first place that breaks each rule, with that rule's id.
    pub lines: Vec<(Option<String>, SourceLine)>,
}

impl Student {
    /// Every reason for a person to look, apart from what is left to mark.
    pub fn attention(&self) -> impl Iterator<Item = &String> {
        self.reasons[usize::from(self.grade.is_settled)].iter().chain(&self.grade.attention)
    }
}

impl Class {
    /// Fails if any marks file cannot be used.
    pub fn open(out: &Path, folder: MarksFolder) -> Result<Self, Stop> {
        let mut class = Self::of(Finished::open(out)?, folder)?;
        class.refresh()?;
        class.errors.pop().map_or(Ok(class), |error| Err(Stop::Usage(error)))
    }

    fn of(finished: Finished, folder: MarksFolder) -> Result<Self, Stop> {
        let (terms, suite) = (finished.terms()?, finished.manifest.suite.clone());
        let (mut students, mut overview) = (Vec::new(), Overview { suite, ..Overview::default() });
        for submitter in finished.manifest.submitters() {
            let graded = finished.result(&submitter)?;
            let (Submitter { entry, stem }, record) = (submitter, &graded.record);
            if overview.cases.is_empty() {
                overview.cases.clone_from(&record.cases);
            }
            let summary = unless_it_panics(|| Summary::of(record)).unwrap_or_default();
            overview.rows.push(Row { summary, ..Row::default() });
            let suspect = record.suspects.first().map(|it| (None, it.place.clone()));
            let findings = record.rules.iter().filter_map(|rule| {
                let finding = rule.findings.iter().find(|it| !it.is_absence)?;
                Some((Some(rule.id.clone()), finding.place.clone()))
            });
            students.push(Student {
                id: Fingerprint::of_bytes(entry.key.as_bytes()).as_str()[..16].to_owned(),
                entry: entry.clone(),
                stem,
                work: graded.work(),
                grade: Grade::default(),
                reasons: [false, true].map(|is_settled| words::attention(record, is_settled)),
                lines: suspect.into_iter().chain(findings).collect(),
            });
        }
        let (causes, inputs, errors) = (overview.causes(), None, Vec::new());
        Ok(Self { finished, folder, terms, students, overview, causes, inputs, errors })
    }

    /// Takes in a regrade, and whatever any marker has saved.
    pub fn refresh(&mut self) -> Result<(), Stop> {
        if let Some(finished) = self.finished.successor() {
            *self = Self::of(finished, MarksFolder(self.folder.0.clone()))?;
        }
        let inputs = self.folder.read()?;
        if self.inputs.as_ref() != Some(&inputs) {
            self.inputs = Some(inputs.clone());
            self.errors = self.terms.read_marks(inputs, &self.finished.manifest.entries);
            for Student { entry, work, grade, .. } in &mut self.students {
                *grade = self.terms.grade(entry, work);
            }
        }
        Ok(())
    }

    /// The student's result and files, as the disk has them now.
    pub fn read(&self, Student { entry, stem, .. }: &Student) -> Result<(Graded, Vec<File>), Stop> {
        let submitter = Submitter { entry, stem: stem.clone() };
        let graded = self.finished.result(&submitter)?;
        let files = self.finished.files(&submitter, &graded);
        Ok((graded, files))
    }

    /// The number of a line in the student's listing. Only a notebook has to be read for that.
    pub fn line_of(&self, student: &Student, place: &SourceLine) -> Option<usize> {
        match place.cell {
            Some(_) => html::line_of(place, &self.read(student).ok()?.1),
            None => Some(place.line),
        }
    }

    /// Changes the file of `marker`, and returns the edits that would undo that.
    pub fn edit(&mut self, marker: &str, edits: &[Edit]) -> Result<Vec<Edit>, Stop> {
        let held = self.folder.hold()?;
        self.refresh()?;
        let (path, marks) = (self.folder.file_of(marker)?, &self.terms.marks);
        let new;
        let file = match marks.files.iter().find(|file| Path::new(file.name()) == path) {
            Some(file) => file,
            None if path.exists() => {
                return Err(Stop::about(&path, "has an error, so nothing is added to it"));
            }
            None => {
                new = MarksFile::empty(&path.to_string_lossy()).map_err(Stop::Fault)?;
                &new
            }
        };
        let (bytes, undo) = file.edited(edits, &marks.rubric).map_err(Stop::Usage)?;
        held.write(&path, &bytes).map(|()| undo)
    }
}
