//! Since Go 1.20 the standard library comes as source, and each contained build would compile it
//! anew. So its usual packages are compiled once, outside containment, into the user's cache.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use crate::toolchain::Toolchain;

/// With what they import, these cover most coursework. A build compiles any other by itself.
const PACKAGES: &str = "bufio bytes container/heap container/list context encoding/csv \
    encoding/json errors flag fmt io/ioutil log math/big math/rand os regexp sort strconv strings time";

/// Lets builds with these `settings` read the compiled packages, if there is a place to keep them.
pub fn add_to(go: &mut Toolchain, settings: &[(&str, &str)]) {
    static FOLDER: OnceLock<Option<PathBuf>> = OnceLock::new();
    if let Some(folder) = FOLDER.get_or_init(|| fill(&go.program, settings)) {
        go.environment.push(("GO_COMPILED".to_owned(), folder.to_string_lossy().into_owned()));
        go.paths.push(folder.clone());
    }
}

fn fill(go: &Path, settings: &[(&str, &str)]) -> Option<PathBuf> {
    let home = std::env::home_dir()?;
    let folder = home.join(".cache/markwell/go");
    // Without the user's settings or a module around it, it compiles as a contained build would.
    let mut build = Command::new(go);
    build.arg("build").args(PACKAGES.split(' ')).current_dir("/").env_clear();
    build.envs(settings.iter().copied()).env("HOME", home).env("GOCACHE", &folder);
    build.output().ok()?.status.success().then_some(folder)
}
