//! Says what became of an assumption.

use crate::model::Assumption;
use crate::text::{count, first_few};

const FILES_NAMED: usize = 4;

/// The program passes the other way, and was graded so.
pub fn dropped(assumption: &Assumption) -> String {
    format!("The program was graded {}, since more cases pass that way.", other_way(assumption))
}

/// The program may deserve more than it got.
pub fn doubted(assumption: &Assumption, passes: usize, otherwise: Option<usize>) -> String {
    let (cases, way) = (count(passes, "case"), other_way(assumption));
    match otherwise {
        Some(other) if other > 0 => {
            format!("The program passes {cases} as it was read, and {other} {way}.")
        }
        Some(_) => format!("The program builds only {way}."),
        None => format!("The program passes {cases} as it was read, and may do better {way}."),
    }
}

fn other_way(assumption: &Assumption) -> String {
    let some = |files| first_few(files, FILES_NAMED);
    match assumption {
        Assumption::Start { file, .. } => format!("with {file} as its start"),
        Assumption::Needed(files) => format!("without {}", some(files)),
        Assumption::Copy(file) | Assumption::Superseded(file) => {
            format!("with {file} as the copy that counts")
        }
        Assumption::Renamed { from, to } => format!("with {from} not renamed to {to}"),
        Assumption::NotRenamed { from, to } => format!("with {from} renamed to {to}"),
        Assumption::Packed { archive, .. } => format!("with {archive} unpacked"),
        Assumption::Replaced(files) => {
            format!("with its own {}, in place of the course's", some(files))
        }
        Assumption::Encoding(name) => format!("with its code read as {name}"),
        Assumption::RawData => "with its data files converted to UTF-8 and LF line ends".to_owned(),
        Assumption::NamedData => "with all of its files and folders beside it".to_owned(),
        Assumption::Furnished => "with only data files in its folder".to_owned(),
        Assumption::OwnData => "without the data files that were handed in".to_owned(),
        Assumption::Zeroed => "without its variables being set to zero first".to_owned(),
        Assumption::Locale => "in a whole locale such as en_US.UTF-8".to_owned(),
        Assumption::LeftOut(file) | Assumption::Unlinked(file) => {
            format!("with {file}, which cannot be used here")
        }
    }
}
