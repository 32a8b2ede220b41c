//! Many submissions: grading those that have changed, keeping the results, and writing the reports.
//!
//! [`Batch`] or [`Shards`] brings a [`Store`] up to date, and [`publish`] then works from the store
//! alone. So a resumed run, a regrade and a merge all end in the same files.

mod batch;
mod contents;
mod draft;
mod error;
mod feedback;
mod fingerprint;
mod finished;
mod format1;
mod graded;
mod grounds;
mod layout;
mod ledger;
mod machine;
mod manifest;
mod marks_folder;
mod merge;
mod moves;
mod plan;
mod publish;
mod reference;
mod reports;
mod results_json;
pub mod slurm;
mod sources;
mod spreadsheet;
mod standing;
mod store;
#[cfg(test)]
mod tests;

pub use batch::{Batch, Progress, Tally};
pub use fingerprint::Fingerprint;
pub use finished::Finished;
pub use graded::Graded;
pub use layout::{CHANGES, FEEDBACK, GRADES, INDEX, PAGES, outputs_inside, overlap};
pub use manifest::{Manifest, Shard, Submitter};
pub use marks_folder::MarksFolder;
pub use merge::Shards;
pub use publish::{Published, publish, unmatched};
pub use reference::stale;
pub use standing::{Standing, State};
pub use store::Store;
