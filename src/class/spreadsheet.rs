//! The CSV files.

use super::standing::Standing;
use crate::gradebook::cell;
use crate::model::{Criterion, Delta, Points};

fn table(
    header: Vec<String>,
    rows: impl Iterator<Item = impl IntoIterator<Item = String>>,
) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    // Rows of one length, written to memory, cannot fail.
    let _ = writer.write_record(header);
    rows.for_each(|row| drop(writer.write_record(row)));
    writer.into_inner().unwrap_or_default()
}

fn headings(list: &str) -> Vec<String> {
    list.split(',').map(str::to_owned).collect()
}

fn or_empty(points: Option<Points>) -> String {
    points.map(|points| points.to_string()).unwrap_or_default()
}

fn text(text: &str) -> String {
    cell(text).into_owned()
}

/// Columns for marks and commits follow the others, in a class that has any.
pub fn grades(standings: &[Standing<'_>], rubric: &[Criterion]) -> Vec<u8> {
    let mut header = headings(
        "student,name,score,max_score,status,earned,late_penalty,adjustment,handed_in,attention,page",
    );
    let has_credit = standings.iter().any(|it| it.grade.part_credit != Delta::ZERO);
    let has_commits = standings.iter().any(|it| it.entry.commit.is_some());
    header.extend(rubric.iter().map(|criterion| text(&format!("rubric: {}", criterion.name))));
    header.extend(has_credit.then(|| "part_credit".to_owned()));
    header.extend(has_commits.then(|| "commit".to_owned()));
    let rows = standings.iter().flat_map(|standing| {
        let Standing { entry, grade, state, page, .. } = standing;
        standing.members().map(move |(student, name)| {
            let mut row = vec![
                text(&student),
                text(&name),
                or_empty(grade.score),
                grade.max_score.to_string(),
                state.to_string(),
                or_empty(grade.earned),
                grade.late_penalty.to_string(),
                grade.adjustment.to_string(),
                entry.handed_in().to_string(),
                text(&standing.reasons().join(" ")),
                page.clone(),
            ];
            row.extend(grade.marking.criteria.iter().map(|criterion| or_empty(criterion.score)));
            row.extend(has_credit.then(|| f64::from(grade.part_credit).to_string()));
            row.extend(has_commits.then(|| entry.commit.clone().unwrap_or_default()));
            row
        })
    });
    table(header, rows)
}

pub fn changes(standings: &[Standing<'_>]) -> Vec<u8> {
    let moved = standings.iter().filter_map(|standing| Some((standing, standing.moved_from?)));
    let rows = moved.flat_map(|(standing, former)| {
        standing.members().map(move |(student, name)| {
            let [old, new] = [former, standing.mark()];
            let [old_most, most] = [old.max_score, new.max_score].map(|it| it.to_string());
            [text(&student), text(&name), or_empty(old.score), old_most, or_empty(new.score), most]
        })
    });
    table(headings("student,name,old_score,old_max_score,score,max_score"), rows)
}
