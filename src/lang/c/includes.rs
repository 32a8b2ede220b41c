//! What `#include` lines ask for, and headers that lead them to the file that was handed in.

use std::collections::BTreeSet;

use crate::model::{File, RelPath};
use crate::runner::os;

const MOST_FORWARDING_HEADERS: usize = 200;

/// The path on each `#include` line, and whether it stands between quotes.
fn includes(source: &File) -> Vec<(String, bool)> {
    let include = |line: &str| {
        let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
        let rest = rest.trim_start();
        let path = rest.strip_prefix(['"', '<'])?.split(['"', '>']).next()?;
        Some((path.to_owned(), rest.starts_with('"')))
    };
    source.text().lines().filter_map(include).collect()
}

/// The file names that `#include "..."` lines give.
pub fn quoted_names(sources: &[&File]) -> BTreeSet<String> {
    let all = sources.iter().flat_map(|source| includes(source));
    let quoted = all.filter(|(_, is_quoted)| *is_quoted);
    quoted.filter_map(|(path, _)| path.rsplit('/').next().map(str::to_owned)).collect()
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

/// The files that make each `#include` of `sources` work that worked only on its author's computer.
pub fn forwarding_headers(sources: &[&File], files: &[File], support: &[File]) -> Vec<File> {
    let present = || files.iter().chain(support);
    let headers: Vec<&File> =
        present().filter(|file| matches!(file.path.extension(), Some("h" | "hpp"))).collect();
    let mut added: Vec<File> = Vec::new();
    let asked = sources.iter().flat_map(|source| includes(source));
    for new in asked.filter_map(|(path, _)| forward(&path, &headers)) {
        let is_free = !present().chain(&added).any(|file| file.is_in_the_way_of(&new.path));
        if is_free && added.len() < MOST_FORWARDING_HEADERS {
            added.push(new);
        }
    }
    added
}
