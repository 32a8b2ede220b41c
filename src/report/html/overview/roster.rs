//! What the overview is told about a class.

use super::summary::Summary;
use crate::model::Points;
use crate::record::CaseResult;
use crate::report::html::document::{self, shortened};

/// A class, for its staff.
#[derive(Default)]
pub struct Overview {
    pub suite: String,
    pub max_score: Points,
    /// The cases of any one record. Only their names, groups and marks are used.
    pub cases: Vec<CaseResult>,
    pub rows: Vec<Row>,
    pub notices: Vec<Notice>,
}

/// One student in the overview.
#[derive(Debug, Default)]
pub struct Row {
    pub name: String,
    /// What else identifies them, such as a login. It may be empty, or the same as the name.
    pub id: String,
    /// The path of their page from the overview's folder, with `/` and without escapes.
    pub page: String,
    pub summary: Summary,
    pub grade: Option<Points>,
    pub is_set_by_hand: bool,
    /// Whether markers have given points, or are yet to.
    pub has_marks: bool,
    /// Whether a person has looked, and let the grade stand.
    pub is_settled: bool,
    /// The grade that the previous run gave, if there was a run and the grade has moved since.
    pub moved_from: Option<Option<Points>>,
    /// Every reason for a person to look.
    pub attention: Vec<String>,
    /// A few words each, such as `2 days late, -20` or `adjusted, +5`.
    pub remarks: Vec<String>,
}

/// Something about the whole class that the staff should see before they upload grades.
#[derive(Clone, Debug, Default)]
pub struct Notice {
    pub sentence: String,
    /// The students or files that it is about.
    pub names: Vec<String>,
}

impl Row {
    pub(super) fn label(&self) -> String {
        let known = [&self.name, &self.id].into_iter().find(|text| !text.trim().is_empty());
        shortened(known.map_or("(no name)", String::as_str), 120)
    }

    /// The link to their page. It is always a path below the overview's folder.
    pub(super) fn link(&self) -> String {
        let mut link = "./".to_owned();
        for byte in self.page.bytes() {
            if byte.is_ascii_alphanumeric() || b"/-._".contains(&byte) {
                link.push(byte.into());
            } else {
                link += &format!("%{byte:02X}");
            }
        }
        link
    }

    pub(super) fn reasons(&self) -> Vec<&str> {
        let mut reasons: Vec<&str> = Vec::new();
        for reason in &self.attention {
            if !reasons.contains(&reason.as_str()) {
                reasons.push(reason);
            }
        }
        if reasons.is_empty() && self.grade.is_none() {
            reasons.push("The cases gave no score.");
        }
        reasons
    }

    /// A grade that is lost counts as the greatest fall.
    pub(super) fn rise(&self) -> f64 {
        match (self.moved_from.flatten(), self.grade) {
            (Some(old), Some(new)) => document::number(new) - document::number(old),
            (_, None) => f64::NEG_INFINITY,
            (None, _) => f64::INFINITY,
        }
    }
}
