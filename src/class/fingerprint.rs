//! A short name for whatever a result depends on.

use std::fmt::Debug;

use serde::{Deserialize, Serialize};

use crate::model::File;

/// A hash, short enough to store with every result.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Fingerprint(String);

impl Fingerprint {
    pub fn of(value: impl Debug) -> Self {
        Digest::default().value(value).finish()
    }

    pub fn of_bytes(bytes: &[u8]) -> Self {
        Digest::default().bytes(bytes).finish()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// A fingerprint that parts are still being added to.
#[derive(Default)]
pub struct Digest(blake3::Hasher);

impl Digest {
    /// Adds bytes with their length, so that no two sequences of parts read alike.
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.update(&(bytes.len() as u64).to_le_bytes()).update(bytes);
        self
    }

    /// A derived `Debug` shows every field, those added later included.
    pub fn value(&mut self, value: impl Debug) -> &mut Self {
        self.bytes(format!("{value:?}").as_bytes())
    }

    pub fn files(&mut self, files: &[File]) -> &mut Self {
        self.value(files.len());
        for File { path, bytes, executable, shape } in files {
            self.value((path, executable, shape)).bytes(bytes);
        }
        self
    }

    pub fn stream(&mut self, reader: impl std::io::Read) -> std::io::Result<&mut Self> {
        self.0.update_reader(reader)?;
        Ok(self)
    }

    pub fn finish(&self) -> Fingerprint {
        Fingerprint(self.0.finalize().to_hex()[..32].to_owned())
    }
}
