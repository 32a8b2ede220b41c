//! What `run_autograder` runs: grades the submission in Gradescope's layout. Students see only
//! `results.json`, so stdout and stderr may tell everything.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::machine;
use crate::cli::output::{self, Status};
use crate::explain::Oracle;
use crate::grade::{Audience, Grading};
use crate::model::Points;
use crate::record::{CaseResult, Record, Review};
use crate::report::{Format, Unfinished, View};
use crate::runner::Level;
use crate::sandbox::Site;
use crate::stop::Stop;
use crate::suite::Suite;
use crate::{atomic, bundle};

#[derive(clap::Args)]
pub struct Arguments {
    root: PathBuf,
    #[arg(long)]
    show_hidden: bool,
}

pub fn run(Arguments { root, show_hidden }: &Arguments) -> Result<Status, Stop> {
    let view = grade(root, *show_hidden).unwrap_or_else(|stop| {
        output::report(&stop);
        let is_suite = matches!(stop, Stop::Suite(_));
        View::unfinished(if is_suite { Unfinished::BadSuite } else { Unfinished::NotStarted(None) })
    });
    let results = Format::Gradescope.render(&view);
    atomic::write_all([(root.join("results/results.json").as_path(), results.as_bytes())])?;
    Ok(view.record().outcome().into())
}

fn grade(root: &Path, shows_hidden: bool) -> Result<View, Stop> {
    let suite = &output::load_suite(&root.join("source/suite"))?;
    let submission = suite.read_submission(&root.join("submission"), None)?;
    let site = Site::new(machine::host(), Some(safe_level()?));
    let site = &site.for_suite(suite).for_submission(&submission);
    let (cases, oracle) = (&suite.select(&[])?, Oracle::new(suite, site));
    // The container has half a CPU, however many it sees, and memory for one program.
    let grading = Grading {
        suite,
        cases,
        site,
        jobs: 1,
        oracle: Some(&oracle),
        audience: Audience::of_student(suite),
        shows_hidden,
        on_progress: &|_| (),
    };
    let mut record = grading.grade(&submission)?;
    let late = lateness(root, suite, &record).unwrap_or_else(|reason| {
        output::warn(format!("cannot use submission_metadata.json: {reason}"));
        record.review.push(Review::NoDates);
        None
    });
    record.notes.extend(suite.note_on_rubric());
    let is_released = |case: &&CaseResult| shows_hidden && case.hidden && case.score().is_some();
    let released = record.cases.iter().filter(is_released).cloned().collect();
    let command = ["markwell", "check", "SUITE", "SUBMISSION"].map(String::from);
    let for_staff = View::for_staff(record, command.into());
    // A log that cannot be written must not cost the results.
    let _ = output::print(&Format::Text.render(&for_staff));
    let mut view = View::for_student(for_staff.into_record(), suite.reveal, Vec::new(), false);
    (view.setting.late, view.setting.released) = (late, released);
    Ok(view)
}

/// The best level here. It is never `plain`, at which a program would run as root, and could write
/// its own results.
fn safe_level() -> Result<Level, Stop> {
    let probe = Site::new(machine::host(), None);
    probe.open(&[], &[])?;
    let safe = probe.enforced().filter(|enforced| enforced.files || enforced.separate_user);
    safe.map(|enforced| enforced.level).ok_or_else(|| {
        let reasons = probe.shortfalls().join("; ");
        Stop::Fault(format!("programs cannot be kept from the results here: {reasons}"))
    })
}

/// What lateness costs. This goes by the time of submission and not the clock, since regrades run
/// later.
fn lateness(
    root: &Path,
    suite: &Suite,
    record: &Record,
) -> Result<Option<(Points, String)>, String> {
    let (Some(policy), Some(score)) = (&suite.late, record.score()) else { return Ok(None) };
    let metadata = fs::read(root.join("submission_metadata.json")).map_err(|e| e.to_string())?;
    let dates = bundle::dates(&metadata)?;
    let charge =
        dates.due.or(policy.due).and_then(|due| policy.charge(due, dates.handed_in, score));
    Ok(charge.map(|charge| (charge.lost, charge.sentence)))
}
