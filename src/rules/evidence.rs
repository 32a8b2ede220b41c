//! What the rules are given to read.

use crate::model::{File, RelPath};

/// A submission, and what the compiler made of it.
pub struct Code<'a> {
    pub language: &'a str,
    /// Every file of the submission. Sources and headers are UTF-8 with LF line ends.
    pub files: &'a [File],
    /// The file that holds `main`.
    pub main: &'a RelPath,
    /// The output of `cc -E` with the build's flags, or nothing when no rule needs it.
    pub preprocessed: &'a str,
    /// The standard error of the successful build, in English and without colour.
    pub compiler_log: &'a str,
}

impl<'a> Code<'a> {
    /// The student's file that a compiler, run in the submission's folder, calls `name`.
    pub(super) fn file_called(&self, name: &str) -> Option<&'a File> {
        if name.starts_with('/') {
            return None;
        }
        let mut parts = Vec::new();
        for part in name.split('/') {
            match part {
                "" | "." => {}
                ".." => _ = parts.pop()?,
                _ => parts.push(part),
            }
        }
        let path = parts.join("/");
        let exact = self.files.iter().find(|file| file.path.as_str() == path);
        // On macOS, `#include "Game.h"` opens game.h.
        exact.or_else(|| {
            self.files.iter().find(|file| file.path.as_str().eq_ignore_ascii_case(&path))
        })
    }

    /// The student's files, in any folder, with the file name that `path` ends in.
    pub(super) fn namesakes(&self, path: &str) -> impl Iterator<Item = &'a File> {
        let name = path.rsplit('/').next();
        self.files.iter().filter(move |file| Some(file.path.file_name()) == name)
    }
}
