//! Finds compilers and interpreters on this machine, and the folders that they need.
//!
//! A version manager's shim is slow, and cannot work without the home folder. So each tool is
//! resolved once, outside containment, to the real program. Nothing of a submission is run here.

mod lookups;
pub mod shim;

use std::fs;
use std::path::{Path, PathBuf};

use thiserror::Error;

pub use lookups::{Lookups, Wanted};

use crate::runner::{PREFIX_FOLDERS, os};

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
        let is_executable = |path: &PathBuf| {
            fs::metadata(path).is_ok_and(|file| file.is_file() && os::is_executable(&file))
        };
        // A relative entry could name a program in the submission.
        self.search_path
            .iter()
            .filter(|folder| folder.is_absolute())
            .map(move |folder| folder.join(name))
            .filter(is_executable)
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

/// Says which tool was not found, and how to get it.
#[derive(Clone, Debug, Error)]
#[error("{0}")]
pub struct MissingTool(String);

/// A tool as it is installed on this machine.
#[derive(Clone, Debug)]
pub struct Toolchain {
    pub program: PathBuf,
    /// What a contained process must be able to read to run it.
    pub paths: Vec<PathBuf>,
    /// A file that changes with every upgrade, where the program is only a small launcher.
    pub core: Option<PathBuf>,
}

impl Toolchain {
    /// The program, with the installation that it lies in.
    pub fn around(program: PathBuf) -> Self {
        let real = program.canonicalize().unwrap_or_else(|_| program.clone());
        let mut paths = vec![program.clone()];
        paths.extend(real.parent().and_then(Path::parent).into_iter().flat_map(parts_of_prefix));
        Self { program, paths, core: None }
    }

    pub fn command(&self) -> String {
        self.program.to_string_lossy().into_owned()
    }
}

/// The folders of an installation that its programs need.
pub fn parts_of_prefix(prefix: &Path) -> Vec<PathBuf> {
    // Cross-style compilers keep their C library under a name such as `x86_64-conda-linux-gnu`.
    let entries = fs::read_dir(prefix).into_iter().flatten().flatten();
    let targets = entries
        .filter(|entry| entry.file_name().to_string_lossy().ends_with("-linux-gnu"))
        .map(|entry| entry.path());
    // Under `~/.local`, `share` holds every application's data.
    let shared = (!prefix.ends_with(".local")).then_some(&"share");
    PREFIX_FOLDERS
        .iter()
        .chain(&["pyvenv.cfg"])
        .chain(shared)
        .map(|name| prefix.join(name))
        .chain(targets)
        .collect()
}

impl Tool {
    pub fn locate(&self, host: &Host) -> Result<Toolchain, MissingTool> {
        host.lookups.find(Wanted::Tool(self.names[0].to_owned()), || self.search(host))
    }

    fn search(&self, host: &Host) -> Result<Toolchain, MissingTool> {
        let Self { title, names, install, resolve } = self;
        let found: Vec<PathBuf> = names.iter().flat_map(|name| host.find_all(name)).collect();
        found.iter().find_map(|path| resolve(path)).ok_or_else(|| {
            let problem = match found.first() {
                Some(broken) => format!("{} does not work", broken.display()),
                None => format!("there is no `{}` on the PATH", names[0]),
            };
            MissingTool(format!("this needs {title}, but {problem}. Install it: {install}"))
        })
    }
}

/// A command that a suite or a script names: a bare name or an absolute path. One of `tools` is
/// resolved in its own way.
pub fn locate_command(
    command: &str,
    tools: &[&Tool],
    host: &Host,
) -> Result<Toolchain, MissingTool> {
    host.lookups.find(Wanted::Command(command.to_owned()), || search_command(command, tools, host))
}

fn search_command(command: &str, tools: &[&Tool], host: &Host) -> Result<Toolchain, MissingTool> {
    let resolve = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match tools.iter().find(|tool| tool.names.contains(&&*name)) {
            Some(tool) => (tool.resolve)(path),
            None => shim::any(path),
        }
    };
    let absolute = Some(PathBuf::from(command)).filter(|path| path.is_absolute() && path.is_file());
    let mut found = absolute.into_iter().chain(host.find_all(command));
    found.find_map(|path| resolve(&path)).ok_or_else(|| MissingTool(format!("this needs the command `{command}`, which was not found. Install it, or put it on the PATH")))
}
