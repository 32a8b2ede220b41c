//! What the rest of markwell needs to know about the operating system's files.

use std::fs::{self, Metadata, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// The shell that runs a suite's own command lines.
pub const SHELL: &str = "/bin/sh";

/// Whether two file names that differ only in letter case are sure to be two files.
pub const NAMES_KEEP_CASE: bool = cfg!(target_os = "linux");
/// Whether this system can have more containment than the plain level.
pub const CAN_CONTAIN: bool = cfg!(target_os = "linux");

/// Whether the file's owner may run it.
pub fn is_executable(file: &Metadata) -> bool {
    file.permissions().mode() & 0o100 != 0
}

/// Writes a file that does not exist yet, and makes the folders around it.
pub fn write_new(path: &Path, bytes: &[u8], executable: bool) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let mode = if executable { 0o777 } else { 0o666 };
    fs::File::options().write(true).create_new(true).mode(mode).open(path)?.write_all(bytes)
}

/// Makes a temporary file with an ordinary file's permissions, so that it can become one.
pub fn temp_file_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)
}

/// Whether the path names a device or an open descriptor, as `/dev/stdout` does.
pub fn is_device(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.parent() == Some(Path::new("/dev"))
}

/// Whether the file system refused a name because of its encoding, as those of macOS do.
pub fn is_bad_encoding(error: &io::Error) -> bool {
    error.raw_os_error() == Some(libc::EILSEQ)
}

/// The path of the running binary. On Linux it stays right after an upgrade replaces the file.
pub fn own_binary() -> io::Result<PathBuf> {
    let link = PathBuf::from("/proc/self/exe");
    if link.exists() { Ok(link) } else { std::env::current_exe() }
}

/// Where the system keeps its own program called `name`, whatever the search path says.
pub fn system_program(name: &str) -> String {
    format!("/bin/{name}")
}
