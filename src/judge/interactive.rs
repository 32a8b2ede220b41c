//! Lets a program talk with the suite's judge, and decides whose fault a bad end is.

use std::time::Duration;

use super::checker::{self, ACCEPTED, Question, REJECTED};
use super::context::Judge;
use super::conversation::Conversation;
use super::judgement::Judgement;
use super::starter::Starter;
use super::{ending, start};
use crate::build::Program;
use crate::model::Verdict;
use crate::record::{Advice, Cause, ConversationProblem, Excerpt, Explanation, Role};
use crate::runner::{self, Ending, Exchange, Fault, Job, Limit, Speaker, Terminal};
use crate::sandbox::Sandbox;
use crate::suite::{Case, Interactive};

/// A judge that runs out of time while still answering, after this many lines, has been worn out.
const MANY_LINES: usize = 1000;
const STILL_ANSWERING: Duration = Duration::from_secs(1);

pub fn judge(
    judge: &Judge<'_>,
    starter: &Starter<'_>,
    case: &Case,
    talk: &Interactive,
) -> Result<Judgement, Fault> {
    let (program, interaction) = (starter.program, Interaction { judge, case, talk });
    for _ in 0..case.repeat {
        let exchange = interaction.run(program)?;
        judge.watch(&exchange.program);
        starter.note(&exchange.program);
        starter.note(&exchange.judge);
        if let Some(explanation) = interaction.wrong(program, &exchange)? {
            return Ok(explanation.into());
        }
    }
    Ok(Judgement::Passed(None))
}

/// One interactive case, which any program can be put through.
struct Interaction<'a> {
    judge: &'a Judge<'a>,
    case: &'a Case,
    talk: &'a Interactive,
}

fn went_wrong(problem: ConversationProblem) -> Explanation {
    Explanation::of(Cause::Conversation(problem))
}

impl Interaction<'_> {
    fn question(&self) -> Result<Question<'_>, Fault> {
        let Interactive { judge: checker, input, answer, .. } = self.talk;
        let (program, limits) = (&self.judge.built(checker)?.program, self.case.limits);
        Ok(Question { checker, program, stdin: &input.stdin, answer: answer.as_ref(), limits })
    }

    fn run(&self, program: &Program) -> Result<Exchange, Fault> {
        let question = self.question()?;
        let mut theirs = start::job(program, &self.talk.input, self.case.limits, None);
        theirs.stdin.clear();
        let theirs = program.sandbox.prepare(&theirs);
        // On a terminal, a judge that forgets to flush cannot make a right program look stuck.
        let ours =
            Job { terminal: Terminal::Output, ..question.program.at_keyboard(question.job()) };
        let attempt = |sandbox: &Sandbox| {
            let exchange = sandbox.with_worker(|one| {
                question.program.sandbox.with_worker(|other| {
                    runner::exchange((one, &theirs), (other, &ours), [ACCEPTED, REJECTED])
                })
            })?;
            match &exchange.judge.hindrance {
                Some(fault) if exchange.judge.met_stray_signal => Err(fault.clone()),
                _ => Ok(exchange),
            }
        };
        program.sandbox.persist(attempt, |exchange| &exchange.program)
    }

    /// What the program did wrong in a conversation, if anything.
    fn wrong(&self, program: &Program, exchange: &Exchange) -> Result<Option<Explanation>, Fault> {
        let (builder, limits) = (self.judge.builder, self.case.limits);
        let exit = ending::wanted(program, self.case, self.talk.exit);
        let bad_end = ending::wrong(builder, program, limits, exit, &exchange.program)?;
        let mut explanation = match (exchange.judge.ending, bad_end, exchange.judge_ran_dry) {
            (ACCEPTED, None, _) => return Ok(None),
            (ACCEPTED, Some(bad_end), _) | (REJECTED, Some(bad_end), true) => bad_end,
            (REJECTED, None, true) => {
                went_wrong(ConversationProblem::Rejected).advising(Advice::MayEndTooSoon)
            }
            (REJECTED, _, false) => went_wrong(ConversationProblem::Rejected),
            (_, bad_end, _) => match self.without_verdict(exchange, bad_end)? {
                Some(explanation) => explanation,
                None => return Err(self.question()?.fault("judge", &exchange.judge)),
            },
        };
        let mut conversation = Conversation::new(!exchange.is_cut);
        for (speaker, text) in &exchange.speeches {
            conversation.add(*speaker, text);
        }
        explanation.inputs.push(conversation.excerpt());
        if explanation.cause.verdict() == Verdict::WrongOutput {
            explanation.outputs.extend(checker::message(Role::Judge, &exchange.judge));
            explanation
                .outputs
                .extend(Excerpt::if_any(Role::UngradedStderr, &exchange.program.stderr));
        }
        Ok(Some(explanation))
    }

    /// The program's failure, if that is why the judge gave no verdict. Few judges are written to
    /// survive a program that leaves in mid-conversation or never stops talking.
    fn without_verdict(
        &self,
        exchange: &Exchange,
        bad_end: Option<Explanation>,
    ) -> Result<Option<Explanation>, Fault> {
        let Exchange { program, judge, judge_ran_dry, program_lines, judge_silence, .. } = exchange;
        let is_stopped = matches!(program.ending, Ending::Exceeded(_));
        let is_worn_out = matches!(judge.ending, Ending::Exceeded(limit) if limit != Limit::Wall)
            && *program_lines >= MANY_LINES
            && *judge_silence < STILL_ANSWERING;
        let mut may_be_blamed = true;
        let explanation = match bad_end {
            Some(bad_end) if *judge_ran_dry || is_stopped => bad_end,
            _ if judge.ending == Ending::WantsMoreInput => {
                went_wrong(ConversationProblem::Deadlock)
            }
            _ if is_worn_out => went_wrong(ConversationProblem::TooLong),
            _ if *judge_ran_dry => {
                // Status 0 is more likely a judge that does not know of 42 than one that was cut short.
                let said_nothing = exchange.speeches.iter().all(|(who, _)| *who == Speaker::Judge);
                may_be_blamed = said_nothing
                    || !matches!(judge.ending, Ending::Exited(0) | Ending::Exceeded(Limit::Wall));
                went_wrong(ConversationProblem::EndedEarly)
            }
            _ => return Ok(None),
        };
        // A case may be too much for the judge whoever plays it. Other faults show on any case.
        let works = if is_worn_out {
            self.accepts_reference()
        } else {
            let built = self.judge.built(&self.talk.judge)?;
            *built.works.get_or_init(|| self.first().accepts_reference())
        };
        Ok(works.unwrap_or(may_be_blamed).then_some(explanation))
    }

    /// The suite's first case with this judge, so that the order in which cases run does not matter.
    fn first(&self) -> Self {
        let mut all =
            self.judge.suite.cases.iter().filter_map(|case| Some((case, case.interactive()?)));
        let first = all.find(|(_, talk)| talk.judge.program.path == self.talk.judge.program.path);
        let (case, talk) = first.unwrap_or((self.case, self.talk));
        Self { judge: self.judge, case, talk }
    }

    /// Whether the judge accepts the reference, or `None` if there is no reference to try.
    fn accepts_reference(&self) -> Option<bool> {
        let reference = self.judge.reference.program(&self.case.target()).ok()??;
        Some(self.run(reference).is_ok_and(|exchange| exchange.judge.ending == ACCEPTED))
    }
}
