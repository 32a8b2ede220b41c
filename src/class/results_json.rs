//! `results.json`, written a student at a time. Programs depend on these names: fields may be
//! added, never changed.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use tempfile::NamedTempFile;

use super::layout::RESULTS;
use super::manifest::Manifest;
use super::standing::Standing;
use super::store::Store;
use crate::intake::download::Student;
use crate::model::Points;
use crate::record::Record;
use crate::report::json::{
    CaseRow, DeductionRow, DiagnosisRow, FindingRow, RepairRow, SuspectRow, deductions, findings,
    repair, suspects,
};
use crate::report::words;
use crate::runner::Enforced;

const SCHEMA: u32 = 1;

#[derive(Serialize)]
struct Submission<'a> {
    student: &'a str,
    name: &'a str,
    members: &'a [Student],
    score: Option<Points>,
    max_score: Points,
    status: String,
    earned: Option<Points>,
    late_penalty: Points,
    adjustment: f64,
    handed_in: Option<String>,
    page: &'a str,
    attention: &'a [String],
    explanations: &'a [String],
    notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    containment: Option<Enforced>,
    cases: Vec<CaseRow<'a>>,
    findings: Vec<FindingRow<'a>>,
    deductions: Vec<DeductionRow<'a>>,
    diagnoses: Vec<DiagnosisRow<'a>>,
    suspects: Vec<SuspectRow<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repair: Option<RepairRow>,
}

/// The file, while students are being added to it.
pub struct Results {
    file: BufWriter<NamedTempFile>,
    separator: &'static str,
}

impl Results {
    pub fn begin(store: &Store, manifest: &Manifest) -> io::Result<Self> {
        let mut file = BufWriter::with_capacity(1 << 16, store.stage()?);
        let (suite, max_score) = (serde_json::to_string(&manifest.suite)?, manifest.max_score);
        let about = format!(r#""schema":{SCHEMA},"suite":{suite},"max_score":{max_score}"#);
        write!(file, r#"{{{about},"students":["#)?;
        Ok(Self { file, separator: "\n" })
    }

    pub fn add(&mut self, standing: &Standing<'_>, record: &Record) -> io::Result<()> {
        let Standing { entry, grade, state, attention, page, .. } = standing;
        let submission = Submission {
            student: &entry.key,
            name: &entry.name,
            members: &entry.students,
            score: grade.score,
            max_score: grade.max_score,
            status: state.to_string(),
            earned: grade.earned,
            late_penalty: grade.late_penalty,
            adjustment: grade.adjustment,
            handed_in: Some(entry.handed_in().to_string()).filter(|time| !time.is_empty()),
            page,
            attention,
            explanations: &grade.explanations,
            notes: record.notes.iter().map(words::note).collect(),
            message: record.blocker.as_ref().map(|blocker| words::sentence(&blocker.cause)),
            containment: record.containment,
            cases: record.cases.iter().map(CaseRow::without_feedback).collect(),
            findings: findings(record),
            deductions: deductions(record),
            diagnoses: record.diagnoses.iter().map(DiagnosisRow::of).collect(),
            suspects: suspects(record),
            repair: repair(record),
        };
        self.file.write_all(std::mem::replace(&mut self.separator, ",\n").as_bytes())?;
        Ok(serde_json::to_writer(&mut self.file, &submission)?)
    }

    pub fn finish(mut self, store: &Store) -> io::Result<()> {
        self.file.write_all(b"\n]}\n")?;
        store.put_staged(RESULTS, self.file.into_inner().map_err(io::IntoInnerError::into_error)?)
    }
}
