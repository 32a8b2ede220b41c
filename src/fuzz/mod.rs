//! Tries generated inputs on a program until one fails, and says why it does.

pub mod report;
mod search;

pub use search::{BUDGET, Fuzzing};
