//! Runs one case and gives it its verdict.

use std::collections::HashMap;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use super::dialogue::Heard;
use super::interactive::Interaction;
use super::program::Program;
use super::sandbox::Site;
use super::{checker, ending, outputs};
use crate::games::Playthrough;
use crate::model::{File, Verdict};
use crate::record::{Excerpt, Explanation};
use crate::runner::{Ending, Execution, Fault, Job, Limit};
use crate::suite::{Case, Checker, Reference, Run, Suite, SuiteError};
use crate::text::shell_line;

pub struct Failure {
    pub verdict: Verdict,
    pub limit: Option<Limit>,
    pub explanation: Box<Explanation>,
    /// The run that ended badly, to be tried again when looking for the cause.
    pub job: Option<Box<Job>>,
    /// What that run printed, unless it is too much to keep.
    pub printed: Option<Box<Printed>>,
}

/// What one of a case's runs left.
#[derive(Clone)]
pub struct Printed {
    /// An index into the case's runs.
    pub run: usize,
    pub stdout: Vec<u8>,
    pub marks: Vec<usize>,
    pub files: Vec<File>,
}

impl Printed {
    const MOST_BYTES: usize = 128 * 1024;

    fn of(run: usize, Execution { stdout, marks, files, .. }: Execution) -> Option<Self> {
        let size = stdout.len() + files.iter().map(|file| file.bytes.len()).sum::<usize>();
        (size <= Self::MOST_BYTES).then_some(Self { run, stdout, marks, files })
    }
}

impl Failure {
    pub fn new(verdict: Verdict, explanation: Explanation) -> Self {
        Self { verdict, limit: None, explanation: explanation.into(), job: None, printed: None }
    }
}

pub struct Judge<'a> {
    suite: &'a Suite,
    site: &'a Site,
    /// Each with whether it accepts the reference, once that has been asked of a judge.
    checkers: HashMap<&'a Path, (Program<'a>, OnceLock<Option<bool>>)>,
    saw_an_ending: AtomicBool,
    longest_micros: AtomicU64,
}

impl<'a> Judge<'a> {
    /// Builds the checkers that `cases` need. Only the inner error is the machine's.
    pub fn new(
        suite: &'a Suite,
        cases: &[&'a Case],
        site: &'a Site,
    ) -> Result<Result<Self, Fault>, SuiteError> {
        let mut checkers = HashMap::new();
        let for_new_inputs = suite
            .template
            .checker
            .iter()
            .filter(|_| suite.generator.is_some() || suite.validator.is_some());
        let needed = cases.iter().filter_map(|case| case.checker.as_ref()).chain(for_new_inputs);
        for Checker { program: named, .. } in needed {
            if !checkers.contains_key(named.path.as_path()) {
                match checker::build(named, suite.storage, site)? {
                    Ok(program) => {
                        checkers.insert(named.path.as_path(), (program, OnceLock::new()))
                    }
                    Err(fault) => return Ok(Err(fault)),
                };
            }
        }
        let (saw_an_ending, longest_micros) = Default::default();
        Ok(Ok(Self { suite, site, checkers, saw_an_ending, longest_micros }))
    }

    /// The most CPU time that a run has taken since this was last asked.
    pub fn take_longest_run(&self) -> Duration {
        Duration::from_micros(self.longest_micros.swap(0, Ordering::Relaxed))
    }

    fn note_time(&self, execution: &Execution) {
        self.longest_micros.fetch_max(execution.cpu_time.as_micros() as u64, Ordering::Relaxed);
    }

    fn built(&self, checker: &Checker) -> Result<&(Program<'a>, OnceLock<Option<bool>>), Fault> {
        let built = self.checkers.get(checker.program.path.as_path());
        built.ok_or_else(|| Fault("the checker was not built".to_owned()))
    }

    fn converse(
        &self,
        program: &Program<'_>,
        case: &Case,
        checker: &Checker,
    ) -> Result<Option<Failure>, Fault> {
        let (judge, works) = self.built(checker)?;
        let interaction = Interaction { suite: self.suite, site: self.site, case, judge, works };
        for _ in 0..case.repeat {
            let exchange = interaction.run(program)?;
            self.note_time(&exchange.program);
            if let Some(mut failure) = interaction.verdict(program, &exchange)? {
                failure.explanation.advice.extend(self.group_hint(case));
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    fn group_hint(&self, case: &Case) -> Option<String> {
        case.group.and_then(|index| self.suite.groups[index].hint.clone())
    }

    /// Whether every run so far was stopped by a referee whose script had run out.
    pub fn saw_no_ending(&self) -> bool {
        !self.saw_an_ending.load(Ordering::Relaxed)
    }

    /// `None` is a pass.
    pub fn case(&self, program: &Program<'_>, case: &Case) -> Result<Option<Failure>, Fault> {
        Ok(self.observe(program, case)?.1)
    }

    /// As [`Self::case`], and after a pass, what the last run printed.
    pub fn observe(
        &self,
        program: &Program<'_>,
        case: &Case,
    ) -> Result<(Option<Printed>, Option<Failure>), Fault> {
        if let Some(checker) = case.checker.as_ref().filter(|checker| checker.is_interactive) {
            return Ok((None, self.converse(program, case, checker)?));
        }
        if let Some(interpret) = super::interpreter::of(self.suite) {
            return super::interpreter::observe(self.suite, interpret, program, case);
        }
        if !program.may_differ_warm() || case.referee.is_some() {
            return self.attempt(program, case, true);
        }
        // Only a cold failure counts. A random program could pass a second try by luck, so it gets one.
        if case.repeat == 1
            && let passed @ (_, None) = self.attempt(program, case, true)?
        {
            return Ok(passed);
        }
        self.attempt(program, case, false)
    }

    fn attempt(
        &self,
        program: &Program<'_>,
        case: &Case,
        may_be_warm: bool,
    ) -> Result<(Option<Printed>, Option<Failure>), Fault> {
        let mut last = None;
        for _ in 0..case.repeat {
            let mut folder = Vec::new();
            for (index, run) in case.runs.iter().enumerate() {
                let job = program.job_for(case, index, folder);
                let execution = if may_be_warm {
                    program.run(&job, &run.args)?
                } else {
                    program.run_cold(&job)?
                };
                self.note_time(&execution);
                if execution.ending != Ending::WantsMoreInput {
                    self.saw_an_ending.store(true, Ordering::Relaxed);
                }
                if let Some(mut failure) = self.run(program, case, run, &execution)? {
                    // A referee names the key that matters, and the same keys would give another game.
                    let is_refereed =
                        case.referee.is_some() && failure.verdict == Verdict::WrongOutput;
                    if !is_refereed && failure.verdict != Verdict::BuildFailed {
                        let given = inputs(&case.runs[..=index], case.runs.len() > 1);
                        failure.explanation.inputs.splice(..0, given);
                    }
                    failure.explanation.advice.extend(self.group_hint(case));
                    failure.job = (failure.verdict != Verdict::WrongOutput).then(|| job.into());
                    failure.printed = Printed::of(index, execution).map(Box::new);
                    return Ok((None, Some(failure)));
                }
                let is_last = index + 1 == case.runs.len();
                (folder, last) = if is_last {
                    (Vec::new(), Printed::of(index, execution))
                } else {
                    (execution.files, None)
                };
            }
        }
        Ok((last, None))
    }

    fn run(
        &self,
        program: &Program<'_>,
        case: &Case,
        run: &Run,
        execution: &Execution,
    ) -> Result<Option<Failure>, Fault> {
        if let Some(mut failure) = ending::judge(program, case, run, execution)? {
            if failure.verdict == Verdict::WrongExit {
                failure.explanation.diff =
                    outputs::compare_stdout(run, &execution.stdout).and_then(|wrong| wrong.diff);
            }
            if let Some(dialogue) = &run.dialogue {
                let heard = Heard::new(run, dialogue, &execution.stdout, &execution.marks);
                failure.explanation.inputs.push(heard.conversation());
                failure.explanation.outputs.retain(|output| output.title != ending::PRINTED);
            }
            return Ok(Some(failure));
        }
        let wrong_file = || {
            run.output_files
                .iter()
                .find_map(|wanted| outputs::compare_file(wanted, &execution.files))
        };
        let Some(mut explanation) =
            self.stdout(case, run, &execution.stdout, &execution.marks)?.or_else(wrong_file)
        else {
            return Ok(None);
        };
        explanation.outputs.extend(
            (!execution.stderr.is_empty())
                .then(|| Excerpt::of("On stderr, which is not graded", &execution.stderr)),
        );
        // What gcc and clang fill a variable with, when asked to, until it is given a value.
        let shows_poison = ["-168430", "-14316557"].iter().any(|digits| {
            execution.stdout.windows(digits.len()).any(|part| part == digits.as_bytes())
        });
        explanation.advice.extend(shows_poison.then(|| "The huge negative number in your output probably comes from a variable that was never given a value.".to_owned()));
        explanation.advice.extend(case.hint.iter().map(|hint| format!("About this case: {hint}")));
        Ok(Some(Failure::new(Verdict::WrongOutput, explanation)))
    }

    /// Whether a run that ended well passes, without the work of explaining why not.
    pub fn accepts(&self, case: &Case, printed: &Printed) -> Result<bool, Fault> {
        let (run, stdout) = (&case.runs[printed.run], &printed.stdout);
        let is_right = match (&run.stdout, &self.suite.reference) {
            (Some(answer), Some(Reference::BuiltIn(game))) if case.checker.is_none() => {
                answer.accepts(stdout)
                    || game.forgive.is_some_and(|forgive| answer.accepts(&forgive(stdout)))
            }
            _ => self.stdout(case, run, stdout, &printed.marks)?.is_none(),
        };
        Ok(is_right
            && run
                .output_files
                .iter()
                .all(|wanted| outputs::compare_file(wanted, &printed.files).is_none()))
    }

    /// What is wrong with `actual` as the run's output, if anything.
    pub fn stdout(
        &self,
        case: &Case,
        run: &Run,
        actual: &[u8],
        marks: &[usize],
    ) -> Result<Option<Explanation>, Fault> {
        if let Some((referee, aspects)) = &case.referee {
            return Ok((referee.judge)(&Playthrough::new(&run.stdin, actual, marks), aspects)
                .map(outputs::pictured));
        }
        if let Some(dialogue) = &run.dialogue {
            return Ok(Heard::new(run, dialogue, actual, marks).fault());
        }
        if case.is_interactive() {
            return Err(Fault("an interactive judge needs a program to talk with".to_owned()));
        }
        if let Some(checker) = &case.checker {
            return checker::ask(&self.built(checker)?.0, case, run, actual);
        }
        let Some(wrong) = outputs::compare_stdout(run, actual) else { return Ok(None) };
        let Some(Reference::BuiltIn(game)) = &self.suite.reference else { return Ok(Some(wrong)) };
        Ok(outputs::as_the_game_sees_it(game, run, actual, wrong))
    }
}

/// All that the program had been given by the last of `runs`.
fn inputs(runs: &[Run], is_one_of_several: bool) -> Vec<Excerpt> {
    let mut inputs = Vec::new();
    for (run, number) in runs.iter().zip(1..) {
        let of_run = match is_one_of_several {
            true if number == runs.len() => format!(" of run {number}, which went wrong"),
            true => format!(" of run {number}"),
            false => String::new(),
        };
        let file = |file: &File| Excerpt {
            is_file: true,
            ..Excerpt::of(format!("The file {} at the start{of_run}", file.path), &file.bytes)
        };
        inputs.extend(run.input_files.iter().map(file));
        inputs.extend(
            (!run.args.is_empty()).then(|| {
                Excerpt::of(format!("Arguments{of_run}"), shell_line(&run.args).as_bytes())
            }),
        );
        inputs.extend(
            // The conversation shows what was typed in the last run.
            (!run.stdin.is_empty() && (run.dialogue.is_none() || number < runs.len()))
                .then(|| Excerpt::of(format!("Input{of_run}"), &run.stdin)),
        );
    }
    inputs
}
