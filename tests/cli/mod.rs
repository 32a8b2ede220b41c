//! The real binary, run on throw-away folders with real compilers. One file for each behaviour.

mod bless;
mod checkers;
mod commands;
mod comparisons;
mod crashes;
mod diagnosis;
mod differences;
mod drivers;
mod encodings;
mod evidence;
mod files;
mod languages;
mod limits;
mod manual;
mod names;
mod own_commands;
mod own_suites;
mod report;
mod runs;
mod scoring;
mod streams;
mod suite_errors;
mod suite_warnings;
mod terminal;
mod warm;
