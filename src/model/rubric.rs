//! What the staff judge by hand, and what it is worth.

use serde::{Deserialize, Serialize};

use super::points::{Delta, Points};

/// One thing that a marker judges, such as style.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Criterion {
    pub name: String,
    pub points: Points,
    /// A bonus starts at 0, needs no mark, and is no part of the maximum.
    pub bonus: bool,
    pub items: Vec<Item>,
}

/// A remark that markers often make. Marks name it by its id, so that it can be repriced.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub id: String,
    pub points: Delta,
    pub text: String,
}

impl Criterion {
    /// What it gives before any mark, which is also what it adds to the maximum.
    pub fn start(&self) -> Points {
        if self.bonus { Points::ZERO } else { self.points }
    }
}
