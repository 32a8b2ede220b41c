//! Reads C and C++ for the source rules, from the preprocessor's output, so that a macro hides nothing.
//!
//! `preprocessed` keeps the student's tokens, `respell` writes them in the C that the grammar
//! knows, and `unit` parses that. Each search then accounts for every token that could be a use:
//! one that the tree does not explain is a doubt, never a guess.

mod arrays;
mod cpp;
mod directives;
mod exits;
mod functions;
mod preprocessed;
mod reader;
mod respell;
mod unit;

pub use cpp::GRAMMAR as CPP_GRAMMAR;
pub use directives::warnings;
pub use reader::{read, read_cpp};
pub use unit::GRAMMAR;
