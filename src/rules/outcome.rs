//! What checking one rule came to.

use crate::model::{File, RelPath};

/// One place where a rule is broken.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    pub file: String,
    /// Counted from 1, and never past the end of the file.
    pub line: usize,
    pub message: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inspection {
    /// Sorted, without duplicates.
    pub findings: Vec<Finding>,
    /// Why there may be further findings, which a person must look for.
    pub doubt: Option<String>,
}

impl Inspection {
    pub(super) fn report(&mut self, file: &RelPath, line: usize, message: impl Into<String>) {
        self.findings.push(Finding { file: file.to_string(), line, message: message.into() });
    }

    pub(super) fn settled(mut self, files: &[File]) -> Self {
        // After `#line`, a compiler can name a line that does not exist.
        for file in files {
            let mut last_line = None;
            for finding in self.findings.iter_mut().filter(|it| it.file == file.path.as_str()) {
                let last = *last_line.get_or_insert_with(|| file.text().lines().count());
                finding.line = finding.line.min(last).max(1);
            }
        }
        self.findings.sort();
        self.findings.dedup();
        self
    }
}
