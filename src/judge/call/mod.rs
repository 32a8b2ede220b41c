//! Judges what came of a call. Values are compared here, outside the student's process.

mod report;

pub use report::{Came, Made};

use super::judgement::Output;
use crate::build::Program;
use crate::compare::{Equality, Outcome, Sort, Value, simple_name};
use crate::lang::calls::Latitude;
use crate::record::{Advice, CallProblem, Cause, Explanation, Shown};
use crate::suite::Called;
use crate::text::visible;
use report::{problem, report_in};

/// The most characters of a value that a sentence quotes.
const QUOTED: usize = 40;

fn shown(value: &Value) -> Shown {
    let text = if let Value::Opaque(what) = value { what.clone() } else { value.shown() };
    Shown { text: (text.chars().count() <= QUOTED).then(|| visible(text)), sort: value.sort() }
}

fn equality(called: &Called, program: Option<&Program>) -> Equality {
    let caller = program.and_then(|it| it.language()?.hooks.caller());
    let Latitude { has_no_tuples, has_numeric_truth } =
        caller.map(|it| it.latitude()).unwrap_or_default();
    Equality { comparison: called.answer.comparison, has_no_tuples, has_numeric_truth }
}

/// What is wrong with what came of a call of `program`, if anything.
pub fn wrong(called: &Called, program: &Program, came: Came) -> Option<Explanation> {
    let Some(outcome) = called.outcome() else { return Some(Explanation::of(Cause::NoAnswer)) };
    // Failures of one function look alike if they are wrong in the same sort of way.
    let function = called.call.expression.split('(').next();
    Some(match (came, outcome) {
        (Came::Returned(actual), Outcome::Returns(expected)) => {
            let equality = equality(called, Some(program));
            if equality.holds(&expected, &actual) {
                return None;
            }
            let found = match actual.opaque_part() {
                Some(what)
                    if matches!(expected.sort(), Sort::Object | Sort::Text)
                        || expected.sort() == actual.sort() =>
                {
                    CallProblem::Opaque(visible(what))
                }
                _ => CallProblem::WrongValue { has: shown(&actual), wants: shown(&expected) },
            };
            let mut explanation = problem(found).like((function, actual.sort(), expected.sort()));
            let is_native = program.language().is_some_and(|it| it.builds_binary);
            if is_native && actual.sort() == Sort::Nothing {
                explanation.advice.push(Advice::MayBeNull);
            }
            Explanation { diff: Some(expected.diff(&actual, equality)), ..explanation }
        }
        (Came::Returned(actual), Outcome::Raises(wants)) => {
            problem(CallProblem::NotRaised { has: shown(&actual), wants: wants.clone() })
                .like((function, wants))
        }
        (Came::Raised(names, _), Outcome::Raises(wants)) if names.contains(&wants) => return None,
        (Came::Stumbled(name, _), Outcome::Raises(wants)) if name == wants => return None,
        (Came::Raised(mut names, crash), Outcome::Raises(wants)) => {
            let found = CallProblem::WrongError { has: names.remove(0), wants };
            Explanation { frames: crash.frames, ..problem(found) }
        }
        (Came::Raised(_, why) | Came::Stumbled(_, why) | Came::Failed(why), _) => why,
    })
}

/// Why what came of a call of the reference is no answer, if it is none.
pub fn unusable(called: &Called, came: Came) -> Option<Explanation> {
    match (came, called.outcome()) {
        (Came::Returned(value), _) => {
            value.opaque_part().map(|what| problem(CallProblem::Opaque(visible(what))))
        }
        (Came::Raised(..), _) => None,
        (Came::Stumbled(name, _), Some(Outcome::Raises(wants))) if name == wants => None,
        (Came::Stumbled(_, why) | Came::Failed(why), _) => Some(why),
    }
}

impl Output {
    /// What the run's call returned or raised. With an error come the names of its bases.
    fn reported(&self) -> Option<(Outcome, Vec<String>)> {
        let (kind, rest) = report_in(&self.files)?;
        let names = match kind {
            "returned" => return Some((Outcome::Returns(Value::read(rest).ok()?), Vec::new())),
            "raised" | "unfit" => {
                let first = String::from_utf8_lossy(rest.split(|byte| *byte == b'\n').next()?);
                first.split_terminator('\t').map(simple_name).collect()
            }
            "lacks" => vec!["AttributeError".to_owned()],
            "exits" => vec!["SystemExit".to_owned()],
            _ => return None,
        };
        Some((Outcome::Raises(names.first()?.clone()), names))
    }

    /// What its call came to, in the form that `bless` stores.
    pub fn outcome(&self) -> Option<Vec<u8>> {
        self.reported().map(|(outcome, _)| format!("{outcome}\n").into())
    }

    /// What is wrong with what its call came to, if anything. It is a run of `program` that
    /// returned or raised.
    pub fn wrong_outcome(&self, called: &Called, program: &Program) -> Option<Explanation> {
        let came = match self.reported() {
            Some((Outcome::Returns(value), _)) => Came::Returned(value),
            Some((Outcome::Raises(name), names)) => Came::Raised(
                names,
                Explanation::of(Cause::Crash {
                    crash: crate::record::Crash::Thrown(name),
                    sanitizer: None,
                }),
            ),
            None => Came::Failed(problem(CallProblem::Exited(None))),
        };
        wrong(called, program, came)
    }

    /// Whether its call came to the same as that of `other`.
    pub fn has_outcome_of(&self, other: &Self, called: &Called) -> bool {
        match (other.reported(), self.reported()) {
            (Some((Outcome::Returns(one), _)), Some((Outcome::Returns(own), _))) => {
                equality(called, None).holds(&one, &own)
            }
            (Some((Outcome::Raises(name), _)), Some((_, names))) => names.contains(&name),
            _ => false,
        }
    }
}
