//! The small checked types that every layer shares.

mod assumption;
mod call;
mod command;
pub mod figure;
mod file;
mod limits;
mod mistake_kind;
mod note;
mod points;
mod rel_path;
mod reveal;
mod rubric;
mod symptom;
mod unusable;
mod verdict;

pub use assumption::Assumption;
pub use call::Call;
pub use command::{Command, PROGRAM_COMMAND, PROGRAM_FOLDER, TEMP_FOLDER, WORK_FOLDER};
pub use figure::Figure;
pub use file::{File, Shape};
pub use limits::{ByteSize, Limits, TimeSpan};
pub use mistake_kind::MistakeKind;
pub use note::Note;
pub use points::{Delta, Points};
pub use rel_path::RelPath;
pub use reveal::Reveal;
pub use rubric::{Criterion, Item};
pub use symptom::Symptom;
pub use unusable::{Ambiguity, EntryKind, Unusable};
pub use verdict::Verdict;
