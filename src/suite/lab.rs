//! Checks the keys that say what a case starts: `program`, `run` and `env`.

use std::collections::BTreeMap;

use super::case::Case;
use super::error::Result;
use super::scope::Scope;
use super::tooling::{CommandLine, Tooling};
use super::values::Variables;
use super::written::SuiteFile;
use crate::lang::notebook;
use crate::text::listed;

/// The variables of `tables`. A later table overrides an earlier one.
pub fn environment<'a>(
    scope: &Scope,
    tables: impl Iterator<Item = &'a Variables>,
) -> Result<BTreeMap<String, String>> {
    let mut all = BTreeMap::new();
    for table in tables {
        for (name, value) in table.iter() {
            if name.is_empty() || name.contains(['=', '\0']) || value.contains('\0') {
                let message = "a variable needs a name without `=`, and cannot hold NUL";
                return Err(scope.error(table, message));
            }
            all.insert(name.clone(), value.clone());
        }
    }
    Ok(all)
}

impl Case {
    /// Whether any of its runs starts the submission's program.
    pub(super) fn starts_the_program(&self) -> bool {
        self.inputs().any(|input| input.command.as_ref().is_none_or(CommandLine::names_the_program))
    }
}

/// Tells the tooling of the cases' programs, and the cases whether they need a build at all.
pub fn settle(
    scope: &Scope,
    file: &SuiteFile,
    tooling: &mut Tooling,
    cases: &mut [Case],
) -> Result<()> {
    for case in cases {
        if let Some(program) = &case.program {
            let is_source = tooling.languages.iter().any(|language| language.is_source(program));
            if program.extension().is_some() && !is_source && !notebook::is_notebook(program) {
                let endings = tooling.languages.iter().map(|it| format!(".{}", it.extensions[0]));
                let message = format!("the program {program} is in none of the suite's languages");
                let help = format!("name a source file that ends in {}", listed(endings, "or"));
                return Err(case.location.error(message).help(help).into());
            }
            tooling.programs.insert(program.clone());
        } else if case.called().is_some() {
            continue;
        } else if !case.starts_the_program() {
            case.needs_no_build = file.build.is_none();
        } else if let (Some(build), None) = (&file.build, &file.run) {
            let error = scope.error(build, "`build` needs a `run` that starts what it builds");
            return Err(error.help("for example: run = \"./program\""));
        }
    }
    Ok(())
}
