//! Reads a suite's own command lines, as far as that is possible without a shell.

use crate::model::File;
use crate::suite::{CommandLine, Commands};

/// Words that can begin a shell's command and are no program.
pub const SHELL_WORDS: [&str; 26] = [
    ".", ":", "!", "{", "}", "case", "cd", "command", "do", "done", "elif", "else", "esac", "eval",
    "exec", "exit", "export", "fi", "for", "if", "set", "then", "ulimit", "umask", "until",
    "while",
];

/// `c` for `*.c`.
pub fn wildcard(word: &str) -> Option<&str> {
    word.strip_prefix("*.")
        .filter(|extension| extension.chars().all(|c| c.is_alphanumeric() || c == '+'))
}

/// The line's words, if it needs nothing else of a shell. Without one, a crash shows as a crash.
pub fn plain_words(line: &CommandLine) -> Result<Vec<String>, &str> {
    let text = match line {
        CommandLine::Words(words) => return Ok(words.clone()),
        CommandLine::Shell(text) => text,
    };
    let words = shlex::split(text).unwrap_or_default();
    let signs = ['|', '&', ';', '<', '>', '(', '$', '`', '~', '\n', '{', '[', '?'];
    let is_program = |word: &String| !word.contains('=') && !SHELL_WORDS.contains(&word.as_str());
    let is_plain = !text.contains(signs)
        && words.iter().all(|word| !word.contains('*') || wildcard(word).is_some())
        && words.first().is_some_and(is_program);
    if is_plain { Ok(words) } else { Err(text) }
}

/// The words of the build's line and of the run's.
pub fn all(commands: &Commands) -> impl Iterator<Item = String> {
    let words = |line: &CommandLine| {
        plain_words(line)
            .unwrap_or_else(|text| text.split_whitespace().map(str::to_owned).collect())
    };
    commands.build.iter().chain([&commands.run]).flat_map(words)
}

/// Whether the commands name one of `files`, by its name or its extension.
pub fn mention(commands: &Commands, files: &[File]) -> bool {
    let names = |word: &str, file: &File| {
        word.trim_start_matches("./") == file.path.as_str()
            || wildcard(word).is_some_and(|found| file.path.extension() == Some(found))
    };
    all(commands).any(|word| files.iter().any(|file| names(&word, file)))
}
