//! The choices in resolving a project that could explain a failure.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap};

use regex::regex;

use super::outward::Graph;
use super::part::{Part, is_called, parts};
use super::resolve::{Method, Project};
use super::{data_files, support};
use crate::intake::{Submission, file_name};
use crate::lang::{self, Language};
use crate::model::{Assumption, File, RelPath};
use crate::suite::{ClassRule, Suite, Target, Tooling};

/// How many other places are tried as the program's start. Each costs a pass over all the files.
const MOST_STARTS: usize = 33;

/// What is known of how a submission failed.
#[derive(Clone, Copy)]
pub struct Failing {
    pub is_built: bool,
    /// Whether a run took too much time or memory.
    pub is_over: bool,
}

/// The likeliest comes first.
pub fn assumptions(submission: &Submission, suite: &Suite, failing: Failing) -> Vec<Assumption> {
    let (tooling, mut found) = (&suite.tooling, Vec::new());
    let targets = Target::group(&Vec::from_iter(&suite.cases));
    let is_cut =
        |target: &Target| matches!(target, Target::Program(_) | Target::Files | Target::Tests(_));
    if !targets.iter().all(|(target, _)| is_cut(target)) {
        found = of_project(submission, tooling, &suite.classes, failing);
    }
    // In a lab the suite says where each program starts, and the build finds out what it needs.
    for (target, _) in targets.iter().filter(|(target, _)| is_cut(target)) {
        let parts = parts(target, submission, tooling, None).unwrap_or_default();
        let Some(Part { submission, tooling: cut, .. }) = parts.first() else { continue };
        let mut own = of_project(submission, cut, &suite.classes, failing);
        own.retain(|it| !matches!(it, Assumption::Start { .. } | Assumption::Needed(_)));
        // Unit tests run among all of the files.
        if matches!(target, Target::Tests(_)) {
            use Assumption::{Locale, Replaced, Zeroed};
            own.retain(|it| matches!(it, Locale | Replaced(_) | Zeroed));
        }
        found.extend(Vec::from_iter(own.into_iter().filter(|it| !found.contains(it))));
    }
    if !tooling.programs.is_empty()
        || !suite.tests.is_empty()
        || targets.iter().any(|it| matches!(it.0, Target::Calls { .. }))
    {
        let copies = namesakes(&support::own_files(&submission.files, &tooling.support));
        found.extend(Vec::from_iter(copies.into_iter().filter(|it| !found.contains(it))));
    }
    found
}

fn of_project(
    submission: &Submission,
    tooling: &Tooling,
    classes: &[ClassRule],
    failing: Failing,
) -> Vec<Assumption> {
    let project = Project::of_student(submission, tooling, None).ok();
    let own = match &project {
        Some(Project { method: Method::Executable(..), .. }) => return Vec::new(),
        Some(project) => project.sources.clone(),
        None => support::own_files(&submission.files, &tooling.support),
    };
    let start = project.as_ref().and_then(|project| project.start(tooling));
    let has_driver = tooling.support.iter().any(|file| Some(&file.path) == start.as_ref());
    let graph = LazyCell::new(|| Graph::of(&tooling.support, &own, classes));
    let language = project.as_ref().and_then(Project::language);

    let mut found = Vec::new();
    // A driver finds Java classes by names that no source shows.
    let is_reflective = has_driver && language.is_some_and(|it| it.has_class_rules);
    let is_linked = language.is_some_and(|it| !it.is_interpreted()) && !is_reflective;
    if let Some(start) = start.as_ref().filter(|_| is_linked && !failing.is_built) {
        found.push(Assumption::Needed(graph.strays(start)));
    }
    if has_driver {
        found.extend(namesakes(&own));
    } else {
        let mut starts = other_starts(&own, tooling, start.as_ref());
        starts.extend(unnamed_drivers(tooling, &own).map(|it| (it, it.to_string())));
        found.extend(starts.into_iter().take(MOST_STARTS).map(|(file, name)| Assumption::Start {
            file: file.to_string(),
            name,
            strays: graph.strays(file),
        }));
    }
    let edited = support::edited(&submission.files, &tooling.support);
    let is_driver = |file: &File| {
        has_driver && start.as_ref().is_some_and(|it| it.file_name() == file.path.file_name())
    };
    found.push(Assumption::Replaced(
        edited.filter(|it| !is_driver(it)).map(|it| it.path.to_string()).collect(),
    ));
    if let Some(project) = project.as_ref().filter(|_| failing.is_built) {
        if may_open_files(project.sources.iter().chain(&project.support)) {
            found.extend(data_files::assumptions(project, tooling));
        }
        found.extend(
            data_files::out_of_reach(project).map(|it| Assumption::LeftOut(it.to_string())),
        );
        let uses_locale =
            regex!(r"locale\.setlocale|from locale |setlocale.*en_US|std::locale|imbue *\(|%'");
        if own.iter().any(|it| lang::of(&it.path).is_some() && uses_locale.is_match(&it.text())) {
            found.push(Assumption::Locale);
        }
        if failing.is_over
            && matches!(project.method, Method::Language(it) if own.iter().any(|file| it.hooks.may_pay_for_zeroing(file)))
        {
            found.push(Assumption::Zeroed);
        }
    }
    if let Some(language) = language.filter(|_| !failing.is_built) {
        found.extend(
            language.hooks.wrongly_left_out(&own).map(|it| Assumption::LeftOut(it.to_string())),
        );
    }
    found.retain(
        |it| !matches!(it, Assumption::Needed(all) | Assumption::Replaced(all) if all.is_empty()),
    );
    found
}

/// Whether any code has a word that goes with files.
pub fn may_open_files<'a>(mut files: impl Iterator<Item = &'a File>) -> bool {
    let opens = regex!(
        r"(?x) (open|stat|access|system|load|loadtxt|unlink|glob|mkdir) (_s)? \s* \(
        | File | Path | fstream | filesystem | getResource | opendir | read_ | __file__ | \b (os|shutil) \b"
    );
    files.any(|it| lang::is_code(&it.path) && opens.is_match(&it.text()))
}

/// Each file but `start` from which a program could start, with what a suite would call it. If the
/// suite's `main` is among them, no other counts.
fn other_starts<'a>(
    own: &'a [File],
    tooling: &Tooling,
    start: Option<&RelPath>,
) -> Vec<(&'a RelPath, String)> {
    let mut all: Vec<(&Language, &File)> = Vec::new();
    for language in &tooling.languages {
        all.extend(language.sources(own).map(|file| (*language, file)));
    }
    if all.iter().any(|(language, _)| language.comes_first()) {
        all.retain(|(language, _)| language.comes_first());
    }
    all.retain(|(it, _)| tooling.commands.is_none() || tooling.provides_for(it));
    let is_named = |(language, file): &(&Language, &File)| {
        let main = tooling.options.get(language.id).and_then(|options| options.main.as_deref());
        main.is_some_and(|main| file_name(&language.hooks.file_for(main)) == file.path.file_name())
    };
    if all.iter().any(is_named) {
        all.retain(is_named);
    }
    all.retain(|(_, file)| Some(&file.path) != start);
    all.retain(|(_, file)| !tooling.programs.iter().any(|name| is_called(&file.path, name)));
    let names = |(language, file): (&Language, &'a File)| {
        language.hooks.start_names(file).into_iter().map(|name| (&file.path, name))
    };
    all.into_iter().flat_map(names).collect()
}

/// The support files that run the student's code, although nothing made them the driver.
fn unnamed_drivers<'a>(tooling: &'a Tooling, own: &'a [File]) -> impl Iterator<Item = &'a RelPath> {
    let drives = move |given: &&File| {
        let Some(language) = lang::of(&given.path).filter(|it| it.is_interpreted()) else {
            return false;
        };
        let needed = language.hooks.needed_files(given);
        tooling.options.get(language.id).is_none_or(|options| options.main.is_none())
            && !language.hooks.start_names(given).is_empty()
            && own.iter().any(|file| needed.iter().any(|name| name == file.path.file_name()))
    };
    tooling.support.iter().filter(drives).map(|file| &file.path)
}

/// For each folder that holds one of several sources of a name: the others of those names.
fn namesakes(own: &[File]) -> Vec<Assumption> {
    let mut by_name: HashMap<&str, Vec<&File>> = HashMap::new();
    for file in own.iter().filter(|file| lang::of(&file.path).is_some()) {
        by_name.entry(file.path.file_name()).or_default().push(file);
    }
    by_name.retain(|_, copies| copies.iter().any(|it| it.bytes != copies[0].bytes));
    let folders = BTreeSet::from_iter(by_name.values().flatten().map(|file| file.path.folder()));
    let keeping = |folder: &str| {
        let rivalled =
            by_name.values().filter(|all| all.iter().any(|it| it.path.folder() == folder));
        let others = rivalled.flatten().filter(|file| file.path.folder() != folder);
        Assumption::Needed(Vec::from_iter(BTreeSet::from_iter(
            others.map(|it| it.path.to_string()),
        )))
    };
    folders.into_iter().take(MOST_STARTS).map(keeping).collect()
}
