//! Decides the system calls that a filter alone cannot, because they are right for a program's own
//! files and processes and wrong for any other.

use std::fs::{self, Permissions};
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use libc::c_long;
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::process::Pid;

use super::request::{Answer, HeldCall};
use super::shared_temp;
use crate::runner::area::Area;

/// Calls that act on the process or thread named by their first argument.
pub const PROCESS_CALLS: [c_long; 9] = [
    libc::SYS_kill,
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setscheduler,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setattr,
];

pub const MODE_CALLS: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
];

/// The descriptor on which the kernel passes held calls to the worker.
pub struct Supervisor(OwnedFd);

impl Supervisor {
    pub fn new(listener: OwnedFd) -> Self {
        const WAKE_ON_SAME_CORE: libc::c_ulong = 1;
        let set_flags = libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS;
        // SAFETY: the call takes a plain number. Where it is unknown, answers are only slower.
        unsafe { libc::ioctl(listener.as_raw_fd(), set_flags, WAKE_ON_SAME_CORE) };
        Self(listener)
    }

    /// Answers one waiting call. Returns the size of the allocation that it refused, if it was one.
    pub fn answer(&self, group: Pid, area: &Area) -> Option<u64> {
        let request = HeldCall::receive(self.as_fd())?;
        let refused_allocation = (request.call() == libc::SYS_mmap).then(|| request.argument(1));
        let answer = match request.call() {
            libc::SYS_mmap => Answer::Done(Err(Errno::NOMEM)),
            call if PROCESS_CALLS.contains(&call) => only_within(group, request.argument(0) as i32),
            call if MODE_CALLS.contains(&call) => change_mode(&request, area).into(),
            _ => shared_temp::redirect(&request, &area.temp).unwrap_or(Answer::Proceed),
        };
        request.answer(answer);
        refused_allocation
    }
}

impl AsFd for Supervisor {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

fn only_within(group: Pid, target: i32) -> Answer {
    let target_group = match Pid::from_raw(target.max(0)) {
        // SAFETY: the call takes a plain number.
        Some(pid) => unsafe { libc::getpgid(pid.as_raw_pid()) },
        None if target == 0 => group.as_raw_pid(),
        None => target.wrapping_neg(),
    };
    match target_group {
        same if same == group.as_raw_pid() => Answer::Proceed,
        -1 => Answer::Done(Err(Errno::SRCH)),
        _ => Answer::Done(Err(Errno::PERM)),
    }
}

/// The worker makes the change itself, on the very file that it checked.
fn change_mode(request: &HeldCall<'_>, area: &Area) -> io::Result<()> {
    let base = |descriptor: i32| match descriptor {
        libc::AT_FDCWD => PathBuf::from(format!("/proc/{}/cwd", request.thread())),
        _ => PathBuf::from(format!("/proc/{}/fd/{descriptor}", request.thread())),
    };
    let path = |index: usize| request.path::<{ libc::PATH_MAX as usize }>(index).ok_or(Errno::PERM);
    let (target, mode) = match request.call() {
        libc::SYS_fchmod => (base(request.argument(0) as i32), request.argument(1)),
        libc::SYS_fchmodat => {
            (base(request.argument(0) as i32).join(path(1)?), request.argument(2))
        }
        _ => (base(libc::AT_FDCWD).join(path(0)?), request.argument(1)),
    };
    let file = rustix::fs::open(target, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    let opened = format!("/proc/self/fd/{}", file.as_raw_fd());
    let location = fs::read_link(&opened)?;
    if !area.scratch.iter().any(|folder| location.starts_with(folder)) {
        return Err(Errno::PERM.into());
    }
    fs::set_permissions(opened, Permissions::from_mode(mode as u32 & 0o777))
}
