//! The `[[rubric]]` tables.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Deserialize;

use super::error::Result;
use super::scope::Scope;
use super::values::At;
use crate::model::{Criterion, Delta, Item, Points};
use crate::text::folded;

/// A criterion that the staff mark by hand.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CriterionTable {
    /// What markers and students know it by, such as "style".
    name: At<String>,
    /// The most that it gives.
    points: At<Points>,
    /// Whether it is extra credit, which starts at 0 and needs no mark.
    #[serde(default)]
    bonus: bool,
    /// The remarks that a marker can apply with one key.
    #[serde(default)]
    item: Vec<ItemTable>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ItemTable {
    /// What the marks files call it.
    id: At<String>,
    /// What it changes the criterion by: a deduction is negative.
    #[schemars(with = "f64")]
    points: At<Delta>,
    /// What the student is told; by default, the id.
    text: Option<String>,
}

/// A file that holds only a rubric.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RubricFile {
    pub rubric: Vec<CriterionTable>,
}

pub fn read(
    scope: &Scope,
    tables: &[CriterionTable],
    warnings: &mut Vec<String>,
) -> Result<Vec<Criterion>> {
    let (mut rubric, mut names) = (Vec::new(), HashSet::new());
    for CriterionTable { name, points, bonus, item } in tables {
        // The marks files keep such names for rows of their own, as `(score)`.
        if name.trim().starts_with('(') {
            return Err(scope.error(name, "a criterion's name cannot start with `(`"));
        }
        let name = unique(scope, name, &mut names, "criteria")?;
        let (mut items, mut ids) = (Vec::new(), HashSet::new());
        for ItemTable { id, points, text } in item {
            let id = unique(scope, id, &mut ids, "items of one criterion")?;
            let text = text.as_deref().unwrap_or(&id).trim().to_owned();
            items.push(Item { id, points: **points, text });
        }
        let gives = |item: &Item| item.points > Delta::ZERO;
        if !bonus && items.iter().any(gives) && items.iter().all(|it| it.points >= Delta::ZERO) {
            warnings.push(format!(
                "{}: `{name}` starts at its full points, yet its items only add to them. Write a deduction as points = -1",
                scope.at(points)
            ));
        }
        rubric.push(Criterion { name, points: **points, bonus: *bonus, items });
    }
    Ok(rubric)
}

/// A spreadsheet may change a name's capitals, so those tell no two apart.
fn unique(
    scope: &Scope,
    written: &At<String>,
    taken: &mut HashSet<String>,
    kind: &str,
) -> Result<String> {
    let name = scope.name(written)?.trim().to_owned();
    match taken.insert(folded(&name)) {
        true => Ok(name),
        false => Err(scope.error(written, format!("two {kind} are called `{name}`"))),
    }
}
