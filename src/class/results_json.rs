//! `results.json`, written a student at a time. Programs depend on these names: fields may be
//! added, never changed.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use tempfile::NamedTempFile;

use super::layout::RESULTS;
use super::standing::Standing;
use super::store::Store;
use crate::gradebook::marks::{Judged, Remark};
use crate::intake::download::Student;
use crate::model::{Delta, Points};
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
    #[serde(skip_serializing_if = "Option::is_none")]
    commit: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rubric: Vec<&'a Judged>,
    #[serde(skip_serializing_if = "Option::is_none")]
    part_credit: Option<Delta>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<MarkRow<'a>>,
    page: &'a str,
    attention: Vec<String>,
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

#[derive(Serialize)]
struct MarkRow<'a> {
    marker: &'a str,
    criterion: Option<&'a str>,
    item: Option<&'a str>,
    points: Option<Delta>,
    file: Option<&'a str>,
    line: Option<usize>,
    text: &'a str,
    stale: bool,
}

impl<'a> MarkRow<'a> {
    fn of(Remark { marker, mark, text, points, is_stale }: &'a Remark) -> Self {
        let [criterion, item, file] = [&mark.criterion, &mark.item, &mark.file]
            .map(|it| Some(&**it).filter(|it| !it.is_empty()));
        Self {
            marker,
            criterion,
            item,
            points: *points,
            file,
            line: mark.line,
            text,
            stale: *is_stale,
        }
    }
}

/// The file, while students are being added to it.
pub struct Results {
    file: BufWriter<NamedTempFile>,
    separator: &'static str,
}

impl Results {
    pub fn begin(store: &Store, suite: &str, max_score: Points) -> io::Result<Self> {
        let mut file = BufWriter::with_capacity(1 << 16, store.stage()?);
        let suite = serde_json::to_string(suite)?;
        let about = format!(r#""schema":{SCHEMA},"suite":{suite},"max_score":{max_score}"#);
        write!(file, r#"{{{about},"students":["#)?;
        Ok(Self { file, separator: "\n" })
    }

    pub fn add(&mut self, standing: &Standing<'_>, record: &Record) -> io::Result<()> {
        let Standing { entry, grade, state, page, .. } = standing;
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
            commit: entry.commit.as_deref(),
            rubric: grade.marking.criteria.iter().collect(),
            part_credit: Some(grade.part_credit).filter(|points| *points != Delta::ZERO),
            marks: grade.marking.remarks.iter().map(MarkRow::of).collect(),
            page,
            attention: standing.reasons(),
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
