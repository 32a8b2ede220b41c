//! Finding the student's own tokens, and their places, in the output of `cc -E`.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::directives::disguise;
use crate::lang::code::Code;
use crate::lang::lexer::{self, Dialect, Kind, Lexeme, lexemes};
use crate::model::{File, RelPath};
use crate::text::unescape;

/// A token in one of the student's files. What a macro expands to is placed where it is used.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub file: &'a RelPath,
    pub line: usize,
    /// It comes from the body of a system macro, and so is never the student's fault.
    pub from_library: bool,
}

/// A line such as `# 12 "./a.c" 2 3`, which says where the next line came from.
#[derive(Default)]
struct Marker {
    name: String,
    line: usize,
    /// The line of the output that the marker describes.
    output_line: usize,
    leaves_header: bool,
    system: bool,
}

/// The student's tokens in each translation unit, and any doubt that these are all of them.
pub fn own_tokens<'a>(code: &Code<'a>) -> (Vec<Vec<Token<'a>>>, Option<String>) {
    let (mut units, mut unit) = (Vec::new(), Vec::new());
    let mut files_read = BTreeMap::new();
    let mut library_names = HashSet::new();
    // Every unit names the same headers many times.
    let mut known = HashMap::new();
    let mut is_gcc = false;
    let mut doubt = None;
    let mut marker = Marker::default();
    let mut file: Option<&File> = None;
    for line in lexer::lines(&lexer::tokens(code.preprocessed, Dialect::Gnu)) {
        if let Some(next) = Marker::parse(line) {
            let named = known.entry(next.name.clone());
            let next_file = *named.or_insert_with(|| code.file_called(&next.name));
            if let (Some(header), true) = (file, marker.system && next.leaves_header) {
                doubt = Some(format!("{} is marked as a system header.", header.path));
            } else if next_file.is_none() && next.may_alias_a_file_of(code) {
                doubt = Some(format!("{} may be a submitted file under another path.", next.name));
            }
            if next.name == "<built-in>" && !unit.is_empty() {
                units.push(std::mem::take(&mut unit));
            }
            is_gcc |= next.name == "<command-line>";
            files_read.extend(next_file.map(|file| (&file.path, file)));
            (marker, file) = (next, next_file);
        } else if let (Some(file), false) = (file, line[0].text == "#") {
            unit.extend(line.iter().map(|lexeme| Token {
                kind: lexeme.kind,
                text: lexeme.text,
                file: &file.path,
                line: marker.line.saturating_add(lexeme.line.saturating_sub(marker.output_line)),
                from_library: marker.system,
            }));
        } else if !is_gcc {
            library_names.extend(line.iter().filter(|it| it.kind == Kind::Word).map(|it| it.text));
        }
    }
    units.push(unit);
    if !is_gcc {
        for file in files_read.values() {
            let text = Dialect::Iso.joined(&file.text());
            lexemes(&text, Dialect::Iso).for_each(|written| _ = library_names.remove(written.text));
        }
        units.iter_mut().for_each(|unit| mark_library_subscripts(unit, &library_names));
    }
    if !files_read.contains_key(code.main) {
        doubt = Some(format!("The preprocessor's output does not include {}.", code.main));
    }
    (units, files_read.into_values().find_map(disguise).or(doubt))
}

/// Only gcc marks what system macros expand to. Elsewhere the subscript in `isdigit` is known by
/// the name before it, which the library declares and the student never wrote.
fn mark_library_subscripts(tokens: &mut [Token<'_>], library_names: &HashSet<&str>) {
    let mut operand = "";
    for token in tokens.iter_mut().filter(|token| !matches!(token.text, "(" | ")")) {
        token.from_library |= token.text == "[" && library_names.contains(operand);
        operand = token.text;
    }
}

impl Marker {
    fn parse(line: &[Lexeme<'_>]) -> Option<Self> {
        let [Lexeme { text: "#", .. }, number, name, flags @ ..] = line else { return None };
        let has = |flag| flags.iter().any(|it| it.text == flag);
        let name = unescape(name.text.strip_prefix('"')?.strip_suffix('"')?.as_bytes());
        Some(Self {
            line: number.text.parse().ok()?,
            name: String::from_utf8_lossy(&name).into_owned(),
            output_line: number.line + 1,
            leaves_header: has("2"),
            system: has("3"),
        })
    }

    fn may_alias_a_file_of(&self, code: &Code<'_>) -> bool {
        let roundabout = self.name.starts_with('/') || self.name.contains("../");
        roundabout && !self.system && code.namesakes(&self.name).next().is_some()
    }
}
