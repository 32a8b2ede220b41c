//! The names by which a suite knows a submission's files.

use std::collections::BTreeSet;

use regex::regex;

use super::file_kind::{holds_code, is_code, is_source};
use crate::model::File;

/// The files that a suite asks for or supplies. They guide the repair of a submission's names.
#[derive(Clone, Debug, Default)]
pub struct ExpectedNames {
    /// The file names that the student is asked for.
    pub asked: BTreeSet<String>,
    /// The names of the files that the suite supplies.
    pub given: BTreeSet<String>,
    /// The words of the suite's own commands. Any of them can be a path.
    pub commanded: BTreeSet<String>,
    /// The programs that those commands start at the top, where no folder can have such a name.
    pub started: BTreeSet<String>,
    /// The suite's drivers and makefiles, which can name the student's files and folders.
    pub support: Vec<File>,
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

impl ExpectedNames {
    /// The paths at which the commands need the student's code.
    pub(super) fn anchors(&self) -> impl Iterator<Item = &str> {
        let makefiles =
            if self.commanded.contains("make") { &["Makefile", "makefile"][..] } else { &[] };
        let paths = self.commanded.iter().map(String::as_str).filter(|word| is_code(word));
        paths
            .filter(|path| !path.contains('*') && !path.starts_with(['/', '-']))
            .chain(makefiles.iter().copied())
            .filter(|path| !self.given.contains(file_name(path)))
    }

    /// The suite's makefiles and scripts, without their comments.
    pub(super) fn scripts(&self) -> impl Iterator<Item = String> {
        let scripts =
            self.support.iter().filter(|it| holds_code(it) && !is_source(it.path.as_ref()));
        scripts.map(|it| regex!(r"(?m)^\s*#.*").replace_all(&it.text(), "").into_owned())
    }

    /// The paths of the code that those name and the suite does not supply. A build may also make it.
    pub(super) fn scripted(&self) -> Vec<String> {
        let mut paths = Vec::new();
        for script in self.scripts().filter(|_| !self.commanded.is_empty()) {
            for word in script.split(|c: char| c.is_whitespace() || ":=;".contains(c)) {
                // A makefile may name only the object file.
                match word.strip_suffix(".o") {
                    Some(stem) => paths.extend(["c", "cpp", "cc"].map(|it| format!("{stem}.{it}"))),
                    None => paths.extend(is_code(word).then(|| word.to_owned())),
                }
            }
        }
        paths.retain(|path| !self.given.contains(file_name(path)));
        paths
    }

    /// The file names of the student's own work.
    pub(super) fn own(&self) -> impl Iterator<Item = &str> {
        let asked = self.asked.iter().filter(|name| !self.given.contains(*name));
        asked.map(String::as_str).chain(self.anchors().map(file_name))
    }

    /// Whether the commands name `file`, by its path or its extension.
    pub(super) fn is_commanded(&self, file: &File) -> bool {
        let wildcard = file.path.extension().map(|extension| format!("*.{extension}"));
        self.commanded.contains(file.path.as_str())
            || wildcard.is_some_and(|word| self.commanded.contains(&word))
    }

    pub(super) fn commands_folder(&self, folder: &str) -> bool {
        !self.started.contains(folder)
            && self.commanded.iter().any(|word| word.split('/').next() == Some(folder))
    }

    pub(super) fn knows(&self, name: &str) -> bool {
        self.given.contains(name) || self.own().any(|own| own == name)
    }
}
