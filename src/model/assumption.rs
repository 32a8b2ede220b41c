//! The choices that markwell makes about a messy submission.

use serde::{Deserialize, Serialize};

/// A choice that could have been made otherwise, Each variant's comment says what is assumed, and
/// its fields hold the other way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Assumption {
    /// The program does not start in `file`. If it did, a suite would give `name` as its `main`, and
    /// it would not need the `strays`.
    Start { file: String, name: String, strays: Vec<String> },
    /// These files belong to the program.
    Needed(Vec<String>),
    /// This file is not the copy that counts, and nor is any other with its number.
    Copy(String),
    /// The same, where the student has sent a later copy since.
    Superseded(String),
    /// The file `from` is meant to be called `to`.
    Renamed { from: String, to: String },
    /// The file `from` is not the one that should be called `to`.
    NotRenamed { from: String, to: String },
    /// The program is not in this archive, either `alone` or together with the files beside it.
    Packed { archive: String, alone: bool },
    /// The course's copies of these files serve the program as well as the student's own.
    Replaced(Vec<String>),
    /// The code is not in this encoding.
    Encoding(String),
    /// The program can read its data files with the encoding and line ends that they came in.
    RawData,
    /// The program opens only the files that its code names.
    NamedData,
    /// Links, empty folders and a copy of the script do the program no harm in a case's folder.
    Furnished,
    /// The data files that were handed in are not just left over from the student's own runs.
    OwnData,
    /// Setting every variable to zero costs the program no time or memory that matters.
    Zeroed,
    /// The program does not need this file, which cannot be used.
    LeftOut(String),
    /// The program does not need this compiled file, which no build takes.
    Unlinked(String),
    /// The program works in the plain locale, which has no currency and no thousands.
    Locale,
}

impl Assumption {
    /// Whether passing the other way is enough for a grade. Otherwise it only shows that a person
    /// should look: the course's files and the student's last word always win.
    pub fn may_be_dropped(&self) -> bool {
        !matches!(self, Self::Replaced(_) | Self::Superseded(_))
    }

    /// Whether it leaves out a file that cannot be tried. Any failure may then be for want of it.
    pub fn is_a_loss(&self) -> bool {
        matches!(self, Self::LeftOut(_) | Self::Unlinked(_))
    }
}
