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
    let is_for_each = tooling.commands.as_ref().is_some_and(|it| it.for_program("").is_some());
    let is_lab = cases.iter().any(|case| case.program.is_some());
    for case in cases {
        let is_run = case.called().is_none() && case.starts_the_program();
        if is_run
            && (case.program.is_none() || is_for_each)
            && let (Some(build), None) = (&file.build, &file.run)
        {
            let error = scope.error(build, "`build` needs a `run` that starts what it builds");
            return Err(error.help("for example: run = \"./program\""));
        }
        if is_run && is_lab && is_for_each && case.program.is_none() {
            let message = "this case needs a `program`, since the suite's commands hold `{name}`";
            return Err(case.location.error(message));
        }
        if let Some(program) = &case.program {
            let is_source = tooling.languages.iter().any(|language| language.is_source(program));
            if program.extension().is_some() && !is_source && !notebook::is_notebook(program) {
                let endings = tooling.languages.iter().map(|it| format!(".{}", it.extensions[0]));
                let message = format!("the program {program} is in none of the suite's languages");
                let help = format!("name a source file that ends in {}", listed(endings, "or"));
                return Err(case.location.error(message).help(help));
            }
            tooling.programs.insert(program.clone());
        } else if case.called().is_none() && !case.starts_the_program() {
            case.needs_no_build = file.build.is_none();
        }
    }
    Ok(())
}

/// Warns if the suite's own commands serve no case, since every one has a `program`.
pub fn warning(scope: &Scope, tooling: &Tooling, cases: &[Case]) -> Option<String> {
    let is_unused = tooling.commands.as_ref()?.for_program("").is_none()
        && cases.iter().all(|case| case.program.is_some());
    is_unused.then(|| {
        format!(
            "{}: `build` and `run` have no effect, since each `program` is built by its language; \
             to use them, write {{name}} for the program's name, as in build = \"make {{name}}\"",
            scope.document.path.display()
        )
    })
}
