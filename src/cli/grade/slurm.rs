//! `markwell grade --slurm`

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::commits::Revisions;
use super::progress::Meter;
use super::{Arguments, conclude, mention_wait};
use crate::class::slurm::ArrayJob;
use crate::class::{Shards, Store};
use crate::cli::output::Status;
use crate::gradebook::Terms;
use crate::intake::download::Download;
use crate::stop::Stop;

const SUBMISSIONS_PER_TASK: usize = 25;
const MOST_TASKS: usize = 50;

pub fn run(
    arguments: &Arguments,
    store: &Store,
    class: &Download,
    terms: Terms,
    staff_files: &[PathBuf],
    revisions: Option<Revisions>,
) -> Result<Status, Stop> {
    let mut command = task_command(arguments, staff_files)?;
    if let Some(revisions) = revisions {
        command.extend([
            "--revisions".into(),
            store.hand_to_tasks("revisions.json", &revisions)?.into(),
        ]);
    }
    let size = class.entries.len();
    let tasks =
        arguments.tasks.map_or(size.div_ceil(SUBMISSIONS_PER_TASK).min(MOST_TASKS), usize::from);
    let job = ArrayJob {
        store,
        tasks: tasks.min(size) as u16,
        command: &command,
        follows_cores: !arguments.machine.has_jobs(),
        current_folder: &env::current_dir()?,
        sbatch_options: &arguments.sbatch,
    };
    let folders = job.run(&class.entries, &Meter::of("Slurm task"), &mention_wait)?;
    // A task lets go of its folder a moment after it has finished.
    let shards = Shards::open(&folders, &|_| ())?;
    let manifest = shards.manifest();
    if manifest.entries != class.entries {
        let class = arguments.class.display();
        let message = format!("{class} changed while it was being graded. Repeat the command");
        return Err(Stop::Fault(message));
    }
    shards.merge_into(store)?;
    job.remove_shards();
    conclude(store, &manifest, terms, &arguments.gradebook, None)
}

fn task_command(arguments: &Arguments, staff_files: &[PathBuf]) -> Result<Vec<OsString>, Stop> {
    let word = |path: &PathBuf| match path.as_os_str().as_encoded_bytes() {
        [b'-', ..] => Path::new(".").join(path).into_os_string(),
        _ => path.into(),
    };
    let mut words = vec![env::current_exe()?.into(), "grade".into()];
    words.extend([&arguments.suite, &arguments.class].map(word));
    for path in staff_files.iter().chain([&arguments.out.canonicalize()?]) {
        words.extend(["--leave-out".into(), path.into()]);
    }
    let machine = &arguments.machine;
    let flags = [
        Some(
            machine.level().map_or("--containment=auto".into(), |it| format!("--containment={it}")),
        ),
        machine.has_jobs().then(|| format!("--jobs={}", machine.jobs())),
        arguments.subdir.as_ref().map(|path| format!("--subdir={path}")),
        arguments.depth.word().map(str::to_owned),
        arguments.trust_submissions.then(|| "--trust-submissions".to_owned()),
    ];
    words.extend(flags.into_iter().flatten().map(OsString::from));
    Ok(words)
}
