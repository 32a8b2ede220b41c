//! The file names that a suite expects of a submission.

use std::path::Path;

use super::case::Case;
use super::definition::Suite;
use super::tooling::CommandLine;
use crate::intake::{self, ExpectedNames, Submission, Unreadable};
use crate::lang;
use crate::model::{File, RelPath};
use crate::text::mentions;

impl Suite {
    /// Reads a submission to this suite, leaving out the suite's own files.
    pub fn read_submission(
        &self,
        path: &Path,
        subdir: Option<&RelPath>,
    ) -> Result<Submission, Unreadable> {
        let mut submission =
            intake::read_expecting(path, &self.private, &self.expected_names(), subdir)?;
        // Most services give each student a folder, even for one file.
        if let [only] = &submission.files[..]
            && self.takes_executables
            && self.tooling.commands.is_none()
            && !intake::is_source(only.path.as_ref())
        {
            submission.is_folder = false;
        }
        Ok(submission)
    }

    /// The file that it gives as `main`, for each language in which it does.
    pub fn main_files(&self) -> impl Iterator<Item = String> {
        self.tooling.options.iter().filter_map(|(id, options)| {
            Some(lang::find(id)?.hooks.file_for(options.main.as_deref()?))
        })
    }

    /// The names of its starter, its support, its classes and its own commands.
    pub fn expected_names(&self) -> ExpectedNames {
        let tooling = &self.tooling;
        let name_of = |file: &File| file.path.file_name().to_owned();
        let starter = self.starter.iter().flat_map(|starter| {
            let paths = self.storage.files(&starter.path).unwrap_or_default();
            paths.into_iter().filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()))
        });
        let with_classes = tooling.languages.iter().filter(|language| language.has_class_rules);
        let classes = with_classes.flat_map(|language| {
            self.classes.iter().map(|rule| language.hooks.file_for(&rule.class.name))
        });
        let of_languages = tooling.own_languages.iter().map(|(_, commands)| commands);
        let lines = tooling
            .commands
            .iter()
            .chain(of_languages)
            .flat_map(|each| each.build.iter().chain([&each.run]));
        // A command that starts the built program names none of its sources.
        let of_cases = self.cases.iter().flat_map(Case::inputs).flat_map(|input| &input.command);
        let lines = Vec::from_iter(lines.chain(of_cases.filter(|line| !line.names_the_program())));
        let folders = tooling.programs.iter().map(|it| it.folder()).filter(|it| !it.is_empty());
        let programs = tooling.programs.iter().flat_map(|it| match it.extension() {
            Some(_) => vec![it.file_name().to_owned()],
            None => {
                let endings = tooling.languages.iter().map(|language| language.extensions[0]);
                endings.map(|ending| format!("{}.{ending}", it.file_name())).collect()
            }
        });
        let extensions = tooling.own_languages.iter().flat_map(|(language, _)| language.extensions);
        let start = || regex::regex!(r"(?:^|[|;&])\s*\./([^\s/]+)(?:\s|$)");
        let at_the_top = lines.iter().map(|line| line.texts().join(" "));
        let started = at_the_top.filter(|text| !mentions(text, "cd")).flat_map(|text| {
            Vec::from_iter(start().captures_iter(&text).map(|found| found[1].to_owned()))
        });
        let started = started.flat_map(|name| match &*name {
            "{name}" => tooling.programs.iter().map(|it| it.stem().to_owned()).collect(),
            _ => vec![name],
        });
        let started = started.collect();
        let words = lines.into_iter().flat_map(|line| match line {
            CommandLine::Words(words) => words.clone(),
            CommandLine::Shell(text) => {
                let is_between = |c: char| c.is_whitespace() || "'\";&|<>()".contains(c);
                text.split(is_between).map(str::to_owned).collect()
            }
        });
        let words = words.chain(folders.map(str::to_owned));
        let stand_ins = tooling.stand_ins.iter().map(name_of).chain(programs);
        let module = tooling
            .module
            .iter()
            .filter_map(|it| it.trim_end_matches(".py").rsplit(['.', '/']).next());
        let module = module.map(|stem| format!("{stem}.py"));
        let words = words.chain(extensions.map(|extension| format!("*.{extension}")));
        ExpectedNames {
            asked: starter
                .chain(stand_ins)
                .chain(classes)
                .chain(self.main_files())
                .chain(module)
                .collect(),
            given: tooling.support.iter().map(name_of).chain(tooling.case_files.clone()).collect(),
            started,
            support: tooling.support.clone(),
            commanded: words.map(|word| word.trim_start_matches("./").to_owned()).collect(),
        }
    }
}
