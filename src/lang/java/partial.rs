//! Under a driver, a class that is missing or does not compile is left out, so that it costs only
//! the cases that need it.

use super::declarations::outermost_classes;
use crate::lang::recipe::LeftOut;
use crate::model::{File, RelPath};
use crate::text::mentions;

/// No file of a submission lies here, since hidden folders are not read.
const STAND_IN_FOLDER: &str = ".stand-ins";

/// What javac said about one file, in one of its runs.
fn errors_in(log: &str, file: &File) -> String {
    let start = format!("{}:", file.path.as_argument());
    let mut is_inside = false;
    let about_it = |line: &&str| {
        if !line.starts_with([' ', '\t'])
            && (line.starts_with("./") || line.ends_with(" error") || line.ends_with(" errors"))
        {
            is_inside = line.starts_with(&start) && line.contains(": error: ");
        }
        is_inside
    };
    log.split_inclusive('\n').filter(about_it).collect()
}

/// Each failed run costs the files whose errors cannot be the echo of another file's.
pub fn left_out(files: &[&File], failures: &[String]) -> Vec<LeftOut> {
    let mut left_out = Vec::new();
    for log in failures {
        let with_errors = files.iter().map(|file| (*file, errors_in(log, file)));
        let failing = Vec::from_iter(with_errors.filter(|(_, errors)| !errors.is_empty()));
        // The other failing files whose classes a file uses.
        let used_by = |file: &File| {
            let (text, others) = (file.text(), failing.iter().map(|(other, _)| &other.path));
            Vec::from_iter(others.filter(|it| **it != file.path && mentions(&text, it.stem())))
        };
        let mut roots = Vec::from_iter(failing.iter().filter(|(file, _)| used_by(file).is_empty()));
        if roots.is_empty() {
            // In a circle, an error that names none of the others is the likeliest to be real.
            roots.extend(failing.iter().min_by_key(|(file, errors)| {
                used_by(file).iter().filter(|other| mentions(errors, other.stem())).count()
            }));
        }
        for (file, errors) in roots {
            left_out.push(LeftOut { file: file.path.clone(), errors: errors.clone() });
        }
    }
    left_out
}

/// The stand-ins for classes that none of `sources` declares.
pub fn stand_ins(available: &[File], sources: &[&File]) -> Vec<File> {
    let declared: Vec<String> = sources.iter().copied().flat_map(outermost_classes).collect();
    let is_needed =
        |file: &&File| outermost_classes(file).first().is_some_and(|it| !declared.contains(it));
    let moved = |file: &File| {
        let path = RelPath::new(&format!("{STAND_IN_FOLDER}/{}", file.path)).ok()?;
        Some(File { path, ..file.clone() })
    };
    available.iter().filter(is_needed).filter_map(moved).collect()
}
