//! Changes that staff make to a grade by hand.

use std::collections::BTreeMap;

use super::grade::Grade;
use super::identity::column;
use super::people::{COMMENTS, Lookup, People, Table};
use super::sheet::{CsvFile, Row, delta};
use crate::model::{Delta, Points};

const POINTS: [&str; 3] = ["points", "adjustment", "change"];
const SCORE: [&str; 2] = ["score", "grade"];

/// One row of the staff's adjustments.
#[derive(PartialEq)]
pub struct Adjustment {
    change: Change,
    comment: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Change {
    Set(Points),
    By(Delta),
    Nothing,
}

/// The adjustments, by the keys of their entries. One that sets the score comes first.
pub type Adjustments = BTreeMap<String, Vec<Adjustment>>;

/// Adds one file's rows to `adjustments`.
pub fn read(
    input: &CsvFile,
    people: &People,
    adjustments: &mut Adjustments,
    warnings: &mut Vec<String>,
) -> Result<(), String> {
    let table = Table::read(input, &[&POINTS, &SCORE, &COMMENTS], warnings)?;
    let header = &table.sheet.header;
    if column(header, &POINTS).or(column(header, &SCORE)).is_none() {
        return Err(table.sheet.at(header, "there is no column called points or score"));
    }
    for row in &table.sheet.rows {
        let at = |message: String| table.sheet.at(row, message);
        let Some(new) = adjustment(&table, row).map_err(at)? else { continue };
        let entry = match people.find(&table, row, warnings)? {
            Lookup::Author(entry) => entry,
            Lookup::Absent(sentence) => {
                warnings.push(at(format!("{sentence}. Enter that grade by hand.")));
                continue;
            }
            Lookup::Unknown(sentence) => return Err(at(sentence)),
        };
        let earlier = adjustments.entry(entry.key.clone()).or_default();
        let sets = |each: &Adjustment| matches!(each.change, Change::Set(_));
        if earlier.contains(&new) {
            let advice = "remove one, or give them different comments";
            return Err(at(format!("an earlier row says the same of {}; {advice}", entry.label())));
        } else if sets(&new) && earlier.iter().any(sets) {
            return Err(at(format!("an earlier row also sets the score of {}", entry.label())));
        }
        earlier.insert(if sets(&new) { 0 } else { earlier.len() }, new);
    }
    Ok(())
}

/// `None` for a row of a class list that has not been filled in.
fn adjustment(table: &Table, row: &Row) -> Result<Option<Adjustment>, String> {
    let cell = |names: &[&str]| table.cell(row, names);
    let comment = cell(&COMMENTS).unwrap_or_default();
    let [points, score] = [cell(&POINTS), cell(&SCORE)].map(|it| it.map(delta).transpose());
    let change = match (points?, score?) {
        (Some(_), Some(_)) => return Err("give either points or a score, not both".to_owned()),
        (Some(points), None) => Change::By(points),
        (None, Some(score)) if score >= Delta::ZERO => Change::Set(Points::ZERO.changed(score)),
        (None, Some(_)) => {
            let advice = "to take points off, use a column called points";
            return Err(format!("a score cannot be negative; {advice}"));
        }
        (None, None) if comment.is_empty() => return Ok(None),
        (None, None) => Change::Nothing,
    };
    if table.sheet.delimiter == b',' && comment.parse::<u32>().is_ok() {
        let advice = "if that is a decimal, write it with a point";
        return Err(format!("the comment is just {comment}; {advice}"));
    }
    let comment = comment.split_whitespace().collect::<Vec<_>>().join(" ");
    Ok(Some(Adjustment { change, comment }))
}

/// `marked` is a score that a marker has set. A row that sets another wins over it.
pub fn apply(adjustments: &[Adjustment], marked: Option<Points>, grade: &mut Grade) {
    let (before, mut changes) = (grade.score, Vec::new());
    let set = adjustments.first().and_then(|it| match it.change {
        Change::Set(score) => Some(score),
        _ => None,
    });
    let of_marker = marked.filter(|_| set.is_none()).map(Change::Set);
    let of_marker = of_marker.map(|change| Adjustment { change, comment: String::new() });
    for Adjustment { change, comment } in of_marker.iter().chain(adjustments) {
        let what = match *change {
            Change::Set(score) => {
                grade.score = Some(score);
                grade.is_set_by_hand = true;
                grade.settle();
                format!("The score was set to {score}")
            }
            Change::By(points) => {
                changes.push(points);
                format!("Adjusted by {points}")
            }
            Change::Nothing => "Comment".to_owned(),
        };
        let separator = if comment.is_empty() { "." } else { ": " };
        grade.explanations.push(format!("{what}{separator}{comment}"));
    }
    if let Some((marked, set)) = marked.zip(set).filter(|(marked, set)| marked != set) {
        grade.attention.push(format!(
            "A marker set the score to {marked}, and the adjustments to {set}, which counts."
        ));
    }
    let Some(score) = grade.score.map(|it| it.changed(changes.into_iter().sum())) else { return };
    if score > grade.out_of.max(before.unwrap_or_default()) {
        let what = if adjustments.is_empty() { "The score that was set" } else { "An adjustment" };
        grade.attention.push(format!("{what} takes the grade above {}.", grade.out_of));
    }
    grade.adjustment = before.map_or(0.0, |before| Delta::between(before, score).into());
    grade.score = Some(score);
}
