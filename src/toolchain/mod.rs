//! Finds compilers and interpreters on this machine, and the folders that they need.
//!
//! A version manager's shim is slow, and cannot work without the home folder. So each tool is
//! resolved once, outside containment, to the real program. Nothing of a submission is run here.

mod installation;
mod lookups;
pub mod shim;

use std::fs;
use std::path::{Path, PathBuf};

pub use installation::{Toolchain, parts_of_prefix};
pub use lookups::{Lookups, Wanted};

use crate::runner::{Fault, os};

/// What markwell takes from its environment.
#[derive(Clone, Debug, Default)]
pub struct Host {
    pub search_path: Vec<PathBuf>,
    pub library_path: Vec<PathBuf>,
    pub temp_folder: PathBuf,
    /// What no contained program may read, whatever the suite: the home folder and markwell itself.
    pub private: Vec<PathBuf>,
    pub lookups: Lookups,
}

impl Host {
    /// Every executable file called `name` on the search path.
    pub fn find_all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = PathBuf> + 'a {
        let can_run = |file: fs::Metadata| file.is_file() && os::is_executable(&file);
        // A relative entry could name a program in the submission.
        let folders = self.search_path.iter().filter(|folder| folder.is_absolute());
        folders.map(move |it| it.join(name)).filter(move |path| path.metadata().is_ok_and(can_run))
    }
}

/// A compiler or an interpreter that a language needs.
#[derive(Debug)]
pub struct Tool {
    /// What it is called in a sentence.
    pub title: &'static str,
    /// Its commands, the preferred one first.
    pub names: &'static [&'static str],
    /// The commands that install it on the usual systems.
    pub install: &'static str,
    /// Finds the real program behind a path, or gives `None` if it does not work.
    pub resolve: fn(&Path) -> Option<Toolchain>,
}

impl Tool {
    pub fn locate(&self, host: &Host) -> Result<Toolchain, Fault> {
        host.lookups.find(Wanted::Tool(self.names[0].to_owned()), || self.search(host))
    }

    fn search(&self, host: &Host) -> Result<Toolchain, Fault> {
        let Self { title, names, install, resolve } = self;
        let found: Vec<PathBuf> = names.iter().flat_map(|name| host.find_all(name)).collect();
        found.iter().find_map(|path| resolve(path)).ok_or_else(|| {
            let problem = match found.first() {
                Some(broken) => format!("{} does not work", broken.display()),
                None => format!("there is no `{}` on the PATH", names[0]),
            };
            Fault(format!("this needs {title}, but {problem}. Install it: {install}"))
        })
    }
}

/// A command that a suite or a script names: a bare name or an absolute path. One of `tools` is
/// resolved in its own way.
pub fn locate_command(command: &str, tools: &[&Tool], host: &Host) -> Result<Toolchain, Fault> {
    host.lookups.find(Wanted::Command(command.to_owned()), || search_command(command, tools, host))
}

fn search_command(command: &str, tools: &[&Tool], host: &Host) -> Result<Toolchain, Fault> {
    let resolve = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match tools.iter().find(|tool| tool.names.contains(&&*name)) {
            Some(tool) => (tool.resolve)(path),
            None => shim::any(path),
        }
    };
    let absolute = Some(PathBuf::from(command)).filter(|path| path.is_absolute() && path.is_file());
    let mut found = absolute.into_iter().chain(host.find_all(command));
    found.find_map(|path| resolve(&path)).ok_or_else(|| Fault(format!("this needs the command `{command}`, which was not found. Install it, or put it on the PATH")))
}
