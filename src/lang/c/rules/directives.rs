//! Directives that make a compiler misplace a student's code or keep quiet about it.

use crate::lang::code::{Code, Inspection};
use crate::lang::lexer::{self, Dialect, Lexeme};
use crate::lang::warnings;
use crate::model::File;

const SOURCE_EXTENSIONS: [&str; 9] = ["c", "h", "cc", "cpp", "cxx", "hh", "hpp", "hxx", "inc"];

/// A doubt, if `file` can pass its code off as another file's.
pub fn disguise(file: &File) -> Option<String> {
    doubt(file, disguising)
}

/// The compiler's warnings, with a doubt if one of the files can turn warnings off.
pub fn warnings(code: &Code<'_>) -> Inspection {
    let is_source = |file: &&File| {
        let extension = file.path.extension().unwrap_or_default();
        SOURCE_EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension))
    };
    let either = |rest: &[Lexeme<'_>]| disguising(rest).or_else(|| silencing(rest));
    let silenced = code.files.iter().filter(is_source).find_map(|file| doubt(file, either));
    let found = warnings::check(code);
    Inspection { doubt: found.doubt.or(silenced), ..found }
}

/// The build's flags are unknown here, so the file is read in both dialects.
fn doubt(file: &File, describe: fn(&[Lexeme<'_>]) -> Option<&'static str>) -> Option<String> {
    [Dialect::Iso, Dialect::Gnu].into_iter().find_map(|dialect| {
        let text = dialect.joined(&file.text());
        let code = lexer::tokens(&text, dialect);
        let what = (0..code.len()).find_map(|at| describe(&code[at..]))?;
        Some(format!("{} has {what}, which can hide code from this check.", file.path))
    })
}

fn disguising(rest: &[Lexeme<'_>]) -> Option<&'static str> {
    match directive(rest)[..] {
        ["line", ..] => Some("a #line directive"),
        [number, ..] if number.starts_with(|c: char| c.is_ascii_digit()) => Some("a line marker"),
        ["pragma", _, "system_header", ..] => Some("a system_header pragma"),
        ["include", "<", ref path @ ..] if path.windows(2).any(|pair| pair == [".", "."]) => {
            Some("an #include that leaves the system's folders")
        }
        _ => None,
    }
}

fn silencing(rest: &[Lexeme<'_>]) -> Option<&'static str> {
    match directive(rest)[..] {
        ["pragma", _, "diagnostic", "ignored", ..] => Some("a pragma that turns a warning off"),
        _ => (rest.first()?.text == "_Pragma").then_some("a _Pragma"),
    }
}

/// The tokens after the `#`, if `rest` starts with a directive.
fn directive<'a>(rest: &[Lexeme<'a>]) -> Vec<&'a str> {
    match rest {
        [Lexeme { text: "#", starts_line: true, .. }, after @ ..] => {
            after.iter().take_while(|it| !it.starts_line).map(|it| it.text).collect()
        }
        _ => Vec::new(),
    }
}
