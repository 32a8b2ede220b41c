//! The names in an output folder, and keeping it apart from what is being graded.

use std::fs;
use std::path::{Path, PathBuf};

use crate::stop::Stop;

/// The folder is not hidden, since CI services leave hidden files out of what one job hands to the
/// next.
pub const STORE: &str = "markwell-store";
pub const GRADES: &str = "grades.csv";
pub const CHANGES: &str = "changes.csv";
pub const RESULTS: &str = "results.json";
pub const INDEX: &str = "index.html";
pub const FEEDBACK: &str = "feedback.zip";
pub const MARKS: &str = "marks";
pub const PAGES: &str = "students";
pub const SOURCES: &str = "sources";
pub const SOURCES_LIST: &str = "info.csv";
pub const EDITED: &str = "edited";
pub const OWN_NAMES: [&str; 6] = [GRADES, RESULTS, INDEX, PAGES, SOURCES, STORE];

pub fn page(stem: &str) -> String {
    format!("{PAGES}/{stem}.html")
}

pub fn source(stem: &str, path: &str) -> String {
    format!("{SOURCES}/{stem}/{path}")
}

/// The entries of a class's folder that hold results, or nothing but folders of them.
pub fn outputs_inside(class: &Path) -> Vec<PathBuf> {
    fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
    }
    fn holds_results(path: &Path, depth: usize) -> bool {
        let mut inner = entries(path).peekable();
        let mut holds_only_results =
            || depth > 0 && inner.peek().is_some() && inner.all(|it| holds_results(&it, depth - 1));
        let holds_code = || entries(path).any(|each| crate::intake::is_source(&each));
        !path.is_symlink() && !holds_code() && (path.join(STORE).is_dir() || holds_only_results())
    }
    entries(class).filter(|path| holds_results(path, 3)).collect()
}

/// Fails if `input` is `out` itself, or lies where the reports are written.
pub fn overlap(input: &Path, out: &Path) -> Result<(), Stop> {
    let (Ok(real), Ok(out)) = (input.canonicalize(), out.canonicalize()) else { return Ok(()) };
    // A filled gradebook keeps the extension of the one that was exported.
    let is_gradebook = real.is_file() && real.with_extension("") == out.join("gradebook");
    let mut written = OWN_NAMES.iter().chain(&[CHANGES, FEEDBACK]);
    if real == out || is_gradebook || written.any(|name| real.starts_with(out.join(name))) {
        let advice = "Rename it, or choose another --out";
        let input = input.display();
        return Err(Stop::Usage(format!("the reports would be written over {input}. {advice}")));
    }
    Ok(())
}
