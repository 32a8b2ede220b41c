//! What `check` shows at a terminal while it works: how far it has come, and the first failure.

use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::output;
use crate::grade::Progress;
use crate::record::Cause;
use crate::report::text::{PLAIN, Page};
use crate::report::words;
use crate::suite::Case;

const TICK: Duration = Duration::from_millis(250);
const BUILDING: &str = "Building";
const RUNNING: &str = "Checking {bar:30} {pos}/{len}";
const EXPLAINING: &str = "Looking for the cause";

/// The last lines of the terminal, which are cleared before the report is printed.
pub struct Meter<'a> {
    bar: ProgressBar,
    cases: &'a [&'a Case],
    first: Mutex<FirstFailure<'a>>,
}

/// Finds the first failure in the suite's order, among cases that end in any order.
#[derive(Default)]
struct FirstFailure<'a> {
    /// The cases that could still be it, last first.
    open: Vec<&'a str>,
    judged: HashMap<String, Option<Cause>>,
}

impl<'a> FirstFailure<'a> {
    /// Like the report, it leaves extra credit aside while anything is required.
    fn among(cases: &[&'a Case]) -> Self {
        let is_all_bonus = cases.iter().all(|case| case.bonus);
        let shown = cases.iter().filter(|case| !case.hidden && case.bonus == is_all_bonus);
        Self { open: shown.rev().map(|case| case.name.as_str()).collect(), ..Self::default() }
    }

    /// Gives the first failure once, as soon as every case before it has passed.
    fn after(&mut self, case: &Case, cause: Option<&Cause>) -> Option<(&'a str, Cause)> {
        self.judged.insert(case.name.clone(), cause.cloned());
        loop {
            let cause = self.judged.remove(*self.open.last()?)?;
            let name = self.open.pop()?;
            if let Some(cause) = cause {
                self.open.clear();
                return Some((name, cause));
            }
        }
    }
}

impl<'a> Meter<'a> {
    pub fn new(cases: &'a [&'a Case]) -> Self {
        let bar = ProgressBar::new(cases.len() as u64);
        let meter = Self { bar, cases, first: Mutex::default() };
        if !meter.bar.is_hidden() {
            meter.show(Progress::Building);
            meter.bar.enable_steady_tick(TICK);
        }
        meter
    }

    pub fn show(&self, progress: Progress<'_>) {
        if !io::stderr().is_terminal() {
            return;
        }
        let mut first = self.first.lock().unwrap_or_else(PoisonError::into_inner);
        match progress {
            Progress::Building => {
                *first = FirstFailure::among(self.cases);
                self.stage(BUILDING);
                self.bar.set_position(0);
                self.bar.set_message("");
            }
            Progress::Running => self.stage(RUNNING),
            Progress::Explaining => self.stage(EXPLAINING),
            Progress::Judged(case, cause) => {
                // Hidden cases run after the search for a cause.
                self.bar.set_style(style(RUNNING));
                self.bar.inc(1);
                if let Some((name, cause)) = first.after(case, cause) {
                    self.tell(format!("Case \"{name}\": {}", words::sentence(&cause)));
                }
            }
        }
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }

    fn stage(&self, line: &str) {
        self.bar.set_style(style(line));
        self.bar.force_draw();
    }

    fn tell(&self, failure: String) {
        // A dumb terminal can take nothing back, so it gets this line and no bar.
        if self.bar.is_hidden() {
            return output::tell("", failure);
        }
        let mut page = Page::default();
        page.say(PLAIN, failure);
        self.bar.set_message(page.finish());
        self.bar.force_draw();
    }
}

fn style(line: &str) -> ProgressStyle {
    let style = ProgressStyle::with_template(&format!("{{msg}}{line} ({{elapsed}})"));
    style.unwrap_or_else(|_| ProgressStyle::default_bar())
}
