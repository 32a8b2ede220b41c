//! A drawing that explains a failure. Games build figures, and each report lays them out.

use serde::{Deserialize, Serialize};

/// A drawing: blocks that stand one above another.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Figure {
    pub blocks: Vec<Block>,
}

/// One part of a figure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Block {
    /// Text whose spacing matters.
    Lines(Vec<String>),
}

impl Figure {
    /// A figure that is only text.
    pub fn of_lines(lines: Vec<String>) -> Self {
        if lines.is_empty() { Self::default() } else { Self { blocks: vec![Block::Lines(lines)] } }
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }
}
