//! The list that says which commit of each student's repository is to be graded.

use std::collections::BTreeMap;

use super::people::{Lookup, People, Table};
use super::sheet::CsvFile;

const COMMIT: [&str; 6] = ["commit", "commitid", "commithash", "commitsha", "sha", "hash"];
/// Git itself shortens an id to no fewer digits.
const FEWEST_DIGITS: usize = 7;

/// The ids, whole or shortened, by the keys of their entries.
pub fn read(
    input: &CsvFile,
    people: &People,
    warnings: &mut Vec<String>,
) -> Result<BTreeMap<String, String>, String> {
    let table = Table::read(input, &[&COMMIT], warnings)?;
    let mut commits = BTreeMap::new();
    for row in &table.sheet.rows {
        let at = |message: String| table.sheet.at(row, message);
        let Some(id) = table.cell(row, &COMMIT) else { continue };
        // Students often hand in the address of a commit's page.
        let id = id.trim_start_matches('\'').rsplit('/').next().unwrap_or(id).to_lowercase();
        if id.len() < FEWEST_DIGITS || !id.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            let advice = "give all of it, since a spreadsheet can take a short one for a number";
            return Err(at(format!("\"{id}\" is not the id of a commit; {advice}")));
        }
        match people.find(&table, row, warnings)? {
            Lookup::Author(entry) => {
                if commits.insert(entry.key.clone(), id.clone()).is_some_and(|other| other != id) {
                    return Err(at(format!(
                        "an earlier row gives {} another commit",
                        entry.label()
                    )));
                }
            }
            Lookup::Absent(why) | Lookup::Unknown(why) => {
                warnings.push(at(format!("{why}, so the row has no effect.")));
            }
        }
    }
    Ok(commits)
}
