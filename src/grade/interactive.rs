//! Lets a program talk with the suite's judge, and decides whose fault a bad end is.

use std::sync::OnceLock;
use std::time::Duration;

use super::build::Builder;
use super::checker::{self, ACCEPTED, REJECTED};
use super::conversation::Conversation;
use super::ending;
use super::judge::Failure;
use super::program::Program;
use super::sandbox::Site;
use crate::model::Verdict;
use crate::record::{Excerpt, Explanation};
use crate::runner::{self, Ending, Exchange, Fault, Job, Limit, Speaker, Terminal};
use crate::suite::{Case, Reference, Suite};

/// A judge that runs out of time while still answering, after this many lines, has been worn out.
const MANY_LINES: usize = 1000;
const STILL_ANSWERING: Duration = Duration::from_secs(1);

const FLUSH: &str = "End each line that you print, and flush it before you read: fflush(stdout) \
    in C, std::endl in C++, flush() in Java, print(..., flush=True) in Python. If you do, check \
    that you read no more than the judge sends.";

pub struct Interaction<'a> {
    pub suite: &'a Suite,
    pub site: &'a Site,
    pub case: &'a Case,
    pub judge: &'a Program<'a>,
    /// Whether the judge accepts the reference, once that has been asked.
    pub works: &'a OnceLock<Option<bool>>,
}

impl<'a> Interaction<'a> {
    pub fn run(&self, program: &Program<'_>) -> Result<Exchange, Fault> {
        let Self { case, judge, .. } = *self;
        let theirs =
            Job { stdin: Vec::new(), by_line: false, ..program.job_for(case, 0, Vec::new()) };
        // On a terminal, a judge that forgets to flush cannot make a right program look stuck.
        let ours = judge.at_keyboard(checker::job(judge, case, &case.runs[0]));
        let ours = Job { terminal: Terminal::Output, ..ours };
        let attempt = || {
            program.sandbox.with_worker(|one| {
                judge.sandbox.with_worker(|other| {
                    runner::exchange((one, &theirs), (other, &ours), [ACCEPTED, REJECTED])
                })
            })
        };
        // A fault, or a kill that came from outside, may not recur.
        let killed = Ending::Signalled(libc::SIGKILL);
        let first =
            attempt().ok().filter(|it| ![it.program.ending, it.judge.ending].contains(&killed));
        first.map_or_else(attempt, Ok)
    }

    /// `None` is a pass.
    pub fn verdict(
        &self,
        program: &Program<'_>,
        exchange: &Exchange,
    ) -> Result<Option<Failure>, Fault> {
        let case = self.case;
        let own_failure = ending::judge(program, case, &case.runs[0], &exchange.program)?;
        let wrong = |explanation| Failure::new(Verdict::WrongOutput, explanation);
        let mut failure = match (exchange.judge.ending, own_failure) {
            (ACCEPTED, None) => return Ok(None),
            (ACCEPTED, Some(failure)) => failure,
            (REJECTED, Some(failure)) if exchange.judge_ran_dry => failure,
            (REJECTED, _) => {
                let explanation =
                    Explanation::saying("The judge did not accept your program's replies.");
                wrong(match exchange.judge_ran_dry {
                    true => {
                        explanation.advising("Your program had ended by then. Was that too soon?")
                    }
                    false => explanation,
                })
            }
            (_, own_failure) => self
                .without_verdict(exchange, own_failure)
                .ok_or_else(|| checker::fault("judge", case, &exchange.judge))?,
        };
        let explanation = &mut failure.explanation;
        let mut conversation = Conversation::default();
        conversation.is_cut = exchange.is_cut;
        for (speaker, text) in &exchange.speeches {
            conversation.add(if *speaker == Speaker::Judge { "judge" } else { "program" }, text);
        }
        explanation.inputs.push(conversation.excerpt());
        if failure.verdict == Verdict::WrongOutput {
            let stderr = &exchange.program.stderr;
            explanation.outputs.extend(checker::message("The judge says", &exchange.judge));
            explanation.outputs.extend(
                (!stderr.is_empty()).then(|| Excerpt::of("On stderr, which is not graded", stderr)),
            );
            explanation
                .advice
                .extend(case.hint.iter().map(|hint| format!("About this case: {hint}")));
        }
        Ok(Some(failure))
    }

    /// The program's failure, if that is why the judge gave no verdict. Few judges are written to
    /// survive a program that leaves in mid-conversation or never stops talking.
    fn without_verdict(
        &self,
        exchange: &Exchange,
        own_failure: Option<Failure>,
    ) -> Option<Failure> {
        let Exchange { program, judge, judge_ran_dry, program_lines, judge_silence, .. } = exchange;
        let is_stopped = matches!(program.ending, Ending::Exceeded(_));
        let is_worn_out = matches!(judge.ending, Ending::Exceeded(limit) if limit != Limit::Wall)
            && *program_lines >= MANY_LINES
            && *judge_silence < STILL_ANSWERING;
        let too_slow = |sentence: &str, advice: &str| {
            let failure =
                Failure::new(Verdict::TimeLimit, Explanation::saying(sentence).advising(advice));
            Failure { limit: Some(Limit::Wall), ..failure }
        };
        let mut may_be_blamed = true;
        let failure = match own_failure {
            Some(failure) if *judge_ran_dry || is_stopped => failure,
            _ if judge.ending == Ending::WantsMoreInput => too_slow(
                "Your program waited for input while the judge was waiting for its output.",
                FLUSH,
            ),
            _ if is_worn_out => too_slow(
                "Your program kept the conversation going for too long.",
                "Look for a loop that never ends; if there is none, it needs fewer questions.",
            ),
            _ if *judge_ran_dry => {
                // Status 0 is more likely a judge that does not know of 42 than one that was cut short.
                let said_nothing = exchange.speeches.iter().all(|(who, _)| *who == Speaker::Judge);
                may_be_blamed = said_nothing
                    || !matches!(judge.ending, Ending::Exited(0) | Ending::Exceeded(Limit::Wall));
                let sentence = "Your program ended while the judge was waiting for more from it.";
                Failure::new(Verdict::WrongOutput, Explanation::saying(sentence))
            }
            _ => return None,
        };
        // A case may be too much for the judge whoever plays it. Other faults show on any case.
        let works = match is_worn_out {
            true => self.accepts_reference(),
            false => *self
                .works
                .get_or_init(|| Self { case: self.first_case(), ..*self }.accepts_reference()),
        };
        works.unwrap_or(may_be_blamed).then_some(failure)
    }

    /// The first that has this judge, so that the order in which cases run does not matter.
    fn first_case(&self) -> &'a Case {
        let path = |case: &'a Case| case.checker.as_ref().map(|checker| &checker.program.path);
        let mut cases = self.suite.cases.iter().filter(|case| case.is_interactive());
        cases.find(|case| path(case) == path(self.case)).unwrap_or(self.case)
    }

    /// `None` if there is no reference to try.
    fn accepts_reference(&self) -> Option<bool> {
        let Suite { reference, tooling, storage, .. } = self.suite;
        let Some(Reference::Program(named)) = reference else { return None };
        let builder = Builder::new(tooling, self.site);
        let built = builder.build_own(named, "reference", tooling.commands.as_ref(), *storage);
        Some(self.run(&built.ok()?.ok()?).is_ok_and(|exchange| exchange.judge.ending == ACCEPTED))
    }
}
