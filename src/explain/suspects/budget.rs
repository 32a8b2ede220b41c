//! What a search may spend. It is counted in runs and steps, so that every machine finds the same.

use std::time::Duration;

use crate::lang::edits::Syntax;

/// The runs that any program gets.
pub const RUNS: usize = 600;
/// What each statement and each case adds, beyond the first few.
const RUNS_PER_STATEMENT: usize = 12;
const FEW_STATEMENTS: usize = 60;
const RUNS_PER_CASE: usize = 8;
const FEW_CASES: usize = 20;
const MOST_RUNS: usize = 4000;

/// A program that spends its time in a library takes few steps. Only such a one comes to this.
const MOST_CPU_TIME: Duration = Duration::from_secs(40);

/// What things cost, in runs.
pub const COST_OF_A_BUILD: usize = 35;
pub const COST_OF_A_COLD_START: usize = 14;
pub const COST_OF_A_TIME_LIMIT: usize = 200;

/// What is left to spend.
pub struct Budget {
    pub runs: usize,
    /// How many steps take about as long as starting a run does.
    pub steps_per_run: u64,
    cpu_time: Duration,
}

impl Budget {
    pub fn of(syntax: Syntax, statements: usize, cases: usize) -> Self {
        let more = RUNS_PER_STATEMENT * statements.saturating_sub(FEW_STATEMENTS)
            + RUNS_PER_CASE * cases.saturating_sub(FEW_CASES);
        let steps_per_run = if syntax == Syntax::Python { 1 << 14 } else { 1 << 18 };
        Self { runs: (RUNS + more).min(MOST_RUNS), steps_per_run, cpu_time: Duration::ZERO }
    }

    pub fn spend(&mut self, runs: usize) {
        self.runs = self.runs.saturating_sub(runs);
    }

    pub fn spend_time(&mut self, time: Duration) {
        self.cpu_time += time;
        self.spend(if self.is_out_of_time() { usize::MAX } else { 0 });
    }

    pub fn is_out_of_time(&self) -> bool {
        self.cpu_time > MOST_CPU_TIME
    }

    pub fn spend_steps(&mut self, steps: u64) {
        self.spend((steps / self.steps_per_run) as usize);
    }
}
