//! Resolves a submission, once, into what is going to be built. It runs nothing.

pub mod command_words;
mod data_files;
mod resolve;

pub use resolve::{Method, Project, is_executable};
