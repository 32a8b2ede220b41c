//! The CSV files.

use super::standing::Standing;
use crate::gradebook::cell;
use crate::model::Points;

fn table<const N: usize>(header: &str, rows: impl Iterator<Item = [String; N]>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    // Rows of one length, written to memory, cannot fail.
    let _ = writer.write_record(header.split(','));
    rows.for_each(|row| drop(writer.write_record(row)));
    writer.into_inner().unwrap_or_default()
}

fn or_empty(points: Option<Points>) -> String {
    points.map(|points| points.to_string()).unwrap_or_default()
}

fn text(text: &str) -> String {
    cell(text).into_owned()
}

pub fn grades(standings: &[Standing<'_>]) -> Vec<u8> {
    let header = "student,name,score,max_score,status,earned,late_penalty,adjustment,handed_in,attention,page";
    let rows = standings.iter().flat_map(|standing| {
        let Standing { entry, grade, state, attention, page, .. } = standing;
        standing.members().map(move |(student, name)| {
            [
                text(&student),
                text(&name),
                or_empty(grade.score),
                grade.max_score.to_string(),
                state.to_string(),
                or_empty(grade.earned),
                grade.late_penalty.to_string(),
                grade.adjustment.to_string(),
                entry.handed_in().to_string(),
                text(&attention.join(" ")),
                page.clone(),
            ]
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
    table("student,name,old_score,old_max_score,score,max_score", rows)
}
