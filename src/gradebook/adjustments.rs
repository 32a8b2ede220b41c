//! Changes that staff make to a grade by hand.

use std::collections::BTreeMap;

use super::grade::Grade;
use super::identity::column;
use super::people::{COMMENTS, Lookup, People, Table};
use super::sheet::{CsvFile, Row, number};
use crate::model::Points;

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
    Add(Points),
    Take(Points),
    Nothing,
}

/// The adjustments, by the keys of their entries. One that sets the score comes first.
pub type Adjustments = BTreeMap<String, Vec<Adjustment>>;

pub fn read(
    input: &CsvFile,
    people: &People,
    warnings: &mut Vec<String>,
) -> Result<Adjustments, String> {
    let table = Table::read(input, &[&POINTS, &SCORE, &COMMENTS], warnings)?;
    let header = &table.sheet.header;
    if column(header, &POINTS).or(column(header, &SCORE)).is_none() {
        return Err(table.sheet.at(header, "there is no column called points or score"));
    }
    let mut adjustments = Adjustments::new();
    for row in &table.sheet.rows {
        let at = |message: String| table.sheet.at(row, message);
        let Some(new) = adjustment(&table, row).map_err(at)? else { continue };
        let entry = match people.find(&table, row, warnings)? {
            Lookup::Author(entry) => entry,
            Lookup::Absent(sentence) => {
                warnings.push(format!("{sentence}. Enter that grade by hand."));
                continue;
            }
            Lookup::Unknown(sentence) => return Err(sentence),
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
    Ok(adjustments)
}

/// `None` for a row of a class list that has not been filled in.
fn adjustment(table: &Table, row: &Row) -> Result<Option<Adjustment>, String> {
    let cell = |names: &[&str]| table.cell(row, names);
    let amount = |text: &str| {
        let unreadable = || format!("\"{text}\" is not a number of points; write one such as -2.5");
        let value = number(text).ok_or_else(unreadable)?;
        Ok::<_, String>((value < 0.0, Points::from_number(value.abs())?))
    };
    let comment = cell(&COMMENTS).unwrap_or_default();
    let [points, score] = [cell(&POINTS), cell(&SCORE)].map(|it| it.map(amount).transpose());
    let change = match (points?, score?) {
        (Some(_), Some(_)) => return Err("give either points or a score, not both".to_owned()),
        (Some((true, points)), None) => Change::Take(points),
        (Some((false, points)), None) => Change::Add(points),
        (None, Some((false, score))) => Change::Set(score),
        (None, Some((true, _))) => {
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

pub fn apply(adjustments: &[Adjustment], grade: &mut Grade) {
    let before = grade.score;
    let (mut added, mut taken) = (Vec::new(), Vec::new());
    for Adjustment { change, comment } in adjustments {
        let what = match *change {
            Change::Set(score) => {
                grade.score = Some(score);
                // A person has decided.
                grade.attention.clear();
                grade.is_set_by_hand = true;
                format!("The score was set to {score}")
            }
            Change::Add(points) => {
                added.push(points);
                format!("Adjusted by +{points}")
            }
            Change::Take(points) => {
                taken.push(points);
                format!("Adjusted by -{points}")
            }
            Change::Nothing => "Comment".to_owned(),
        };
        let separator = if comment.is_empty() { "." } else { ": " };
        grade.explanations.push(format!("{what}{separator}{comment}"));
    }
    let Some(score) = grade.score else { return };
    let score =
        added.into_iter().chain([score]).sum::<Points>().saturating_sub(taken.into_iter().sum());
    if score > grade.max_score.max(before.unwrap_or_default()) {
        grade.attention.push(format!("An adjustment takes the grade above {}.", grade.max_score));
    }
    let thousandths = |points: Points| points.thousandths() as f64;
    grade.adjustment =
        before.map_or(0.0, |before| (thousandths(score) - thousandths(before)) / 1000.0);
    grade.score = Some(score);
}
