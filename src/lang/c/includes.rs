//! What `#include` lines ask for, and headers that lead them to the file that was handed in.

use crate::lang::lexer::{self, Dialect, Lexeme};
use crate::model::{File, RelPath};
use crate::runner::os;

const MOST_FORWARDING_HEADERS: usize = 200;

/// One `#include` line.
pub struct Include {
    pub path: String,
    /// Whether the path stands between quotes, as that of the student's own header does.
    is_quoted: bool,
    pub line: usize,
}

pub fn includes(source: &File) -> Vec<Include> {
    let include = |line: &[Lexeme<'_>]| {
        let [Lexeme { text: "#", line, .. }, Lexeme { text: "include", .. }, rest @ ..] = line
        else {
            return None;
        };
        let rest: String = rest.iter().map(|token| token.text).collect();
        let path = rest.strip_prefix(['"', '<'])?.split(['"', '>']).next()?.to_owned();
        Some(Include { path, is_quoted: rest.starts_with('"'), line: *line })
    };
    let text = Dialect::Gnu.joined(&source.text());
    lexer::lines(&lexer::tokens(&text, Dialect::Gnu)).filter_map(include).collect()
}

/// The file names that `#include "..."` lines give.
pub fn quoted_names(source: &File) -> Vec<String> {
    let quoted = includes(source).into_iter().filter(|include| include.is_quoted);
    quoted.filter_map(|include| include.path.rsplit('/').next().map(str::to_owned)).collect()
}

/// A file under the very name that is `asked` for, which includes the only header that can be meant.
fn forward(asked: &str, headers: &[&File]) -> Option<File> {
    let name = asked.rsplit(['/', '\\']).next()?;
    let mut alike = headers.iter().filter(|file| file.path.file_name().eq_ignore_ascii_case(name));
    let (header, None) = (alike.next()?, alike.next()) else { return None };
    let is_miscased = header.path.file_name() != name && os::NAMES_KEEP_CASE;
    if !is_miscased && !asked.contains(['\\', ':']) {
        return None;
    }
    let path = RelPath::new(asked).ok()?;
    let top = "../".repeat(path.as_str().matches('/').count());
    Some(File::new(path, format!("#include \"{top}{}\"\n", header.path)))
}

/// The files that make each `#include` of `files` work that worked only on its author's computer.
pub fn forwarding_headers(
    files: &[File],
    support: &[File],
    is_code: fn(&RelPath) -> bool,
) -> Vec<File> {
    let present = || files.iter().chain(support);
    let headers: Vec<&File> =
        present().filter(|file| matches!(file.path.extension(), Some("h" | "hpp"))).collect();
    let mut added: Vec<File> = Vec::new();
    let asked = files.iter().filter(|file| is_code(&file.path)).flat_map(includes);
    for new in asked.filter_map(|include| forward(&include.path, &headers)) {
        let is_free = !present().chain(&added).any(|file| file.is_in_the_way_of(&new.path));
        if is_free && added.len() < MOST_FORWARDING_HEADERS {
            added.push(new);
        }
    }
    added
}
