//! A class's page: what the staff must act on, then what went wrong, then everyone.

mod figures;
mod groups;
mod roster;
mod slip;
mod summary;
mod suspicion;
#[cfg(test)]
mod tests;
mod zeros;

use askama::Template;

pub use groups::Group;
pub use roster::{Notice, Overview, Row};
pub use summary::Summary;
pub use zeros::Zeros;

use super::document::{self, Assets, percent, shortened};
use crate::model::Points;
use crate::report::words;
use crate::text::count;
use figures::Figures;

const ASSETS: Assets = Assets {
    style: concat!(include_str!("../assets/suspicion.css"), include_str!("../assets/overview.css")),
    script: Some(concat!(
        include_str!("../assets/roster.js"),
        include_str!("../assets/heat_map.js")
    )),
    is_served: false,
};
/// How many items of a list show before it is unfolded.
const UNFOLDED: usize = 6;
/// How many of a group's students are named; the roster shows the others on request.
const NAMED: usize = 4;
/// How many names of a notice, or moved grades, show at first.
const LISTED: usize = 12;
/// The smallest causes in a large class are left to the students' own pages.
const MOST_CAUSES: usize = 60;

#[derive(Template)]
#[template(path = "overview.html")]
struct Page<'a> {
    overview: &'a Overview,
    notices: Vec<Notice>,
    attention: Vec<Group>,
    zeros: Vec<Zeros>,
    /// Those whose grades moved, the greatest fall first.
    moved: Vec<&'a Row>,
    causes: Vec<Group>,
    causes_left_out: usize,
    figures: Figures<'a>,
}

/// A class's `index.html`.
pub fn page(overview: &Overview) -> String {
    let figures = Figures::of(overview);
    let doubt = Some(figures.doubtful()).filter(|names| !names.is_empty()).map(|names| Notice {
        sentence: format!(
            "No program passes {}. Check that the suite asks for what the handout does.",
            count(names.len(), "required case")
        ),
        names,
    });
    let mut moved: Vec<&Row> = overview.rows.iter().filter(|r| r.moved_from.is_some()).collect();
    moved.sort_by(|one, other| one.rise().total_cmp(&other.rise()));
    let mut causes = overview.causes();
    let causes_left_out = causes.drain(causes.len().min(MOST_CAUSES)..).len();
    let common = overview.common_failure().map(|sentence| Notice { sentence, names: Vec::new() });
    let notices = common.into_iter().chain(overview.notices.iter().cloned()).chain(doubt).collect();
    let (attention, zeros) = (groups::attention(overview), overview.zeros());
    let page =
        Page { overview, notices, attention, zeros, moved, causes, causes_left_out, figures };
    document::render(&format!("{}: class overview", overview.suite), &page, &ASSETS)
}

impl Overview {
    /// The causes of lost points, the largest first.
    pub fn causes(&self) -> Vec<Group> {
        groups::causes(self)
    }
}

impl Page<'_> {
    fn in_need(&self) -> usize {
        self.overview.rows.iter().filter(|row| self.overview.is_in_need(row)).count()
    }

    fn without_grade(&self) -> usize {
        self.overview.rows.len() - self.figures.graded()
    }

    fn with_zero(&self) -> usize {
        self.zeros.iter().map(|zeros| zeros.members.len()).sum()
    }

    fn share(&self, group: &Group) -> f64 {
        percent(group.members.len() as f64, self.overview.rows.len() as f64)
    }
}

fn shown(grade: Option<Points>) -> String {
    grade.map_or_else(|| "no grade".to_owned(), |grade| grade.to_string())
}
