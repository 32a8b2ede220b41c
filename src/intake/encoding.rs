//! The one change made to students' code: the build's copy is UTF-8 with LF line ends.

use super::file_kind::is_source;
use crate::model::File;
use crate::text::{Encoding, decode, has_bom, unix_line_ends};

pub fn normalise(file: &mut File) {
    let may_be_script = file.bytes.starts_with(b"#!") || has_bom(&file.bytes);
    if !is_source(file.path.as_ref()) && !may_be_script {
        return;
    }
    let (text, encoding) = decode(&file.bytes);
    // An archive can follow a `#!` line.
    if !is_source(file.path.as_ref()) && (!text.starts_with("#!") || text.contains('\0')) {
        return;
    }
    // Python obeys a comment that names the encoding, so such a file must keep it.
    let names_its_encoding = text.lines().take(2).any(|line| {
        line.starts_with('#') && line.contains("coding") && !line.to_lowercase().contains("utf")
    });
    if file.path.extension() != Some("py")
        || encoding != Encoding::Windows1252
        || !names_its_encoding
    {
        file.bytes = unix_line_ends(text.as_bytes()).into_owned();
    }
}
