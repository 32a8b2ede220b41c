//! How each language is built, run and read. It yields commands and findings, and runs nothing.

mod build_log;
mod c;
pub mod calls;
mod choice;
mod code;
mod construct;
mod entry;
pub mod executable;
pub mod frameworks;
mod inventory;
mod java;
mod language;
mod lexer;
mod libraries;
mod python;
mod recipe;
mod requirements;
pub mod syntax;
mod trace;
mod warnings;

pub use build_log::{BuildLog, Diagnostic, first_warning};
pub use c::{KEEP_UNSET, shows_sanitizer, shows_unset_variable};
pub use code::{Code, Finding, Inspection, Reader, Subject};
pub use construct::Construct;
pub use java::{classes, jars};
#[cfg(test)]
pub use language::Hooks;
pub use language::{Language, Symbols};
pub use libraries::missing_library;
pub use python::packages;
pub use recipe::{BuildRequest, Options, Recipe, WarmBuild, WarmHost};
pub use requirements::{Requirements, SystemPackage};
pub use trace::Trace;

use std::path::Path;

use crate::model::{Command, File, Unusable};
use crate::runner::Fault;
use crate::text::has_extension;
use crate::toolchain::{self, Host, Toolchain, Wanted};

/// Every language that markwell builds by itself.
pub const LANGUAGES: &[&Language] = &[&c::C, &c::CPP, &java::JAVA, &python::PYTHON];

/// The extensions of languages that a suite can take only with commands of its own.
const OTHER_CODE: [&str; 24] = [
    "asm", "cs", "dart", "go", "hs", "jl", "js", "kt", "lua", "m", "ml", "php", "pl", "r", "rb",
    "rkt", "rs", "s", "scala", "scm", "sh", "sql", "swift", "ts",
];

/// The languages that an instructor's own rules can read.
pub fn with_grammar() -> impl Iterator<Item = &'static Language> {
    LANGUAGES.iter().copied().filter(|language| language.rules.grammar.is_some())
}

/// The language of which `path` is a source or a header.
pub fn of(path: impl AsRef<Path>) -> Option<&'static Language> {
    LANGUAGES.iter().copied().find(|it| it.is_source(&path) || it.is_header(&path))
}

/// Whether `path` is a header of any language.
pub fn is_header(path: impl AsRef<Path>) -> bool {
    LANGUAGES.iter().any(|language| language.is_header(&path))
}

/// Whether `path` is code in any language, even one that has no row.
pub fn is_code(path: impl AsRef<Path>) -> bool {
    of(&path).is_some() || has_extension(path, &OTHER_CODE)
}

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
pub fn locate_command(command: &str, host: &Host) -> Result<Toolchain, Fault> {
    let tools: Vec<_> = LANGUAGES.iter().map(|language| &language.tool).collect();
    toolchain::locate_command(command, &tools, host)
}

/// Repeats a search that an earlier run made.
pub fn locate(wanted: &Wanted, host: &Host) -> Option<Toolchain> {
    match wanted {
        Wanted::Command(name) => locate_command(name, host).ok(),
        Wanted::Packages(names) => packages::locate(names, host).ok(),
        Wanted::Tool(name) => {
            let mut tools = LANGUAGES.iter().map(|language| &language.tool);
            tools.find(|tool| tool.names[0] == name)?.locate(host).ok()
        }
    }
}
