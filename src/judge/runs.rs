//! Judges a case that runs the program once or more, and looks at what each run leaves.

use super::context::Judge;
use super::dialogue::Turns;
use super::judgement::{Failure, Judgement, Output};
use super::replay::Replay;
use super::starter::Starter;
use super::{advice, call, ending, outputs, start};
use crate::build::Program;
use crate::games::Playthrough;
use crate::model::Verdict;
use crate::record::{Cause, Excerpt, Explanation, Role, RunNumber};
use crate::runner::{Execution, Fault, Job};
use crate::suite::{Case, Expect, Run};
use crate::text::shell_line;

pub fn judge(
    judge: &Judge<'_>,
    starter: &Starter<'_>,
    case: &Case,
    runs: &[Run],
) -> Result<Judgement, Fault> {
    Attempt { judge, starter, program: starter.program, case, runs }.repeated()
}

struct Attempt<'a> {
    judge: &'a Judge<'a>,
    starter: &'a Starter<'a>,
    program: &'a Program,
    case: &'a Case,
    runs: &'a [Run],
}

impl Attempt<'_> {
    fn repeated(&self) -> Result<Judgement, Fault> {
        if let Some(Err(why)) = self.case.called().and_then(|it| self.program.start_of(&it.call)) {
            return Ok(Explanation { inputs: self.inputs(0), ..why }.into());
        }
        let mut last: Option<Output> = None;
        for index in (0..self.case.repeat).flat_map(|_| 0..self.runs.len()) {
            let folder = if index == 0 { None } else { last.map(|output| output.files) };
            let job = start::job_for_run(self.program, self.case, index, folder);
            let run = &self.runs[index];
            let execution = self.starter.run(&job, &run.input.args)?;
            self.judge.watch(&execution);
            let (wrong, mut output) = self.examine(index, &job, execution)?;
            if !run.printed.grades_stderr() {
                output.stderr = Vec::new();
            }
            if let Some(mut explanation) = wrong {
                let verdict = explanation.cause.verdict();
                // A referee names the key that matters, and the same keys would give another game.
                let is_refereed = self.case.referee().is_some()
                    && (verdict == Verdict::WrongOutput || !explanation.figure.is_empty());
                if !is_refereed && (verdict != Verdict::BuildFailed || run.called.is_some()) {
                    explanation.inputs.splice(..0, self.inputs(index));
                }
                let job = (verdict != Verdict::WrongOutput)
                    .then(|| Replay::of(job, self.program, self.case))
                    .flatten();
                return Ok(Judgement::Failed(
                    Failure { explanation, job, output: output.kept() }.into(),
                ));
            }
            last = Some(output);
        }
        Ok(Judgement::Passed(last.and_then(Output::kept)))
    }

    /// What is wrong with one run, if anything: first how it ended, then its stdout and its files.
    fn examine(
        &self,
        index: usize,
        job: &Job,
        mut execution: Execution,
    ) -> Result<(Option<Explanation>, Output), Fault> {
        let (run, limits) = (&self.runs[index], self.case.limits);
        let exit = ending::wanted(self.program, self.case, run.exit);
        let bad_end = match ending::of_own_command(&run.input, job, exit, &mut execution) {
            None if let Some(called) = &run.called => {
                let (builder, program, execution) = (self.judge.builder, self.program, &execution);
                let came = call::Made { builder, program, call: &called.call, limits, execution }
                    .came()?;
                let mut wrong = call::wrong(called, program, came);
                // A student who prints the answer in place of returning it should see that.
                if let Some(wrong) =
                    wrong.as_mut().filter(|it| it.cause.verdict() == Verdict::WrongOutput)
                {
                    wrong.outputs.extend(Excerpt::if_any(Role::Printed, &execution.stdout));
                }
                wrong
            }
            None => ending::wrong(self.judge.builder, self.program, limits, exit, &execution)?,
            unstarted => unstarted,
        };
        let output = Output::of(index, execution);
        if let Some(mut explanation) = bad_end {
            if let Expect::Dialogue(dialogue) = &run.stdout {
                let turns = Turns::new(run, dialogue, &output.stdout, &output.marks);
                explanation.inputs.push(turns.conversation());
                explanation.outputs.retain(|excerpt| excerpt.role != Role::Printed);
            } else if let Expect::Referee(referee, _) = &run.stdout {
                let played = Playthrough::new(&run.input.stdin, &output.stdout, &output.marks);
                explanation.figure = (referee.last_turn)(&played);
                if !explanation.figure.is_empty() {
                    explanation.outputs.retain(|excerpt| excerpt.role != Role::Printed);
                }
            } else if let Some(answer) = run.stdout.answer() {
                outputs::set_beside(answer, &output.stdout, &mut explanation);
            }
            return Ok((Some(explanation), output));
        }
        let mut wrong = self.judge.wrong_stdout(run, limits, &output)?;
        wrong = wrong.or_else(|| output.wrong_printed(run));
        wrong = wrong.or_else(|| outputs::first_wrong_file(run, &output.files));
        if let Some(explanation) = &mut wrong {
            let role =
                if run.printed.grades_stderr() { Role::Stderr } else { Role::UngradedStderr };
            if !matches!(explanation.cause, Cause::StderrDiffers(_)) {
                explanation.outputs.extend(Excerpt::if_any(role, &output.stderr));
            }
            let stdin = &run.input.stdin;
            let advice = advice::on_output(self.program, &explanation.cause, stdin, &output.stdout);
            explanation.advice.extend(advice);
        }
        Ok((wrong, output))
    }

    /// All that the program had been given by the run that `failed`.
    fn inputs(&self, failed: usize) -> Vec<Excerpt> {
        let mut excerpts = Vec::new();
        for (index, Run { input, stdout, called, .. }) in self.runs[..=failed].iter().enumerate() {
            let number = match self.runs {
                [_] => RunNumber::Only,
                _ if index == failed => RunNumber::Failed(index + 1),
                _ => RunNumber::Earlier(index + 1),
            };
            for file in &input.files {
                excerpts
                    .push(Excerpt::of(Role::InputFile(file.path.to_string(), number), &file.bytes));
            }
            let settings = input.environment.iter();
            let settings =
                settings.map(|(name, value)| format!("{name}={}\n", shell_line(&[value])));
            let settings = String::from_iter(settings);
            excerpts.extend(Excerpt::if_any(Role::Environment(number), settings.as_bytes()));
            if let Some(line) = self.program.case_commands.line(input) {
                let role = Role::Command { run: number, around: line.names_the_program() };
                excerpts.push(Excerpt::of(role, line.shown().as_bytes()));
            }
            let arguments = shell_line(&input.args);
            excerpts.extend(Excerpt::if_any(Role::Arguments(number), arguments.as_bytes()));
            // The conversation shows what was typed in the run that failed.
            if index < failed || !matches!(stdout, Expect::Dialogue(_)) {
                excerpts.extend(Excerpt::if_any(Role::Stdin(number), &input.stdin));
            }
            let call = called.as_ref().map(|it| it.call.text());
            excerpts.extend(
                call.map(|it| Excerpt::of(Role::Call { is_smallest: false }, it.as_bytes())),
            );
        }
        excerpts
    }
}
