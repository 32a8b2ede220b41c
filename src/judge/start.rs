//! The job that starts a program on one of a case's inputs.

use crate::build::Program;
use crate::lang;
use crate::model::{File, Limits, PROGRAM_FOLDER, RelPath};
use crate::runner::{Collect, InputEnd, Job};
use crate::suite::{Case, Expect, Input};

/// The job for any input. `folder` is what the run before it left, unless it is the first.
pub fn job(program: &Program, input: &Input, limits: Limits, folder: Option<Vec<File>>) -> Job {
    let mut files = folder.unwrap_or_else(|| program.folder_for(input).to_vec());
    input.supply_files(&mut files);
    let mut job = Job { stdin: input.stdin.clone(), files, ..program.job_for(input, limits) };
    if program.project.runs_in_its_folder() {
        let values = job.command.environment.iter_mut().map(|(_, value)| value);
        for word in job.command.words.iter_mut().chain(values) {
            *word = word.replace(PROGRAM_FOLDER, ".");
        }
    }
    job
}

/// The job for the run of `case` with this index.
pub fn job_for_run(program: &Program, case: &Case, index: usize, folder: Option<Vec<File>>) -> Job {
    let run = &case.runs()[index];
    let mut job = Job { by_line: case.by_line, ..job(program, &run.input, case.limits, folder) };
    job.keeps_stderr = run.printed.grades_stderr();
    job.is_cold_only |= job.keeps_stderr;
    job.collect = if index + 1 < case.runs().len() {
        Collect::Everything
    } else {
        Collect::Named(run.output_files.iter().map(|file| file.name.clone()).collect())
    };
    if let Some(Ok(start)) = run.called.as_ref().and_then(|it| program.start_of(&it.call)) {
        let channel = RelPath::literal(lang::calls::CHANNEL);
        job.files.push(File::new(channel.clone(), start.request));
        job.collect = Collect::Named(
            run.output_files.iter().map(|it| it.name.clone()).chain([channel]).collect(),
        );
        for word in &mut job.command.words {
            *word = word.replace(PROGRAM_FOLDER, &format!("{PROGRAM_FOLDER}{}", start.folder));
        }
    }
    match &run.stdout {
        Expect::Output(_) | Expect::Anything | Expect::Checker(..) => job,
        Expect::Dialogue(dialogue) => {
            let input_end = if dialogue.ends_input { InputEnd::Closed } else { InputEnd::Waits };
            program.at_keyboard(Job { by_line: true, input_end, ..job })
        }
        Expect::Referee(..) => {
            // A referee must see each answer before the next line, as a player at a terminal would.
            lang::unbuffer(&mut job.command);
            Job { input_end: InputEnd::Waits, ..job }
        }
    }
}
