//! What a suite says about building and running programs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::LazyLock;

use crate::lang::{LANGUAGES, Language, Options, Requirements};
use crate::model::File;

/// How programs are built and run.
#[derive(Clone, Default)]
pub struct Tooling {
    /// The languages that submissions may be in.
    pub languages: Vec<&'static Language>,
    /// Each language's options, by its id.
    pub options: BTreeMap<&'static str, Options>,
    pub commands: Option<Commands>,
    pub requirements: Requirements,
    /// Further folders of this machine that programs may read.
    pub readable: Vec<PathBuf>,
    /// The course's own files, which are built with every submission.
    pub support: Vec<File>,
    /// Replacements for Java classes that are missing or do not compile.
    pub stand_ins: Vec<File>,
    /// The names of the files that any case supplies or checks.
    pub case_files: BTreeSet<String>,
}

impl Tooling {
    /// The tooling for the suite's own tools. The flags that it sets for students, such as
    /// `-std=c89`, are not for them.
    pub fn usual() -> &'static Self {
        static USUAL: LazyLock<Tooling> =
            LazyLock::new(|| Tooling { languages: LANGUAGES.to_vec(), ..Tooling::default() });
        &USUAL
    }

    /// All of this machine's files that the suite lets programs read.
    pub fn exposed(&self) -> Vec<PathBuf> {
        [&self.readable[..], &self.requirements.jars].concat()
    }
}

/// A suite's own commands, in place of a language's.
#[derive(Clone, Debug)]
pub struct Commands {
    pub build: Option<CommandLine>,
    pub run: CommandLine,
}

/// A command as a suite writes it.
#[derive(Clone, Debug)]
pub enum CommandLine {
    Shell(String),
    /// There is always at least one word.
    Words(Vec<String>),
}
