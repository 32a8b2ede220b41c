//! The titles of excerpts, and the names of those who speak in a conversation.

use crate::record::{Excerpt, Role, RunNumber};
use crate::runner::Speaker;

pub fn title(excerpt: &Excerpt) -> String {
    let of_run = |start: &str, run: &RunNumber| match run {
        RunNumber::Only => start.to_owned(),
        RunNumber::Earlier(number) => format!("{start} of run {number}"),
        RunNumber::Failed(number) => format!("{start} of run {number}, which went wrong"),
    };
    match &excerpt.role {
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
