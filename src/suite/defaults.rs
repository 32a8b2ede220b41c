//! Checks one case, filling in what it leaves to the suite.

use std::time::Duration;

use super::call;
use super::case::{Case, Check, Run};
use super::checker::{self, Arguments, Judging};
use super::data::Reader;
use super::definition::Reference;
use super::error::{Location, Result};
use super::groups::Membership;
use super::program;
use super::run::RunReader;
use super::scope::Scope;
use super::slips::Slips;
use super::storage::MAX_FILE_BYTES;
use super::template::{self, Template};
use super::values::At;
use super::written::{CaseTable, Feed, LimitsTable, SuiteFile};
use crate::compare::{Comparison, Mode};
use crate::games::{Game, Interpret, Referee};
use crate::model::{ByteSize, Limits, Points};

const NEEDS_TOKENS: &str = "add compare = \"tokens\"";
const NEEDS_CHECKER: &str = "they go with a `checker`, or with compare = \"kattis\"";

/// What the top of a suite says for all of its cases.
pub struct Defaults {
    comparison: Comparison,
    tolerance_location: Option<Location>,
    checker: Option<Judging>,
    checker_args: Option<Arguments>,
    limits: Limits,
    /// The limit on the clock, if the suite states one.
    wall: Option<Duration>,
    feed: Option<Feed>,
    referee: Option<Referee>,
    game: Option<&'static Game>,
    has_reference: bool,
    /// Those of the cases that have been checked so far.
    pub slips: Slips,
}

impl Defaults {
    pub fn of(scope: &Scope, file: &SuiteFile, reference: Option<&Reference>) -> Result<Self> {
        let mode = file.compare.unwrap_or_default();
        let checker_args = Arguments::of(scope, file.checker_args.as_ref())?;
        let program = file.checker.as_ref().map(|name| scope.named(name));
        let checker =
            checker::named(scope, program, checker_args.as_ref(), file.interactive.as_ref())?;
        Ok(Self {
            comparison: Comparison {
                mode,
                kattis: checker::flags(checker_args.as_ref(), mode, checker.as_ref())?,
                ignore_case: file.ignore_case.unwrap_or_default(),
                tolerance: tolerance(scope, file.tolerance.as_ref())?,
            },
            tolerance_location: file.tolerance.as_ref().map(|written| scope.at(written)),
            checker,
            checker_args,
            limits: limits(scope, &file.limits, Limits::RUN, None)?,
            wall: file.limits.wall.map(|wall| wall.0.0),
            feed: file.feed,
            slips: Slips::default(),
            referee: program::referee(scope, file)?,
            has_reference: reference.is_some(),
            game: match reference {
                Some(Reference::BuiltIn(game)) => Some(game),
                _ => None,
            },
        })
    }

    pub fn template(&self, scope: &Scope) -> Template {
        Template {
            location: scope.start(),
            comparison: self.comparison,
            checker: self.checker.as_ref().map(|judging| judging.checker.clone()),
            is_interactive: self.is_interactive(),
            limits: self.limits,
            by_line: self.referee.is_some() || self.feed == Some(Feed::Lines),
            referee: self.referee,
            interpret: self.interpret(),
            makes_calls: false,
            may_make_calls: false,
        }
    }

    fn interpret(&self) -> Option<Interpret> {
        self.game?.interpret
    }

    pub fn is_interactive(&self) -> bool {
        self.checker.as_ref().is_some_and(|checker| checker.is_interactive)
    }

    /// A tolerance that nothing uses would fail right answers without a word.
    pub fn check_used(&self, cases: &[Case]) -> Result<()> {
        if let Some(Arguments { location, .. }) = &self.checker_args
            && !cases.iter().any(Case::takes_checker_args)
        {
            return Err(location.error("no case uses these arguments").help(NEEDS_CHECKER));
        }
        match &self.tolerance_location {
            Some(location) if !cases.iter().any(uses_tokens) => {
                Err(location.error("no case uses this tolerance").help(NEEDS_TOKENS))
            }
            _ => Ok(()),
        }
    }

    pub fn case(
        &mut self,
        scope: &Scope,
        table: &CaseTable,
        group: Option<Membership>,
        reader: &mut Reader,
    ) -> Result<Case> {
        let own_args = Arguments::of(scope, table.checker_args.as_ref())?;
        let args = own_args.as_ref().or(self.checker_args.as_ref());
        let checker = checker::of_case(scope, table, self.checker.as_ref(), args)?;

        let mode = table.compare.unwrap_or(self.comparison.mode);
        let comparison = Comparison {
            mode,
            kattis: checker::flags(args, mode, checker.as_ref())?,
            ignore_case: table.ignore_case.unwrap_or(self.comparison.ignore_case),
            tolerance: tolerance(scope, table.tolerance.as_ref())?.or(self.comparison.tolerance),
        };
        if mode == Mode::Kattis && comparison.ignore_case {
            let error = scope.error(&table.name, "compare = \"kattis\" takes no `ignore_case`");
            return Err(error.help("it ignores the case of A to Z unless it gets `case_sensitive`"));
        }
        let feed = table.feed.or(self.feed);
        let has_checker = table.checker.is_some() || self.checker.is_some();
        if self.referee.is_some()
            && (has_checker || feed == Some(Feed::All) || table.compare.is_some())
        {
            let message =
                "a referee judges this case, so it takes no `checker`, `compare` or feed = \"all\"";
            return Err(scope.error(&table.name, message));
        }
        let limits = limits(scope, &table.limits, self.limits, self.wall)?;
        let (first, referee) = (table.first_run(), self.aspects(scope, table)?);
        let (case, output_limit) = (&table.name, limits.output);
        let mut runs = RunReader {
            scope,
            case,
            number: 1,
            table: &first,
            first: &first,
            has_reference: self.has_reference,
            comparison,
            output_limit,
            reader,
        };
        let check = match checker {
            _ if let Some(called) = call::read(table, &mut runs)? => {
                let checker = checker.filter(|it| !it.is_interactive).map(|it| it.checker);
                Check::Runs(vec![call::run(called, &mut runs, checker.as_ref())?])
            }
            Some(Judging { checker, is_interactive: true }) => {
                if !table.then.is_empty() || !table.output_file.is_empty() {
                    let message = "an interactive case has no `then` or `output_file`";
                    return Err(scope.error(&table.name, message));
                }
                Check::Interactive(runs.interactive(checker)?.into())
            }
            judging => {
                let checker = judging.map(|it| it.checker);
                let mut checked = vec![runs.run(checker.as_ref(), referee.as_ref())?];
                for then in &table.then {
                    (runs.table, runs.number) = (then, runs.number + 1);
                    checked.push(runs.run(checker.as_ref(), referee.as_ref())?);
                }
                if self.interpret().is_some() {
                    // A game can play nothing but one input, and the other keys get a warning.
                    checked.truncate(1);
                    let Run { input, printed, output_files, .. } = &mut checked[0];
                    (input.args, input.files, *output_files) = Default::default();
                    (input.command, input.environment, *printed) = Default::default();
                }
                template::check_of(checked, self.interpret())
            }
        };
        let case = Case {
            name: scope.name(&table.name)?,
            location: scope.at(&table.name),
            group: group.map(|group| group.index),
            check,
            program: scope.in_submission(table.program.as_ref())?,
            needs_no_build: false,
            repeat: table.repeat.map_or(1, u16::from),
            by_line: self.referee.is_some() || feed == Some(Feed::Lines),
            states_exit: table.exit.is_some() || table.then.iter().any(|run| run.exit.is_some()),
            limits,
            points: table.points.unwrap_or(Points::ONE),
            bonus: table.bonus.unwrap_or(group.is_some_and(|group| group.bonus)),
            hidden: table.hidden.unwrap_or(group.is_some_and(|group| group.hidden)),
            hint: table.hint.clone(),
            generated: None,
        };
        self.slips.look_at(table, &case, self.game);
        if let Some(Arguments { location, .. }) = own_args
            && !case.takes_checker_args()
        {
            return Err(location.error("nothing takes these arguments").help(NEEDS_CHECKER));
        }
        match &table.tolerance {
            Some(written) if !uses_tokens(&case) => {
                let message = "a tolerance applies only when tokens are compared";
                Err(scope.error(written, message).help(NEEDS_TOKENS))
            }
            _ => Ok(case),
        }
    }

    fn aspects(
        &self,
        scope: &Scope,
        table: &CaseTable,
    ) -> Result<Option<(Referee, Vec<&'static str>)>> {
        let Some(asked) = &table.judge else {
            return Ok(self.referee.map(|referee| (referee, referee.aspects.to_vec())));
        };
        let Some(referee) = self.referee else {
            return Err(scope.error(asked, "`judge` needs a `referee` at the top of the suite"));
        };
        if asked.is_empty() {
            let error = scope.error(asked, "this judges nothing");
            return Err(error.help("leave the key out to judge every aspect"));
        }
        let known = |name: &At<String>| {
            let aspect = referee.aspects.iter().copied().find(|aspect| *aspect == name.as_str());
            let error = || scope.error(name, format!("the referee has no aspect `{}`", **name));
            aspect.ok_or_else(|| error().suggest(name, referee.aspects))
        };
        Ok(Some((referee, asked.iter().map(known).collect::<Result<_>>()?)))
    }
}

fn uses_tokens(case: &Case) -> bool {
    case.compares_by(Mode::Tokens)
}

fn tolerance(scope: &Scope, written: Option<&At<f64>>) -> Result<Option<f64>> {
    match written {
        Some(number) if !(0.0..f64::INFINITY).contains(number) => {
            Err(scope.error(number, "a tolerance must be a finite number, 0 or more"))
        }
        _ => Ok(written.map(|number| **number)),
    }
}

/// A `stated_wall` holds unless it leaves no room for the time that `table` gives.
pub fn limits(
    scope: &Scope,
    table: &LimitsTable,
    inherited: Limits,
    stated_wall: Option<Duration>,
) -> Result<Limits> {
    if let Some(output) = table.output.as_ref().filter(|output| output.0.0 > MAX_FILE_BYTES) {
        let most = ByteSize(MAX_FILE_BYTES);
        return Err(scope.error(output, format!("the output limit can be at most {most}")));
    }
    let time = table.time.map(|time| time.0.0);
    let wall_for = |time| stated_wall.filter(|wall| *wall > time).unwrap_or(Limits::wall_for(time));
    let wall = table.wall.map(|wall| wall.0.0).or(time.map(wall_for));
    Ok(Limits {
        time: time.unwrap_or(inherited.time),
        wall: wall.unwrap_or(inherited.wall),
        memory: table.memory.map_or(inherited.memory, |size| size.0.0),
        output: table.output.as_ref().map_or(inherited.output, |size| size.0.0),
        disk: table.disk.map_or(inherited.disk, |size| size.0.0),
        processes: table.processes.map_or(inherited.processes, |count| count.get().into()),
        stack: table.stack.map_or(inherited.stack, |size| size.0.0),
    })
}
