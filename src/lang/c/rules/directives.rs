//! Directives that make a compiler misplace a student's code or keep quiet about it.

use crate::lang::code::{Code, Inspection};
use crate::lang::lexer::{self, Dialect};
use crate::lang::warnings;
use crate::model::File;
use crate::text::has_extension;

const SOURCE_EXTENSIONS: [&str; 9] = ["c", "h", "cc", "cpp", "cxx", "hh", "hpp", "hxx", "inc"];

/// A doubt, if `file` can pass its code off as another file's.
pub fn disguise(file: &File) -> Option<String> {
    doubt(file, disguising)
}

/// The compiler's warnings, with a doubt if one of the files can turn warnings off.
pub fn warnings(code: &Code<'_>) -> Inspection {
    let is_source = |file: &&File| has_extension(&file.path, &SOURCE_EXTENSIONS);
    let either = |line: &[&str]| disguising(line).or_else(|| silencing(line));
    let silenced = code.files.iter().filter(is_source).find_map(|file| doubt(file, either));
    let found = warnings::check(code);
    Inspection { doubt: found.doubt.or(silenced), ..found }
}

/// The build's flags are unknown here, so the file is read in both dialects.
fn doubt(file: &File, describe: fn(&[&str]) -> Option<&'static str>) -> Option<String> {
    [Dialect::Iso, Dialect::Gnu].into_iter().find_map(|dialect| {
        let text = dialect.joined(&file.text());
        let what = lexer::lines(&lexer::tokens(&text, dialect))
            .find_map(|line| describe(&Vec::from_iter(line.iter().map(|token| token.text))))?;
        Some(format!("{} has {what}, which can hide code from this check.", file.path))
    })
}

fn disguising(line: &[&str]) -> Option<&'static str> {
    match line {
        ["#", "line", ..] => Some("a #line directive"),
        ["#", word, ..] if word.starts_with(|c: char| c.is_ascii_digit()) => Some("a line marker"),
        ["#", "pragma", _, "system_header", ..] => Some("a system_header pragma"),
        ["#", "include", "<", path @ ..] if path.windows(2).any(|pair| pair == [".", "."]) => {
            Some("an #include that leaves the system's folders")
        }
        _ => None,
    }
}

fn silencing(line: &[&str]) -> Option<&'static str> {
    match line {
        ["#", "pragma", _, "diagnostic", "ignored", ..] => {
            Some("a pragma that turns a warning off")
        }
        _ => line.contains(&"_Pragma").then_some("a _Pragma"),
    }
}
