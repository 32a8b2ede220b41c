//! Warns of a support file that only hidden cases use, since students get every support file.

use std::collections::HashSet;

use super::case::Case;
use super::tooling::Tooling;
use crate::lang;
use crate::model::File;
use crate::text::listed;

/// The words of `text` that could name a file, a module or a class.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let whole = text.split(|c: char| !c.is_alphanumeric() && !"_-.".contains(c));
    whole.flat_map(|word| word.split('.').chain([word.trim_end_matches('.')]))
}

fn is_among(file: &File, words: &HashSet<String>) -> bool {
    words.contains(file.path.file_name())
        || (lang::is_code(&file.path) && words.contains(file.path.stem()))
}

/// The names by which `cases` could lead to a file. In an input, only a name with a dot is taken.
fn named_by<'a>(cases: impl Iterator<Item = &'a Case>) -> HashSet<String> {
    let mut names = HashSet::new();
    for case in cases {
        names.extend(case.program.iter().map(|it| it.file_name().to_owned()));
        for input in case.inputs() {
            let lines = input.command.iter().flat_map(|line| line.texts());
            let texts = input.args.iter().chain(lines).chain(input.environment.values());
            names.extend(texts.flat_map(|text| words(text)).map(str::to_owned));
            let stdin = String::from_utf8_lossy(&input.stdin);
            let is_file = |word: &&str| word.contains('.') && word.contains(char::is_alphabetic);
            names.extend(words(&stdin).filter(is_file).map(str::to_owned));
        }
    }
    names
}

/// The warning, if `tooling` has such files.
pub fn warning(tooling: &Tooling, cases: &[Case]) -> Option<String> {
    let hidden = cases.iter().find(|case| case.hidden).filter(|_| !tooling.support.is_empty())?;
    let of_hidden = named_by(cases.iter().filter(|case| case.hidden));
    tooling.support.iter().find(|file| is_among(file, &of_hidden))?;
    let mut open = named_by(cases.iter().filter(|case| !case.hidden));
    let commands = tooling.commands.iter().flat_map(|it| it.build.iter().chain([&it.run]));
    let lines = commands.chain(&tooling.usual_command).flat_map(|line| line.texts());
    open.extend(lines.flat_map(|text| words(text)).map(str::to_owned));
    let is_secret = |file: &&File| is_among(file, &of_hidden) && !is_among(file, &open);
    let (mut secret, others): (Vec<&File>, Vec<&File>) =
        tooling.support.iter().partition(is_secret);
    for file in others.iter().filter(|file| lang::is_code(&file.path)) {
        open.extend(words(&file.text()).map(str::to_owned));
    }
    secret.retain(|file| !is_among(file, &open));
    let files = listed(secret.iter().map(|file| &file.path), "and");
    let path = hidden.location.document.path.display();
    (!secret.is_empty()).then(|| {
        format!(
            "{path}: only hidden cases use {files}, but students get every support file; \
             make such a file a case's `input_file`, or one of the `files` of hidden [[tests]]"
        )
    })
}
