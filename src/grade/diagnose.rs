//! Extra runs that find out why a case failed. They change its explanation, never its verdict.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::time::Duration;

use super::ending::add_trace;
use super::judge::Failure;
use super::program::Program;
use super::sandbox::Sandbox;
use crate::lang::read_sanitizer;
use crate::model::{ByteSize, Command, Limits, Verdict};
use crate::record::Explanation;
use crate::runner::{Ending, InputEnd, Job, Limit, Terminal};

/// How many crashes are looked into, and how many kinds of limit, each through its first case.
const MAX_CRASHES: usize = 5;
const MAX_LIMITS: usize = 3;
/// A program that is stuck at the end of its input gets there quickly.
const EXPERIMENT_TIME: Duration = Duration::from_secs(1);

const CHECK_EACH_READ: &str =
    "Check whether each read worked, and leave the loop when one has not.";

pub fn deepen<'a>(program: &Program<'_>, failures: impl IntoIterator<Item = &'a mut Failure>) {
    let sanitized = LazyCell::new(|| build_sanitized(program));
    let (mut limits_seen, mut crashes_seen) = (HashSet::new(), 0);
    // From a crash's kind before it was placed to the kind that its first case got.
    let mut placed: HashMap<String, String> = HashMap::new();
    for failure in failures {
        let Failure { verdict, limit, explanation, job: Some(job), .. } = failure else {
            continue;
        };
        match limit {
            Some(limit)
                if limits_seen.len() < MAX_LIMITS
                    && limits_seen.insert(explanation.kind.clone()) =>
            {
                look_at_end_of_input(program, job, *limit, explanation);
            }
            None if *verdict == Verdict::Crashed && explanation.frames.is_empty() => {
                let unplaced = explanation.kind.clone();
                crashes_seen += 1;
                match placed.get(&unplaced) {
                    Some(kind) if crashes_seen > MAX_CRASHES => explanation.kind.clone_from(kind),
                    _ => sanitized
                        .iter()
                        .for_each(|sanitized| locate_crash(program, sanitized, job, explanation)),
                }
                placed.entry(unplaced).or_insert_with(|| explanation.kind.clone());
            }
            _ => {}
        }
    }
}

/// `None` where the language or the compiler has no sanitizers.
fn build_sanitized(program: &Program<'_>) -> Option<(Sandbox, Command)> {
    let (build, run) =
        program.recipe.as_ref().filter(|_| !program.runs_among_its_files)?.sanitized.clone()?;
    // Built and run by one worker, so that it knows the folder that the debug information names.
    let mut sandbox =
        program.builder.site.open(&program.toolchains, &program.builder.tooling.readable).ok()?;
    let built =
        sandbox.run(&program.compiler_job(&build, &[])).ok().filter(|built| built.succeeded())?;
    sandbox.install(built.files).ok()?;
    Some((sandbox, run))
}

fn locate_crash(
    program: &Program<'_>,
    (sandbox, run): &(Sandbox, Command),
    failed: &Job,
    explanation: &mut Explanation,
) {
    let time = failed.limits.time * 3 + Duration::from_secs(1);
    let limits = Limits {
        time,
        wall: Limits::wall_for(time),
        memory: failed.limits.memory * 3 + ByteSize::mib(512),
        output: failed.limits.output.max(Limits::RUN.output),
        ..failed.limits
    };
    let job =
        Job { command: run.clone().with(&failed.command.words[1..]), limits, ..failed.clone() };
    let trace = sandbox.run(&job).ok().and_then(|execution| {
        read_sanitizer(&String::from_utf8_lossy(&execution.stderr), &program.sources)
    });
    let Some((trace, place)) =
        trace.as_ref().and_then(|trace| Some((trace, trace.frames.first()?)))
    else {
        return;
    };
    let cause = if trace.error.is_empty() { String::new() } else { format!(": {}", trace.error) };
    explanation.sentence = format!(
        "{} at line {} of {}{cause}.",
        explanation.sentence.trim_end_matches('.'),
        place.line,
        place.file
    );
    explanation.kind += &format!("{place:?}");
    add_trace(explanation, trace, &program.sources);
}

fn look_at_end_of_input(
    program: &Program<'_>,
    failed: &Job,
    limit: Limit,
    explanation: &mut Explanation,
) {
    let wants_more = |input_end: InputEnd| {
        let mut job = Job { input_end, by_line: false, terminal: Terminal::None, ..failed.clone() };
        let time = job.limits.time.min(EXPERIMENT_TIME);
        job.limits = Limits { time, wall: time, output: u64::MAX, ..job.limits };
        program.sandbox.run(&job).is_ok_and(|execution| execution.ending == Ending::WantsMoreInput)
    };
    // A refereed program is stopped before it meets the end of its input.
    if matches!(limit, Limit::Processes | Limit::Wall) || failed.input_end != InputEnd::Closed {
        return;
    }
    let retries_would_show =
        program.language.is_some_and(|language| language.facts().retries_reads);
    if wants_more(InputEnd::Fails) {
        let consequence = explanation.sentence.replacen("Your program", "It", 1);
        explanation.sentence =
            format!("Your program did not stop at the end of its input. {consequence}");
        explanation.advice[0] =
            format!("Reading fails once the input is used up. {CHECK_EACH_READ}");
    } else if !retries_would_show && wants_more(InputEnd::Waits) {
        // Any program that reads to the end does this, so it shows only where the trouble starts.
        explanation.advice.insert(1, format!("It had read all of its input by then, so perhaps it did not stop at the end of its input. {CHECK_EACH_READ}"));
    }
}
