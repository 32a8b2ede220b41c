//! Unit tests as the rest of markwell sees them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::error::Location;
use super::test_list::{List, Listed};
use super::tooling::CommandLine;
use crate::lang::{self, frameworks::Framework};
use crate::model::{File, Limits};

/// The tests that are built and run together. They always run whole, whichever cases are asked for,
/// so that no result depends on that choice.
#[derive(Clone)]
pub struct TestSet {
    pub driver: Driver,
    /// The course's files, which lie among the submission's.
    pub files: Vec<File>,
    pub limits: Limits,
    pub environment: BTreeMap<String, String>,
    /// What the driver knows the tests by. With none, it runs all that it finds.
    pub ids: Vec<String>,
    /// What the tests take from the submission. No library may answer for one of these.
    pub needs: Vec<String>,
}

/// What runs a set of tests.
#[derive(Clone)]
pub enum Driver {
    Framework(&'static Framework),
    /// The course's own command. `resume` runs the one test that `{test}` in it stands for.
    Command {
        run: CommandLine,
        resume: Option<CommandLine>,
        report: Report,
    },
}

/// Where a course's own command leaves its results.
#[derive(Clone, Debug)]
pub enum Report {
    Tap,
    /// JUnit's XML, in the files that this pattern matches.
    Junit(String),
}

/// A set that several cases share. It equals only itself.
#[derive(Clone)]
pub struct SharedSet(pub Arc<TestSet>);

impl PartialEq for SharedSet {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// The case of one test.
pub struct UnitTest {
    pub set: SharedSet,
    /// This is `None` in the one case that stands for a table that has no list yet.
    pub id: Option<String>,
    /// An index into the suite's tables.
    pub table: usize,
}

/// A `[[tests]]` table, as `bless` and the bundles need it.
pub struct TestTable {
    pub location: Location,
    pub list_file: PathBuf,
    pub listed: Vec<Listed>,
    /// A set of all of its files, and of no tests.
    pub whole: TestSet,
    /// Where each of those files lies in the suite.
    pub paths: Vec<PathBuf>,
    /// The files without their hidden tests, or `None` if the whole table is hidden.
    pub visible_files: Option<Vec<File>>,
}

impl TestTable {
    pub fn list(&self) -> List {
        List { needs: self.whole.needs.clone(), test: self.listed.clone() }
    }
}

impl TestSet {
    /// Whether `file` is one with tests in it. Without a framework, only its name can tell.
    pub fn holds_tests(&self, file: &File) -> bool {
        match self.driver {
            Driver::Framework(framework) => framework.adapter.holds_tests(file),
            Driver::Command { .. } => {
                let is_source = lang::is_code(&file.path) && !lang::is_header(&file.path);
                is_source && file.path.stem().to_lowercase().contains("test")
            }
        }
    }
}
