//! What a language is asked to build, and the commands with which it answers.

use super::entry::Entry;
use super::language::BINARY;
use crate::model::{Command, File, Limits, Note, PROGRAM_FOLDER, RelPath, Unusable};

/// What a suite says about one language.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// These take the place of the language's usual flags.
    pub flags: Option<Vec<String>>,
    /// These are left out where the compiler does not know them.
    pub optional_flags: Vec<String>,
    /// The file, or Java class, to start from when there are several.
    pub main: Option<String>,
    /// Whether every run must start a new JVM or interpreter.
    pub is_cold_only: bool,
}

/// What a recipe is made from.
pub struct BuildRequest<'a> {
    /// The support files, and then the student's.
    pub files: &'a [File],
    pub support: &'a [File],
    /// The suite's replacements for classes that are missing or do not compile.
    pub stand_ins: &'a [File],
    /// Whether there are enough runs to repay keeping a runtime warm.
    pub has_many_runs: bool,
    pub options: &'a Options,
    /// The path of the language's tool.
    pub tool: &'a str,
    /// What earlier builds of these files printed as they failed. A recipe may learn from it.
    pub failures: &'a [String],
}

impl<'a> BuildRequest<'a> {
    pub(super) fn is_support(&self, path: &RelPath) -> bool {
        self.support.iter().any(|file| file.path == *path)
    }

    pub(super) fn entry(&self, file: &'a File, name: &str) -> Entry<'a> {
        Entry { file, name: name.to_owned(), is_support: self.is_support(&file.path) }
    }

    /// Whether a build has failed because its tool does not know `flag`.
    pub(super) fn has_refused(&self, flag: &str) -> bool {
        self.failures.iter().flat_map(|log| log.lines()).any(|line| {
            (line.contains("error: ") || line.starts_with("ld: "))
                && line.contains(flag)
                && !line.starts_with(['.', ' '])
        })
    }

    /// The suite's flags, or else `usual`, and the optional flags that no build has refused.
    pub(super) fn flags_or(&self, usual: &[&str]) -> Vec<String> {
        let usual = || usual.iter().map(|flag| (*flag).to_owned()).collect();
        let mut flags = self.options.flags.clone().unwrap_or_else(usual);
        flags.extend(
            self.options.optional_flags.iter().filter(|flag| !self.has_refused(flag)).cloned(),
        );
        flags
    }
}

/// The commands that build and run one program.
pub struct Recipe {
    pub build: Command,
    /// An error here counts only if the build succeeds, since a syntax error can hide `main`.
    pub run: Result<Command, Unusable>,
    /// The file from which the program starts.
    pub main: RelPath,
    /// The choices that the student should know of.
    pub notes: Vec<Note>,
    /// The command that prints the sources with their macros expanded.
    pub preprocess: Option<Command>,
    /// The commands that it calls, beside the language's tool.
    pub commands: Vec<&'static str>,
    /// Further files that the build needs.
    pub added: Vec<File>,
    pub left_out: Vec<LeftOut>,
    /// The classes that the suite has a stand-in for, and that the program lacks.
    pub stood_in_for: Vec<String>,
    pub warm_build: Option<WarmBuild>,
    pub host: Option<WarmHost>,
    /// Gives the command of a server that can fork a run's process.
    pub fork_server: Option<fn(&Command) -> Option<Command>>,
}

impl Recipe {
    /// The recipe for a `build` that leaves a native program.
    pub(super) fn of_binary(build: Command, main: RelPath) -> Self {
        Self::new(build, Ok(Command::new(format!("{PROGRAM_FOLDER}/{BINARY}"))), main)
    }

    pub(super) fn new(build: Command, run: Result<Command, Unusable>, main: RelPath) -> Self {
        Self {
            build,
            run,
            main,
            notes: Vec::new(),
            preprocess: None,
            commands: Vec::new(),
            added: Vec::new(),
            left_out: Vec::new(),
            stood_in_for: Vec::new(),
            warm_build: None,
            host: None,
            fork_server: None,
        }
    }
}

/// The same build, by a compiler that stays for the next submission.
pub struct WarmBuild {
    /// The command that starts the compiler, given `source` in the program's folder.
    pub start: Command,
    pub source: File,
    /// What the compiler is sent for this build.
    pub arguments: Vec<String>,
}

/// A process that runs the program many times, so that its runtime starts only once.
#[derive(Clone)]
pub struct WarmHost {
    /// The runtime's further flags, for a run with these limits.
    pub flags: fn(&Limits) -> Vec<String>,
    /// These follow the flags, in place of the last word of [`Recipe::run`].
    pub words: Vec<String>,
}

/// A file that the program was built without.
pub struct LeftOut {
    pub file: RelPath,
    /// The file that is at fault: this one, or one that it needs.
    pub culprit: RelPath,
    /// What the compiler said about that file.
    pub errors: String,
}
