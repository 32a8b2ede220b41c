//! What a student finally gets.

use super::marks::Marking;
use crate::model::{Delta, Points};
use crate::text::listed;

/// What grading found of one submission, as far as its grade depends on that.
#[derive(Clone)]
pub struct Work {
    /// This is `None` if the cases give no score.
    pub earned: Option<Points>,
    /// What the required cases and the rules cost it.
    pub lost: Points,
    /// The version of its code, which is empty if that is not known.
    pub code: String,
}

/// One entry's score after marks, lateness and adjustments, with the reasons for any change.
#[derive(Clone, Debug, Default)]
pub struct Grade {
    pub is_set_by_hand: bool,
    /// Whether a person has decided, so that no earlier reason for review holds.
    pub is_settled: bool,
    /// The final grade. `None` is left empty, and is never a zero.
    pub score: Option<Points>,
    /// The points of the required cases and criteria.
    pub max_score: Points,
    /// The same, unless the gradebook counts further for the sake of the adjustments.
    pub out_of: Points,
    /// The score of the cases and rules.
    pub earned: Option<Points>,
    pub marking: Marking,
    pub part_credit: Delta,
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
    /// Adds the criteria and the part credit, which gives back no more than was `lost`.
    pub(super) fn add_marks(&mut self, lost: Points) {
        let Marking { criteria, part_credit, .. } = &self.marking;
        let asked = part_credit.unwrap_or_default();
        self.part_credit = asked.min(Delta::between(Points::ZERO, lost));
        if self.part_credit < asked {
            self.explanations.push(format!("Part credit of {asked} was given, but only {lost} counts, since the program lost no more."));
        } else if asked != Delta::ZERO {
            self.explanations.push(format!("Part credit for the program: {asked}."));
        }
        let total = self.marking.total();
        if !criteria.is_empty() && criteria.iter().all(|it| it.score.is_some()) {
            let most: Points = criteria.iter().filter(|it| !it.bonus).map(|it| it.max_score).sum();
            let out_of = if most > Points::ZERO { format!(" / {most}") } else { String::new() };
            let has_bonus = criteria.iter().any(|it| it.bonus && it.score > Some(Points::ZERO));
            let bonus = if has_bonus { ", with the bonus" } else { "" };
            self.explanations.push(format!("Marking by hand gave {total}{out_of}{bonus}."));
        }
        self.score = self.score.map(|it| [it.changed(self.part_credit), total].into_iter().sum());
    }

    pub(super) fn withhold(&mut self, reason: &str) {
        self.score = None;
        self.attention.push(format!("The grade is left empty. {reason}"));
    }

    pub(super) fn settle(&mut self) {
        self.attention.clear();
        self.is_settled = true;
    }

    /// A sentence for the staff, if the grade waits for a marker.
    pub fn left_to_mark(&self) -> Option<String> {
        let unmarked = &self.marking.unmarked;
        (!unmarked.is_empty() && !self.is_set_by_hand)
            .then(|| format!("Not marked yet: {}.", listed(unmarked, "and")))
    }
}
