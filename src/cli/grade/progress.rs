//! How far a class has got: a bar on a terminal, and now and then a line anywhere else.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use crate::class::Progress;
use crate::cli::output::tell;
use crate::text::count;

/// A log gets about this many lines, but none for fewer steps than that.
const LINES: u64 = 10;
/// Some CI services end a job that stays silent.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);

/// Shows progress through some steps, each of which is called a `noun`.
pub struct Meter {
    noun: &'static str,
    bar: ProgressBar,
    last_line: Mutex<Instant>,
}

impl Meter {
    pub fn of(noun: &'static str) -> Self {
        Self { noun, bar: ProgressBar::no_length(), last_line: Mutex::new(Instant::now()) }
    }
}

impl Progress for Meter {
    fn begin(&self, total: usize) {
        if total == 0 {
            return;
        }
        let left = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let _ =
                out.write_str(&estimate(state.elapsed(), state.pos(), state.len().unwrap_or(0)));
        };
        let template = format!("Grading {{bar:24}} {{pos}} of {}{{left}}", count(total, self.noun));
        let style = ProgressStyle::with_template(&template)
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        self.bar.set_style(style.with_key("left", left));
        self.bar.set_length(total as u64);
        self.bar.reset_elapsed();
        if self.bar.is_hidden() {
            tell("", format!("Grading {}.", count(total, self.noun)));
        }
    }

    fn step(&self) {
        let mut last_line = self.last_line.lock().unwrap_or_else(PoisonError::into_inner);
        self.bar.inc(1);
        let (done, total) = (self.bar.position(), self.bar.length().unwrap_or(0));
        let is_due = done.is_multiple_of((total / LINES).max(LINES))
            || last_line.elapsed() > LONGEST_SILENCE;
        if self.bar.is_hidden() && is_due && done < total {
            *last_line = Instant::now();
            let left = estimate(self.bar.elapsed(), done, total);
            tell("", format!("{done} of {total} done{left}."));
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// The time that is left, by the pace of the whole run. One slow submission says little about the
/// next.
fn estimate(elapsed: Duration, done: u64, total: u64) -> String {
    match (elapsed.as_millis() as u64 * total.saturating_sub(done)).checked_div(done * 1000) {
        None => String::new(),
        Some(seconds @ ..100) => format!(", about {} s left", seconds.max(1)),
        Some(seconds) => format!(", about {} min left", (seconds + 30) / 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_estimate_follows_the_pace_so_far() {
        let after_a_minute = |done| estimate(Duration::from_secs(60), done, 300);
        let estimates = [0, 30, 200].map(after_a_minute);
        assert_eq!(estimates, ["", ", about 9 min left", ", about 30 s left"]);
    }
}
