//! Explains a failed unit test by what its framework said.

use regex::regex;

use crate::build::{self, Program};
use crate::compare::{Comparison, Expected, Mode};
use crate::lang::frameworks::{Failure, Outcome, Status};
use crate::model::{File, Points};
use crate::record::{Advice, Cause, Crash, Excerpt, Explanation, Role, TestProblem};
use crate::report::words;
use crate::text::{mentions, visible};

/// How many lines of a test are shown, and the longest value that a sentence quotes.
const TEST_LINES: usize = 8;
const SHORT_VALUE: usize = 30;
const ERROR_CHARACTERS: usize = 200;

/// What is wrong with a test that has ended, if anything.
pub fn explain(program: &Program, outcome: &Outcome) -> Option<Explanation> {
    let failed = outcome.failure.as_ref().map(|failure| of_failure(program, outcome, failure));
    // As on Gradescope, a score that was set holds even if the test then fails.
    let is_partial = |(score, weight): &(f64, f64)| score < weight || failed.is_some();
    let Some((score, weight)) = outcome.score.zip(outcome.weight).filter(is_partial) else {
        return failed;
    };
    let points = |number: f64| Points::from_number(number).unwrap_or(Points::ZERO);
    let (earned, of) = (points(score.min(weight)), points(weight));
    let partial = Explanation::of(Cause::Test(TestProblem::Partial { earned, of }));
    Some(match failed {
        None => with_test(partial, program, outcome),
        Some(mut failed) => {
            let said = words::brief(&std::mem::replace(&mut failed.cause, partial.cause));
            failed.outputs.splice(..0, Excerpt::if_any(Role::TestMessage, said.as_bytes()));
            failed
        }
    })
}

fn of_failure(program: &Program, outcome: &Outcome, failure: &Failure) -> Explanation {
    let of = |problem| Explanation::of(Cause::Test(problem));
    let Failure { status, message, known, trace, .. } = failure;
    let trace = program.language().and_then(|it| it.hooks.read_crash(trace, program.sources()));
    let mut explanation = match status {
        Status::Failed => assertion(failure).like(&outcome.id),
        Status::Skipped => of(TestProblem::Skipped),
        Status::Exited => of(TestProblem::Exited),
        Status::Uncompiled => return build::explain_errors(&failure.trace, program.sources()),
        Status::Cut => {
            let cut = message.parse().ok().and_then(|index: usize| program.harness.cut.get(index));
            cut.cloned().unwrap_or_else(|| of(TestProblem::Uncompiled))
        }
        Status::Missing => {
            let last = message.rsplit("::").next().unwrap_or_default();
            let mut broken = program.harness.broken.iter();
            if let Some((_, why)) = broken.find(|(file, _)| mentions(&file.text(), last)) {
                return why.clone();
            }
            let near = build::near_name(last, &program.project, known);
            of(TestProblem::Missing { name: visible(message), near })
        }
        Status::Threw => {
            let error = trace.as_ref().map_or(message, |trace| &trace.error);
            let error = error.lines().next().unwrap_or_default().chars().take(ERROR_CHARACTERS);
            let error = String::from_iter(error);
            let place = trace.as_ref().and_then(|trace| trace.frames.first());
            let cause = match (place, &failure.place, &outcome.name) {
                (None, Some(_), Some(_)) => Cause::Test(TestProblem::Threw(error.clone())),
                _ => Cause::Crash { crash: Crash::Thrown(error.clone()), sanitizer: None },
            };
            Explanation::of(cause).like((error.split(':').next(), place))
        }
    };
    if let Some(mut trace) = trace.filter(|_| explanation.frames.is_empty()) {
        trace.advice = trace.advice.filter(|_| matches!(explanation.cause, Cause::Crash { .. }));
        explanation.add_trace(&trace, program.sources());
    }
    // A whole file of tests fails in the student's code only while that is being imported.
    let is_file = outcome.name.is_none() && (outcome.id.is_empty() || outcome.id.ends_with("::"));
    let imports = program.language().is_some_and(|it| it.is_interpreted());
    if is_file && imports && !explanation.frames.is_empty() {
        explanation.advice.push(Advice::RunsOnImport);
    }
    with_test(explanation, program, outcome)
}

fn assertion(Failure { message, values, .. }: &Failure) -> Explanation {
    let is_short = |text: &String| (1..=SHORT_VALUE).contains(&text.len()) && !text.contains('\n');
    let short =
        values.as_ref().filter(|(one, other)| one != other && is_short(one) && is_short(other));
    let values_said = short.map(|(expected, actual)| [expected, actual].map(visible));
    let mut explanation = Explanation::of(Cause::Test(TestProblem::Failed(values_said)));
    match values {
        Some((expected, actual)) if expected == actual => {
            explanation.advice.push(Advice::LookAlike)
        }
        Some((expected, actual)) => {
            // Without a line end on both sides, the diff would point at its absence.
            let [expected, actual] =
                [expected, actual].map(|text| format!("{text}\n").into_bytes());
            let exact = Comparison { mode: Mode::Exact, ..Comparison::default() };
            let expected = Expected::new(exact, expected).ok();
            explanation.diff = expected.map(|expected| expected.explain(&actual, None).diff);
        }
        None => {}
    }
    explanation.outputs.extend(Excerpt::if_any(Role::TestMessage, message.as_bytes()));
    explanation
}

/// Adds the test's description, its code up to the line that failed, and what was printed.
pub fn with_test(
    mut explanation: Explanation,
    program: &Program,
    outcome: &Outcome,
) -> Explanation {
    let place = outcome.failure.as_ref().and_then(|failure| failure.place.as_ref());
    let code = place.and_then(|(path, line)| {
        let mut course = program.project.support.iter();
        Some(code(course.find(|file| file.path.as_str() == path.trim_start_matches("./"))?, *line))
    });
    let inputs = [
        Excerpt::if_any(Role::TestDescription, outcome.description.as_bytes()),
        match code {
            Some(code) => Excerpt::if_any(Role::TestCode, code.as_bytes()),
            None => start(program, outcome)
                .and_then(|it| Excerpt::if_any(Role::TestStart, it.as_bytes())),
        },
    ];
    explanation.inputs.splice(..0, inputs.into_iter().flatten());
    explanation.outputs.extend(Excerpt::if_any(Role::Printed, &outcome.printed));
    explanation
}

/// The first lines of a test that has ended its run, if only one function can be it.
fn start(program: &Program, outcome: &Outcome) -> Option<String> {
    let name =
        outcome.name.as_ref().filter(|_| outcome.failure.is_none() && outcome.score.is_none())?;
    let own = name.split('[').next()?.rsplit(['.', ':']).next()?;
    let texts = Vec::from_iter(program.project.support.iter().map(File::text));
    let lines = Vec::from_iter(texts.iter().flat_map(|text| text.lines()));
    let is_its = |it: &&str| is_heading(it) && !it.ends_with(';') && mentions(it, own);
    let [at] = Vec::from_iter((0..lines.len()).filter(|at| is_its(&lines[*at])))[..] else {
        return None;
    };
    let rest = lines[at + 1..].iter().copied().filter(|it| says_something(it));
    let inside = rest.take_while(|it| indent(it) > indent(lines[at])).take(TEST_LINES);
    Some(unindented(&Vec::from_iter(inside)))
}

/// Whether a line is more than a brace, or a docstring that is shown already.
fn says_something(line: &str) -> bool {
    !regex!(r#"^\s*(\{|("""|''').*("""|'''))?\s*$"#).is_match(line)
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

fn is_heading(line: &str) -> bool {
    regex!(r"^\s*((async )?def |@|(\w+ )*(void|fn) |(TYPED_)?TEST(_[FP])?\()").is_match(line)
        || (indent(line) == 0 && !line.is_empty())
}

fn unindented(lines: &[&str]) -> String {
    let least = lines.iter().map(|it| indent(it)).min().unwrap_or_default();
    String::from_iter(lines.iter().map(|it| format!("{}\n", it.get(least..).unwrap_or(it))))
}

/// The statement at `line`, after the lines of its function that lead up to it.
fn code(file: &File, line: usize) -> String {
    let text = file.text();
    let lines = Vec::from_iter(text.lines());
    let Some(own) = lines.get(line.wrapping_sub(1)) else { return String::new() };
    let before =
        lines[..line - 1].iter().rev().take_while(|it| !is_heading(own) && !is_heading(it));
    let mut shown = Vec::from_iter(before.filter(|it| says_something(it)));
    shown.truncate(TEST_LINES - 1);
    shown.reverse();
    let mut open = 0;
    for next in lines[line - 1..].iter().take(TEST_LINES / 2) {
        shown.push(next);
        open += next.matches('(').count() as isize - next.matches(')').count() as isize;
        if open <= 0 {
            break;
        }
    }
    unindented(&Vec::from_iter(shown.into_iter().copied()))
}
