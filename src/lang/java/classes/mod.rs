//! Checks that Java source declares the classes that a suite asks for.
//!
//! The source need not compile. What cannot be known for certain is never a finding.

mod header;
mod hierarchy;
mod holding;
mod member;
mod members;
mod missing;
mod reading;
mod source;
#[cfg(test)]
mod tests;
mod wanted;

pub use member::Member;
pub use source::simple_name;
pub use wanted::{Class, Holding, Kind};

use crate::lang::code::Finding;
use crate::model::File;
use hierarchy::Hierarchy;

/// What the check of one class found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Report {
    /// The class is missing. The sentence says so, and names a near miss if there is one.
    Missing(String),
    /// The findings are in the student's files, sorted and without duplicates.
    Found { file: String, findings: Vec<Finding> },
}

/// One report for each class, in the same order.
pub fn check(classes: &[Class], student: &[File], support: &[File]) -> Vec<Report> {
    let types = Hierarchy::read(classes, student, support);
    let report_on = |class: &Class| {
        let Some(found) = types.find(&class.name) else {
            return Report::Missing(missing::sentence(class, &types, student));
        };
        let mut findings = header::check(class, found, &types);
        findings.extend(members::check(&class.members, found, &types));
        for holding in &class.holds {
            findings.extend(holding::check(holding, found, &types));
        }
        findings.sort();
        findings.dedup();
        Report::Found { file: types[found].source.path.to_string(), findings }
    };
    classes.iter().map(report_on).collect()
}
