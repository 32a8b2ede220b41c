//! Why a submission holds no program that can be built.

use serde::{Deserialize, Serialize};

/// Why there is nothing to build or start. Unless only `main` is missing, a person should look.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unusable {
    /// Its files could not be read, for the reason that `intake` gives.
    Refused(String),
    /// It may be sound, but markwell cannot open it, for the reason that `intake` gives.
    Unopened(String),
    /// Its only code is in this file, which the course's file of that name replaces.
    Swallowed(String),
    /// It is an executable, and the suite takes only source code.
    Executable,
    /// It is a script whose `#!` line names a program that submissions may not run.
    Interpreter(String),
    /// It has no file with any of these extensions. `found` holds its first few files.
    NoSource { extensions: Vec<String>, found: Vec<String> },
    /// It is written in languages that the suite does not take. Both are lists of titles.
    WrongLanguage { allowed: Vec<String>, found: Vec<String> },
    /// It has files in each of these languages, and none of them can start a program.
    NoMainIn(Vec<String>),
    /// No class has a method `main`.
    NoMainMethod,
    /// The suite's `run` command names this file, which the build did not leave.
    NoScript(String),
    /// It has no file for the program `name`. One that is called `near` may be meant.
    NoProgram { name: String, near: Option<String> },
    /// This file has a `main`, and so has the suite's driver.
    SecondMain(String),
    /// It is in the language of this title, in which no call can be made.
    NoCalls(String),
    /// Every source file is included by another.
    OnlyIncludes,
    /// Every source file is a unit test.
    OnlyTests,
    /// It holds several programs. One of them may be right, so there is no grade.
    Ambiguous(Ambiguity),
}

impl Unusable {
    /// Whether a right program may be in it all the same, so that it gets no grade.
    pub fn may_be_right(&self) -> bool {
        matches!(self, Self::Ambiguous(_) | Self::Unopened(_) | Self::Swallowed(_))
    }
}

/// The programs among which markwell will not choose.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ambiguity {
    /// A file that can start a program in each of several languages, with the language's title.
    Languages(Vec<(String, String)>),
    /// Several entry points in one language. Calling one of them `wanted` would settle it.
    Entries { kind: EntryKind, names: Vec<String>, wanted: String },
    /// A format 1 store keeps only the sentence.
    Said(String),
}

/// What a program starts from, in the terms of its language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EntryKind {
    /// A file with a function `main`.
    File,
    /// A class with a method `main`.
    Class,
    /// A file that is run from its first line.
    Script,
}
