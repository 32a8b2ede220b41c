//! What a suite may say, but probably does not mean. Each slip gets one warning, however many cases
//! have it.

use std::collections::BTreeMap;

use super::case::{Case, Check, Expect, Run};
use super::data::{Answer, is_binary};
use super::definition::Reference;
use super::error::Location;
use super::scope::Scope;
use super::written::{CaseTable, Feed, SuiteFile};
use crate::compare::Mode;
use crate::games::{Game, Transcript};
use crate::text::count;

/// A key, with as much of its value as decides whether a case can honour it.
#[derive(Clone, Copy)]
enum Key {
    /// One that says how the program is started, or what it must leave behind.
    OfRun(&'static str),
    /// One that gives the expected output.
    Answer(&'static str),
    /// One that checks more of what is printed.
    Printed(&'static str),
    Compare(Mode),
    IgnoreCase,
    Tolerance,
    Example,
    Checker(&'static str),
    Feed(Feed),
    Referee(&'static str),
    /// The `compare` of a file that must be absent.
    FileCompare,
}

impl Key {
    fn name(self) -> &'static str {
        match self {
            Self::OfRun(name) | Self::Checker(name) | Self::Referee(name) => name,
            Self::Answer(name) | Self::Printed(name) => name,
            Self::Compare(_) | Self::FileCompare => "compare",
            Self::IgnoreCase => "ignore_case",
            Self::Tolerance => "tolerance",
            Self::Example => "example",
            Self::Feed(_) => "feed",
        }
    }

    /// Whether the kind of `case` leaves room for the key.
    fn is_honoured_by(self, case: &Case) -> bool {
        let compares_by = |mode| compared(case).any(|answer| answer.comparison.mode == mode);
        let has = |wanted: fn(&Expect) -> bool| case.runs().iter().any(|run| wanted(&run.stdout));
        match (self, &case.check) {
            (Self::Feed(feed), Check::Dialect(..)) => feed == Feed::Lines,
            (_, Check::Dialect(..)) | (Self::FileCompare, _) => false,
            (Self::OfRun(_), _) => true,
            (Self::Answer(_), _) => {
                !matches!(case.runs().first(), Some(Run { stdout: Expect::Anything, .. }))
            }
            (Self::Printed(_), _) => !case.runs().is_empty(),
            (Self::Compare(Mode::Any), _) => has(|it| matches!(it, Expect::Anything)),
            // These modes also say which line ends a checker gets.
            (Self::Compare(Mode::Exact | Mode::Kattis | Mode::Lines), _)
                if case.checker().is_some() =>
            {
                true
            }
            (Self::Compare(mode), _) => compares_by(mode),
            (Self::IgnoreCase, _) => compared(case).next().is_some(),
            (Self::Tolerance, _) => compares_by(Mode::Tokens),
            (Self::Example, _) => has(|it| matches!(it, Expect::Output(_))),
            (Self::Checker(_), _) => case.takes_checker_args(),
            (Self::Feed(Feed::Lines), _) => case.interactive().is_none(),
            (Self::Feed(Feed::All), _) => {
                has(|it| it.answer().is_some() || matches!(it, Expect::Anything))
            }
            (Self::Referee(_), _) => case.referee().is_some(),
        }
    }

    /// Why `case` does not honour the key.
    fn reason(self, case: &Case) -> &'static str {
        match (&case.check, case.runs().first().map(|run| &run.stdout)) {
            (Check::Dialect(..), _) => {
                "the game plays `stdin` in the program's own dialect, and judges the boards"
            }
            _ if matches!(self, Self::FileCompare) => "that file must be absent",
            (_, None) => "the program talks with a judge",
            (_, Some(Expect::Anything)) => "the output is not compared with an expected one",
            (_, Some(Expect::Checker(..))) => "a checker judges the output",
            (_, Some(Expect::Referee(..))) => "a referee judges the output",
            (_, Some(Expect::Dialogue(_))) => {
                "a dialogue is typed line by line, and only its `expect` steps are compared"
            }
            (_, Some(Expect::Output(_))) => "the output is compared in the case's own way",
        }
    }
}

/// The answers that markwell itself compares with what a program gives.
fn compared(case: &Case) -> impl Iterator<Item = &Answer> {
    case.runs().iter().flat_map(|run| {
        let (whole, turns) = match &run.stdout {
            Expect::Output(answer) => (Some(answer), &[][..]),
            Expect::Dialogue(dialogue) => (None, &dialogue.turns[..]),
            Expect::Anything | Expect::Checker(..) | Expect::Referee(..) => (None, &[][..]),
        };
        let phrases = turns.iter().flat_map(|turn| &turn.parts).map(|(_, answer)| answer);
        let files = run.output_files.iter().flat_map(|file| &file.answer);
        whole
            .into_iter()
            .chain(turns.iter().flat_map(|turn| &turn.whole))
            .chain(phrases)
            .chain(files)
            .chain(run.printed.answers())
            .chain(run.called.as_ref().map(|it| &it.answer))
    })
}

/// The keys of `table` that some kind of case cannot honour. A new key does not compile until it has
/// been given its place here.
fn keys(table: &CaseTable, case: &Case, game: Option<&Game>) -> Vec<Key> {
    let CaseTable {
        run,
        env,
        contains,
        lacks,
        stderr,
        stderr_contains,
        args,
        stdout,
        stdout_file,
        dialogue,
        example,
        exit,
        compare,
        ignore_case,
        tolerance,
        checker,
        checker_args,
        input_file,
        output_file,
        then,
        feed,
        repeat,
        judge,
        // Every case honours these, or refuses them.
        name: _,
        setup: _,
        call: _,
        returns: _,
        raises: _,
        defines: _,
        group: _,
        program: _,
        stdin: _,
        stdin_file: _,
        points: _,
        bonus: _,
        hidden: _,
        hint: _,
        interactive: _,
        limits: _,
    } = table;
    let of_run = [
        ("args", args.as_ref().is_some_and(|args| !args.is_empty())),
        ("run", run.is_some()),
        ("env", env.is_some()),
        ("dialogue", dialogue.is_some()),
        ("exit", exit.is_some_and(|status| status.0.is_some())),
        ("input_file", !input_file.is_empty()),
        ("output_file", !output_file.is_empty()),
        ("then", !then.is_empty()),
        ("repeat", repeat.is_some_and(|times| times.get() > 1)),
    ];
    let mut files = output_file.iter().chain(then.iter().flat_map(|run| &run.output_file));
    let others = [
        (stdout.is_some() && !is_the_games_answer(case, game)).then_some(Key::Answer("stdout")),
        (stdout_file.is_some() && !is_the_games_answer(case, game))
            .then_some(Key::Answer("stdout_file")),
        contains.as_ref().map(|_| Key::Printed("contains")),
        lacks.as_ref().map(|_| Key::Printed("lacks")),
        stderr.as_ref().map(|_| Key::Printed("stderr")),
        stderr_contains.as_ref().map(|_| Key::Printed("stderr_contains")),
        compare.map(Key::Compare),
        (*ignore_case == Some(true)).then_some(Key::IgnoreCase),
        tolerance.as_ref().map(|_| Key::Tolerance),
        example.iter().chain(then.iter().flat_map(|run| &run.example)).next().map(|_| Key::Example),
        checker.as_ref().map(|_| Key::Checker("checker")),
        checker_args.as_ref().map(|_| Key::Checker("checker_args")),
        feed.map(Key::Feed),
        judge.as_ref().map(|_| Key::Referee("judge")),
        files.any(|file| file.absent && file.compare.is_some()).then_some(Key::FileCompare),
    ];
    let of_run = of_run.into_iter().map(|(name, is_set)| is_set.then_some(Key::OfRun(name)));
    of_run.chain(others).flatten().collect()
}

/// A bundle spells out what `bless` wrote for a case in a dialect, which asks for nothing else.
fn is_the_games_answer(case: &Case, game: Option<&Game>) -> bool {
    let (Check::Dialect(..), Some(game), (input, Some(answer))) = (&case.check, game, case.first())
    else {
        return false;
    };
    let played =
        Transcript::record(game.play, &[], &input.stdin, &mut Vec::new(), case.limits.output);
    answer.expected.is_none() || played.is_ok_and(|it| answer.accepts(&it.output))
}

/// The first case that has some slip, and how many have.
struct Cases {
    location: Location,
    name: String,
    total: usize,
}

impl Cases {
    fn first(case: &Case) -> Self {
        Self { location: case.location.clone(), name: case.name.clone(), total: 0 }
    }

    fn among(cases: &[Case], has_slip: impl Fn(&Case) -> bool) -> Option<Self> {
        let mut found = cases.iter().filter(|case| has_slip(case));
        let first = Self::first(found.next()?);
        Some(Self { total: 1 + found.count(), ..first })
    }

    /// Completes "In these cases, ...".
    fn warning(&self, slip: &str) -> String {
        let Self { location, name, total } = self;
        let others =
            if *total > 1 { format!(" and {}", count(total - 1, "other")) } else { String::new() };
        format!("{location}: in the case \"{name}\"{others}, {slip}")
    }
}

/// The slips of a suite, while its cases are being read.
#[derive(Default)]
pub struct Slips {
    /// The cases that cannot honour a key, by its name and the reason.
    unhonoured: BTreeMap<(&'static str, &'static str), Cases>,
}

impl Slips {
    /// Looks at a case beside the table that it was made from. `game` is the suite's reference.
    pub fn look_at(&mut self, table: &CaseTable, case: &Case, game: Option<&Game>) {
        for key in keys(table, case, game).into_iter().filter(|key| !key.is_honoured_by(case)) {
            let cases = self.unhonoured.entry((key.name(), key.reason(case)));
            cases.or_insert_with(|| Cases::first(case)).total += 1;
        }
    }

    /// The warnings for a suite that has been read to its end. It has at least one case.
    pub fn warnings(
        &self,
        scope: &Scope,
        file: &SuiteFile,
        reference: Option<&Reference>,
        cases: &[Case],
    ) -> Vec<String> {
        let mut warnings = Vec::new();
        for ((key, reason), cases) in &self.unhonoured {
            warnings.push(cases.warning(&format!("`{key}` has no effect, since {reason}")));
        }
        let path = scope.document.path.display();
        for key in defaults(file).filter(|key| !cases.iter().any(|it| key.is_honoured_by(it))) {
            let (name, reason) = (key.name(), key.reason(&cases[0]));
            warnings.push(format!(
                "{path}: `{name}` has no effect on any case; in the first, {reason}"
            ));
        }
        for id in file.language.keys() {
            if file.languages.as_ref().is_some_and(|all| all.iter().all(|it| **it != **id)) {
                let (place, id) = (scope.at(id), id.as_str());
                warnings.push(format!(
                    "{place}: [language.{id}] has no effect, since `languages` leaves it out"
                ));
            }
        }
        let is_lax =
            |case: &Case| compared(case).any(|it| it.comparison.accepts_zero_for_any_number());
        warnings.extend(Cases::among(cases, is_lax).map(|cases| {
            cases.warning("a tolerance of 1 or more lets 0 pass for any number, as it is also relative; one millionth is written 1e-6")
        }));
        // A built-in game's handout says how its input may end.
        if !matches!(reference, Some(Reference::BuiltIn(_))) {
            warnings.extend(Cases::among(cases, lacks_last_newline).map(|cases| {
                cases.warning("the input ends without a newline, which can fail a right program that reads whole lines")
            }));
        }
        warnings
    }
}

/// The keys at the top of a suite that its cases inherit.
fn defaults(file: &SuiteFile) -> impl Iterator<Item = Key> {
    let keys = [
        file.compare.filter(|mode| *mode != Mode::default()).map(Key::Compare),
        (file.ignore_case == Some(true)).then_some(Key::IgnoreCase),
        file.tolerance.as_ref().map(|_| Key::Tolerance),
        file.checker.as_ref().map(|_| Key::Checker("checker")),
        file.feed.map(Key::Feed),
        file.referee.as_ref().map(|_| Key::Referee("referee")),
    ];
    keys.into_iter().flatten()
}

fn lacks_last_newline(case: &Case) -> bool {
    let lacks = |stdin: &[u8]| stdin.last().is_some_and(|last| *last != b'\n') && !is_binary(stdin);
    case.runs().iter().any(|run| lacks(&run.input.stdin))
}
