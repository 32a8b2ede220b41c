//! Under a driver, a class that is missing or does not compile is left out, so that it costs only
//! the cases that need it.

use super::outline::Outline;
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
        let failing: Vec<(&File, String)> = files
            .iter()
            .map(|file| (*file, errors_in(log, file)))
            .filter(|(_, errors)| !errors.is_empty())
            .collect();
        let uses = |file: &File, other: &File| {
            file.path != other.path && mentions(&file.text(), other.path.stem())
        };
        let dependencies =
            |file: &File| failing.iter().filter(|(other, _)| uses(file, other)).count();
        let roots: Vec<_> = failing.iter().filter(|(file, _)| dependencies(file) == 0).collect();
        // In a circle, an error that names none of the others is the likeliest to be real.
        let echoes = |(file, errors): &&(&File, String)| {
            failing
                .iter()
                .filter(|(other, _)| uses(file, other) && mentions(errors, other.path.stem()))
                .count()
        };
        let chosen = if roots.is_empty() {
            failing.iter().min_by_key(echoes).into_iter().collect()
        } else {
            roots
        };
        left_out.extend(
            chosen
                .into_iter()
                .map(|(file, errors)| LeftOut { file: file.path.clone(), errors: errors.clone() }),
        );
    }
    left_out
}

/// The stand-ins for classes that none of `sources` declares.
pub fn stand_ins(available: &[File], sources: &[&File]) -> Vec<File> {
    let declared: Vec<String> =
        sources.iter().flat_map(|source| Outline::of(source).types).collect();
    let is_needed =
        |file: &&File| Outline::of(file).types.first().is_some_and(|name| !declared.contains(name));
    let moved = |file: &File| {
        Some(File {
            path: RelPath::new(&format!("{STAND_IN_FOLDER}/{}", file.path)).ok()?,
            ..file.clone()
        })
    };
    available.iter().filter(is_needed).filter_map(moved).collect()
}
