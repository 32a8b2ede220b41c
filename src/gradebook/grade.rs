//! What a student finally gets.

use serde::{Deserialize, Serialize};

use crate::model::Points;

/// One entry's score after lateness and adjustments, with the reasons for any change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    pub is_set_by_hand: bool,
    /// The final grade. `None` is left empty, and is never a zero.
    pub score: Option<Points>,
    pub max_score: Points,
    /// The score before lateness and adjustments.
    pub earned: Option<Points>,
    pub late_by: Option<String>,
    pub late_penalty: Points,
    /// How much the adjustments changed the score.
    pub adjustment: f64,
    /// Sentences for the student.
    pub explanations: Vec<String>,
    /// Sentences for the staff.
    pub attention: Vec<String>,
}

impl Grade {
    pub(super) fn withhold(&mut self, reason: &str) {
        self.score = None;
        self.attention.push(format!("The grade is left empty. {reason}"));
    }
}
