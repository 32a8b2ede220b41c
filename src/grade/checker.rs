//! Builds and asks a suite's own checker, as a Kattis output validator is asked.

use std::time::Duration;

use super::build::Builder;
use super::program::Program;
use super::sandbox::Site;
use super::{build_log, ending};
use crate::model::{ByteSize, File, Limits, RelPath};
use crate::record::{Excerpt, Explanation};
use crate::runner::{Collect, Ending, Execution, Fault, Job};
use crate::suite::{Case, CommandLine, Commands, Named, Run, Storage, SuiteError, Tooling};
use crate::text::unix_line_ends;

pub const ACCEPTED: Ending = Ending::Exited(42);
pub const REJECTED: Ending = Ending::Exited(43);

/// A folder may bring its own `build` and `run` scripts. Only the inner error is the machine's.
pub fn build<'a>(
    named: &Named,
    storage: Storage,
    site: &'a Site,
) -> Result<Result<Program<'a>, Fault>, SuiteError> {
    let has = |script: &str| named.path.join(script).is_file();
    let scripts = (has("build") || has("run")).then(|| Commands {
        build: has("build").then(|| CommandLine::Shell("sh ./build && chmod +x run".to_owned())),
        run: CommandLine::Words(vec!["./run".to_owned()]),
    });
    Builder::new(Tooling::usual(), site).build_own(named, "checker", scripts.as_ref(), storage)
}

fn limits(case: &Case) -> Limits {
    let time = (5 * case.limits.time).max(Duration::from_secs(10));
    let (memory, output) = (ByteSize::mib(2048), ByteSize::mib(64));
    Limits { time, wall: time, memory, output, stack: ByteSize::mib(256), ..Limits::RUN }
}

fn expected(run: &Run) -> &[u8] {
    let answer = run.stdout.as_ref().and_then(|answer| answer.expected.as_ref());
    answer.map_or(&[], |expected| &expected.text)
}

fn handed_over(run: &Run, text: &[u8]) -> Vec<u8> {
    if run.stdout.as_ref().is_some_and(|answer| answer.comparison.mode.keeps_bytes()) {
        text.to_vec()
    } else {
        unix_line_ends(text).into_owned()
    }
}

/// The checker's job for a run, still without the program's output.
pub fn job(checker: &Program<'_>, case: &Case, run: &Run) -> Job {
    let message = RelPath::literal("feedback/teammessage.txt");
    let given = [
        File::new(RelPath::literal("input"), run.stdin.clone()),
        File::new(RelPath::literal("answer"), handed_over(run, expected(run))),
        File::new(message.clone(), ""),
    ];
    let own = checker.built_files().iter().filter(|file| {
        checker.runs_among_its_files && !given.iter().any(|it| file.is_in_the_way_of(&it.path))
    });
    let files = own.chain(&given).cloned().collect();
    let mut arguments = ["input", "answer", "feedback/"].map(str::to_owned).to_vec();
    arguments.extend(case.checker.iter().flat_map(|checker| checker.args.iter().cloned()));
    Job { files, collect: Collect::Named(vec![message]), ..checker.job(&arguments, limits(case)) }
}

/// What it left for the student.
pub fn message(title: &str, execution: &Execution) -> Option<Excerpt> {
    let file = execution.files.iter().find(|file| !file.bytes.is_empty())?;
    Some(Excerpt::of(title, &file.bytes))
}

/// For a checker that gave no verdict. `role` is what it is called.
pub fn fault(role: &str, case: &Case, execution: &Execution) -> Fault {
    let problem = match execution.ending {
        Ending::Exited(status) => format!("exited with {status}, not 42 or 43"),
        Ending::Exceeded(limit) => ending::excess(limit, &limits(case)),
        Ending::Signalled(signal) => format!("crashed with signal {signal}"),
        Ending::NotStarted(_) => "could not be started".to_owned(),
        Ending::WantsMoreInput => "waits for ever, even with the reference".to_owned(),
    };
    let said = if execution.stderr.is_empty() {
        String::new()
    } else {
        format!(" ({})", build_log::first_error(execution))
    };
    Fault(format!("the suite's {role} {problem}{said}"))
}

/// `None` only if the checker says, in so many words, that the output is right.
pub fn ask(
    checker: &Program<'_>,
    case: &Case,
    run: &Run,
    actual: &[u8],
) -> Result<Option<Explanation>, Fault> {
    let asked = |output: &[u8]| {
        checker.sandbox.run(&Job { stdin: handed_over(run, output), ..job(checker, case, run) })
    };
    let execution = asked(actual)?;
    let is_blank = |text: &[u8]| text.trim_ascii().is_empty();
    match execution.ending {
        ACCEPTED => Ok(None),
        REJECTED => {
            let expected = expected(run);
            let outputs = [
                message("The checker says", &execution),
                Some(Excerpt::of("Your output", actual)),
                (!expected.is_empty()).then(|| Excerpt::of("One right answer", expected)),
            ];
            Ok(Some(Explanation {
                outputs: outputs.into_iter().flatten().collect(),
                ..Explanation::saying("This assignment's checker did not accept your output.")
            }))
        }
        // Few checkers survive an empty output. This one works, as it accepts the answer.
        _ if is_blank(actual)
            && !is_blank(expected(run))
            && asked(expected(run))?.ending == ACCEPTED =>
        {
            Ok(Some(Explanation::saying("Your program printed nothing.")))
        }
        _ => Err(fault("checker", case, &execution)),
    }
}
