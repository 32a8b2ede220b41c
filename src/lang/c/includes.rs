//! What `#include` lines ask for, and where those lead that were written on another computer.

use std::collections::HashMap;

use regex::{Captures, regex};

use crate::lang;
use crate::lang::lexer::{self, Dialect, Lexeme};
use crate::model::{File, RelPath};
use crate::text::{folded, resolve_dots};

/// The system's headers that beginners use, and its folders.
const STANDARD: &str = "assert.h ctype.h errno.h float.h limits.h locale.h math.h stdbool.h stddef.h \
    stdint.h stdio.h stdlib.h string.h time.h unistd.h algorithm cmath cstdio cstdlib cstring \
    fstream iomanip iostream map sstream string vector bits/ sys/";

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
    quoted
        .filter_map(|include| include.path.rsplit(['/', '\\']).next().map(str::to_owned))
        .collect()
}

/// Rewrites each `#include` that finds its file only on Windows or macOS, or in folders that were
/// not handed in. Returns the first such path.
pub fn mend(files: &mut [File], support: &[File]) -> Option<String> {
    let mut by_name: HashMap<String, Vec<RelPath>> = HashMap::new();
    for file in support.iter().chain(&*files) {
        by_name.entry(folded(file.path.file_name())).or_default().push(file.path.clone());
    }
    let line = regex!(r#"(?m)^([ \t]*#[ \t]*include[ \t]*)([<"])([^">\n]+)[">]"#);
    let mut first = None;
    for file in files.iter_mut().filter(|it| lang::of(&it.path).is_some_and(|it| it.builds_binary))
    {
        let text = file.text();
        let mended = line.replace_all(&text, |parts: &Captures<'_>| {
            let Some(path) = meant(&parts[3], &parts[2] == "\"", &file.path, &by_name) else {
                return parts[0].to_owned();
            };
            first.get_or_insert_with(|| parts[3].to_owned());
            format!("{}{path}", &parts[1])
        });
        if mended != text {
            file.bytes = mended.into_owned().into_bytes();
        }
    }
    first
}

/// What `user` should include in place of `asked`, with its quotes, or `None` if all is well.
fn meant(
    asked: &str,
    is_quoted: bool,
    user: &RelPath,
    by_name: &HashMap<String, Vec<RelPath>>,
) -> Option<String> {
    let path = asked.replace("\\\\", "/").replace('\\', "/");
    let name = path.rsplit('/').next()?;
    let is_standard = |path: &str| {
        STANDARD
            .split_whitespace()
            .any(|it| path == it || (it.ends_with('/') && path.starts_with(it)))
    };
    let lower = path.to_lowercase();
    let alike = by_name.get(&folded(name)).map_or(&[][..], Vec::as_slice);
    if is_standard(&lower) && (alike.is_empty() || !is_quoted || lower.contains('/')) {
        return (lower != asked).then(|| format!("<{lower}>"));
    }
    let from_user = resolve_dots(&format!("{}{asked}", user.folder()));
    // The compiler also looks in every folder that holds a header.
    let works = |file: &RelPath| {
        Some(file.as_str()) == from_user.as_deref()
            || (file.file_name() == asked && lang::is_header(file))
    };
    // Between angle brackets, a name in lower case or a path with folders is most likely a library's.
    let is_foreign = asked.contains(['\\', ':'])
        || asked.starts_with('/')
        || (!asked.contains('/') && asked != lower);
    if alike.iter().any(works) || (!is_quoted && !is_foreign) {
        return None;
    }
    let fit = |file: &&RelPath| {
        let parts = file.as_str().rsplit('/').zip(path.rsplit('/'));
        let same_end = parts.take_while(|(one, other)| folded(one) == folded(other)).count();
        (same_end, file.folders().filter(|folder| user.as_str().starts_with(folder)).count())
    };
    let best = alike.iter().filter(|file| *file != user).max_by_key(fit)?;
    let shared = user.folders().find(|folder| best.as_str().starts_with(folder))?;
    let up = "../".repeat(user.as_str()[shared.len()..].matches('/').count());
    Some(format!("\"{up}{}\"", &best.as_str()[shared.len()..]))
}
