//! Tries a suite's cases on programs that are known to be wrong, and on some known to be right.

pub mod report;
mod spare;
mod trial;

pub use trial::audit;
