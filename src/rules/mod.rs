//! Rules about how a program is written, checked on code that compiled.
//!
//! A rule says what to look for. The language's row says how its code is read.

mod header_comment;
mod own;
mod query;
mod rule;
#[cfg(test)]
mod tests;

pub use own::OwnRule;
pub use query::validate as validate_query;
pub use rule::{Rule, check};
