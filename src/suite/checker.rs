//! Checks the keys `checker`, `checker_args` and `interactive`.

use super::case::Checker;
use super::error::{Location, Result};
use super::scope::{Named, Scope};
use super::values::At;
use super::written::CaseTable;
use crate::compare::{KattisFlags, Mode};

/// A checker, and whether it talks with the program.
#[derive(Clone)]
pub struct Judging {
    pub checker: Checker,
    pub is_interactive: bool,
}

/// The value of `checker_args`.
pub struct Arguments {
    words: Vec<String>,
    pub location: Location,
}

impl Arguments {
    pub fn of(scope: &Scope, written: Option<&At<Vec<String>>>) -> Result<Option<Self>> {
        let Some(args) = written else { return Ok(None) };
        Ok(Some(Self { words: scope.words(args, args)?, location: scope.at(args) }))
    }
}

/// The arguments as the default validator of Kattis reads them, if that is what they are for.
pub fn flags(
    args: Option<&Arguments>,
    mode: Mode,
    checker: Option<&Judging>,
) -> Result<KattisFlags> {
    match (args, mode, checker) {
        (Some(Arguments { words, location }), Mode::Kattis, None) => {
            KattisFlags::parse(words).map_err(|reason| location.error(reason))
        }
        _ => Ok(KattisFlags::default()),
    }
}

pub fn named(
    scope: &Scope,
    program: Option<Named>,
    args: Option<&Arguments>,
    interactive: Option<&At<bool>>,
) -> Result<Option<Judging>> {
    let interactive = interactive.filter(|written| ***written);
    if let Some(written) = interactive
        && program.is_none()
    {
        let error = scope.error(written, "there is no judge for the program to talk with");
        return Err(error.help("name one beside this key: checker = \"judge.py\""));
    }
    let Some(program) = program else { return Ok(None) };
    let args = args.map(|args| args.words.clone()).unwrap_or_default();
    Ok(Some(Judging { checker: Checker { program, args }, is_interactive: interactive.is_some() }))
}

/// A case's own checker, or else `usual`, which is the suite's.
pub fn of_case(
    scope: &Scope,
    table: &CaseTable,
    usual: Option<&Judging>,
    args: Option<&Arguments>,
) -> Result<Option<Judging>> {
    if let Some(name) = &table.checker
        && table.dialogue.is_some()
    {
        return Err(scope.error(name, "a dialogue takes no `checker`"));
    }
    // A case that names its own comparison, or is a dialogue, has opted out of the suite's checker.
    let inherited = if table.compare.is_none() && table.dialogue.is_none() { usual } else { None };
    let own = table.checker.as_ref().map(|name| scope.named(name));
    let program = own.or_else(|| Some(inherited?.checker.program.clone()));
    let mut checker = named(scope, program, args, table.interactive.as_ref())?;
    if let Some(checker) = &mut checker
        && table.interactive.is_none()
    {
        checker.is_interactive = usual.is_some_and(|usual| usual.is_interactive);
    }
    Ok(checker)
}
