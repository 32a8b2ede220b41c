//! Spreads work over threads without letting their timing reach the result.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

/// Each thread gets as much stack as the main one, so that what works with one job works with
/// several.
const STACK_BYTES: usize = 8 << 20;

/// Does `work` on each item, on up to `jobs` threads, and returns the results in the order of the
/// items.
pub fn map_in_order<T: Sync, R: Send>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take_turns = || {
        let claimed = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        claimed.map_while(|index| Some((index, work(items.get(index)?)))).collect::<Vec<_>>()
    };
    let mut results = thread::scope(|scope| {
        // If the machine refuses a thread, the others do its share.
        let helper = || thread::Builder::new().stack_size(STACK_BYTES);
        let spawn = |_| helper().spawn_scoped(scope, take_turns).ok();
        let helpers: Vec<_> = (1..jobs.min(items.len())).filter_map(spawn).collect();
        let mut results = take_turns();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload)));
        }
        results
    });
    results.sort_unstable_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
