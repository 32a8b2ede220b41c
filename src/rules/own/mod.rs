//! An instructor's own rule: it forbids or requires constructs, calls, imports, or a query's matches.

mod construct;
mod found;
mod java;
mod python;
mod query;

pub use construct::Construct;
pub use found::{Callee, Found, Place, Use};
pub use query::check as check_query;

use super::{Code, Inspection};
use crate::model::File;
use crate::text::listed;

/// The languages whose code these rules can read.
pub const LANGUAGES: [&str; 3] = ["c", "java", "python"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnRule {
    pub id: String,
    /// At least one of the things must be there; otherwise none may be.
    pub is_required: bool,
    pub constructs: Vec<Construct>,
    pub calls: Vec<String>,
    pub imports: Vec<String>,
    pub query: Option<String>,
    pub language: Option<&'static str>,
    pub message: Option<String>,
    pub hint: Option<String>,
}

impl OwnRule {
    fn things(&self) -> String {
        let constructs = self.constructs.iter().map(|each| each.phrase().to_owned());
        let names = self.calls.iter().chain(&self.imports).map(|name| format!("`{name}`"));
        let query = self.query.iter().map(|_| "the code that this rule is about".to_owned());
        listed(constructs.chain(names).chain(query), "or")
    }

    pub fn statement(&self) -> String {
        let verb = if self.is_required { "Use" } else { "Do not use" };
        self.message.clone().unwrap_or_else(|| format!("{verb} {}.", self.things()))
    }

    /// `found` is `None` for a language that cannot be read.
    pub fn check(&self, found: Option<&Found>, evidence: &Code<'_>) -> Inspection {
        let Some(found) = found else {
            let doubt = format!("The rule `{}` cannot be checked in this language.", self.id);
            return Inspection { findings: Vec::new(), doubt: Some(doubt) };
        };
        let (mut uses, mut doubt) = (Vec::new(), found.doubt.clone());
        for construct in &self.constructs {
            uses.extend(found.uses_of(*construct));
        }
        for name in &self.calls {
            uses.extend(found.calls_to(name, self.is_required));
        }
        for name in &self.imports {
            uses.extend(found.imports_of(name));
        }
        if let Some(query) = &self.query {
            uses.extend(query::matches(query, evidence, &mut doubt));
        }
        let (sure, unsure): (Vec<Use>, Vec<Use>) = uses.into_iter().partition(|each| each.is_sure);
        let unclear = |Use { place, what, .. }: &Use| {
            format!("It is unclear whether line {} of {} uses {what}.", place.line, place.file)
        };
        let mut outcome =
            Inspection { findings: Vec::new(), doubt: unsure.first().map(unclear).or(doubt) };
        if !self.is_required {
            sure.iter().for_each(|each| {
                outcome.report(
                    &each.place.file,
                    each.place.line,
                    format!("This uses {}.", each.what),
                )
            });
        } else if !sure.is_empty() {
            outcome.doubt = None;
        } else if outcome.doubt.is_none() {
            outcome.report(
                evidence.main,
                1,
                format!("Nothing in the program uses {}.", self.things()),
            );
        }
        outcome
    }
}

/// What a Java or Python program holds.
pub fn read(evidence: &Code<'_>) -> Option<Found> {
    match evidence.language {
        "java" => Some(java::read(&sources(evidence))),
        "python" => Some(python::read(&sources(evidence))),
        _ => None,
    }
}

/// A student's own tests are no part of the program.
fn sources<'a>(evidence: &Code<'a>) -> Vec<&'a File> {
    let is_program =
        |file: &&File| match (evidence.language, file.path.extension().unwrap_or_default()) {
            ("c", "c" | "h") => true,
            ("java", "java") => !file.text().contains("import org.junit"),
            ("python", "py") => {
                let stem = file.path.stem();
                file.path == *evidence.main
                    || !(stem.starts_with("test_") || stem.ends_with("_test"))
            }
            _ => false,
        };
    evidence.files.iter().filter(is_program).collect()
}
