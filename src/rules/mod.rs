//! Rules about how a program is written, checked on code that compiled.

mod c;
mod evidence;
mod header_comment;
pub mod java;
mod outcome;
pub mod own;
#[cfg(test)]
mod tests;
mod warnings;

use std::cell::LazyCell;

pub use evidence::Code;
pub use outcome::{Finding, Inspection};

use crate::text::listed;

/// Something that an assignment forbids or requires in the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    NoArrays,
    NoFunctions,
    NoGoto,
    NoContinue,
    NoBreakInLoop,
    SingleReturn,
    NoExit,
    NoWarnings,
    HeaderComment { fields: Vec<String> },
    Own(Box<own::OwnRule>),
}

impl Rule {
    pub fn all() -> Vec<Rule> {
        let fields = ["Name", "Login", "Student ID", "Section", "TA"].map(String::from).into();
        vec![
            Self::NoArrays,
            Self::NoFunctions,
            Self::NoGoto,
            Self::NoContinue,
            Self::NoBreakInLoop,
            Self::SingleReturn,
            Self::NoExit,
            Self::NoWarnings,
            Self::HeaderComment { fields },
        ]
    }

    pub fn id(&self) -> &str {
        match self {
            Self::NoArrays => "no-arrays",
            Self::NoFunctions => "no-functions",
            Self::NoGoto => "no-goto",
            Self::NoContinue => "no-continue",
            Self::NoBreakInLoop => "no-break-in-loop",
            Self::SingleReturn => "single-return",
            Self::NoExit => "no-exit",
            Self::NoWarnings => "no-warnings",
            Self::HeaderComment { .. } => "header-comment",
            Self::Own(rule) => &rule.id,
        }
    }

    /// The rule in one sentence.
    pub fn statement(&self) -> String {
        match self {
            Self::NoArrays => "Do not use arrays.",
            Self::NoFunctions => "Do not define any function other than main.",
            Self::NoGoto => "Do not use goto.",
            Self::NoContinue => "Do not use continue.",
            Self::NoBreakInLoop => "Do not use break to leave a loop.",
            Self::SingleReturn => "Use only one return statement, at the end.",
            Self::NoExit => "Do not use exit.",
            Self::NoWarnings => "The program must compile without warnings.",
            Self::Own(rule) => return rule.statement(),
            Self::HeaderComment { fields } if fields.is_empty() => "Begin with a comment.",
            Self::HeaderComment { fields } => {
                return format!("Begin with a comment that gives your {}.", listed(fields, "and"));
            }
        }
        .to_owned()
    }

    /// What to do instead, in one sentence.
    pub fn advice(&self) -> &str {
        match self {
            Self::NoArrays => "Keep each value in its own variable, or work it out when needed.",
            Self::NoFunctions => "Move the function's statements into main.",
            Self::NoGoto => "Use a loop to repeat statements and an if to skip them.",
            Self::NoContinue => "Put the rest of the loop's body inside an if.",
            Self::NoBreakInLoop => "Make the reason for stopping part of the loop's condition.",
            Self::SingleReturn => "Use if and else so that every path reaches one final return.",
            Self::NoExit => "Use if and else so that the program reaches the end of main.",
            Self::NoWarnings => "Fix the first warning and compile again, until none is left.",
            Self::Own(rule) => rule.hint.as_deref().unwrap_or_default(),
            Self::HeaderComment { .. } => {
                "In a comment above your code, write each label, a colon and your answer."
            }
        }
    }

    pub fn applies_to(&self, language: &str) -> bool {
        match self {
            Self::HeaderComment { .. } => matches!(language, "c" | "cpp" | "java" | "python"),
            Self::NoWarnings => matches!(language, "c" | "cpp" | "java"),
            Self::Own(rule) => rule.language.is_none_or(|only| only == language),
            _ => language == "c",
        }
    }

    /// Whether the rule reads [`Code::preprocessed`].
    pub fn needs_preprocessor(&self) -> bool {
        !matches!(self, Self::NoWarnings | Self::HeaderComment { .. })
    }
}

/// One outcome for each rule, in the same order. A rule for another language finds nothing.
pub fn check(rules: &[Rule], evidence: &Code<'_>) -> Vec<Inspection> {
    let program = LazyCell::new(|| c::Program::parse(evidence));
    let called = rules.iter().flat_map(|rule| match rule {
        Rule::Own(rule) => &rule.calls[..],
        _ => &[],
    });
    let found = LazyCell::new(|| match evidence.language {
        "c" => Some(program.inventory(&called.map(String::as_str).collect::<Vec<_>>(), evidence)),
        _ => own::read(evidence),
    });
    let outcome_of = |rule: &Rule| match rule {
        _ if !rule.applies_to(evidence.language) => Inspection::default(),
        Rule::NoArrays => program.search(c::arrays),
        Rule::NoFunctions => program.search(c::functions),
        Rule::NoGoto => program.search(c::gotos),
        Rule::NoContinue => program.search(c::continues),
        Rule::NoBreakInLoop => program.search(c::breaks_in_loops),
        Rule::SingleReturn => program.search(c::misplaced_returns),
        Rule::NoExit => program.search(c::exits),
        Rule::Own(rule) => rule.check(found.as_ref(), evidence),
        Rule::NoWarnings => warnings::check(evidence),
        Rule::HeaderComment { fields } => header_comment::check(fields, evidence),
    };
    rules.iter().map(|rule| outcome_of(rule).settled(evidence.files)).collect()
}
