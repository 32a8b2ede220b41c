//! When one JVM may serve many runs of a program. `Host.java` is what serves them.

use crate::lang::entry::Entry;
use crate::lang::recipe::{BuildRequest, WarmHost};
use crate::model::{File, PROGRAM_FOLDER, RelPath};

const SOURCE: &str = ".host/Host.java";
/// Earlier runs may still hold memory, so a program must never get to see that it ran out.
const FLAG: &str = "-XX:+ExitOnOutOfMemoryError";
/// Identity hashes, and so the order of hash tables, and the numbers of threads go on from run to run.
const NOTICES_HOST: [&str; 6] = ["Hash", "hashCode", "Collectors", "Thread", "Executor", "Timer"];
const CLASS: &str = "markwell.host.Host";
/// The message of a failed cast names the class loader.
const LOADER: &str = "host.Host @";

/// Whether to build the host too. Flags can be too strict for it, and it must never fail a build.
pub fn is_wanted(request: &BuildRequest<'_>) -> bool {
    request.has_many_runs
        && !request.options.is_cold_only
        && !request.failures.iter().any(|log| log.contains(SOURCE))
}

pub fn source() -> File {
    File::new(RelPath::literal(SOURCE), include_str!("Host.java"))
}

/// The host for the program that starts at `main`.
pub fn of(main: &Entry<'_>, sources: &[&File]) -> WarmHost {
    let may_notice = |it: &&File| NOTICES_HOST.iter().any(|word| it.text().contains(word));
    let words = [FLAG, CLASS, PROGRAM_FOLDER, &main.name].map(str::to_owned);
    WarmHost {
        words: words.into(),
        may_be_noticed: sources.iter().any(may_notice),
        giveaway: LOADER,
    }
}
