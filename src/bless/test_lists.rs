//! Lists the unit tests of a table, by running them on the reference.

use std::collections::HashSet;
use std::sync::Arc;

use crate::build::{Builder, Tried};
use crate::judge::run_unit_tests;
use crate::lang::{self, frameworks::Status};
use crate::model::File;
use crate::report::text;
use crate::sandbox::Site;
use crate::stop::Stop;
use crate::suite::{
    Driver, List, Listed, Reference, SharedSet, Suite, SuiteError, Target, TestSet, TestTable,
};

/// What the reference's run of a table came to.
pub struct Listing {
    pub list: List,
    /// How many tests the reference skips. They are no cases.
    pub skipped: usize,
}

/// The inner error says which test the reference fails.
pub fn list(
    suite: &Suite,
    site: &Site,
    table: &TestTable,
) -> Result<Result<Listing, SuiteError>, Stop> {
    let run = |files: &[File], ids: Vec<String>, needs: &[String]| {
        let (files, needs) = (files.to_vec(), needs.to_vec());
        run(suite, site, table, TestSet { files, ids, needs, ..table.whole.clone() })
    };
    let mut listing = match run(&table.whole.files, Vec::new(), &[])? {
        Ok(listing) if listing.list.test.is_empty() => {
            return Ok(Err(table
                .location
                .error("the reference's run of these tests reported none")));
        }
        Ok(listing) => listing,
        failed => return Ok(failed),
    };
    let List { needs, test: tests } = &mut listing.list;
    if let Some(files) = &table.visible_files {
        let visible = match *files == table.whole.files {
            true => tests.clone(),
            false => match run(files, Vec::new(), needs)? {
                Ok(visible) => visible.list.test,
                failed => return Ok(failed),
            },
        };
        if let Some(Listed { name, .. }) = visible.iter().find(|test| test.hidden) {
            let message = format!("`{name}` is hidden, but cannot be cut out of its file");
            let help = "students would get its code, so move it to a table with `hidden = true`";
            return Ok(Err(table.location.error(message).help(help)));
        }
        let is_visible = |test: &Listed| visible.iter().any(|it| it.id == test.id);
        tests.iter_mut().for_each(|test| test.hidden |= !is_visible(test));
    }
    if listing.list == table.list() {
        return Ok(Ok(listing));
    }
    let List { needs, test: tests } = &listing.list;
    // A new list is tried as students will meet it: by the ids, and the hidden tests apart.
    for hidden in [false, true] {
        let ids = tests.iter().filter(|it| it.hidden == hidden).map(|it| it.id.clone());
        let files = table.visible_files.as_ref().filter(|_| !hidden).unwrap_or(&table.whole.files);
        let ids = Vec::from_iter(ids);
        let again = match ids.is_empty() {
            true => continue,
            false => run(files, ids.clone(), needs)?,
        };
        let again = match again {
            Ok(again) => HashSet::<String>::from_iter(again.list.test.into_iter().map(|it| it.id)),
            failed => return Ok(failed),
        };
        if let Some(lost) = ids.iter().find(|id| !again.contains(*id)) {
            let error = table.location.error(format!("a second run had no test `{lost}`"));
            return Ok(Err(error.help("a test's name must be the same on every run")));
        }
    }
    Ok(Ok(listing))
}

fn run(
    suite: &Suite,
    site: &Site,
    table: &TestTable,
    set: TestSet,
) -> Result<Result<Listing, SuiteError>, Stop> {
    let Some(Reference::Program(reference)) = &suite.reference else {
        let error = table.location.error("`bless` needs a right solution to list these tests");
        return Err(error
            .help("name one, as in reference = \"solution\", or give --reference")
            .into());
    };
    let set = Arc::new(set);
    let target = Target::Tests(SharedSet(set.clone()));
    let builder = Builder::new(&suite.tooling, site);
    let program =
        builder.for_target(&target, &[]).own(reference, "reference", None, suite.storage)?;
    let needs = match &set.driver {
        Driver::Framework(it) => it.adapter.needs(&program.project.support, program.sources()),
        Driver::Command { run, .. } => {
            let texts = set.files.iter().map(File::text).chain(run.texts().iter().map(Into::into));
            let course = String::from_iter(texts);
            let named = program.sources().iter().filter(|it| course.contains(it.path.file_name()));
            named
                .filter(|it| !lang::is_header(&it.path))
                .map(|file| file.path.to_string())
                .collect()
        }
    };
    let list = List { needs: needs.into_iter().collect(), test: Vec::new() };
    let (mut listing, mut seen) = (Listing { list, skipped: 0 }, HashSet::new());
    for Tried { outcome, explanation, hindrance } in run_unit_tests(builder, &program, &set)? {
        let is_skipped = outcome.failure.as_ref().is_some_and(|it| it.status == Status::Skipped);
        let is_partial = outcome.score.is_some() && outcome.failure.is_none();
        match (explanation.filter(|_| !is_partial), hindrance) {
            _ if is_skipped => listing.skipped += 1,
            (None, _) => listing
                .list
                .test
                .extend(seen.insert(outcome.id.clone()).then(|| Listed::of(&outcome))),
            (Some(_), Some(fault)) => return Err(fault.into()),
            (Some(explanation), None) => {
                let name = outcome.name.filter(|it| !it.is_empty()).unwrap_or(outcome.id);
                let which = match name.trim_end_matches([':', '.']) {
                    "" => "these tests".to_owned(),
                    name => format!("`{name}`"),
                };
                let message = format!("the reference fails {which}, so nothing was written.");
                let error = table.location.error(message);
                let error =
                    error.showing("A student would be told:", text::plain(&explanation).as_bytes());
                let help =
                    "if it needs more, raise the table's limits, as in limits.time = \"10s\"";
                return Ok(Err(if explanation.cause.limit().is_some() {
                    error.help(help)
                } else {
                    error
                }));
            }
        }
    }
    Ok(Ok(listing))
}
