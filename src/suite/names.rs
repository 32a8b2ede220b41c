//! The file names that a suite expects of a submission.

use super::definition::Suite;
use super::tooling::CommandLine;
use crate::intake::ExpectedNames;
use crate::model::File;

impl Suite {
    /// Those of its starter, its support, its classes and its own commands.
    pub fn expected_names(&self) -> ExpectedNames {
        let tooling = &self.tooling;
        let name_of = |file: &File| file.path.file_name().to_owned();
        let starter = self.starter.iter().flat_map(|starter| {
            let paths = self.storage.files(&starter.path).unwrap_or_default();
            paths.into_iter().filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()))
        });
        let java_file = |class: &str| {
            let class = class.trim_end_matches(".java");
            format!("{}.java", class.rsplit('.').next().unwrap_or(class))
        };
        let mains = tooling.options.iter().filter_map(|(language, options)| {
            let main = options.main.as_deref()?;
            Some(if *language == "java" { java_file(main) } else { main.to_owned() })
        });
        let lines = tooling.commands.iter().flat_map(|each| each.build.iter().chain([&each.run]));
        let words = lines.flat_map(|line| match line {
            CommandLine::Words(words) => words.clone(),
            CommandLine::Shell(text) => {
                let is_between = |c: char| c.is_whitespace() || "'\";&|<>()".contains(c);
                text.split(is_between).map(str::to_owned).collect()
            }
        });
        ExpectedNames {
            asked: starter
                .chain(tooling.stand_ins.iter().map(name_of))
                .chain(self.classes.iter().map(|rule| java_file(&rule.class.name)))
                .chain(mains)
                .collect(),
            given: tooling.support.iter().map(name_of).chain(tooling.case_files.clone()).collect(),
            support: tooling.support.clone(),
            commanded: words.map(|word| word.trim_start_matches("./").to_owned()).collect(),
        }
    }
}
