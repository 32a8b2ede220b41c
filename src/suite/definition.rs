//! A suite as every command sees it, once it has been read and checked.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::case::Case;
use super::classes::ClassRule;
use super::error::SuiteError;
use super::groups::Group;
use super::late::LatePolicy;
use super::rules::Deduction;
use super::scope::Named;
use super::solutions::OwnMistake;
use super::storage::Storage;
use super::template::Template;
use super::tooling::Tooling;
use crate::games::Game;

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
    pub late: Option<LatePolicy>,
    pub groups: Vec<Group>,
    pub rules: Vec<Deduction>,
    pub classes: Vec<ClassRule>,
    /// There is always at least one.
    pub cases: Vec<Case>,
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

    pub fn group_of(&self, case: &Case) -> Option<&Group> {
        case.group.map(|index| &self.groups[index])
    }

    /// The cases that `names` pick, by their own name or their group's; all of them if there is none.
    pub fn select(&self, names: &[String]) -> Result<Vec<&Case>, SuiteError> {
        let group_of = |case: &Case| self.group_of(case).map(|group| group.name.as_str());
        // A case's own name wins, so that the command that reruns it reruns nothing else.
        let names_a_case: Vec<bool> =
            names.iter().map(|name| self.cases.iter().any(|case| case.name == *name)).collect();
        let picks = |index: usize, case: &Case| {
            if names_a_case[index] {
                case.name == names[index]
            } else {
                group_of(case) == Some(&names[index])
            }
        };
        if let Some(index) =
            (0..names.len()).find(|index| !self.cases.iter().any(|case| picks(*index, case)))
        {
            let known: Vec<&str> = self
                .groups
                .iter()
                .map(|group| group.name.as_str())
                .chain(self.cases.iter().map(|case| case.name.as_str()))
                .collect();
            return Err(SuiteError::new(format!(
                "{} has no case or group called `{}`",
                self.name, names[index]
            ))
            .suggest(&names[index], &known));
        }
        Ok(self
            .cases
            .iter()
            .filter(|case| names.is_empty() || (0..names.len()).any(|index| picks(index, case)))
            .collect())
    }
}
