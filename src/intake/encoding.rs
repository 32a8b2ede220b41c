//! The one change made to students' code: the build's copy is UTF-8 with LF line ends.

use crate::lang;
use crate::model::File;
use crate::text::{Encoding, decode, has_bom, unix_line_ends};

pub fn normalise(file: &mut File) {
    let language = lang::of(&file.path);
    if language.is_none() && !file.bytes.starts_with(b"#!") && !has_bom(&file.bytes) {
        return;
    }
    let (text, encoding) = decode(&file.bytes);
    let converts = match language {
        Some(language) => {
            encoding != Encoding::Windows1252 || !language.hooks.names_its_encoding(&text)
        }
        // An archive can follow a `#!` line.
        None => text.starts_with("#!") && !text.contains('\0'),
    };
    if converts {
        file.bytes = unix_line_ends(text.as_bytes()).into_owned();
    }
}
