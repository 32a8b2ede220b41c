//! Judges how a run ended, before its output is looked at.

use std::io;

use super::commands::SHELL;
use super::judge::Failure;
use super::program::Program;
use crate::lang::Trace;
use crate::lang::executable::static_size;
use crate::model::{ByteSize, File, Limits, TimeSpan, Verdict};
use crate::record::{Excerpt, Explanation, SourceLine};
use crate::runner::{Ending, Execution, Fault, Limit};
use crate::suite::{Case, Run};
use crate::text::mentions;

/// The title of what a program had printed when it ended badly.
pub const PRINTED: &str = "It printed";
const ENDLESS_LOOP: &str = "Look for a loop whose condition never becomes false.";

/// A signal, its name, and what usually causes it.
const SIGNALS: [(i32, &str, &str); 10] = [
    (
        libc::SIGSEGV,
        "segmentation fault",
        "It used memory that is not its own: look for a bad index, a bad pointer or a missing & in scanf.",
    ),
    (libc::SIGBUS, "bus error", "It used memory that is not its own: look for a bad pointer."),
    (
        libc::SIGFPE,
        "arithmetic error",
        "This usually means an integer was divided by zero, with / or %.",
    ),
    (
        libc::SIGABRT,
        "aborted",
        "A failed assert, an uncaught exception or damaged memory ends a program like this.",
    ),
    (
        libc::SIGILL,
        "illegal instruction",
        "Check that every function with a result reaches a return statement.",
    ),
    (libc::SIGTRAP, "trap", "Check that every function with a result reaches a return statement."),
    (
        libc::SIGKILL,
        "killed",
        "It was sent the signal SIGKILL on two tries, most likely by itself.",
    ),
    (libc::SIGTERM, "terminated", "It was sent the signal SIGTERM, most likely by itself."),
    (libc::SIGPIPE, "broken pipe", "It wrote to a pipe that nothing reads."),
    (libc::SIGSYS, "forbidden system call", "32-bit programs cannot be run."),
];

pub fn fault(fault: &Fault) -> Explanation {
    Explanation::saying(format!("The grader failed, which is not your fault: {fault}."))
}

/// What passing a limit is called, to follow "Your program" or "The build".
pub fn excess(limit: Limit, limits: &Limits) -> String {
    match limit {
        Limit::Time => format!("ran past the time limit of {}", TimeSpan(limits.time)),
        Limit::Wall => {
            format!("was still waiting at the time limit of {} on the clock", TimeSpan(limits.wall))
        }
        Limit::Memory => format!("used more than its {} of memory", ByteSize(limits.memory)),
        Limit::Stdout => {
            format!("printed more than the output limit of {}", ByteSize(limits.output))
        }
        Limit::Stderr => {
            format!("printed more than the output limit of {} to stderr", ByteSize(limits.output))
        }
        Limit::Disk => format!("wrote more than {} to files", ByteSize(limits.disk)),
        Limit::Processes => format!("started more than {} processes or threads", limits.processes),
    }
}

fn over_limit(limit: Limit, limits: &Limits) -> Failure {
    let (verdict, advice) = match limit {
        Limit::Time => (
            Verdict::TimeLimit,
            "Look for a loop that never ends; if there is none, it needs a faster method.",
        ),
        Limit::Wall => (
            Verdict::TimeLimit,
            "It was asleep, or waiting for something that never came. Remove any pauses.",
        ),
        Limit::Memory => {
            (Verdict::MemoryLimit, "Look for a very large array, or a loop that keeps allocating.")
        }
        Limit::Stdout | Limit::Stderr | Limit::Disk => (Verdict::OutputLimit, ENDLESS_LOOP),
        Limit::Processes => (Verdict::Crashed, "Look for a loop that keeps starting them."),
    };
    let explanation =
        Explanation::saying(format!("Your program {}.", excess(limit, limits))).advising(advice);
    Failure { limit: Some(limit), ..Failure::new(verdict, explanation) }
}

pub fn add_trace(explanation: &mut Explanation, trace: &Trace, sources: &[File]) {
    explanation.frames = trace
        .frames
        .iter()
        .map(|place| SourceLine::of(sources, place.file.as_str(), place.line))
        .collect();
    if trace.advice.is_some() || !trace.frames.is_empty() {
        explanation
            .advice
            .splice(..explanation.advice.len().min(1), trace.advice.map(str::to_owned));
    }
}

/// `None` if the run ended as the case asks.
pub fn judge(
    program: &Program<'_>,
    case: &Case,
    run: &Run,
    execution: &Execution,
) -> Result<Option<Failure>, Fault> {
    let ending = match execution.ending {
        // A shell reports its command's crash as 128 and the signal.
        Ending::Exited(status)
            if program.command.words[0] == SHELL
                && run.exit.map(i32::from) != Some(status)
                && SIGNALS.iter().any(|(signal, ..)| 128 + signal == status) =>
        {
            Ending::Signalled(status - 128)
        }
        ending => ending,
    };
    let status = match ending {
        Ending::Exited(status) if status == run.exit.map_or(0, i32::from) => return Ok(None),
        Ending::Exited(status) => Some(status),
        Ending::Signalled(_) => None,
        Ending::Exceeded(limit) => {
            return Ok(Some(with_output(over_limit(limit, &case.limits), execution, true)));
        }
        Ending::NotStarted(errno) => return not_started(program, errno).map(Some),
        // A referee's script or a dialogue has run out, and the turns so far are judged.
        Ending::WantsMoreInput => return Ok(None),
    };
    let stderr = String::from_utf8_lossy(&execution.stderr);
    let trace = program
        .language
        .filter(|_| status != Some(0))
        .and_then(|language| language.read_crash(&stderr, &program.sources));
    if status.is_some_and(|status| status != 0)
        && trace.is_none()
        && execution.stdout.is_empty()
        && !stderr.is_empty()
    {
        program.check_runtime()?;
    }
    let lacking = trace.as_ref().filter(|trace| trace.is_about_a_class);
    if let Some(problem) = lacking.and_then(|trace| {
        program.class_problems.iter().find(|problem| mentions(&trace.error, &problem.name))
    }) {
        return Ok(Some(Failure::new(Verdict::BuildFailed, problem.explanation.clone())));
    }
    // The kernel kills a program whose global arrays it has no memory for, as if it had crashed.
    let too_large_to_load = || {
        let size =
            program.built_files().iter().filter_map(|file| static_size(&file.bytes)).max()?;
        (ending == Ending::Signalled(libc::SIGSEGV)
            && size > case.limits.memory.max(ByteSize::mib(2048)))
        .then_some(size)
    };
    let mut failure = match (
        ending,
        &trace,
        execution.refused_allocation.or_else(too_large_to_load),
    ) {
        (Ending::Exited(_), None, _) if run.exit.is_none() => return Ok(None),
        (_, _, Some(size)) => {
            let sentence = format!(
                "Your program asked for {} of memory at once; its limit is {}.",
                ByteSize(size),
                ByteSize(case.limits.memory)
            );
            Failure::new(
                Verdict::MemoryLimit,
                Explanation::saying(sentence).advising(
                    "Check the sizes of its arrays and allocations: a negative number becomes a huge one.",
                ),
            )
        }
        (_, Some(trace), _) if trace.is_out_of_memory => over_limit(Limit::Memory, &case.limits),
        (_, Some(trace), _) => thrown(trace),
        (Ending::Signalled(signal), ..) => signalled(signal),
        _ => wrong_exit(status.unwrap_or_default(), run.exit.unwrap_or_default()),
    };
    if let Some(trace) = &trace {
        add_trace(&mut failure.explanation, trace, &program.sources);
    }
    // A trace has been read, so its raw text would only add the runtime's own frames.
    Ok(Some(with_output(failure, execution, trace.is_none())))
}

fn thrown(trace: &Trace) -> Failure {
    let error: String = trace.error.chars().take(200).collect();
    let kind =
        format!("{} {:?}", error.split(':').next().unwrap_or_default(), trace.frames.first());
    Failure::new(
        Verdict::Crashed,
        Explanation { kind, ..Explanation::saying(format!("Your program crashed ({error}).")) },
    )
}

fn signalled(signal: i32) -> Failure {
    let explanation = match SIGNALS.iter().find(|(number, ..)| *number == signal) {
        Some((_, name, advice)) => {
            Explanation::saying(format!("Your program crashed ({name}).")).advising(*advice)
        }
        None => Explanation::saying(format!("Your program crashed (signal {signal}).")),
    };
    Failure::new(Verdict::Crashed, explanation)
}

fn wrong_exit(status: i32, wanted: u8) -> Failure {
    let explanation =
        Explanation::saying(format!("Your program ended with exit status {status}, not {wanted}."));
    let explanation = explanation
        .advising("The exit status is the number that main returns, or that is given to exit.");
    Failure::new(Verdict::WrongExit, Explanation { kind: "exit status".to_owned(), ..explanation })
}

fn not_started(program: &Program<'_>, errno: i32) -> Result<Failure, Fault> {
    let (path, error) = (&program.command.words[0], io::Error::from_raw_os_error(errno));
    let is_own_build = program.language.is_some() && !program.runs_among_its_files;
    if path.starts_with('/') || is_own_build || errno == libc::E2BIG {
        return Err(Fault(format!("could not start the program: {error}")));
    }
    let explanation = Explanation::saying(format!("Your program could not be started: {error}."));
    let advice = if program.is_executable {
        "It may have been built for another system; check its source instead.".to_owned()
    } else {
        format!("The build must make {path}.")
    };
    Ok(Failure::new(Verdict::BuildFailed, explanation.advising(advice)))
}

fn with_output(mut failure: Failure, execution: &Execution, shows_stderr: bool) -> Failure {
    let explanation = &mut failure.explanation;
    if failure.verdict != Verdict::WrongExit && !execution.stdout.is_empty() {
        explanation.outputs.push(Excerpt::of(PRINTED, &execution.stdout));
    }
    if shows_stderr && !execution.stderr.is_empty() {
        explanation.outputs.push(Excerpt::of("On stderr", &execution.stderr));
    }
    if !matches!(execution.ending, Ending::Exited(_)) && failure.verdict != Verdict::OutputLimit {
        explanation.advice.push("Anything it printed but had not yet flushed was lost.".to_owned());
    }
    failure
}
