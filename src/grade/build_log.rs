//! Reads a compiler's messages for a student.

use std::io;

use super::ending;
use crate::model::{File, Limits};
use crate::record::{Excerpt, Explanation};
use crate::runner::{Ending, Execution};

const WHOLE_FOLDER: &str =
    "If your program has several files, check the folder that holds them all.";

/// What a message holds, and what to do about it. The first row that fits is used.
const ADVICE: [(&[&str], &str); 7] = [
    (
        &["undefined reference to `main'", "\"_main\", referenced"],
        "Every program needs a function called main; check its spelling.",
    ),
    (&["conio.h", "windows.h"], "That header exists only on Windows. Use the standard library."),
    (
        &["#include \"/", ":\\"],
        "Include your own headers by their name alone, not by a path on your computer.",
    ),
    (
        &["undefined reference", "Undefined symbols"],
        "A function is called but never defined; check its spelling.",
    ),
    (
        &["should be declared in a file named"],
        "A public class and its file must have the same name.",
    ),
    (
        &["stray '\\", "stray ‘\\", "illegal character", "invalid character"],
        "Retype that character: text copied from a document can hold curly quotes and special spaces.",
    ),
    (
        &["‘;’", "';'"],
        "A missing semicolon is often noticed late: look at the end of the line before, too.",
    ),
];

fn is_error(line: &str) -> bool {
    // Lines that echo the source are indented.
    !line.starts_with(' ')
        && ["error: ", "Error: ", "undefined reference", "multiple definition", "***"]
            .iter()
            .any(|mark| line.contains(mark))
}

/// The messages without what differs from run to run, and with files named as the student names them.
fn tidy_lines(log: &[u8]) -> Vec<String> {
    let is_temporary =
        |word: &&str| word.starts_with('/') && (word.contains(".o:") || word.ends_with("ld:"));
    let tidy = |line: &str| match line.starts_with('/') {
        true => line.split(' ').filter(|word| !is_temporary(word)).collect::<Vec<_>>().join(" "),
        false => line.strip_prefix("./").unwrap_or(line).replacen("File \"./", "File \"", 1),
    };
    String::from_utf8_lossy(log).lines().take(2000).map(tidy).collect()
}

fn log_of(execution: &Execution) -> &[u8] {
    if execution.stderr.is_empty() { &execution.stdout } else { &execution.stderr }
}

pub fn first_error(execution: &Execution) -> String {
    first_of(&tidy_lines(log_of(execution)))
}

fn first_of(lines: &[String]) -> String {
    let line = lines.iter().find(|line| is_error(line)).or(lines.first());
    line.map_or_else(
        || "it failed without a message".to_owned(),
        |line| line.chars().take(300).collect(),
    )
}

pub fn first_warning(log: &str) -> Option<String> {
    let line = log
        .lines()
        .find_map(|line| line.strip_prefix("./").filter(|line| line.contains(": warning: ")))?;
    Some(format!(
        "The compiler warned: {}",
        line.replacen(" warning:", "", 1).chars().take(300).collect::<String>()
    ))
}

pub fn explain(built: &Execution, sources: &[File]) -> Explanation {
    let explanation = explain_log(log_of(built), sources);
    let sentence = match built.ending {
        Ending::Exceeded(limit) if !is_error(&explanation.kind) => {
            format!("The build {}.", ending::excess(limit, &Limits::BUILD))
        }
        Ending::NotStarted(errno) => {
            format!("The build could not be started: {}.", io::Error::from_raw_os_error(errno))
        }
        _ => return explanation,
    };
    Explanation { outputs: explanation.outputs, ..Explanation::saying(sentence) }
}

/// The explanation's kind is the first error, which is all that an author needs.
pub fn explain_log(log: &[u8], sources: &[File]) -> Explanation {
    let lines = tidy_lines(log);
    let first = lines.iter().position(|line| is_error(line));
    let mut explanation = Explanation {
        kind: first_of(&lines),
        ..Explanation::saying("Your program does not compile.")
    };
    // Warnings can push the first error off the screen. Python shows the place before the error.
    let start = first.filter(|_| !lines[0].starts_with(' ')).unwrap_or(0);
    if !lines.is_empty() {
        explanation
            .outputs
            .push(Excerpt::of("The compiler says", lines[start..].join("\n").as_bytes()));
    }
    let around_first = lines.iter().skip(start).take(3).cloned().collect::<String>();
    explanation.advice.extend(
        ADVICE
            .iter()
            .find(|(marks, _)| marks.iter().any(|mark| around_first.contains(mark)))
            .map(|(_, advice)| (*advice).to_owned()),
    );
    let may_lack_a_file =
        ["No such file", "file not found", "undefined reference", "cannot find symbol"]
            .iter()
            .any(|mark| explanation.kind.contains(mark));
    if sources.len() == 1 && may_lack_a_file {
        explanation.advice.push(WHOLE_FOLDER.to_owned());
    }
    if lines.iter().filter(|line| is_error(line) && !line.starts_with("collect2")).count() > 1 {
        explanation
            .advice
            .push("Fix the first error first: the later ones often follow from it.".to_owned());
    }
    explanation
}
