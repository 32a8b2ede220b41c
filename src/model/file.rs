//! A file held in memory.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::RelPath;

/// A file on its way into or out of a contained folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    pub path: RelPath,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    pub executable: bool,
    pub shape: Shape,
}

/// What sort of entry a [`File`] is. Only what a build or a run has left behind can be
/// anything but regular.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    Regular,
    Folder,
    /// Its bytes are its target, which markwell never follows.
    Link,
}

impl File {
    pub fn new(path: RelPath, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path, bytes: bytes.into(), executable: false, shape: Shape::Regular }
    }

    /// Whether a regular file at `path` could not be in one folder with this.
    pub fn is_in_the_way_of(&self, path: &RelPath) -> bool {
        let (own, other): (&Path, &Path) = (self.path.as_ref(), path.as_ref());
        own.starts_with(other) || (other.starts_with(own) && self.shape != Shape::Folder)
    }

    /// The file among `others` that has this one's name, in any folder.
    pub fn namesake_in<'a>(&self, others: &'a [Self]) -> Option<&'a Self> {
        others.iter().find(|other| other.path.file_name() == self.path.file_name())
    }

    pub fn text(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }
}
