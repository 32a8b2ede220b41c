//! Makes a suite of a Kattis problem package, and names whatever will not work as it does there.

mod data;
mod draft;
mod listing;
mod package;
mod problem;
mod programs;
mod scoring;
mod settings;
mod trial;

use std::fs;
use std::path::Path;

use crate::sandbox::Site;
use crate::stop::Stop;
use draft::{Draft, unwritable};
use package::Package;
use problem::Problem;

/// What an import tells the instructor about the new suite.
pub struct Imported {
    /// What the suite has, each under a short label.
    pub facts: Vec<(&'static str, String)>,
    /// What was left out, and what is graded otherwise than on Kattis.
    pub differences: Vec<String>,
    /// An accepted solution fails the suite, so students' programs may too.
    pub is_doubtful: bool,
}

/// Writes all of the suite or nothing. `site` is asked for a new one each time programs are run.
pub fn kattis(
    source: &Path,
    folder: &Path,
    site: &dyn Fn() -> Site,
    jobs: usize,
) -> Result<Imported, Stop> {
    let existed = folder.symlink_metadata().is_ok();
    if existed && !fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none()) {
        let folder = folder.display();
        return Err(format!("{folder} already exists; name a new or an empty folder").into());
    }
    let mut differences = Vec::new();
    let mut package = Package::read(source, &mut differences)?;
    let problem = Problem::read(&package, &mut differences)?;
    package.fill_in(&problem.constants);
    package.rename_sources();
    let mut draft = Draft::new(&package, problem, differences)?;

    fs::create_dir_all(folder).map_err(unwritable)?;
    let written = write(&mut draft, folder, site, jobs);
    if written.is_err() && !existed {
        let _ = fs::remove_dir(folder);
    }
    let is_doubtful = written?;
    Ok(Imported { facts: draft.facts(), differences: draft.differences, is_doubtful })
}

fn write(
    draft: &mut Draft,
    folder: &Path,
    site: &dyn Fn() -> Site,
    jobs: usize,
) -> Result<bool, Stop> {
    let stage =
        tempfile::Builder::new().prefix(".import").tempdir_in(folder).map_err(unwritable)?;
    draft.write_files(stage.path()).map_err(unwritable)?;
    let is_doubtful = trial::settle(draft, stage.path(), site, jobs)?;
    draft.write_toml(stage.path())?;
    for entry in fs::read_dir(stage.path())?.collect::<Result<Vec<_>, _>>()? {
        fs::rename(entry.path(), folder.join(entry.file_name())).map_err(unwritable)?;
    }
    Ok(is_doubtful)
}
