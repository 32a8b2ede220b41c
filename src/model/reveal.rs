//! How much students are told about the lines that are suspected.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What students get of a line that is probably wrong. Staff always get the edit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Reveal {
    /// The place and the kind of mistake, but never the corrected code.
    #[default]
    Line,
    /// The corrected code too.
    Edit,
    /// Nothing.
    None,
}
