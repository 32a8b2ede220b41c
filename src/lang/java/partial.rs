//! Under a driver, a class that is missing or does not compile is left out, so that it costs only
//! the cases that need it.

use super::declarations::outermost_classes;
use crate::lang::recipe::{BuildRequest, LeftOut};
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

/// What a build does without, and what it uses instead.
#[derive(Default)]
pub struct Partial {
    pub left_out: Vec<LeftOut>,
    pub stand_ins: Vec<File>,
    /// The classes that the suite has a stand-in for, and that no source declares.
    pub absent: Vec<String>,
}

/// Takes the files that have failed to compile out of `sources`, apart from the `driver`.
pub fn plan(request: &BuildRequest<'_>, sources: &mut Vec<&File>, driver: &RelPath) -> Partial {
    let moved = |file: &File| {
        let path = RelPath::new(&format!("{STAND_IN_FOLDER}/{}", file.path)).ok()?;
        Some(File { path, ..file.clone() })
    };
    let mut stand_ins = Vec::from_iter(request.stand_ins.iter().filter_map(moved));
    let all = Vec::from_iter(sources.iter().copied().chain(&stand_ins));
    let mut left_out = left_out(&all, request.failures);
    left_out.retain(|each| each.file != *driver);
    let is_kept = |file: &File| left_out.iter().all(|each| each.file != file.path);
    sources.retain(|source| is_kept(source));

    let declared: Vec<String> = sources.iter().copied().flat_map(outermost_classes).collect();
    stand_ins
        .retain(|file| outermost_classes(file).first().is_some_and(|it| !declared.contains(it)));
    let absent = stand_ins.iter().map(|stand_in| stand_in.path.stem().to_owned()).collect();
    // A stand-in need not fit a right program, whose classes may ask more of their subclasses.
    stand_ins.retain(is_kept);
    left_out.retain(|each| !is_stand_in(&each.file));
    Partial { left_out, stand_ins, absent }
}

fn is_stand_in(path: &RelPath) -> bool {
    path.as_str().starts_with(STAND_IN_FOLDER)
}

/// Each failed run costs the files whose errors cannot be the echo of another file's.
fn left_out(files: &[&File], failures: &[String]) -> Vec<LeftOut> {
    let mut left_out: Vec<LeftOut> = Vec::new();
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
        let earlier = left_out.len();
        for (file, errors) in roots {
            // A file that has lost a class may be right, since a stand-in lacks most of its members.
            let text = file.text();
            let is_used = |it: &&LeftOut| !is_stand_in(&it.file) && mentions(&text, it.file.stem());
            let (culprit, errors) = match left_out[..earlier].iter().find(is_used) {
                Some(lost) => (lost.culprit.clone(), lost.errors.clone()),
                None => (file.path.clone(), errors.clone()),
            };
            left_out.push(LeftOut { file: file.path.clone(), culprit, errors });
        }
    }
    left_out
}
