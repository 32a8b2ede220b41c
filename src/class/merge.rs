//! Joins the shards of a class into one store.

use std::path::{Path, PathBuf};

use super::manifest::{Manifest, Shard};
use super::sources;
use super::store::{OnWait, Store};
use crate::stop::Stop;
use crate::text::listed;

/// Every shard of one run, each once. There is always at least one.
pub struct Shards(Vec<(Store, Manifest)>);

impl Shards {
    pub fn open(folders: &[PathBuf], on_wait: OnWait<'_>) -> Result<Self, Stop> {
        let mut shards: Vec<(Store, Manifest)> = Vec::new();
        for folder in folders {
            let store = Store::inspect(folder, on_wait)?;
            let manifest = store.required_manifest()?;
            for (other, theirs) in &shards {
                if let Some(problem) = clash(theirs, &manifest) {
                    let (other, folder) = (other.folder().display(), folder.display());
                    return Err(Stop::Usage(format!("{other} and {folder} {problem}")));
                }
            }
            shards.push((store, manifest));
        }
        shards.sort_by_key(|(_, manifest)| manifest.shard.number);
        let count = shards.first().map_or(1, |(_, manifest)| manifest.shard.count);
        let is_missing = |shard: &Shard| shards.iter().all(|(_, it)| it.shard != *shard);
        let missing: Vec<Shard> = Shard::all(count).filter(is_missing).collect();
        match missing[..] {
            [] => Ok(Self(shards)),
            [only] => Err(Stop::Usage(format!("shard {only} is missing"))),
            _ => Err(Stop::Usage(format!("shards {} are missing", listed(missing, "and")))),
        }
    }

    /// They are in the order of the shards.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().map(|(store, _)| store.folder())
    }

    pub fn manifest(&self) -> Manifest {
        Manifest { shard: Shard::WHOLE, downloaded: None, ..self.0[0].1.clone() }
    }

    pub fn merge_into(self, store: &Store) -> Result<(), Stop> {
        store.reopen()?;
        store.withdraw_all_but(&self.manifest().submitters())?;
        for (shard, manifest) in &self.0 {
            for submitter in manifest.submitters() {
                let mut graded = shard.required_result(&submitter)?;
                let files = sources::read(shard, &submitter.stem, &graded.sources);
                graded.sources = sources::export(store, &submitter.stem, &files)?;
                // Another version may have recorded more than this one has just read.
                graded.basis.take_if(|_| manifest.version != env!("CARGO_PKG_VERSION"));
                store.keep(&submitter, &graded)?;
            }
        }
        store.finish(&self.manifest())
    }
}

/// Completes "A and B ...", if they cannot both be shards of one run.
fn clash(one: &Manifest, other: &Manifest) -> Option<String> {
    let late = |manifest: &Manifest| serde_json::to_value(&manifest.late).ok();
    let lone = |of: &Manifest, and: &Manifest| {
        of.entries.iter().find(|entry| !and.entries.contains(entry)).map(|entry| entry.label())
    };
    Some(if one.version != other.version {
        let (one, other) = (&one.version, &other.version);
        format!("were graded by different versions of markwell, {one} and {other}")
    } else if one.suite != other.suite {
        format!("were graded with different suites, {} and {}", one.suite, other.suite)
    } else if one.fingerprint != other.fingerprint
        || late(one) != late(other)
        || one.reveal != other.reveal
        || one.rubric != other.rubric
    {
        format!("were graded with different versions of the suite {}", one.suite)
    } else if one.entries != other.entries {
        let student = lone(one, other).or_else(|| lone(other, one)).unwrap_or_default();
        format!("are of different classes or downloads: they disagree about {student}")
    } else if one.downloaded != other.downloaded {
        "are of different downloads: they have the same students, but not the same files".to_owned()
    } else if one.shard.count != other.shard.count {
        format!("split the class differently: they are shards {} and {}", one.shard, other.shard)
    } else if one.shard == other.shard {
        format!("are both shard {}", one.shard)
    } else {
        return None;
    })
}
