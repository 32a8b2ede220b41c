//! A submission as a set of unit tests sees it, with the course's files among its own.

use regex::regex;

use super::notebooks;
use super::support::MAKEFILES;
use crate::intake::Submission;
use crate::lang::{self, frameworks::Framework};
use crate::model::{Assumption, File, RelPath};
use crate::suite::{Commands, Driver, Report, TestSet, Tooling};
use crate::text::matches_pattern;

/// The submission and the tooling from which `set` is built.
pub fn under_test(
    set: &TestSet,
    submission: &Submission,
    tooling: &Tooling,
    dropped: Option<&Assumption>,
) -> (Submission, Tooling) {
    let mut files = submission.files.clone();
    files.retain(|file| {
        let is_replaced = |given: &File| {
            file.is_in_the_way_of(&given.path)
                || file.path == given.path
                || (set.holds_tests(given) && is_copy_of_tests(file, &given.path))
        };
        !set.files.iter().any(is_replaced)
    });
    if let Some(Assumption::Needed(strays)) = dropped {
        files.retain(|file| !strays.iter().any(|stray| stray == file.path.as_str()));
    }
    let mut tooling = Tooling { usual_command: None, ..tooling.clone() };
    tooling.programs.clear();
    tooling.support.retain(|given| set.files.iter().all(|it| !given.is_in_the_way_of(&it.path)));
    tooling.support.extend(set.files.iter().cloned());
    match &set.driver {
        Driver::Framework(framework) => {
            // A notebook that cannot be read is reported when the project is resolved.
            let _ = notebooks::add_scripts(&mut files, &tooling, &[framework.language]);
            files.retain(|file| framework.adapter.admits(file));
            fit(&mut files, framework, &tooling.support, &set.needs);
            framework.adapter.prepare(&mut files, &tooling.support);
            framework.adapter.find(&tooling.support, &mut tooling.requirements);
            (tooling.languages, tooling.commands) = (vec![framework.language], None);
        }
        Driver::Command { run, report, .. } => {
            files.retain(|file| !is_report(report, &file.path));
            set.needs.iter().for_each(|path| put_in_place(&mut files, path));
            tooling.commands = Some(Commands { build: None, run: run.clone() });
        }
    }
    (Submission { files, is_folder: true, ..submission.clone() }, tooling)
}

/// Whether the student's file is a copy of the course's file of tests at `path`. `src/stack.rs` is
/// none of `tests/stack.rs`.
pub(super) fn is_copy_of_tests(own: &File, path: &RelPath) -> bool {
    let is_named_so = regex!(r"(?i:(^|[/_.-])test)|Test").is_match(own.path.as_str());
    own.path == *path || (own.path.file_name() == path.file_name() && is_named_so)
}

/// Whether a command's results are read from `path`. A report that was handed in must not count.
pub fn is_report(report: &Report, path: &RelPath) -> bool {
    let Report::Junit(pattern) = report else { return false };
    [pattern.clone(), format!("{pattern}/*.xml")]
        .iter()
        .any(|it| matches_pattern(it, path.as_str()))
}

/// Moves the student's only file of that name to `path`, where the course's command looks for it, and
/// the code beside it too. A build of the student's own knows where their files are.
fn put_in_place(files: &mut [File], path: &str) {
    let is_build = |name: &str| MAKEFILES.contains(&name) || name == "CMakeLists.txt";
    let Ok(path) = RelPath::new(path) else { return };
    let all = Vec::from_iter(files.iter().map(|file| file.path.clone()));
    let [only] = Vec::from_iter(all.iter().filter(|it| it.file_name() == path.file_name()))[..]
    else {
        return;
    };
    if all.iter().any(|it| is_build(it.file_name())) {
        return;
    }
    for file in files.iter_mut().filter(|it| it.path.folder() == only.folder()) {
        let moved = RelPath::new(&format!("{}{}", path.folder(), file.path.file_name()));
        if let Some(moved) = moved.ok().filter(|it| !all.contains(it))
            && (file.path == *only || lang::is_code(&file.path))
        {
            file.path = moved;
        }
    }
}

/// Gives the only script the name that the tests import, and a source to a library of headers or of C.
fn fit(files: &mut Vec<File>, framework: &Framework, course: &[File], needs: &[String]) {
    let Framework { language, adapter, .. } = framework;
    let is_own = |file: &File| language.is_source(&file.path) && !language.hooks.is_test(file);
    let mut imported = Vec::from_iter(language.sources(course).flat_map(|it| adapter.imported(it)));
    if language.is_interpreted() && !needs.is_empty() {
        imported = needs.iter().map(|name| format!("{name}.{}", language.extensions[0])).collect();
    }
    let is_given = |name: &str| {
        let package = format!("{}/", name.split('.').next().unwrap_or(name));
        course.iter().any(|it| it.path.file_name() == name || it.path.as_str().contains(&package))
    };
    imported.retain(|name| !is_given(name));
    imported.sort();
    imported.dedup();
    let has_parts = files.iter().any(|file| {
        language.is_header(&file.path)
            || lang::of(&file.path).is_some_and(|it| language.also_builds == Some(it.id))
    });
    let mut own = Vec::from_iter(files.iter_mut().filter(|file| is_own(file)));
    match (&mut own[..], &imported[..]) {
        ([only], [name]) if only.path.folder().is_empty() => {
            only.path = RelPath::new(name).unwrap_or(only.path.clone())
        }
        ([], _) if has_parts => {
            let name = RelPath::new(&format!(".markwell/empty.{}", language.extensions[0]));
            files.extend(name.map(|name| File::new(name, "typedef int markwell_empty;\n")));
        }
        _ => {}
    }
}
