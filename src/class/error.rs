//! What stops a whole class.

use std::io;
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
