//! An instructor's own rule: it forbids or requires constructs, calls, imports, or a query's matches.

use super::query;
use crate::lang::syntax::Grammar;
use crate::lang::{Construct, Inspection, Reader, Subject};
use crate::model::{File, RelPath};
use crate::text::listed;

/// A rule that a suite defines with `forbid` or `require`.
#[derive(Clone, Debug, PartialEq, Eq, Default)]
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

    /// What becomes of the rule in a language that has no reader.
    pub(super) fn unchecked(&self) -> Inspection {
        let doubt = format!("The rule `{}` cannot be checked in this language.", self.id);
        Inspection::in_doubt(Some(doubt))
    }

    pub(super) fn check(
        &self,
        reader: &dyn Reader,
        grammar: Grammar,
        sources: &[&File],
        main: &RelPath,
    ) -> Inspection {
        let constructs = self.constructs.iter().flat_map(Construct::kinds);
        let call = if self.is_required { Subject::AnyCall } else { Subject::LibraryCall };
        let subjects = (constructs.copied().map(Subject::Construct))
            .chain(self.calls.iter().map(|name| call(name)))
            .chain(self.imports.iter().map(|name| Subject::Import(name)));
        let mut found = Inspection::default();
        for subject in subjects {
            let mut uses = reader.find(subject);
            // A finding names the thing as the rule does, whatever more the reader can say.
            uses.findings.iter_mut().for_each(|it| it.message = format!("This uses {subject}."));
            found.add(uses);
        }
        found.add(Inspection::in_doubt(reader.doubt()));
        if let Some(text) = &self.query {
            found.add(query::matches(text, grammar, sources));
        }
        if self.is_required && !found.findings.is_empty() {
            found = Inspection::default();
        } else if self.is_required && found.doubt.is_none() {
            found.report(main, 1, format!("Nothing in the program uses {}.", self.things()));
        }
        found
    }
}
