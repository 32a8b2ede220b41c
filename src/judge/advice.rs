//! Advice that holds only for some languages, or for programs that use some function.

use bstr::ByteSlice;

use crate::build::Program;
use crate::compare::{Difference, LineProblem};
use crate::lang;
use crate::record::{Advice, Cause, Crash, Explanation};
use crate::runner::Signal;
use crate::text::mentions;

/// The functions that leave the newline on a line that they read, by language.
const KEEP_THE_NEWLINE: [(&str, &str); 5] = [
    ("c", "fgets"),
    ("c", "getline"),
    ("cpp", "fgets"),
    ("python", "readline"),
    ("python", "readlines"),
];

fn is_in(program: &Program, id: &str) -> bool {
    // The suite's own commands may have built it, and then only its files tell.
    let has_sources = || lang::find(id).is_some_and(|it| it.sources(program.sources()).count() > 0);
    program.language().map_or_else(has_sources, |language| language.id == id)
}

fn is_in_c(program: &Program) -> bool {
    is_in(program, "c") || is_in(program, "cpp")
}

fn uses(program: &Program, function: &str) -> bool {
    program.sources().iter().any(|file| mentions(&file.text(), function))
}

/// What a wrong `stdout` suggests about the program that printed it.
pub fn on_output(program: &Program, cause: &Cause, stdin: &[u8], stdout: &[u8]) -> Option<Advice> {
    if lang::shows_unset_variable(stdout) && is_in_c(program) {
        return Some(Advice::UnsetVariable);
    }
    let Cause::Differs { difference: Difference::Line(number, LineProblem::Broken), .. } = cause
    else {
        return None;
    };
    let line = stdout.lines().nth(number - 1)?;
    stdin.lines().find(|read| !read.is_empty() && line.ends_with(read))?;
    let mut readers = KEEP_THE_NEWLINE.iter();
    let (_, function) = readers.find(|(id, it)| is_in(program, id) && uses(program, it))?;
    Some(Advice::KeptNewline((*function).to_owned()))
}

/// What `scanf` may have to do with a failure.
pub fn on_scanf(program: &Program, explanation: &Explanation) -> Option<Advice> {
    let waited = explanation.advice.contains(&Advice::PrintBeforeReading);
    let advice = match explanation.cause {
        Cause::Crash { crash: Crash::Signal(Signal::Segmentation), .. } => Advice::ScanfAddress,
        _ if waited => Advice::ScanfWaits,
        _ => return None,
    };
    (is_in_c(program) && ["scanf", "fscanf", "sscanf"].iter().any(|it| uses(program, it)))
        .then_some(advice)
}
