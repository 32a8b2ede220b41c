//! `markwell merge`

use std::path::PathBuf;

use super::grade::{conclude, mention_wait};
use super::gradebook::{self, Class};
use super::output::Status;
use crate::class::{self, Manifest, Shards, Store};
use crate::stop::Stop;

pub const EXAMPLES: &str = "Example:\n  markwell merge shard1 shard2 --out results";

#[derive(clap::Args)]
pub struct Arguments {
    /// The output folder of each `markwell grade --shard`
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,
    /// The folder for the whole class
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    gradebook: gradebook::Flags,
}

pub fn run(arguments: &Arguments) -> Result<Status, Stop> {
    for input in arguments.shards.iter().chain(&arguments.gradebook.files()) {
        class::overlap(input, &arguments.out)?;
    }
    let shards = Shards::open(&arguments.shards, &mention_wait)?;
    let manifest = shards.manifest();
    let Manifest { late, rubric, kind, entries, max_score, .. } = &manifest;
    let (flags, out) = (&arguments.gradebook, &arguments.out);
    flags.marks_folder(out).adopt(shards.folders())?;
    let class = Class { late: late.as_ref(), rubric, max_score: *max_score, kind: *kind, entries };
    let terms = flags.load(class, out)?;
    let store = Store::claim(&arguments.out, &mention_wait)?;
    shards.merge_into(&store)?;
    conclude(&store, &manifest, terms, flags, None)
}
