//! Changes that staff make to a grade by hand.

use std::collections::BTreeMap;

use super::Grade;
use super::people::{COMMENTS, People, Table, Whom};
use super::sheet::{CsvFile, Row, number};
use crate::model::Points;

const POINTS: [&str; 3] = ["points", "adjustment", "change"];
const SCORE: [&str; 2] = ["score", "grade"];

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

/// By the keys of their entries.
pub type Adjustments = BTreeMap<String, Vec<Adjustment>>;

pub fn read(
    input: &CsvFile,
    people: &People,
    warnings: &mut Vec<String>,
) -> Result<Adjustments, String> {
    let table = Table::read(input, &[&POINTS, &SCORE, &COMMENTS], warnings)?;
    if table.column(&POINTS).or(table.column(&SCORE)).is_none() {
        return Err(table
            .sheet
            .at(&table.sheet.header, "there is no column called points or score"));
    }
    let mut adjustments = Adjustments::new();
    for row in &table.sheet.rows {
        let at = |message: String| table.sheet.at(row, message);
        let Some(new) = adjustment(&table, row).map_err(at)? else { continue };
        let entry = match people.find(&table, row, warnings)? {
            Whom::Author(entry) => entry,
            Whom::Absent(sentence) => {
                warnings.push(format!("{sentence}. Enter that grade by hand."));
                continue;
            }
            Whom::Unknown(sentence) => return Err(sentence),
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
    let cell = |names: &[&str]| row.filled(table.column(names));
    let amount = |text: &str| {
        let unreadable = || format!("\"{text}\" is not a number of points; write one such as -2.5");
        let value = number(text).ok_or_else(unreadable)?;
        Ok::<_, String>((value < 0.0, Points::from_number(value.abs())?))
    };
    let comment = cell(&COMMENTS).unwrap_or_default();
    let change =
        match (cell(&POINTS).map(amount).transpose()?, cell(&SCORE).map(amount).transpose()?) {
            (Some(_), Some(_)) => return Err("give either points or a score, not both".to_owned()),
            (Some((true, points)), None) => Change::Take(points),
            (Some((false, points)), None) => Change::Add(points),
            (None, Some((false, score))) => Change::Set(score),
            (None, Some((true, _))) => {
                return Err(
                    "a score cannot be negative; to take points off, use a column called points"
                        .to_owned(),
                );
            }
            (None, None) if comment.is_empty() => return Ok(None),
            (None, None) => Change::Nothing,
        };
    if table.sheet.delimiter == b',' && comment.parse::<u32>().is_ok() {
        return Err(format!(
            "the comment is just {comment}; if that is a decimal, write it with a point"
        ));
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
        grade.explanations.push(if comment.is_empty() {
            format!("{what}.")
        } else {
            format!("{what}: {comment}")
        });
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
