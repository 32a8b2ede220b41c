//! `markwell grade`

mod commits;
mod progress;
mod slurm;
mod summary;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub use summary::conclude;

use super::output::{self, Status, tell};
use super::{gradebook, machine};
use crate::class::{self, Batch, Shard, Store};
use crate::intake;
use crate::intake::download::Download;
use crate::model::RelPath;
use crate::sandbox::Site;
use crate::stop::Stop;
use crate::suite::Suite;
use crate::text::count;
use progress::Meter;

pub const EXAMPLES: &str = "\
Examples:
  markwell grade sokoban submissions.zip --out results
  markwell grade sokoban submissions.zip --out shard2 --shard 2/4
  markwell grade sokoban submissions.zip --out results --slurm
  markwell grade suite.toml clones --out results --git-at due --subdir lab1

Repeat a command to resume it, or to regrade what has changed.";

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in assignment's name, a suite's .toml file, or a folder with suite.toml
    suite: PathBuf,
    /// A folder with one entry per student, or an LMS download
    class: PathBuf,
    /// The folder for the grades, the reports and the stored results
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
    /// Take only this folder of each submission
    #[arg(long, value_name = "PATH", value_parser = RelPath::new)]
    subdir: Option<RelPath>,
    #[command(flatten)]
    git: commits::Flags,
    #[command(flatten)]
    gradebook: gradebook::Flags,
    #[command(flatten)]
    depth: super::depth::Flags,
    #[command(flatten)]
    machine: machine::Flags,
    /// Go on even where programs can read the answers and each other's work
    #[arg(long)]
    trust_submissions: bool,
    /// Grade only the I-th of N shares of the class, for `markwell merge`, which takes the flags about grades
    #[arg(long, value_name = "I/N", conflicts_with = "slurm")]
    shard: Option<Shard>,
    /// Grade as a Slurm array job, wait for it, and merge
    #[arg(long)]
    slurm: bool,
    /// How many tasks the array has [default: one per 25 submissions, at most 50]
    #[arg(long, value_name = "N", requires = "slurm", value_parser = clap::value_parser!(u16).range(1..))]
    tasks: Option<u16>,
    /// An option for sbatch, such as --sbatch=--partition=short; may be repeated
    #[arg(long, value_name = "OPTION", requires = "slurm", allow_hyphen_values = true)]
    sbatch: Vec<OsString>,
    /// How a Slurm task learns which files in the class's folder are nobody's work.
    #[arg(long, hide = true)]
    leave_out: Vec<PathBuf>,
}

pub fn mention_wait(folder: &Path) {
    output::note(format!("waiting for another markwell to finish with {}", folder.display()));
}

pub fn run(arguments: &Arguments) -> Result<Status, Stop> {
    let flags = &arguments.gradebook;
    // A shard needs the deadlines only to choose commits.
    let is_for_merge =
        flags.go_beyond_deadlines() || (flags.bear_on_deadlines() && !arguments.git.are_given());
    if arguments.shard.is_some() && is_for_merge {
        let message =
            "--shard cannot be used with the flags about grades. Give them to `markwell merge`";
        return Err(Stop::Usage(message.to_owned()));
    }
    let suite = output::load_suite(&arguments.suite)?;
    let list =
        arguments.git.git_commits.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let staff_files = [flags.files(), list, arguments.leave_out.clone()].concat();
    for input in staff_files.iter().chain([&arguments.class]) {
        class::overlap(input, &arguments.out)?;
    }
    let mut class = open_class(arguments, &suite, &staff_files)?;
    let revisions =
        arguments.git.revisions(&class, || flags.without_marks(described(&suite, &class)))?;
    revisions.iter().try_for_each(|revisions| revisions.pin(&mut class))?;
    let terms = flags.load(described(&suite, &class), &arguments.out)?;
    let mut site = arguments.machine.site().for_suite(&suite);
    let store = Store::claim(&arguments.out, &mention_wait)?;
    // Other classes, and other runs' results, are likely to lie beside these.
    let folders = [class.path.clone(), arguments.out.canonicalize()?];
    let around = folders.iter().flat_map(|folder| folder.ancestors().take(2)).map(PathBuf::from);
    site.host.private.extend(around.chain(staff_files.clone()));
    let (markwell, jobs) = (&crate::runner::os::own_binary()?, arguments.machine.jobs());
    if !arguments.slurm {
        require_containment(&site, arguments.trust_submissions)?;
    }
    if arguments.shard.is_none_or(|shard| shard == Shard::WHOLE)
        && let Some(stale) = class::stale(&store, &suite, &site, markwell, jobs)?
    {
        super::bless::warn_of(stale);
    }
    if arguments.slurm {
        return slurm::run(arguments, &store, &class, terms, &staff_files, revisions);
    }

    let meter = Meter::of("submission");
    let graded = Batch {
        suite: &suite,
        class: &class,
        shard: arguments.shard.unwrap_or(Shard::WHOLE),
        site: &site,
        markwell,
        jobs,
        diagnosis: arguments.depth.diagnosis(crate::grade::Audience::Staff),
        progress: &meter,
    }
    .run(&store);
    drop(meter);
    let (manifest, tally) = graded?;
    if tally.has_readable_changed {
        output::warn(
            "a file in a `readable` folder changed while programs ran. Repeat the command, which grades them again.",
        );
    }
    conclude(&store, &manifest, terms, flags, Some(tally))
}

fn described<'a>(suite: &'a Suite, class: &'a Download) -> gradebook::Class<'a> {
    let (late, rubric, max_score) = (suite.late.as_ref(), &suite.rubric, suite.max_score());
    gradebook::Class { late, rubric, max_score, kind: class.kind, entries: &class.entries }
}

fn open_class(
    arguments: &Arguments,
    suite: &Suite,
    staff_files: &[PathBuf],
) -> Result<Download, Stop> {
    let real = arguments.class.canonicalize().unwrap_or_default();
    let mut skip = [&suite.private[..], staff_files].concat();
    // A new output folder is not there to be taken for a student's.
    let out = arguments.out.canonicalize().ok();
    for folder in class::outputs_inside(&real) {
        if out.as_ref().is_none_or(|out| !out.starts_with(&folder)) {
            let folder = folder.display();
            output::note(format!("{folder} holds markwell's results, and was left out"));
        }
        skip.push(folder);
    }
    skip.extend(out);
    let mut class = intake::download::open(&arguments.class, &skip)?;
    class.subdir.clone_from(&arguments.subdir);
    class.notes.iter().for_each(output::note);
    if class.entries.is_empty() {
        return Err(Stop::about(&arguments.class, "holds no submissions"));
    }
    tell("", format!("Found {} in this {}.", count(class.entries.len(), "student"), class.kind));
    Ok(class)
}

fn require_containment(site: &Site, is_trusted: bool) -> Result<(), Stop> {
    drop(site.open(&[], &[])?);
    machine::mention_fallback(site);
    match site.enforced() {
        Some(enforced) if !enforced.files && !is_trusted => Err(Stop::Usage(format!(
            "with the {} containment that is in force, programs could read the answers and each other's work. See `markwell doctor`, or add --trust-submissions to go on",
            enforced.level
        ))),
        _ => Ok(()),
    }
}
