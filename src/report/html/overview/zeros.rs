//! The last net under a grade. A 0 is where a fault of the suite or the grader does the most harm, so
//! the staff are shown every one, and are warned when most of a class fails alike.

use derive_more::Display;

use super::roster::{Overview, Row};
use super::summary::Loss;
use crate::model::Points;
use crate::report::alike::grouped;

/// Fewer students than this can fail alike by chance.
const FEWEST_ALIKE: usize = 3;

/// Why a student has 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Display)]
enum Zero<'a> {
    #[display("{_0}")]
    Earned(&'a Loss),
    #[display("{_0} An adjustment has since raised the grade.")]
    Raised(&'a Loss),
    #[display("{_0} It has no grade yet, and marking may add points.")]
    Unmarked(&'a Loss),
    #[display("Lateness or an adjustment took all of its points.")]
    Lowered,
    #[display("The score was set by hand.")]
    ByHand,
}

/// The students who have 0 for one cause.
pub struct Zeros {
    pub cause: String,
    /// Places among the overview's rows.
    pub members: Vec<usize>,
}

impl Overview {
    fn zero<'a>(&self, row: &'a Row) -> Option<Zero<'a>> {
        if self.max_score == Points::ZERO {
            return None;
        }
        if let Some(loss) = &row.summary.loss
            && row.has_marks
            && row.grade != Some(Points::ZERO)
        {
            // Whoever gave it points has seen why it earned none.
            return row.grade.is_none().then_some(Zero::Unmarked(loss));
        }
        match (row.grade? == Points::ZERO, &row.summary.loss) {
            (is_zero, _) if row.is_set_by_hand => is_zero.then_some(Zero::ByHand),
            (true, Some(loss)) => Some(Zero::Earned(loss)),
            (false, Some(loss)) => Some(Zero::Raised(loss)),
            (is_zero, None) => is_zero.then_some(Zero::Lowered),
        }
    }

    /// Whether there is a reason to look at the student, or a 0 that nobody has confirmed.
    pub(super) fn is_in_need(&self, row: &Row) -> bool {
        !row.reasons().is_empty() || (self.zero(row).is_some() && !row.is_settled)
    }

    /// Every 0, with the commonest cause first.
    pub fn zeros(&self) -> Vec<Zeros> {
        let all = self.rows.iter().enumerate().filter_map(|(at, row)| Some((at, self.zero(row)?)));
        let mut groups = grouped(all, |(_, zero)| *zero);
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        let zeros = |group: Vec<(usize, Zero<'_>)>| Zeros {
            cause: group[0].1.to_string(),
            members: group.iter().map(|(at, _)| *at).collect(),
        };
        groups.into_iter().map(zeros).collect()
    }

    /// A warning, if most of the class has 0 for one cause, or else first fails in one way.
    pub fn common_failure(&self) -> Option<String> {
        let size = self.rows.len();
        let is_most = |alike: usize| alike >= FEWEST_ALIKE && 2 * alike > size;
        let summaries = || self.rows.iter().map(|row| &row.summary);
        let losses =
            summaries().filter_map(|it| it.loss.as_ref().filter(|_| self.max_score > Points::ZERO));
        let failures = summaries().filter_map(|it| it.first_failure.as_ref());
        let (alike, way) = match grouped(losses, |loss| *loss).iter().find(|it| is_most(it.len())) {
            Some(losses) => (losses.len(), format!("earn 0. {}", losses[0])),
            None => {
                let groups = grouped(failures, |first| (first.case, first.likeness));
                let group = groups.iter().find(|group| is_most(group.len()))?;
                let case = &self.cases.get(group[0].case?)?.name;
                (group.len(), format!("first fail at \"{case}\", and alike."))
            }
        };
        Some(format!(
            "Most of the class fails in one way: {alike} of {size} {way} Check the suite and the handout before you upload the grades."
        ))
    }
}
