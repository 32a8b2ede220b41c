//! The project whose functions calls reach. It needs no `main`, and none of the suite's commands.

use super::resolve::Project;
use crate::intake::Submission;
use crate::lang::{self, Language, calls};
use crate::model::{Assumption, Call, File, RelPath, Unusable};
use crate::suite::Tooling;

impl Project {
    /// Of several languages in a submission, that one counts which defines most of what `calls` use.
    pub fn of_calls(
        submission: &Submission,
        tooling: &Tooling,
        dropped: Option<&Assumption>,
        calls: &[&Call],
    ) -> Result<Self, Unusable> {
        let taken = &tooling.languages;
        let mut tooling = Tooling { commands: None, ..tooling.clone() };
        tooling.languages.retain(|language| language.hooks.caller().is_some());
        let mut submission = Submission { is_folder: true, ..submission.clone() };
        let own = super::support::own_files(&submission.files, &tooling.support);
        let mut present = tooling.languages.clone();
        present.retain(|language| language.sources(&own).next().is_some());
        // A build in C++ takes the files in C along.
        let builds = Vec::from_iter(present.iter().filter_map(|language| language.also_builds));
        present.retain(|language| !builds.contains(&language.id));
        if present.len() > 1 {
            let used = std::collections::HashSet::<String>::from_iter(
                calls.iter().flat_map(|it| calls::names(it)),
            );
            let defines = |language: &&Language| {
                let defined = language
                    .sources(&own)
                    .flat_map(|it| language.hooks.symbols_for_calls(it).defined);
                defined.filter(|name| used.contains(name)).count()
            };
            present = Vec::from_iter(present.into_iter().max_by_key(defines));
        }
        // A language is known by its sources, so a submission of headers borrows an empty one.
        let borrowed =
            of_headers(&own, &tooling).filter(|_| present.is_empty()).and_then(|language| {
                present.push(language);
                RelPath::new(&format!(".markwell/empty.{}", language.extensions[0])).ok()
            });
        submission.files.extend(borrowed.iter().map(|path| File::new(path.clone(), "")));
        if !present.is_empty() {
            tooling.languages = present;
        } else if let Ok(other) = lang::choose(&own, taken)
            && own.iter().all(|file| !lang::notebook::is_notebook(&file.path))
        {
            return Err(Unusable::NoCalls(other.title.to_owned()));
        }
        let mut project = Self::of_student(&submission, &tooling, dropped)?;
        project.sources.retain(|file| Some(&file.path) != borrowed.as_ref());
        Ok(project)
    }
}

/// The language of the headers among `files`, if there are any.
fn of_headers(files: &[File], tooling: &Tooling) -> Option<&'static Language> {
    let is_cpp = |file: &File| {
        file.path.extension() != Some("h")
            || regex::regex!(r"\b(class|template|namespace)\s*[<\w]+.*[{>\n]|\w::\w")
                .is_match(&file.text())
    };
    let headers = Vec::from_iter(files.iter().filter(|file| lang::is_header(&file.path)));
    let mut able = tooling
        .languages
        .iter()
        .copied()
        .filter(|it| headers.iter().any(|file| it.is_header(&file.path)));
    if headers.iter().any(|file| is_cpp(file)) { able.next_back() } else { able.next() }
}
