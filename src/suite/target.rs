//! What must be built of a submission before a case can run.

use super::case::{Case, Check};
use super::test_set::SharedSet;
use crate::model::RelPath;

/// One build of a submission. Cases with equal targets share it.
#[derive(Clone, PartialEq)]
pub enum Target {
    /// The submission's one program.
    Main,
    /// The program that starts from the source file of this name.
    Program(RelPath),
    /// The submission's files as they are, among which the cases' own commands run.
    Files,
    /// The submission's code with a set of the course's unit tests.
    Tests(SharedSet),
    /// A driver that calls the submission's functions, or those of one `program`. Hidden calls have
    /// a build of their own, so that their text is in no run of a visible case.
    Calls { program: Option<RelPath>, are_hidden: bool },
}

impl Target {
    /// The targets of `cases`, each with its cases. The main program comes first, and what only
    /// hidden cases need comes last. With no cases, there is still the main program.
    pub fn group<'a>(cases: &[&'a Case]) -> Vec<(Self, Vec<&'a Case>)> {
        let mut groups: Vec<(Self, Vec<&Case>)> = Vec::new();
        for case in cases {
            let target = case.target();
            match groups.iter_mut().find(|(known, _)| *known == target) {
                Some((_, members)) => members.push(case),
                None => groups.push((target, vec![case])),
            }
        }
        if groups.is_empty() {
            groups.push((Self::Main, Vec::new()));
        }
        groups.sort_by_key(|(it, cases)| (*it != Self::Main, cases.iter().all(|it| it.hidden)));
        groups
    }
}

impl Case {
    pub fn target(&self) -> Target {
        if let Check::Test(test) = &self.check {
            return Target::Tests(test.set.clone());
        }
        match &self.program {
            program if self.called().is_some() => {
                Target::Calls { program: program.clone(), are_hidden: self.hidden }
            }
            Some(name) => Target::Program(name.clone()),
            None if self.needs_no_build => Target::Files,
            None => Target::Main,
        }
    }
}
