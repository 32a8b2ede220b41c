//! A suite's own build and run commands.

use super::error::BuildError;
use crate::lang;
use crate::model::{Command, File, Unusable};
use crate::project::command_words::{SHELL_WORDS, plain_words, wildcard};
use crate::runner::os::SHELL;
use crate::suite::CommandLine;
use crate::toolchain::{Host, Toolchain};

/// The command for one of those lines. The tools that it calls are added to `toolchains`.
pub fn resolve(
    line: &CommandLine,
    files: &[File],
    host: &Host,
    toolchains: &mut Vec<Toolchain>,
) -> Result<Command, BuildError> {
    let is_tool = |word: &str| word.starts_with('/') || !word.contains('/');
    let words = match plain_words(line) {
        Ok(words) => words,
        Err(text) => {
            // Quotes can hold what looks like a command, so a tool is only insisted on without them.
            let is_certain = !text.contains(['\'', '"', '(', '`']);
            for name in called_by(text).filter(|name| is_tool(name)) {
                match lang::locate_command(name, host) {
                    Err(missing) if is_certain => return Err(missing.into()),
                    found => toolchains.extend(found),
                }
            }
            // A case's arguments reach the shell as parameters, never as text.
            let last = text.split_whitespace().next_back().unwrap_or_default();
            let is_compound =
                last.ends_with([';', '&', '}', ')']) || SHELL_WORDS[1..].contains(&last);
            let takes_arguments = !text.contains("$@") && !is_compound;
            let script = if takes_arguments {
                format!("{} \"$@\"", text.trim_end())
            } else {
                text.to_owned()
            };
            return Ok(Command::new(SHELL).with(["-c", &script, "sh"]));
        }
    };
    let mut command = Command::default();
    for word in words {
        let Some(extension) = wildcard(&word) else {
            command.words.push(word);
            continue;
        };
        let matching = files.iter().filter(|file| file.path.extension() == Some(extension));
        let matching = Vec::from_iter(matching.map(|file| file.path.as_argument()));
        if matching.is_empty() {
            let extensions = vec![extension.to_owned()];
            return Err(Unusable::NoSource { extensions, found: Vec::new() }.into());
        }
        command.words.extend(matching);
    }
    if is_tool(&command.words[0]) {
        let toolchain = lang::locate_command(&command.words[0], host)?;
        command.words[0] = toolchain.command();
        toolchains.push(toolchain);
    }
    Ok(command)
}

/// A script that `run` names and that is not among the built files.
pub fn missing_script<'a>(run: &'a Command, built: &[File]) -> Option<&'a str> {
    let words = run.words.iter().take(3).map(|word| word.trim_start_matches("./"));
    let mut names = words.filter(|name| !name.starts_with('/') && !name.contains(' '));
    names
        .find(|name| lang::is_script(name))
        .filter(|name| built.iter().all(|file| file.path.as_str() != *name))
}

/// The first word of each command in a line for the shell.
fn called_by(text: &str) -> impl Iterator<Item = &str> {
    let commands = text.split("&&").flat_map(|part| part.split(['|', ';', '\n']));
    let is_prefix = |word: &&str| {
        word.contains('=') || ["!", "{", "do", "else", "exec", "if", "then", "while"].contains(word)
    };
    let firsts = commands
        .filter_map(move |command| command.split_whitespace().find(|word| !is_prefix(word)));
    firsts.filter(|word| {
        !SHELL_WORDS.contains(word)
            && !["read", "trap", "unset", "wait", "shift"].contains(word)
            && !word.contains(['$', '#', '<', '>'])
    })
}
