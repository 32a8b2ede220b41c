//! Judges a case through a game's interpreter, which types it in the program's own dialect.

mod headers;

use std::cell::RefCell;

use super::build::{Blocker, Builder};
use super::judge::{Failure, Printed};
use super::program::Program;
use super::{ending, outputs};
use crate::games::{Assessment, BlackBox, Dialect, Interpret, Reading, Recording, RunEnd, Script};
use crate::intake::Submission;
use crate::model::{File, Verdict};
use crate::record::{Excerpt, Explanation, Record};
use crate::runner::{Collect, Ending, Execution, Fault, InputEnd, Job, Limit};
use crate::suite::{Case, Reference, Suite};
use crate::text::{count, mentions, visible};

/// A program's dialect, or why it cannot be read.
pub type Probed = Result<Result<Box<dyn Dialect>, Box<Explanation>>, Fault>;

const NO_ZERO: &str = "This is not a zero: the case has no score until someone has looked at it.";

pub fn of(suite: &Suite) -> Option<Interpret> {
    match suite.reference {
        Some(Reference::BuiltIn(game)) => game.interpret,
        _ => None,
    }
}

/// A suite that takes programs as they come also takes their paths to headers.
pub fn build<'a>(
    suite: &Suite,
    builder: Builder<'a>,
    submission: &Submission,
) -> Result<Program<'a>, Blocker> {
    let bridges = of(suite).map(|_| headers::bridges(&submission.files, &suite.tooling.support));
    let Some(bridges @ [first, ..]) = bridges.as_deref() else { return builder.build(submission) };
    let files = [&submission.files, bridges].concat();
    let mut program = builder.build(&Submission { files, ..submission.clone() })?;
    program.notes.push(format!(
        "The header {} was found under another path or spelling. Include your headers by their exact names alone.",
        visible(first.path.as_str())
    ));
    Ok(program)
}

/// Runs a program for a game, which need not know that the machine can fail.
struct Keyboard<'a> {
    program: &'a Program<'a>,
    /// Gives the limits, and asks for no exit status.
    case: Case,
    first: RefCell<Option<Execution>>,
    last: RefCell<Option<(Job, Execution)>>,
    fault: RefCell<Option<Fault>>,
}

impl<'a> Keyboard<'a> {
    fn new(program: &'a Program<'a>, mut case: Case) -> Self {
        case.runs[0].exit = None;
        let (first, last, fault) = Default::default();
        Self { program, case, first, last, fault }
    }

    fn execute(&self, job: &Job) -> Result<Execution, Fault> {
        if let Some(fault) = self.fault.borrow().clone() {
            return Err(fault);
        }
        if self.program.may_differ_warm() {
            return self.program.run_cold(job);
        }
        match self.program.run(job, &[])? {
            // A warm JVM that is stopped takes its output with it.
            Execution { ending: Ending::Exceeded(_), .. } if self.program.warm.is_some() => {
                self.program.run_cold(job)
            }
            execution => Ok(execution),
        }
    }

    fn check(&self) -> Result<(), Fault> {
        self.fault.take().map_or(Ok(()), Err)
    }

    fn judge_ending(&self, execution: &Execution) -> Result<Option<Failure>, Fault> {
        ending::judge(self.program, &self.case, &self.case.runs[0], execution)
    }

    /// Whether it may have passed a limit only by pausing for the player's sake.
    fn may_have_paused(&self, limit: Option<Limit>) -> bool {
        let watches_the_clock = |file: &File| mentions(&file.text(), "clock");
        limit == Some(Limit::Wall)
            || limit == Some(Limit::Time) && self.program.sources.iter().any(watches_the_clock)
    }
}

impl BlackBox for Keyboard<'_> {
    fn run(&self, input: &[u8], folder: Option<&[File]>) -> Recording {
        let usual = self.program.job_for(&self.case, 0, Vec::new());
        let job = self.program.at_keyboard(Job {
            stdin: input.to_vec(),
            by_line: true,
            input_end: InputEnd::Waits,
            collect: Collect::Everything,
            files: folder.map_or_else(|| usual.files.clone(), <[File]>::to_vec),
            ..usual
        });
        let execution = self.execute(&job).unwrap_or_else(|fault| {
            self.fault.replace(Some(fault));
            Execution::without_output(Ending::NotStarted(0))
        });
        self.first.borrow_mut().get_or_insert_with(|| execution.clone());
        self.last.replace(Some((job, execution.clone())));
        let run_end = match execution.ending {
            Ending::WantsMoreInput => RunEnd::Waiting,
            // Only a traceback tells a crash from a `void main` that leaves any status.
            Ending::Exited(_) if matches!(self.judge_ending(&execution), Ok(None)) => {
                RunEnd::Exited
            }
            _ => RunEnd::Crashed,
        };
        let Execution { stdout, marks, files, .. } = execution;
        Recording { stdout, marks, files, run_end }
    }
}

fn probe(suite: &Suite, interpret: Interpret, program: &Program<'_>) -> Probed {
    let keyboard = Keyboard::new(program, suite.template.case(Script::default()));
    let found = interpret(&keyboard, &program.sources);
    keyboard.check()?;
    let reason = match found {
        Ok(dialect) => return Ok(Ok(dialect)),
        Err(reason) => reason,
    };
    let mut explanation = Explanation::saying(reason);
    if let Some(first) = keyboard.first.take() {
        match keyboard.judge_ending(&first)? {
            Some(failure) => {
                let sentence = format!("{} {}", explanation.sentence, failure.explanation.sentence);
                explanation = Explanation { sentence, ..*failure.explanation };
            }
            None => explanation.outputs.push(Excerpt::of("It began by printing", &first.stdout)),
        }
    }
    Ok(Err(explanation.advising(NO_ZERO).into()))
}

/// As [`super::Judge::observe`]. What is kept as printed is the game's reading of the output.
pub fn observe(
    suite: &Suite,
    interpret: Interpret,
    program: &Program<'_>,
    case: &Case,
) -> Result<(Option<Printed>, Option<Failure>), Fault> {
    let dialect = match program.dialect.get_or_init(|| probe(suite, interpret, program)) {
        Ok(Ok(dialect)) => dialect,
        Ok(Err(why)) => return Ok((None, Some(Failure::new(Verdict::Skipped, (**why).clone())))),
        Err(fault) => return Err(fault.clone()),
    };
    let unfit = |why: &str| Fault(format!("the case `{}` cannot be played: {why}", case.name));
    let run = match &case.runs[..] {
        [run] if run.args.is_empty() && run.input_files.is_empty() => run,
        _ => return Err(unfit("it may have only one run, with no arguments or files")),
    };
    let blank = Case { limits: case.limits, ..suite.template.case(Script::default()) };
    let keyboard = Keyboard::new(program, blank);
    let reading = dialect.read(&keyboard, &run.stdin).map_err(|error| unfit(&error.to_string()));
    keyboard.check()?;
    let Reading { transcript, typed, last_words, assessment } = reading?;
    let printed = Printed { run: 0, stdout: transcript, marks: Vec::new(), files: Vec::new() };
    let skipped = |why| Failure::new(Verdict::Skipped, Explanation::saying(why).advising(NO_ZERO));
    let wrong = |picture| Failure::new(Verdict::WrongOutput, outputs::pictured(picture));
    let mut failure = match (assessment, keyboard.last.take()) {
        (Assessment::Right, _) => return Ok((Some(printed), None)),
        (Assessment::Unreadable(why), _) => skipped(why),
        (Assessment::Wrong(picture), _) | (Assessment::EndedEarly(picture), None) => wrong(picture),
        (Assessment::EndedEarly(picture), Some((job, last))) => {
            match keyboard.judge_ending(&last)? {
                None => wrong(picture),
                Some(failure) if keyboard.may_have_paused(failure.limit) => {
                    skipped(format!("{} It may only be pausing.", failure.explanation.sentence))
                }
                Some(mut failure) => {
                    // The start of the output is only the first board.
                    failure.explanation.outputs.retain(|output| output.title != "It printed");
                    Failure { job: Some(job.into()), ..failure }
                }
            }
        }
    };
    let explanation = &mut failure.explanation;
    explanation.inputs.push(Excerpt::of("Typed", &typed));
    let answer = (!last_words.is_empty()).then(|| Excerpt::of("Its answer ended", &last_words));
    explanation.outputs.extend(answer);
    if failure.verdict == Verdict::WrongOutput {
        explanation.advice.extend(case.hint.iter().map(|hint| format!("About this case: {hint}")));
    }
    explanation.advice.extend(case.group.and_then(|index| suite.groups[index].hint.clone()));
    Ok((None, Some(Failure { printed: Some(printed.into()), ..failure })))
}

/// Says what dialect was found, and asks for a person wherever it was not enough.
pub fn add_to(record: &mut Record, program: &Program<'_>) {
    let Some(Ok(found)) = program.dialect.get() else { return };
    let skipped = || record.cases.iter().filter(|case| case.verdict == Verdict::Skipped);
    match found {
        Ok(dialect) => {
            record.notes.push(dialect.describe());
            // A hidden case's reason may quote its input.
            let first = skipped().find(|case| !case.hidden).and_then(|c| c.explanation.as_ref());
            let why = first.map_or("", |explanation| &explanation.sentence);
            let reason = format!("{} could not be read. {why}", count(skipped().count(), "case"));
            record.review.extend(skipped().next().map(|_| reason.trim_end().to_owned()));
        }
        Err(why) => record.review.push(why.sentence.clone()),
    }
}
