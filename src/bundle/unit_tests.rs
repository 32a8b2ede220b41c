//! The `[[tests]]` tables as a bundle states them: with their files, their lists and their points.

use toml::{Table, Value};

use super::copy::{Copier, Secret};
use super::keys::{self, InOrder};
use super::write::entry;
use crate::model::File;
use crate::stop::Stop;
use crate::suite::{Case, Check, List, Listed, Suite};

/// Keeps the files that hold hidden tests out of whatever else is copied.
pub fn keep_out_hidden(suite: &Suite, copier: &mut Copier) {
    let visible =
        Vec::from_iter(suite.tests.iter().flat_map(|it| it.visible_files.iter().flatten()));
    for table in &suite.tests {
        for (path, file) in table.paths.iter().zip(&table.whole.files) {
            let is_given = suite.tooling.support.iter().any(|given| given.bytes == file.bytes);
            if !visible.contains(&file) && !is_given {
                let holds_tests = table.whole.holds_tests(file);
                copier.keep_out(
                    path,
                    if holds_tests { Secret::HiddenTests } else { Secret::HiddenCase },
                );
            }
        }
    }
}

/// The tables that have a test among the `packed` cases. `top` is the suite's file as it was written.
pub fn restate(
    suite: &Suite,
    top: &Table,
    packed: &[&Case],
    copier: &mut Copier,
) -> Result<Vec<InOrder>, Stop> {
    let mut tables = Vec::new();
    for (index, (table, written)) in suite.tests.iter().zip(keys::tables(top, "tests")).enumerate()
    {
        let cases = Vec::from_iter(packed.iter().filter_map(|case| match &case.check {
            Check::Test(test) if test.table == index => Some((*case, test.id.as_ref()?)),
            _ => None,
        }));
        let Some((first, _)) = cases.first() else { continue };
        let has_hidden = cases.iter().any(|(case, _)| case.hidden);
        let files =
            table.visible_files.as_ref().filter(|_| !has_hidden).unwrap_or(&table.whole.files);
        for ((path, whole), file) in table.paths.iter().zip(&table.whole.files).zip(files) {
            if file == whole {
                copier.refuse_secret(path, path)?;
            }
            copier.files.retain(|known| known.path != file.path);
            copier.files.push(File::clone(file));
        }
        let listed = cases.iter().filter_map(|(case, id)| {
            let test = table.listed.iter().find(|test| test.id == **id)?;
            // A bundle without its reference is never blessed, so its names can be the final ones.
            let name = if has_hidden { test.name.clone() } else { case.name.clone() };
            Some(Listed { name, ..test.clone() })
        });
        let list = format!("suite.files/{}.tests", tables.len() + 1);
        copier.files.push(entry(&list, List { test: listed.collect(), ..table.list() }.text())?);

        let mut restated = keys::settings(written, keys::TESTS)?;
        // The table's total would be shared anew among the tests that are left.
        let weights = cases.iter().filter_map(|(case, id)| {
            Some(((*id).clone(), case.points.to_string().parse::<Value>().ok()?))
        });
        let names = Vec::from_iter(files.iter().map(|file| file.path.as_str()));
        let own = [
            ("files", Some(names.into())),
            ("list", Some(list.into())),
            ("weights", Some(Table::from_iter(weights).into())),
            ("group", suite.group_of(first).map(|group| group.name.as_str().into())),
            ("bonus", first.bonus.then_some(true.into())),
            ("hidden", table.visible_files.is_none().then_some(true.into())),
        ];
        restated.extend(own.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))));
        tables.push(InOrder(restated, keys::TESTS));
    }
    Ok(tables)
}
