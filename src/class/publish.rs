//! Writes every report from the stored results, holding one record in memory at a time.

use std::path::PathBuf;

use super::error::cannot;
use super::layout::{CHANGES, GRADES, INDEX, RESULTS, SOURCES, SOURCES_LIST};
use super::manifest::{Manifest, Shard};
use super::moves::Announced;
use super::results_json::Results;
use super::spreadsheet;
use super::standing::Standing;
use super::store::Store;
use crate::gradebook::{self, Filled, Terms};
use crate::report::View;
use crate::report::html::{self, Notice, Overview};
use crate::stop::{Stop, unless_it_panics};

const NO_PAGE: &str = "Its page could not be made, through a bug in markwell.";

/// What was written, for the summary that ends the command.
pub struct Published<'a> {
    pub standings: Vec<Standing<'a>>,
    /// Every 0. The members are places among the standings.
    pub zeros: Vec<html::Zeros>,
    /// A warning that most of the class fails in one way.
    pub common_failure: Option<String>,
    pub gradebook: Option<Filled>,
    /// The new names of the files that somebody had edited.
    pub set_aside: Vec<PathBuf>,
    /// This is to be saved once the moves have been shown.
    pub announced: Announced,
}

pub fn publish<'a>(
    store: &Store,
    manifest: &'a Manifest,
    terms: &Terms,
) -> Result<Published<'a>, Stop> {
    let submitters = manifest.submitters();
    let results_path = store.path(RESULTS);
    let cannot_write = cannot("write", &results_path);
    let mut results = Results::begin(store, manifest).map_err(&cannot_write)?;
    let mut announced = Announced::load(store)?;
    let (suite, max_score) = (manifest.suite.clone(), manifest.max_score);
    let mut overview = Overview { suite, max_score, ..Overview::default() };
    let (mut standings, mut exported) = (Vec::new(), Vec::new());
    for submitter in &submitters {
        let graded = store.required_result(submitter)?;
        let record = graded.record;
        let mut standing = Standing::of(submitter, &record, terms, &mut announced);
        results.add(&standing, &record).map_err(&cannot_write)?;
        if overview.cases.is_empty() {
            overview.cases.clone_from(&record.cases);
        }
        let mut row = standing.row(&record);
        let view = View::for_student(record, manifest.reveal, Vec::new(), false);
        match unless_it_panics(|| html::student_page(&view, Some(&standing.for_page()))) {
            Ok(page) => store.write(&standing.page, page.as_bytes())?,
            Err(_) => {
                store.withdraw(&standing.page, |name| name != standing.page)?;
                standing.attention.push(NO_PAGE.to_owned());
                row.attention.push(NO_PAGE.to_owned());
            }
        }
        for path in &graded.sources {
            exported.push((format!("{}/{path}", submitter.stem), submitter.entry));
        }
        overview.rows.push(row);
        standings.push(standing);
    }
    results.finish(store).map_err(&cannot_write)?;
    let list = gradebook::dolos_info(exported);
    store.write(&format!("{SOURCES}/{SOURCES_LIST}"), list.as_bytes())?;

    let grades: Vec<_> =
        standings.iter().map(|standing| (standing.entry, &standing.grade)).collect();
    let gradebook = terms.fill(&grades);
    overview.notices = notices(manifest, terms, gradebook.as_ref());
    store.write(INDEX, html::overview_page(&overview).as_bytes())?;

    let (all, changes) = (spreadsheet::grades(&standings), spreadsheet::changes(&standings));
    let mut files = vec![(GRADES, &all[..])];
    if standings.iter().any(|each| each.moved_from.is_some()) {
        files.push((CHANGES, &changes));
    }
    files.extend(gradebook.iter().map(|filled| (filled.file_name.as_str(), &filled.bytes[..])));
    // A gradebook that this run does not fill could hold the grades of before.
    let is_current = |name: &str| files.iter().any(|file| file.0 == name);
    let stays = |name: &str| name.contains('/') || [INDEX, RESULTS, CHANGES].contains(&name);
    store.withdraw("", |name| stays(name) || is_current(name))?;
    files.iter().try_for_each(|(name, bytes)| store.write_durably(name, bytes))?;
    let set_aside = store.take_set_aside();
    let (zeros, common_failure) = (overview.zeros(), overview.common_failure());
    Ok(Published { standings, zeros, common_failure, gradebook, set_aside, announced })
}

fn notices(manifest: &Manifest, terms: &Terms, gradebook: Option<&Filled>) -> Vec<Notice> {
    let notice = |sentence: &str, names: &[String]| Notice {
        sentence: sentence.to_owned(),
        names: names.to_vec(),
    };
    let shard = (manifest.shard != Shard::WHOLE)
        .then(|| format!("This is only shard {} of the class.", manifest.shard));
    let warnings = gradebook.iter().flat_map(|filled| &filled.warnings);
    let sentences = shard.iter().chain(&manifest.notes).chain(&terms.warnings).chain(warnings);
    let mut notices: Vec<Notice> = sentences.map(|sentence| notice(sentence, &[])).collect();
    for (title, names) in gradebook.into_iter().flat_map(unmatched) {
        notices.push(notice(&format!("{title}."), names));
    }
    notices
}

/// The lists of those who are only in the gradebook or only in the class, each with its title.
pub fn unmatched(filled: &Filled) -> impl Iterator<Item = (&'static str, &Vec<String>)> {
    let lists = [
        ("In the gradebook, but with no submission", &filled.without_submission),
        ("With a submission, but not in the gradebook", &filled.without_row),
    ];
    lists.into_iter().filter(|(_, names)| !names.is_empty())
}
