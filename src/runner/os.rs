//! What the rest of markwell needs to know about the operating system's files.

use std::fs::{self, Metadata, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use tempfile::NamedTempFile;

/// The shell that runs a suite's own command lines.
pub const SHELL: &str = "/bin/sh";

/// Whether this system can have more containment than the plain level.
pub const CAN_CONTAIN: bool = cfg!(target_os = "linux");

/// Whether the file's owner may run it.
pub fn is_executable(file: &Metadata) -> bool {
    file.permissions().mode() & 0o100 != 0
}

/// Who may read and run a file: those of its mode bits, its owner and its group.
pub type Access = [u32; 3];

pub fn access(file: &Metadata) -> Access {
    [file.mode() & 0o555, file.uid(), file.gid()]
}

/// What is never the same again once a file has been written to or replaced.
#[derive(Debug, PartialEq)]
pub struct Stamp {
    /// Unlike the time of modification, no program can set this.
    pub changed: SystemTime,
    identity: (u64, u64, u64, i64),
}

pub fn stamp(file: &Metadata) -> Stamp {
    let since = Duration::new(file.ctime().max(0) as u64, file.ctime_nsec() as u32);
    let identity = (file.dev(), file.ino(), file.len(), file.mtime());
    Stamp { changed: SystemTime::UNIX_EPOCH + since, identity }
}

/// Holds back Ctrl-C and other requests to end, until it is dropped. Only this thread may be running.
pub struct HeldSignals(libc::sigset_t);

impl HeldSignals {
    const HELD: [libc::c_int; 3] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];

    pub fn begin() -> Self {
        // SAFETY: a set of zeros is valid, and each call gets pointers to sets that outlive it.
        unsafe {
            let [mut held, mut before] = std::mem::zeroed::<[libc::sigset_t; 2]>();
            Self::HELD.iter().for_each(|signal| _ = libc::sigaddset(&mut held, *signal));
            libc::pthread_sigmask(libc::SIG_BLOCK, &held, &mut before);
            Self(before)
        }
    }

    /// Whether one has come, and will end the process when this is dropped.
    pub fn has_one_waiting(&self) -> bool {
        // SAFETY: as in `begin`.
        unsafe {
            let [mut waiting] = std::mem::zeroed::<[libc::sigset_t; 1]>();
            libc::sigpending(&mut waiting);
            Self::HELD.iter().any(|signal| {
                let mut action = std::mem::zeroed::<libc::sigaction>();
                libc::sigaction(*signal, std::ptr::null(), &mut action);
                libc::sigismember(&waiting, *signal) == 1 && action.sa_sigaction != libc::SIG_IGN
            })
        }
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        // SAFETY: the set is the one that the system gave.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &self.0, std::ptr::null_mut()) };
    }
}

/// Writes a file that does not exist yet, and makes the folders around it.
pub fn write_new(path: &Path, bytes: &[u8], executable: bool) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let mode = if executable { 0o777 } else { 0o666 };
    fs::File::options().write(true).create_new(true).mode(mode).open(path)?.write_all(bytes)
}

/// How the name of each file from [`temp_file_in`] begins.
pub const TEMP_PREFIX: &str = ".tmp-markwell-";

/// Makes a temporary file with an ordinary file's permissions, so that it can become one.
pub fn temp_file_in(folder: &Path) -> io::Result<NamedTempFile> {
    let permissions = Permissions::from_mode(0o666);
    tempfile::Builder::new().prefix(TEMP_PREFIX).permissions(permissions).tempfile_in(folder)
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
