//! Runs a trusted program on the user's own terminal, with no limits and no containment.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{self, ExitStatus};

use super::area::Area;
use crate::model::{Command, File};

/// Returns the status that a shell would report, or else how the program crashed. It runs in the
/// current folder, unless its command needs it to be `among_its_files`.
pub fn run_attached(
    command: &Command,
    program: &[File],
    among_its_files: bool,
    temp_folder: &Path,
) -> io::Result<Result<u8, ExitStatus>> {
    let area = Area::on_host(temp_folder)?;
    area.install(program)?;
    let mut words = command.words.iter().map(|word| area.place(word));
    let mut process = process::Command::new(words.next().unwrap_or_default());
    process
        .args(words)
        .envs(command.environment.iter().map(|(name, value)| (name, area.place(value))));
    if among_its_files {
        process.current_dir(&area.program);
    }
    let mut child = process.spawn()?;
    // Ctrl-C reaches the program too. Outliving it is what lets its files be removed.
    // SAFETY: ignoring a signal installs no code.
    unsafe { libc::signal(libc::SIGINT, libc::SIG_IGN) };
    let ended = child.wait()?;
    let interruption = ended.signal().filter(|it| [libc::SIGINT, libc::SIGPIPE].contains(it));
    let status = ended.code().or(interruption.map(|signal| 128 + signal));
    Ok(status.map(|status| status as u8).ok_or(ended))
}
