//! The titles of excerpts, and the names of those who speak in a conversation.

use crate::record::{Excerpt, Role, RunNumber};
use crate::runner::Speaker;
use crate::text::count;

pub fn title(excerpt: &Excerpt) -> String {
    let title = of_role(&excerpt.role);
    match excerpt.binary_size {
        Some(size) => format!("{title} ({}; the first, in hexadecimal)", count(size, "byte")),
        None => title,
    }
}

fn of_role(role: &Role) -> String {
    let of_run = |start: &str, run: &RunNumber| match run {
        RunNumber::Only => start.to_owned(),
        RunNumber::Earlier(number) => format!("{start} of run {number}"),
        RunNumber::Failed(number) => format!("{start} of run {number}, which went wrong"),
    };
    match role {
        Role::Command { run, around } => {
            let legend = if *around { ", where {program} is your program" } else { "" };
            return of_run("Command", run) + legend;
        }
        Role::Environment(run) => return of_run("Environment", run),
        Role::Arguments(run) => return of_run("Arguments", run),
        Role::Stdin(run) => return of_run("Input", run),
        Role::InputFile(name, run) => return of_run(&format!("The file {name} at the start"), run),
        Role::Call { is_smallest: true } => "Smallest call that shows it",
        Role::Call { .. } => "The call",
        Role::Typed => "Typed",
        Role::Smallest { is_game: true } => "Smallest game that shows it",
        Role::Smallest { .. } => "Smallest input that shows it",
        Role::Conversation { is_whole: true, .. } => "The conversation so far",
        Role::Conversation { .. } => "The end of the conversation so far",
        Role::TestDescription => "What the test checks",
        Role::TestCode => "The test, up to the line that failed",
        Role::TestStart => "The test begins",
        Role::TestMessage => "The test says",
        Role::Compiler => "The compiler says",
        Role::Printed => "It printed",
        Role::Stderr => "On stderr",
        Role::UngradedStderr => "On stderr, which is not graded",
        Role::Output => "Your output",
        Role::RightAnswer => "One right answer",
        Role::Checker => "The checker says",
        Role::Judge => "The judge says",
        Role::Opening => "It began by printing",
        Role::LastAnswer => "Its answer ended",
        Role::Titled { title, .. } => title,
    }
    .to_owned()
}

/// An excerpt's lines as they are shown.
pub fn lines(excerpt: &Excerpt) -> Vec<String> {
    let Role::Conversation { speakers, .. } = &excerpt.role else { return excerpt.lines.clone() };
    let spoken = |(speaker, line): (&Speaker, &String)| {
        let (name, line) = match speaker {
            Speaker::Program => ("program", line.as_str()),
            Speaker::Judge => ("judge", line.as_str()),
            Speaker::Keyboard => ("typed", line.as_str()),
            Speaker::EndOfInput => ("typed", "(the end of the input)"),
        };
        format!("{name:>7} | {line}").trim_end().to_owned()
    };
    speakers.iter().zip(&excerpt.lines).map(spoken).collect()
}

/// As much of an excerpt as there is room for.
pub struct Shortened {
    pub start: Vec<String>,
    /// What is missing after `start`, in words that end without a full stop.
    pub cut: Option<String>,
    pub end: Vec<String>,
}

/// Cuts `lines`, which stand for `excerpt`, down to about `most`. An end that matters gets over half.
pub fn shortened(excerpt: &Excerpt, mut lines: Vec<String>, most: usize) -> Shortened {
    // A note that one line is left out would take the room of that line.
    let most = if lines.len() == most + 1 { most + 1 } else { most };
    let has_end = excerpt.role.needs_its_end() && !excerpt.is_cut;
    let end = match excerpt.gap {
        Some(gap) => lines.len().saturating_sub(gap),
        None if has_end && lines.len() > most => lines.len(),
        None => 0,
    };
    let end = lines.split_off(lines.len() - end.min(most * 5 / 8));
    let left_out = lines.len().saturating_sub(most - end.len());
    lines.truncate(lines.len() - left_out);
    let cut = match left_out {
        _ if excerpt.is_cut => Some("the rest is cut".to_owned()),
        _ if excerpt.gap.is_some() => Some("the middle is cut".to_owned()),
        0 => None,
        _ => Some(format!("{left_out} more lines are cut")),
    };
    Shortened { start: lines, cut, end }
}
