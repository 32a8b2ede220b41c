//! The files of a new suite: a small example, or a copy of a built-in assignment.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::suite::{MAX_FILE_BYTES, Storage};

/// The small examples, by their names. The first is the usual one. Each has a wrong solution.
pub static TEMPLATES: &[(&str, Dir<'_>)] = &[
    ("stdio", include_dir!("$CARGO_MANIFEST_DIR/examples/statistics")),
    ("pytest", include_dir!("$CARGO_MANIFEST_DIR/examples/pytest")),
    ("junit", include_dir!("$CARGO_MANIFEST_DIR/examples/junit")),
    ("makefile", include_dir!("$CARGO_MANIFEST_DIR/examples/makefile")),
    ("call", include_dir!("$CARGO_MANIFEST_DIR/examples/call")),
];

/// Each file's path in the new folder, and its bytes.
pub type Files = Vec<(PathBuf, Vec<u8>)>;

pub fn example(name: Option<&str>) -> Files {
    let chosen = TEMPLATES.iter().find(|(it, _)| Some(*it) == name).unwrap_or(&TEMPLATES[0]);
    let (mut files, mut folders) = (Vec::new(), vec![&chosen.1]);
    while let Some(folder) = folders.pop() {
        files.extend(folder.files().map(|file| (file.path().to_owned(), file.contents().to_vec())));
        folders.extend(folder.dirs());
    }
    files
}

/// Copies a built-in suite, and moves its cases to where a suite usually has them.
pub fn copy_of(name: &str) -> io::Result<Files> {
    let mut files = Vec::new();
    for (tree, place) in [("specs", ""), ("cases", "cases")] {
        let folder = Path::new(tree).join(name);
        for path in Storage::BuiltIn.files(&folder)? {
            let inside = Path::new(place).join(path.strip_prefix(&folder).unwrap_or(&path));
            let mut bytes = Storage::BuiltIn.read(&path, MAX_FILE_BYTES)?;
            if inside == Path::new("suite.toml") {
                let text = String::from_utf8_lossy(&bytes)
                    .replace(&format!("cases = \"../../cases/{name}\"\n"), "");
                bytes = (text + &secret_cases()).into_bytes();
            }
            files.push((inside, bytes));
        }
    }
    Ok(files)
}

fn secret_cases() -> String {
    // The standard library keys these hashes from the system's randomness.
    let seed = RandomState::new().hash_one(());
    format!(
        r#"
# Every copy of markwell holds the cases above, with their answers. To add some that
# nobody can hard-code, uncomment these lines and hand out `markwell bundle student`.
# [[group]]
# name = "secret"
# points = 20
#
# [[generated]]
# group = "secret"
# count = 20
# seed = "{seed:016x}"
"#
    )
}
