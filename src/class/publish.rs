//! Writes every report from the stored results, holding one record in memory at a time.

use std::path::PathBuf;

use super::error::cannot;
use super::feedback::Feedback;
use super::graded::Graded;
use super::layout::{CHANGES, FEEDBACK, GRADES, INDEX, RESULTS, SOURCES, SOURCES_LIST};
use super::manifest::{Manifest, Shard, Submitter};
use super::moves::Announced;
use super::results_json::Results;
use super::standing::Standing;
use super::store::Store;
use super::{finished, sources, spreadsheet};
use crate::gradebook::{self, Filled, Returned, Terms};
use crate::report::html::{self, Notice, Overview};
use crate::report::returned::{self, Student};
use crate::report::{Disclosure, View};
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
    /// Those whose feedback the LMS cannot take back from the zip.
    pub not_returned: Vec<String>,
    /// The new names of the files that somebody had edited.
    pub set_aside: Vec<PathBuf>,
    /// This is to be saved once the moves have been shown.
    pub announced: Announced,
}

pub fn publish<'a>(
    store: &Store,
    manifest: &'a Manifest,
    terms: &mut Terms,
    shows_hidden: bool,
) -> Result<Published<'a>, Stop> {
    finished::recall(store, terms)?;
    let (submitters, terms) = (manifest.submitters(), &*terms);
    let (results_path, feedback_path) = (store.path(RESULTS), store.path(FEEDBACK));
    let (cannot_write, cannot_pack) =
        (cannot("write", &results_path), cannot("write", &feedback_path));
    let mut results =
        Results::begin(store, &manifest.suite, terms.max_score).map_err(&cannot_write)?;
    let mut feedback = Feedback::begin(store, manifest.kind).map_err(&cannot_pack)?;
    let mut announced = Announced::load(store)?;
    let (suite, max_score) = (manifest.suite.clone(), terms.out_of);
    let mut overview = Overview { suite, max_score, ..Overview::default() };
    let (mut standings, mut exported, mut versions) = (Vec::new(), Vec::new(), Vec::new());
    let disclosure = Disclosure { reveal: manifest.reveal, shows_hidden };
    for submitter @ Submitter { entry, stem } in &submitters {
        let graded = store.required_result(submitter)?;
        let mut standing = Standing::of(submitter, &graded, terms, &mut announced);
        let files = match terms.marks.are_in_use() {
            true => sources::for_reading(store, stem, &graded),
            false => Vec::new(),
        };
        versions.push((entry.key.clone(), terms.versions(entry, &graded.work())));
        let Graded { record, sources, .. } = graded;
        results.add(&standing, &record).map_err(&cannot_write)?;
        if overview.cases.is_empty() {
            overview.cases.clone_from(&record.cases);
        }
        let mut row = standing.row(&record);
        let view = View::for_student(record, disclosure, Vec::new(), false);
        let (name, grade) = (terms.full_name(entry), &standing.grade);
        let student = Student { name, grade, recorded: terms.as_recorded(grade), files: &files };
        let made = unless_it_panics(|| {
            let page = html::student_page(&view, Some(&student));
            feedback
                .add(submitter, &page, || returned::plain(&view, &student))
                .map_err(&cannot_pack)?;
            store.write(&standing.page, page.as_bytes())?;
            // Only a gradebook's comments use it.
            Ok::<_, Stop>(terms.sources.gradebook.as_ref().map(|_| returned::gist(&view)))
        });
        match made {
            Ok(gist) => standing.gist = gist?.unwrap_or_default(),
            Err(_) => {
                store.withdraw(&standing.page, |name| name != standing.page)?;
                standing.attention.push(NO_PAGE.to_owned());
                row.attention.push(NO_PAGE.to_owned());
            }
        }
        exported.extend(sources.iter().map(|path| (format!("{stem}/{path}"), *entry)));
        overview.rows.push(row);
        standings.push(standing);
    }
    results.finish(store).map_err(&cannot_write)?;
    let not_returned = feedback.finish(store).map_err(&cannot_pack)?;
    finished::remember(store, terms, versions)?;
    let list = gradebook::dolos_info(exported);
    store.write(&format!("{SOURCES}/{SOURCES_LIST}"), list.as_bytes())?;

    let grades =
        standings.iter().map(|it| Returned { entry: it.entry, grade: &it.grade, gist: &it.gist });
    let grades = Vec::from_iter(grades);
    let gradebook = terms.fill(&grades);
    overview.notices = notices(manifest, terms, gradebook.as_ref());
    store.write(INDEX, html::overview_page(&overview).as_bytes())?;

    let (all, changes) =
        (spreadsheet::grades(&standings, &terms.marks.rubric), spreadsheet::changes(&standings));
    let mut files = vec![(GRADES, &all[..])];
    if standings.iter().any(|each| each.moved_from.is_some()) {
        files.push((CHANGES, &changes));
    }
    files.extend(gradebook.iter().map(|filled| (filled.file_name.as_str(), &filled.bytes[..])));
    // A gradebook that this run does not fill could hold the grades of before.
    let is_current = |name: &str| files.iter().any(|file| file.0 == name);
    let stays =
        |name: &str| name.contains('/') || [INDEX, RESULTS, CHANGES, FEEDBACK].contains(&name);
    store.withdraw("", |name| stays(name) || is_current(name))?;
    files.iter().try_for_each(|(name, bytes)| store.write_durably(name, bytes))?;
    let set_aside = store.take_set_aside();
    let (zeros, common_failure) = (overview.zeros(), overview.common_failure());
    Ok(Published {
        standings,
        zeros,
        common_failure,
        gradebook,
        not_returned,
        set_aside,
        announced,
    })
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
