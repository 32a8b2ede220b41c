//! Grades the shards of a class as the tasks of a Slurm array job.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, io, thread};

use super::batch::Progress;
use super::error::cannot;
use super::manifest::{self, Shard, Submitter};
use super::store::{OnWait, Store};
use crate::intake::download::Entry;
use crate::stop::Stop;
use crate::text::{count, listed, visible};

const FOLDER: &str = "slurm";
const SCRIPT: &str = "task.sh";
/// What sbatch itself prints.
const SUBMISSION_LOG: &str = "sbatch.log";
const POLL: Duration = Duration::from_millis(250);
const MOST_NAMED: usize = 10;

/// One Slurm job, with a task for each shard.
pub struct ArrayJob<'a> {
    pub store: &'a Store,
    pub tasks: u16,
    /// The `markwell grade` that each task runs, without `--shard` and `--out`.
    pub command: &'a [OsString],
    /// Whether it leaves `--jobs` to the number of cores that the task is given.
    pub follows_cores: bool,
    /// Where its relative paths start.
    pub current_folder: &'a Path,
    pub sbatch_options: &'a [OsString],
}

impl ArrayJob<'_> {
    /// Returns the tasks' output folders, once every one is finished.
    pub fn run(
        &self,
        entries: &[Entry],
        progress: &dyn Progress,
        on_wait: OnWait<'_>,
    ) -> Result<Vec<PathBuf>, Stop> {
        let submitters = manifest::submitters(entries);
        for shard in Shard::all(self.tasks) {
            self.prepare(shard, &submitters, on_wait)?;
        }
        let folder = self.folder();
        let mut sbatch = self.submit().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => Stop::Usage("--slurm needs `sbatch`, which is not on the PATH. Run this on the cluster's login node".to_owned()),
            _ => cannot("run sbatch in", &folder)(error),
        })?;
        let mut waiting: Vec<Shard> = Shard::all(self.tasks).collect();
        progress.begin(waiting.len());
        let mut has_ended = false;
        while !has_ended && !waiting.is_empty() {
            thread::sleep(POLL);
            has_ended = !matches!(sbatch.try_wait(), Ok(None));
            let finished = waiting.extract_if(.., |shard| Store::is_finished(&self.output(*shard)));
            finished.for_each(|_| progress.step());
        }
        // sbatch asks after the job only now and then, and has nothing more to tell.
        let _ = sbatch.kill();
        let _ = sbatch.wait();
        match waiting[..] {
            [] => Ok(Shard::all(self.tasks).map(|shard| self.output(shard)).collect()),
            _ => Err(self.failure(&waiting)),
        }
    }

    /// Removes the shards once they have been merged. The logs stay.
    pub fn remove_shards(&self) {
        let _ = fs::remove_dir_all(self.folder().join("shards"));
    }

    fn folder(&self) -> PathBuf {
        self.store.own(FOLDER)
    }

    fn outputs(&self) -> PathBuf {
        self.folder().join("shards").join(self.tasks.to_string())
    }

    fn output(&self, shard: Shard) -> PathBuf {
        self.outputs().join(shard.number.to_string())
    }

    fn log(&self, shard: Shard) -> PathBuf {
        self.folder().join(format!("{}.log", shard.number))
    }

    /// Hands a task the results that it may be able to use again.
    fn prepare(&self, shard: Shard, submitters: &[Submitter], on_wait: OnWait) -> Result<(), Stop> {
        let own = Store::claim(&self.output(shard), on_wait)?;
        own.reopen()?;
        let _ = fs::remove_file(self.log(shard));
        for (_, submitter) in submitters.iter().enumerate().filter(|(place, _)| shard.holds(*place))
        {
            if let (None, Some(graded)) = (own.result(submitter)?, self.store.result(submitter)?) {
                own.keep(submitter, &graded)?;
            }
        }
        Ok(())
    }

    fn script(&self) -> io::Result<Vec<u8>> {
        let quoted =
            |word: &[u8]| shlex::bytes::try_quote(word).map(Vec::from).map_err(io::Error::other);
        let mut script = b"#!/bin/sh\ncd ".to_vec();
        script.extend(quoted(self.current_folder.as_os_str().as_encoded_bytes())?);
        script.extend(b" && exec");
        for word in self.command {
            script.push(b' ');
            script.extend(quoted(word.as_encoded_bytes())?);
        }
        if self.follows_cores {
            script.extend(br#" --jobs "${SLURM_CPUS_ON_NODE:-1}""#);
        }
        script.extend(format!(r#" --shard "$SLURM_ARRAY_TASK_ID/{}" --out "#, self.tasks).bytes());
        script.extend(quoted(std::path::absolute(self.outputs())?.as_os_str().as_encoded_bytes())?);
        script.extend(b"/\"$SLURM_ARRAY_TASK_ID\"\n");
        Ok(script)
    }

    fn submit(&self) -> io::Result<Child> {
        let folder = std::path::absolute(self.folder())?;
        fs::write(folder.join(SCRIPT), self.script()?)?;
        let log = fs::File::create(folder.join(SUBMISSION_LOG))?;
        // Of two options of one name the later counts, so the user's cannot undo those that follow.
        Command::new("sbatch")
            .arg("--job-name=markwell")
            .args(self.sbatch_options)
            .args(["--wait", &format!("--array=1-{}", self.tasks), "--output=%a.log", "--chdir"])
            .args([&folder, &folder.join(SCRIPT)])
            .stdin(Stdio::null())
            .stdout(log.try_clone()?)
            .stderr(log)
            .spawn()
    }

    fn failure(&self, unfinished: &[Shard]) -> Stop {
        let said =
            |path: &Path| String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned();
        let by_sbatch = said(&self.folder().join(SUBMISSION_LOG));
        let names_a_job = |line: &str| {
            line.starts_with("Submitted batch job")
                || line.starts_with(|c: char| c.is_ascii_digit())
        };
        if !by_sbatch.lines().any(names_a_job) {
            return Stop::Fault(format!("Slurm did not take the job.\n{}", by_sbatch.trim()));
        }
        let tasks = count(self.tasks.into(), "Slurm task");
        let mut message = format!("{} of {tasks} did not finish.", unfinished.len());
        for shard in unfinished.iter().take(MOST_NAMED) {
            let log = said(&self.log(*shard));
            let from_error = log.rfind("error: ").map(|start| &log[start + "error: ".len()..]);
            let last = from_error.or(log.lines().next_back()).unwrap_or("it printed nothing");
            let last: Vec<&str> = last.split_whitespace().take(80).collect();
            message += &format!("\nTask {}: {}", shard.number, visible(last.join(" ")));
        }
        if unfinished.len() > MOST_NAMED {
            let others = unfinished[MOST_NAMED..].iter().map(|shard| shard.number);
            message += &format!("\nAlso tasks {}.", listed(others, "and"));
        }
        let advice = "Repeat the command: what has been graded is kept.";
        Stop::Fault(format!("{message}\nThe logs are in {}. {advice}", self.folder().display()))
    }
}
