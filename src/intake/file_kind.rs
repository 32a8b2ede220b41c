//! What a file is, going by its name or its first bytes.

use std::ffi::OsStr;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use crate::lang;
use crate::lang::executable::Executable;
pub use crate::lang::is_code;
use crate::model::File;
use crate::text::{decode, has_extension};
const ARCHIVES: [&str; 17] = [
    "lz", "lz4", "lzma", "cab", "dmg", "zip", "tar", "tgz", "gz", "rar", "7z", "xz", "txz", "bz2",
    "tbz2", "zst", "zipx",
];
const DOCUMENTS: [&str; 13] =
    ["pdf", "doc", "docx", "odt", "rtf", "pages", "md", "html", "png", "jpg", "jpeg", "mp4", "mov"];

/// Whether it is a source or a header in a language that markwell builds by itself.
pub fn is_source(path: &Path) -> bool {
    lang::of(path).is_some()
}

/// Whether it is code, or a script or makefile without a telling extension.
pub fn holds_code(file: &File) -> bool {
    is_code(&file.path) || file.bytes.starts_with(b"#!") || is_makefile(file.path.file_name())
}

/// This takes a numbered copy too.
fn is_makefile(name: &str) -> bool {
    let first = name.split(['-', ' ', '(']).next().unwrap_or(name);
    ["makefile", "gnumakefile"].iter().any(|known| first.eq_ignore_ascii_case(known))
}

pub fn is_archive(path: impl AsRef<Path>) -> bool {
    has_extension(&path, &ARCHIVES)
}

/// Whether it is meant for a person to read.
pub fn is_document(path: impl AsRef<Path>) -> bool {
    let stem = path.as_ref().file_stem().unwrap_or_default();
    has_extension(&path, &DOCUMENTS) || stem.eq_ignore_ascii_case("readme")
}

/// Whether it is text, and not a PDF, a word processor's file or a binary, whatever its name.
pub fn is_plain_text(file: &File) -> bool {
    let (text, _) = decode(&file.bytes);
    !text.contains('\0') && !text.starts_with("%PDF") && !text.starts_with("{\\rtf")
}

/// Whether it is a compiled program for Linux, macOS or Windows.
pub fn is_native(file: &File) -> bool {
    matches!(Executable::of(file), Some(Executable::Native)) || file.bytes.starts_with(b"MZ\x90\0")
}

/// Everything at and under `path` that can be read and is no clutter, in the order of the names.
pub fn without_clutter(path: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    let walk = WalkDir::new(path).sort_by_file_name().into_iter();
    walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(entry.file_name())).flatten()
}

/// Whether editors, archivers or build tools leave this behind. It can hold sources with a `main`.
pub fn is_clutter(name: &OsStr) -> bool {
    const NAMES: [&str; 7] = [
        "__MACOSX",
        "__pycache__",
        "node_modules",
        "CMakeFiles",
        "site-packages",
        "Thumbs.db",
        "desktop.ini",
    ];
    // An old object file or class could stand in for a source that no longer compiles.
    const ENDINGS: [&str; 5] = [".class", ".o", ".pyc", ".gch", ".dSYM"];
    let name = name.to_string_lossy();
    name.starts_with('.')
        || name.starts_with("tempCodeRunnerFile.")
        || NAMES.contains(&&*name)
        || ENDINGS.iter().any(|ending| name.ends_with(ending))
}
