//! Sees through shims and wrappers to the real program. `None` means that it does not work.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::installation::Toolchain;

/// Each answers `which NAME` with the real program.
const MANAGERS: [&str; 8] = ["rustup", "mise", "asdf", "pyenv", "rbenv", "jenv", "nodenv", "goenv"];

/// What the program printed on stdout and on stderr, if it succeeded.
pub fn ask(program: &Path, arguments: &[&str]) -> Option<[String; 2]> {
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| {
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
    })
}

/// The absolute path that follows `label` on a line of `text`.
pub fn value_of(text: &str, label: &str) -> Option<PathBuf> {
    let value = text.lines().find_map(|line| line.trim().strip_prefix(label));
    value.map(PathBuf::from).filter(|path| path.is_absolute())
}

/// Whether `path` leads, through any links, to a program with one of these names.
pub fn is_really(path: &Path, names: &[&str]) -> bool {
    path.canonicalize().is_ok_and(|real| names.iter().any(|name| real.ends_with(name)))
}

pub fn is_shim(path: &Path) -> bool {
    path.parent().is_some_and(|folder| folder.ends_with("shims")) || is_really(path, &MANAGERS)
}

pub fn is_script(path: &Path) -> bool {
    let mut start = [0; 2];
    fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"#!"
}

/// Resolves a tool that needs nothing but the installation around it.
pub fn any(path: &Path) -> Option<Toolchain> {
    let name = path.file_name()?.to_str()?;
    // Some versions of rustup make its proxies hard links, which only their folder gives away.
    let is_rustup_proxy =
        path.with_file_name("rustup").exists() && ["cargo", "rustc"].contains(&name);
    if !is_shim(path) && !is_rustup_proxy {
        return Some(Toolchain::around(path.to_owned()));
    }
    let manager = MANAGERS.iter().find(|manager| {
        is_rustup_proxy || path.to_string_lossy().contains(*manager) || is_really(path, &[manager])
    })?;
    let beside = path.parent()?.with_file_name("bin").join(manager);
    let [real, _] =
        ask(&beside, &["which", name]).or_else(|| ask(Path::new(manager), &["which", name]))?;
    value_of(&real, "").map(Toolchain::around)
}
