//! Turns code into UTF-8 with LF line ends, for the build.

use std::collections::HashSet;

use super::file_kind::{holds_code, is_document, is_plain_text};
use crate::lang;
use crate::model::{Assumption, File};
use crate::text::{CodePage, decode_or, has_bom, is_unicode, unix_line_ends};

/// Converts one of the suite's own files.
pub fn normalise(file: &mut File) {
    if is_converted(file) {
        convert(file, CodePage::WESTERN);
    }
}

/// Converts a student's file if it is code. If it is not Unicode, it is taken to be in `page`.
pub fn convert_code(file: &mut File, page: CodePage) {
    if is_students_code(file) {
        convert(file, page);
    }
}

pub fn convert(file: &mut File, page: CodePage) {
    // Old editors for Windows end a file with Ctrl-Z.
    let text = decode_or(&file.bytes, page);
    file.bytes = unix_line_ends(text.trim_end_matches('\x1a').as_bytes()).into_owned();
}

fn is_converted(file: &File) -> bool {
    match lang::of(&file.path) {
        Some(language) => {
            is_unicode(&file.bytes) || !language.hooks.names_its_encoding(&file.text())
        }
        // An archive can follow a `#!` line.
        None => {
            (file.bytes.starts_with(b"#!") || has_bom(&file.bytes))
                && decode_or(&file.bytes, CodePage::WESTERN).starts_with("#!")
                && is_plain_text(file)
        }
    }
}

/// Makefiles and shell scripts break on CRLF too.
fn is_students_code(file: &File) -> bool {
    is_converted(file)
        || (lang::of(&file.path).is_none() && holds_code(file) && is_plain_text(file))
}

/// The bytes of all the code that is not Unicode. One editor saved them, so one guess serves all.
pub fn legacy_code<'a>(files: impl Iterator<Item = &'a File>) -> Vec<u8> {
    let may_be_code = |file: &&File| is_students_code(file) || lang::is_code(file.path.stem());
    let legacy = files.filter(may_be_code).filter(|file| !is_unicode(&file.bytes));
    legacy.flat_map(|file| file.bytes.iter().chain(b"\n")).copied().collect()
}

/// Whether it is a text file that a program reads differently here than where it was saved.
pub fn is_foreign_data(file: &File) -> bool {
    !holds_code(file)
        && !is_document(&file.path)
        && (file.bytes.contains(&b'\r') || !is_unicode(&file.bytes))
        && is_plain_text(file)
}

/// The other encodings in which `code` could behave otherwise than in `taken`, on cases that hold
/// these `letters`. Short texts are easily misjudged.
pub fn rivals(code: &[u8], taken: CodePage, letters: &HashSet<char>) -> Vec<Assumption> {
    // In Chinese and Japanese, the second byte of a letter can pass for a backslash.
    let telling = |page: CodePage| -> String {
        decode_or(code, page).chars().filter(|it| *it == '\\' || letters.contains(it)).collect()
    };
    let mut seen = HashSet::from([telling(taken)]);
    // Western letters can be part of a name, where a wrong guess stops the build.
    let is_rival = |page: &CodePage| {
        let is_new = page.could_be(code) && seen.insert(telling(*page));
        is_new || (*page == CodePage::WESTERN && *page != taken)
    };
    CodePage::common().filter(is_rival).map(|it| Assumption::Encoding(it.name().into())).collect()
}
