//! The class in numbers. A student with no grade is in none of them.

use super::roster::Overview;
use super::summary::Cell;
use crate::model::Points;
use crate::record::CaseResult;
use crate::report::alike::grouped;
use crate::report::html::document::{number, percent};

/// Tenths of the full score, and one more for those who reach it.
const BINS: usize = 11;
const HARDEST: usize = 8;
/// Among fewer programs than this, it is no surprise if all of them fail a case.
const ENOUGH_TO_DOUBT_A_CASE: usize = 5;

/// The class's grades, and its hardest cases.
pub struct Figures<'a> {
    /// These are in ascending order.
    grades: Vec<f64>,
    pub bins: Vec<Bin>,
    /// The required cases that somebody fails, the hardest first.
    failed: Vec<Difficulty<'a>>,
}

/// One bar of the histogram of grades.
pub struct Bin {
    pub index: usize,
    pub students: usize,
    /// The height goes from 0 to 100.
    pub height: f64,
}

/// How many programs fail one case.
pub struct Difficulty<'a> {
    pub index: usize,
    pub case: &'a CaseResult,
    pub failed: usize,
    /// The programs that ran it. One that does not build says nothing about a case.
    pub tried: usize,
    /// This is equal for cases that the very same students fail.
    who: blake3::Hash,
}

pub fn bin(grade: Points, most: Points) -> usize {
    let tenths = (10 * grade.thousandths()).checked_div(most.thousandths());
    tenths.map_or(BINS - 1, |tenths| (tenths as usize).min(BINS - 1))
}

impl Bin {
    pub fn range(&self) -> String {
        match 10 * self.index {
            100 => "100% or more".to_owned(),
            from => format!("{from}% to under {}%", from + 10),
        }
    }
}

impl Difficulty<'_> {
    pub fn share(&self) -> f64 {
        percent(self.failed as f64, self.tried as f64)
    }
}

impl<'a> Figures<'a> {
    pub fn of(overview: &'a Overview) -> Self {
        let mut grades: Vec<Points> = overview.rows.iter().filter_map(|row| row.grade).collect();
        grades.sort_unstable();
        let mut counts = [0; BINS];
        grades.iter().for_each(|grade| counts[bin(*grade, overview.max_score)] += 1);
        let tallest = counts.into_iter().max().unwrap_or(0);
        let bins = counts.into_iter().enumerate().map(|(index, students)| {
            let height = percent(students as f64, tallest as f64);
            Bin { index, students, height: if students > 0 { height.max(1.0) } else { 0.0 } }
        });
        let difficulty = |(index, case)| {
            let (mut members, mut tried) = (Vec::new(), 0);
            for (member, row) in overview.rows.iter().enumerate() {
                match row.summary.cells.get(index) {
                    Some(Cell::Wrong | Cell::Stopped) => members.push(member.to_le_bytes()),
                    Some(Cell::Passed) => {}
                    _ => continue,
                }
                tried += 1;
            }
            let who = blake3::hash(members.as_flattened());
            Difficulty { index, case, failed: members.len(), tried, who }
        };
        let mut failed: Vec<_> = overview.cases.iter().enumerate().map(difficulty).collect();
        failed.retain(|each| each.failed > 0 && !each.case.bonus);
        failed.sort_by(|one, other| (other.failed * one.tried).cmp(&(one.failed * other.tried)));
        Self { grades: grades.into_iter().map(number).collect(), bins: bins.collect(), failed }
    }

    pub fn graded(&self) -> usize {
        self.grades.len()
    }

    pub fn median(&self) -> Option<f64> {
        let lower = self.grades.get(self.graded().checked_sub(1)? / 2)?;
        Some(rounded((lower + self.grades[self.graded() / 2]) / 2.0))
    }

    pub fn mean(&self) -> Option<f64> {
        (self.graded() > 0).then(|| rounded(self.grades.iter().sum::<f64>() / self.graded() as f64))
    }

    pub fn full_marks(&self) -> usize {
        self.bins[BINS - 1].students
    }

    /// The hardest cases. Each comes with the number of others that the same students fail, which
    /// would fill the list.
    pub fn hardest(&self) -> Vec<(&Difficulty<'a>, usize)> {
        let alike = grouped(&self.failed, |each| each.who).into_iter();
        alike.take(HARDEST).map(|cases| (cases[0], cases.len() - 1)).collect()
    }

    /// The cases that nobody passes, which may themselves be wrong.
    pub fn doubtful(&self) -> Vec<String> {
        let is_doubtful = |each: &&Difficulty<'_>| {
            each.failed == each.tried && each.tried >= ENOUGH_TO_DOUBT_A_CASE
        };
        self.failed.iter().filter(is_doubtful).map(|each| each.case.name.clone()).collect()
    }
}

fn rounded(figure: f64) -> f64 {
    (figure * 100.0).round() / 100.0
}
