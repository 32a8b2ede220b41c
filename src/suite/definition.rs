//! A suite as every command sees it, once it has been read and checked.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::case::Case;
use super::classes::ClassRule;
use super::error::{Result, SuiteError};
use super::groups::Group;
use super::late::LatePolicy;
use super::rules::Deduction;
use super::scope::Named;
use super::solutions::OwnMistake;
use super::storage::Storage;
use super::template::Template;
use super::test_set::TestTable;
use super::tooling::Tooling;
use crate::games::Game;
use crate::model::{Criterion, Note, Points, Reveal};

/// An assignment: its cases, its rules, and how programs for it are built.
pub struct Suite {
    pub name: String,
    pub description: String,
    pub storage: Storage,
    /// The suite's own TOML file, in its storage.
    pub path: PathBuf,
    pub reference: Option<Reference>,
    /// The program that prints a new input for each seed.
    pub generator: Option<Named>,
    /// The program that says whether an input is allowed.
    pub validator: Option<Named>,
    /// The folder of right and wrong solutions that `audit` tries.
    pub solutions: Option<Named>,
    pub mistakes: Vec<OwnMistake>,
    pub template: Template,
    pub handout: Option<Named>,
    pub starter: Option<Named>,
    pub tooling: Tooling,
    /// Whether `grade` accepts a program that is already built.
    pub takes_executables: bool,
    /// What students are told of the lines that are suspected.
    pub reveal: Reveal,
    pub late: Option<LatePolicy>,
    pub groups: Vec<Group>,
    pub rules: Vec<Deduction>,
    pub classes: Vec<ClassRule>,
    /// What the staff mark by hand. Only a class's grades include it.
    pub rubric: Vec<Criterion>,
    /// There is always at least one.
    pub cases: Vec<Case>,
    pub tests: Vec<TestTable>,
    /// The folders in which `bless` keeps the outputs that cases leave to it.
    pub blessed_folders: Vec<PathBuf>,
    pub cases_folder: Option<PathBuf>,
    /// The suite's own files and folders on disk, without links. No submission may read them.
    pub private: Vec<PathBuf>,
    /// The private paths that are not expected outputs. `bless` must never write to them.
    pub inputs: BTreeSet<PathBuf>,
    /// Remarks on files that were read by a guess, for the author to confirm.
    pub warnings: Vec<String>,
}

/// The program whose answers are right by definition.
pub enum Reference {
    BuiltIn(&'static Game),
    Program(Named),
}

impl Suite {
    /// The built-in game that is its reference, if one is.
    pub fn game(&self) -> Option<&'static Game> {
        match self.reference {
            Some(Reference::BuiltIn(game)) => Some(game),
            _ => None,
        }
    }

    /// The points of the cases that are not extra credit.
    pub fn max_score(&self) -> Points {
        self.cases.iter().filter(|case| !case.bonus).map(|case| case.points).sum()
    }

    /// For a report whose score is only that of the cases and rules.
    pub fn note_on_rubric(&self) -> Option<Note> {
        (!self.rubric.is_empty()).then(|| Note::LeftToStaff(self.rubric.clone()))
    }

    pub fn group_of(&self, case: &Case) -> Option<&Group> {
        case.group.map(|index| &self.groups[index])
    }

    /// The cases that `names` pick, by their own name or their group's; all of them if there is none.
    pub fn select(&self, names: &[String]) -> Result<Vec<&Case>> {
        let mut is_picked = vec![names.is_empty(); self.cases.len()];
        for name in names {
            let is_case = |case: &Case| case.name == *name;
            let is_member = |case: &Case| self.group_of(case).is_some_and(|it| it.name == *name);
            // A case's own name wins, so that the command that reruns it reruns nothing else.
            let names_a_case = self.cases.iter().any(is_case);
            if !names_a_case && !self.cases.iter().any(is_member) {
                let groups = self.groups.iter().map(|group| &group.name);
                let known = Vec::from_iter(groups.chain(self.cases.iter().map(|case| &case.name)));
                let message = format!("{} has no case or group called `{name}`", self.name);
                return Err(SuiteError::new(message).suggest(name, &known));
            }
            for (is_picked, case) in is_picked.iter_mut().zip(&self.cases) {
                *is_picked |= if names_a_case { is_case(case) } else { is_member(case) };
            }
        }
        Ok(self.cases.iter().zip(is_picked).filter_map(|(case, is)| is.then_some(case)).collect())
    }
}
