//! `markwell check`

mod reports;

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressStyle};

use super::machine::{self, Containment};
use super::output::{self, Status};
use super::watch;
use crate::explain::Oracle;
use crate::grade::Grading;
use crate::intake;
use crate::stop::Stop;

use crate::report::{Format, View, words};
use reports::{Also, Reports};

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in assignment's name, a suite's .toml file, or a folder with suite.toml
    suite: PathBuf,
    /// A source file, a folder, a .zip or .tar.gz, or an executable
    submission: PathBuf,
    /// Run only this case or group; may be repeated
    #[arg(long = "case", value_name = "NAME")]
    cases: Vec<String>,
    /// The kind of report
    #[arg(long, default_value = "text")]
    format: Format,
    /// Write the report to a file instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a further report to a file, as in junit=report.xml; may be repeated
    #[arg(long, value_name = "FORMAT=FILE", conflicts_with = "watch")]
    also: Vec<Also>,
    /// Check again whenever a file is saved, until Ctrl-C
    #[arg(long)]
    watch: bool,
    /// Show every failure in full, and list every case
    #[arg(short, long)]
    verbose: bool,
    /// Do not look for the smallest failing input or the mistake's name
    #[arg(long)]
    no_diagnosis: bool,
    #[command(flatten)]
    machine: machine::Flags,
}

pub fn run(arguments: &Arguments) -> Result<Status, Stop> {
    if !arguments.watch {
        return check(arguments);
    }
    // A mistyped argument will not be mended by saving a file.
    let suite = output::load_suite(&arguments.suite)?;
    suite.select(&arguments.cases)?;
    intake::read(&arguments.submission, &suite.private)?;
    let watched: Vec<PathBuf> = suite
        .private
        .iter()
        .filter(|path| path.is_file())
        .chain(&suite.cases_folder)
        .chain(&suite.blessed_folders)
        .chain([&arguments.submission])
        .cloned()
        .collect();
    watch::on_every_save(&watched, arguments.output.as_deref(), || {
        check(arguments).unwrap_or_else(|stop| output::report(&stop));
    })
}

fn check(arguments: &Arguments) -> Result<Status, Stop> {
    let reports = Reports::new(arguments)?;
    reports.refuse_overwriting(&arguments.submission, &[suite_file(&arguments.suite)])?;
    let suite = &reports.unless_stopped(output::load_suite(&arguments.suite))?;
    reports.refuse_overwriting(&arguments.submission, &suite.private)?;
    let cases = reports.unless_stopped(suite.select(&arguments.cases))?;
    let submission = reports.unless_stopped(intake::read_expecting(
        &arguments.submission,
        &suite.private,
        &suite.expected_names(),
    ))?;
    reports.reserve()?;
    let site = arguments.machine.site().for_suite(suite).for_submission(&submission);
    let progress = ProgressBar::new(cases.len() as u64);
    progress.set_style(
        ProgressStyle::with_template("Checking {bar:30} {pos}/{len}")
            .unwrap_or_else(|_| ProgressStyle::default_bar()),
    );
    progress.tick();
    let oracle = Oracle::new(suite, &site);
    let record = Grading {
        suite,
        cases: &cases,
        site: &site,
        jobs: arguments.machine.jobs(),
        oracle: (!arguments.no_diagnosis).then_some(&oracle),
        on_progress: &|| progress.inc(1),
    }
    .grade(&submission);
    progress.finish_and_clear();
    machine::mention_fallback(&site);

    let record = reports.unless_stopped(record)?;
    let mut view = View::for_student(record, command_to_repeat(arguments), arguments.verbose);
    reports.deliver(&mut view, &submission)?;
    let record = view.record();
    // Whoever reads only the log of a run that wrote JSON must still learn why it failed.
    if let Some(fault) = record.fault()
        && (arguments.output.is_some() || arguments.format != Format::Text)
    {
        output::tell("error: ", words::sentence(fault));
    }
    Ok(record.outcome().into())
}

/// All that is known to be the suite's before it has been read.
fn suite_file(argument: &Path) -> PathBuf {
    let file = if argument.is_dir() { argument.join("suite.toml") } else { argument.to_owned() };
    file.canonicalize().unwrap_or(file)
}

fn command_to_repeat(arguments: &Arguments) -> Vec<String> {
    let mut words = vec![
        "markwell".to_owned(),
        "check".to_owned(),
        output::as_argument(&arguments.suite),
        output::as_argument(&arguments.submission),
    ];
    let chosen = Some(arguments.machine.containment)
        .filter(|level| *level != Containment::Auto)
        .and_then(|level| level.to_possible_value());
    words.extend(
        chosen
            .into_iter()
            .flat_map(|level| ["--containment".to_owned(), level.get_name().to_owned()]),
    );
    words
}
