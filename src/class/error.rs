//! What stops a whole class, and what must not.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use crate::stop::Stop;

/// For `map_err`, where `action` completes "cannot".
pub(super) fn cannot<'a>(action: &'a str, path: &'a Path) -> impl Fn(io::Error) -> Stop + 'a {
    move |error| {
        let advice = match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                ". Free some space and repeat the command: it goes on from here"
            }
            _ => "",
        };
        Stop::Fault(format!("cannot {action} {}: {error}{advice}", path.display()))
    }
}

/// Keeps a bug that one submission meets from stopping the class. The panic's own message goes to
/// stderr only, since it could quote a hidden case.
pub(super) fn unless_it_panics<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work))
        .map_err(|_| "markwell met a bug of its own".to_owned())
}
