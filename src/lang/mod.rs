//! How each language is built and run, and how its errors read. It yields commands and runs nothing.

mod build_log;
mod c;
mod choice;
mod entry;
pub mod executable;
mod java;
mod language;
mod python;
mod recipe;
mod trace;

pub use build_log::{BuildLog, Diagnostic, first_warning};
pub use c::shows_unset_variable;
#[cfg(test)]
pub use language::Hooks;
pub use language::Language;
pub use recipe::{BuildRequest, Options, Recipe, WarmBuild, WarmHost};
pub use trace::Trace;

use crate::model::{Command, File, Unusable};
use crate::toolchain::{self, Host, MissingTool, Toolchain, Wanted};

/// Every language that markwell builds by itself. This is the only list of them.
pub const LANGUAGES: &[&Language] = &[&c::C, &c::CPP, &java::JAVA, &python::PYTHON];

/// The language that suites call `id`.
pub fn find(id: &str) -> Option<&'static Language> {
    LANGUAGES.iter().copied().find(|language| language.id == id)
}

/// The language among `allowed` that `files` are written in.
pub fn choose(
    files: &[File],
    allowed: &[&'static Language],
) -> Result<&'static Language, Unusable> {
    choice::choose(files, allowed, LANGUAGES)
}

/// The language whose interpreter `command` seems to start.
pub fn interpreted_by(command: &Command) -> Option<&'static Language> {
    let is_named = |name: &&str| command.words.iter().any(|word| word.contains(name));
    let mut all = LANGUAGES.iter().copied();
    all.find(|language| language.is_interpreted() && language.tool.names.iter().any(is_named))
}

/// Makes a program write its output at once, whichever language `command` turns out to start.
pub fn unbuffer(command: &mut Command) {
    let variables = LANGUAGES.iter().flat_map(|language| language.unbuffered);
    command.environment.extend(variables.map(|(name, value)| ((*name).into(), (*value).into())));
}

/// Whether a command's argument called `name` is a program for an interpreter to run.
pub fn is_script(name: &str) -> bool {
    [".py", ".js", ".rb", ".pl", ".sh", ".jar", ".java"].iter().any(|end| name.ends_with(end))
}

/// Finds a command that a suite or a script names, which may be a language's tool.
pub fn locate_command(command: &str, host: &Host) -> Result<Toolchain, MissingTool> {
    let tools: Vec<_> = LANGUAGES.iter().map(|language| &language.tool).collect();
    toolchain::locate_command(command, &tools, host)
}

/// Repeats a search that an earlier run made.
pub fn locate(wanted: &Wanted, host: &Host) -> Option<Toolchain> {
    match wanted {
        Wanted::Command(name) => locate_command(name, host).ok(),
        Wanted::Tool(name) => {
            let mut tools = LANGUAGES.iter().map(|language| &language.tool);
            tools.find(|tool| tool.names[0] == name)?.locate(host).ok()
        }
    }
}
