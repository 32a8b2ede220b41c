//! Resolves a submission, once, into what is going to be built. It runs nothing.

mod assumptions;
mod callable;
pub mod command_words;
mod data_files;
mod notebooks;
mod outward;
mod own_language;
mod part;
mod resolve;
mod support;
mod under_test;

pub use assumptions::{Failing, assumptions, may_open_files};
pub use data_files::{compiled_modules, folder};
pub use outward::strays;
pub use part::{Part, parts};
pub use resolve::{Method, Project, is_executable, replacements};
pub use under_test::is_report;
