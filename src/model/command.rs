//! A command to run contained, before the worker's own folders are known.

use serde::{Deserialize, Serialize};

/// Stands in an argument for the read-only folder that holds the built program.
/// No real argument can hold a NUL, so nothing else is mistaken for it.
pub const PROGRAM_FOLDER: &str = "\0program";
/// Stands in an argument for the run's own folder for temporary files.
pub const TEMP_FOLDER: &str = "\0temp";
/// Stands in an argument for the folder in which the run starts.
pub const WORK_FOLDER: &str = "\0work";
/// Stands in a case's own command for the command that starts the built program.
pub const PROGRAM_COMMAND: &str = "\0command";

/// An argument vector, never a line for a shell. The first word is a path.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    pub words: Vec<String>,
    pub environment: Vec<(String, String)>,
}

impl Command {
    pub fn new(program: impl Into<String>) -> Self {
        Self { words: vec![program.into()], environment: Vec::new() }
    }

    pub fn with<T: Into<String>>(mut self, arguments: impl IntoIterator<Item = T>) -> Self {
        self.words.extend(arguments.into_iter().map(Into::into));
        self
    }

    pub fn setting(mut self, variable: &str, value: impl Into<String>) -> Self {
        self.environment.push((variable.to_owned(), value.into()));
        self
    }
}
