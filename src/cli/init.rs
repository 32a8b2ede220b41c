//! `markwell init`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, iter};

use super::output::{self, Status};
use crate::report::text::{GOOD, NOTICE, PLAIN, Page};
use crate::stop::Stop;
use crate::suite::{MAX_FILE_BYTES, Named, Suite, SuiteError};
use crate::text::shell_line;

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in assignment's name, a suite's .toml file, or a folder with suite.toml
    suite: PathBuf,
    /// The folder to write to
    #[arg(default_value = ".")]
    dir: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<Status, Stop> {
    let suite = output::load_suite(&arguments.suite)?;
    let files = handed_out(&suite)?;
    if files.is_empty() {
        let error = SuiteError::new(format!(
            "the suite {} has no handout and no starter files",
            suite.name
        ));
        return Err(error.help("name them in the suite with `handout` and `starter`").into());
    }
    if arguments.dir.is_file() {
        return Err(Stop::Usage(format!("{} is a file, not a folder", arguments.dir.display())));
    }
    let mut page = Page::default();
    for (name, bytes) in &files {
        let path = arguments.dir.join(name);
        let shown = path.strip_prefix(".").unwrap_or(&path).to_string_lossy();
        match write_new(&path, bytes)
            .map_err(|error| Stop::Fault(format!("cannot write {shown}: {error}")))?
        {
            true => page.line(&[(GOOD, "wrote "), (PLAIN, &shown)]),
            false => {
                page.line(&[(NOTICE, "kept  "), (PLAIN, &shown), (PLAIN, ", which already exists")])
            }
        }
    }
    let command = iter::once("markwell check".to_owned()).chain(
        [&arguments.suite, &arguments.dir].map(|path| shell_line(&[path.to_string_lossy()])),
    );
    page.gap();
    page.line(&[
        (PLAIN, "Check your work with: "),
        (PLAIN, &command.collect::<Vec<_>>().join(" ")),
    ]);
    output::print(&page.finish()).map(|()| Status::Passed)
}

/// Everything is read first, so that a mistake in the suite writes nothing.
fn handed_out(suite: &Suite) -> Result<Vec<(PathBuf, Vec<u8>)>, SuiteError> {
    let unreadable = |named: &Named, error: io::Error| {
        named.location.error(format!("cannot read {}: {error}", named.path.display()))
    };
    let read = |named: &Named, path: &Path| {
        suite.storage.read(path, MAX_FILE_BYTES).map_err(|error| unreadable(named, error))
    };
    let mut files = Vec::new();
    if let Some(handout) = &suite.handout {
        files.push((
            handout.path.file_name().unwrap_or_default().into(),
            read(handout, &handout.path)?,
        ));
    }
    if let Some(starter) = &suite.starter {
        for path in
            suite.storage.files(&starter.path).map_err(|error| unreadable(starter, error))?
        {
            files.push((
                path.strip_prefix(&starter.path).unwrap_or(&path).to_owned(),
                read(starter, &path)?,
            ));
        }
    }
    files.extend(
        suite.tooling.support.iter().map(|file| (file.path.as_str().into(), file.bytes.clone())),
    );
    Ok(files)
}

/// Writes a file, or gives `false` if something, even a dangling link, already has that name.
fn write_new(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    path.parent().map(fs::create_dir_all).transpose()?;
    match fs::File::create_new(path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        // Half a file would be kept by the next attempt.
        created => {
            created?.write_all(bytes).map(|()| true).inspect_err(|_| drop(fs::remove_file(path)))
        }
    }
}
