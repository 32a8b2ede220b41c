//! Keeps a failed job without its large parts, since a program can fail every case.

use std::collections::HashMap;

use crate::build::Program;
use crate::model::File;
use crate::runner::Job;
use crate::suite::Case;

/// The most of a run's own input, output or files that is kept for explaining it.
pub const MOST_KEPT_BYTES: usize = 128 * 1024;

/// A job, less the input and the files that its program and its case hold anyway.
#[derive(Clone)]
pub struct Replay {
    rest: Job,
    /// Which of the case's inputs has the job's stdin.
    stdin: Option<usize>,
    /// The job's further files, as indexes into those that are `given`.
    files: Vec<usize>,
}

fn given<'a>(program: &'a Program, case: &'a Case) -> Vec<&'a File> {
    program
        .folder_for(case.first().0)
        .iter()
        .chain(case.inputs().flat_map(|input| &input.files))
        .collect()
}

impl Replay {
    /// Gives `None` if what earlier runs left is too much to keep.
    pub(super) fn of(mut job: Job, program: &Program, case: &Case) -> Option<Self> {
        let given = given(program, case);
        let key = |file: &File| (file.path.clone(), file.bytes.len());
        let index_of: HashMap<_, _> = given.iter().map(|file| key(file)).zip(0..).collect();
        let (mut files, mut others) = (Vec::new(), Vec::new());
        for file in job.files {
            match index_of.get(&key(&file)) {
                Some(&index) if *given[index] == file => files.push(index),
                _ => others.push(file),
            }
        }
        let stdin = case.inputs().position(|input| input.stdin == job.stdin);
        if stdin.is_some() {
            job.stdin = Vec::new();
        }
        let size = job.stdin.len() + others.iter().map(|file| file.bytes.len()).sum::<usize>();
        (size <= MOST_KEPT_BYTES).then_some(Self {
            rest: Job { files: others, ..job },
            stdin,
            files,
        })
    }

    /// The whole job again, from the same `program` and `case`.
    pub fn job(&self, program: &Program, case: &Case) -> Job {
        let (mut job, given) = (self.rest.clone(), given(program, case));
        job.files.extend(self.files.iter().map(|index| given[*index].clone()));
        if let Some(input) = self.stdin.and_then(|index| case.inputs().nth(index)) {
            job.stdin.clone_from(&input.stdin);
        }
        job
    }
}
