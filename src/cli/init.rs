//! `markwell init`

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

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
        let message = format!("the suite {} has no handout and no starter files", suite.name);
        let error = SuiteError::new(message);
        return Err(error.help("name them in the suite with `handout` and `starter`").into());
    }
    crate::bundle::refuse_secrets(&suite)?;
    if arguments.dir.is_file() {
        return Err(Stop::about(&arguments.dir, "is a file, not a folder"));
    }
    let mut page = Page::default();
    for (name, bytes) in &files {
        let path = arguments.dir.join(name);
        let shown = path.strip_prefix(".").unwrap_or(&path).to_string_lossy();
        let cannot = |error| Stop::Fault(format!("cannot write {shown}: {error}"));
        if write_new(&path, bytes).map_err(cannot)? {
            page.line(&[(GOOD, "wrote "), (PLAIN, &shown)]);
        } else {
            page.line(&[(NOTICE, "kept  "), (PLAIN, &shown), (PLAIN, ", which already exists")]);
        }
    }
    let paths = [&arguments.suite, &arguments.dir].map(|path| path.to_string_lossy());
    page.gap();
    page.line(&[(PLAIN, "Check your work with: markwell check "), (PLAIN, &shell_line(&paths))]);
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
        let name = handout.path.file_name().unwrap_or_default();
        files.push((name.into(), read(handout, &handout.path)?));
    }
    if let Some(starter) = &suite.starter {
        let paths = suite.storage.files(&starter.path);
        for path in paths.map_err(|error| unreadable(starter, error))? {
            let name = path.strip_prefix(&starter.path).unwrap_or(&path);
            files.push((name.to_owned(), read(starter, &path)?));
        }
    }
    for file in &suite.tooling.support {
        files.push((file.path.as_str().into(), file.bytes.clone()));
    }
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
